"""The allow-list. A file can name three kinds of thing, and it can call none of them itself.

- Plain classes, made empty and given attributes.
- Makers: our own functions, which check their arguments and stand in for a library's unpickling code.
- Values: harmless functions and number types, which a model may hold and call when it predicts.
"""

import builtins
import functools
import importlib
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from . import arrays, frames, trees
from .problems import Foreign, require
from .tokens import SAMPLER, Name, Pending, Unused

# Estimators are looked up in these packages, by name alone, so a private module may have moved.
_PACKAGES = {
    "sklearn": """calibration cluster compose covariance cross_decomposition decomposition
        discriminant_analysis dummy ensemble feature_extraction feature_extraction.text feature_selection
        frozen gaussian_process impute isotonic kernel_approximation kernel_ridge linear_model manifold
        mixture model_selection multiclass multioutput naive_bayes neighbors neural_network pipeline
        preprocessing random_projection semi_supervised svm tree""",
    "interpret": "glassbox",
    "xgboost": "sklearn",
    "lightgbm": "sklearn",
}

_HISTOGRAMS = "sklearn.ensemble._hist_gradient_boosting"
# Other plain classes: a pattern of saved names, and today's module.
_PLAIN = {
    r"sklearn\.calibration\._CalibratedClassifier": "sklearn.calibration",
    r"sklearn\.compose\._column_transformer\.make_column_selector": "sklearn.compose",
    r"sklearn\.cluster\._bisect_k_means\._BisectingTree": "sklearn.cluster._bisect_k_means",
    r"sklearn\.impute\._iterative\.IterativeImputer": "sklearn.impute._iterative",
    r"sklearn\.model_selection\.\w+\.Halving\w+CV": "sklearn.model_selection._search_successive_halving",
    r"sklearn\.metrics\._scorer\._CurveScorer": "sklearn.metrics._scorer",
    r"sklearn\.model_selection\._classification_threshold\._CurveScorer": "sklearn.metrics._scorer",
    r"sklearn\.gaussian_process\.kernels\.(?!ABC)[A-Z]\w+": "sklearn.gaussian_process.kernels",
    r"sklearn\._loss\.loss\.(Half\w+|AbsoluteError|(Pinball|Huber|Exponential)Loss)": "sklearn._loss.loss",
    r"sklearn\._loss\.link\.(\w+Link|MultinomialLogit|Interval)": "sklearn._loss.link",
    rf"{_HISTOGRAMS}\.predictor\.TreePredictor": f"{_HISTOGRAMS}.predictor",
    r"xgboost\.core\.Booster": "xgboost",
    r"lightgbm\.basic\.Booster": "lightgbm",
    r"catboost\.core\.CatBoost(Classifier|Regressor|Ranker)?": "catboost",
    rf"{__package__}\.legacy\.\w+": f"{__package__}.legacy",
    rf"{__package__}\.legacy_xgboost\.\w+": f"{__package__}.legacy_xgboost",
}

# Classes that predict exactly as one of scikit-learn's. imbalanced-learn only changes the rows they learn
# from.
_STAND_INS = {
    r"xgboost\.compat\.XGBoostLabelEncoder": ("sklearn.preprocessing", "LabelEncoder"),
    r"sklearn\.[\w.]+\.PassiveAggressiveClassifier": ("sklearn.linear_model", "SGDClassifier"),
    r"sklearn\.[\w.]+\.PassiveAggressiveRegressor": ("sklearn.linear_model", "SGDRegressor"),
    r"imblearn\.pipeline\.Pipeline": ("sklearn.pipeline", "Pipeline"),
    r"imblearn\.[\w.]+\.BalancedRandomForestClassifier": ("sklearn.ensemble", "RandomForestClassifier"),
    r"imblearn\.[\w.]+\.(BalancedBagging|EasyEnsemble)Classifier": ("sklearn.ensemble", "BaggingClassifier"),
    r"imblearn\.[\w.]+\.RUSBoostClassifier": ("sklearn.ensemble", "AdaBoostClassifier"),
}
_SAMPLERS = re.compile(r"imblearn\.((over_sampling|under_sampling|combine)\.[\w.]+|base\.FunctionSampler)")

_UNUSED = re.compile(
    r"""numpy\.random\.(_pickle|_mt19937|_pcg64|_philox|_sfc64|bit_generator|mtrand|_generator)\.\w+
    | scipy\.stats\.\w+\.(\w+_gen|rv_\w+)
    | joblib\.memory\.Memory | joblib\._store_backends\.FileSystemStoreBackend
    | pathlib(\._local)?\.\w*Path | datetime\.(date|datetime|timedelta|timezone)
    | sklearn\.model_selection\._split\.\w+
    | sklearn\.model_selection\._search_successive_halving\._SubsampleMetaSplitter
    | sklearn\.metrics\._scorer\.\w+ | sklearn\.utils\._?metadata_requests\.\w+
    | sklearn\.callback\.\w+\.[A-Z_]\w+ | sklearn\.neural_network\._stochastic_optimizers\.\w+
    | sklearn\.linear_model\._sgd_fast\.\w+ | sklearn\.linear_model\._glm\.link\.\w+
    | sklearn\._loss\.glm_distribution\.\w+
    | sklearn\.ensemble\.(_gb_losses|_hist_gradient_boosting\.loss)\.\w+ | sklearn\.cluster\._birch\._CF\w+
    | imblearn\.utils\._validation\.\w+ | xgboost\.callback\.[A-Z]\w+ | xgboost\.objective\.[A-Z]\w+
    | pandas(\.[\w.]+)?\.([A-Z]\w+|_new_\w+Index|_unpickle_timestamp|_timedelta_unpickle)
    | pyarrow\.lib\.chunked_array""",
    re.VERBOSE,
)

_UNUSED_FUNCTIONS = re.compile(
    r"sklearn\.(metrics\._scorer\._passthrough_scorer|cluster\._kmeans\._kmeans_\w+)"
)

# These take a class and return an empty instance of it.
INSTANTIATORS = re.compile(
    r"copy_?reg\.(_reconstructor|__newobj__)|(sklearn|pandas|numpy|_loss)[\w.]*\.(newObj|__pyx_unpickle_\w+)"
)

# Functions that give an array for an array, which a FunctionTransformer may hold beside the ufuncs.
ARRAY_FUNCTIONS = {"array", "asarray", "ravel", "clip", "round", "around", "nan_to_num", "check_array"}
_SUMMARIES = {"mean", "median", "max", "min", "amax", "amin", "sum"}
_BUILTIN_TYPES = {"bool", "int", "float", "str", "object"}
_NUMBER_TYPES = (
    r"(u?int(8|16|32|64|c|p)|float(16|32|64)|bool_?|str_|object_|number|integer|floating|longlong)"
)
_SCORES = r"sklearn\.(metrics\.(_classification|_ranking|_regression|cluster\._\w+)|feature_selection\._\w+)"


def lookup(module: str, name: str) -> Any:
    """A value, or the `Name` that stands for anything else. Raises Foreign outside the list."""
    module = re.sub(r"^numpy\.core\b", "numpy._core", module).replace("__builtin__", "builtins")
    text = f"{module}.{name}"
    if name.isidentifier() and len(text) < 300:
        if INSTANTIATORS.fullmatch(text):
            return Name(text)
        if make := _maker(text, name):
            return Name(text, make=make)
        if (value := _value(module, name)) is not None:
            return value
        if plain := _plain_class(module, name):
            return Name(text, plain=plain)
        if _UNUSED_FUNCTIONS.fullmatch(text):
            return Unused(name)
        if _SAMPLERS.fullmatch(text):
            return Name(text, make=lambda *_arguments: SAMPLER)
        if _UNUSED.fullmatch(text):
            return Name(text, make=lambda *_arguments: Unused(name))
    raise Foreign(text)


def check_key(key: object, depth: int = 0) -> Any:
    """Hashing a deep tuple overflows the stack, and hashing a self-similar one never ends."""
    if isinstance(key, tuple | frozenset):
        require(depth < 2 and len(key) < 1000, "a key is nested too deeply")
        for part in key:
            check_key(part, depth + 1)
    return key


def _plain_class(module: str, name: str) -> type | None:
    for pattern, parent in _STAND_INS.items():
        if re.fullmatch(pattern, f"{module}.{name}"):
            module, name = parent
    for pattern, home in _PLAIN.items():
        if re.fullmatch(pattern, f"{module}.{name}"):
            found = vars(importlib.import_module(home)).get(name)
            return found if isinstance(found, type) and found.__module__.startswith(home) else None
    library, _, inside = module.partition(".")
    packages = [
        package for package in _PACKAGES.get(library, "").split() if f"{inside}.".startswith(f"{package}.")
    ]
    if not packages:
        return None
    from sklearn.base import BaseEstimator

    package = importlib.import_module(f"{library}.{packages[-1]}")
    found = vars(sys.modules.get(module, package)).get(name) or vars(package).get(name)
    known = isinstance(found, type) and issubclass(found, BaseEstimator)
    return found if known and found.__module__.startswith(f"{library}.") else None


def _value(module: str, name: str) -> Any:
    if module == "builtins":
        return getattr(builtins, name) if name in _BUILTIN_TYPES else None
    if module == "numpy" or module.startswith(("numpy._core", "numpy.lib")):
        found = vars(np).get(name)
        listed = name in ARRAY_FUNCTIONS | _SUMMARIES or re.fullmatch(_NUMBER_TYPES, name)
        return found if listed or isinstance(found, np.ufunc) else None
    if module.startswith("scipy.special"):
        found = vars(importlib.import_module("scipy.special")).get(name)
        return found if isinstance(found, np.ufunc) else None
    if module in ("pandas", "pandas._libs.missing") and name == "NA":
        return importlib.import_module("pandas").NA
    if (module, name) == ("sklearn.utils.validation", "check_array"):
        return importlib.import_module(module).check_array
    if re.fullmatch(_SCORES, module) or (module == "sklearn.metrics.pairwise" and name.endswith("_kernel")):
        package = "sklearn.metrics.pairwise" if name.endswith("_kernel") else ".".join(module.split(".")[:2])
        found = vars(importlib.import_module(package)).get(name)
        plain_function = type(found) is type(lookup) and not name.startswith("_")
        return found if plain_function and found.__module__.startswith(module.rpartition(".")[0]) else None
    return None


def _maker(text: str, name: str) -> Callable[..., Any] | None:
    for pattern, make in _MAKERS.items():
        if re.fullmatch(pattern, text):
            return make
    for pattern, make in _MAKERS_BY_NAME.items():
        if re.fullmatch(pattern, text):
            return functools.partial(make, name)
    return None


def _bytes(data: bytes | str = b"", encoding: str = "latin1") -> bytes:
    require(
        isinstance(data, bytes | bytearray | str) and encoding in ("latin1", "latin-1"), "bytes have no data"
    )
    return data.encode("latin1") if isinstance(data, str) else bytes(data)


def _set(items: Iterable[object] = ()) -> set[object]:
    require(isinstance(items, list | tuple), "a set has no items")
    return {check_key(item) for item in items}


def _ordered(pairs: list[tuple[Any, Any]] | None = None) -> dict[Any, Any]:
    require(isinstance(pairs, list | None), "a dictionary has no items")
    return {check_key(key): value for key, value in pairs or ()}


def _bunch() -> Any:
    from sklearn.utils import Bunch

    return Bunch()


def _triplet(*parts: Any) -> Any:
    from sklearn.impute._iterative import _ImputerTriplet

    return _ImputerTriplet(*parts)


def _native_loss(name: str, *parameters: float) -> Any:
    from sklearn._loss import _loss

    kind = getattr(_loss, name)
    # Early skops files leave the parameters out. Only training reads them.
    return kind(*map(float, parameters)) if parameters else kind.__new__(kind)


def _partial(_function: object) -> Pending:
    """Boosters wrap check_array like this. Fixed arguments could turn any other function to any use."""

    def finish(state: tuple[Any, ...]) -> Any:
        function, positional, keywords = state[:3]
        name = getattr(function, "__name__", "")
        if name not in ARRAY_FUNCTIONS or positional or "out" in keywords:
            raise Foreign(f"functools.partial({name})")
        if "force_all_finite" in keywords:
            keywords["ensure_all_finite"] = keywords.pop("force_all_finite")
        return functools.partial(function, **keywords)

    return Pending(finish)


def _dill_type(name: str) -> Any:
    return lookup("builtins", {"ObjectType": "object", "SliceType": "slice"}.get(name, name))


def _dill_array(_make: object, _prototype: object, state: tuple[Any, ...], _attributes: object = None) -> Any:
    return arrays.from_state(state)


def _no_call(*_arguments: object) -> None:
    require(False, "a type was called")


_MAKERS: dict[str, Callable[..., Any]] = {
    r"numpy\._core\.multiarray\._reconstruct": arrays.array,
    r"numpy\._core\.multiarray\.scalar": arrays.scalar,
    r"numpy\._core\.numeric\._frombuffer": arrays.from_buffer,
    r"numpy\.dtype": arrays.dtype,
    r"numpy\.ma\.core\._mareconstruct": arrays.masked_array,
    r"numpy\.(ndarray|matrix|memmap|ma(\.core)?\.MaskedArray)|builtins\.(dict|list|tuple)": _no_call,
    r"numpy\._core\._ufunc_reconstruct": lookup,
    r"_codecs\.encode|builtins\.(bytes|bytearray)": _bytes,
    r"builtins\.(set|frozenset)": _set,
    r"builtins\.slice": slice,
    r"builtins\.x?range": range,
    r"collections\.OrderedDict": _ordered,
    r"collections\.defaultdict": lambda _factory=None: {},
    r"functools\.partial|_functools\.partial|builtins\.PartialType": _partial,
    r"dill\._dill\._load_type": _dill_type,
    r"dill\._dill\._create_array": _dill_array,
    r"scipy\.interpolate\._bsplines\._?BSpline": arrays.spline,
    r"sklearn\.tree\._tree\.Tree": trees.decision_tree,
    r"sklearn\.utils(\._bunch)?\.Bunch": _bunch,
    r"sklearn\.impute\._iterative\._ImputerTriplet": _triplet,
    r"sklearn\.compose\._column_transformer\._RemainderColsList": lambda: Pending(
        lambda state: state["data"]
    ),
    r"pandas\.core\.indexes\.base\._new_Index": frames.index,
    r"pandas(\.core\.series)?\.Series": frames.series,
    r"pandas\.core\.internals\.managers\.SingleBlockManager": frames.series_values,
    r"pandas(\.core\.dtypes\.dtypes)?\.CategoricalDtype": frames.category_type,
    r"pandas\.(arrays|core\.arrays\.string_)\.StringArray\w*": frames.python_strings,
    r"pandas\.(arrays|core\.arrays\.string_arrow)\.ArrowStringArray\w*": frames.arrow_strings,
    r"pandas\._libs\.internals\._unpickle_block|pandas\.core\.internals\.blocks\.new_block": frames.first,
    r"pyarrow\.lib\.(type_for_alias|py_buffer)": frames.first,
    r"pyarrow\.lib\._restore_array": frames.arrow_array,
    rf"{__package__}\.tokens\.Unused": Unused,
}

_MAKERS_BY_NAME: dict[str, Callable[..., Any]] = {
    r"scipy\.sparse\.\w+\.(csr|csc|coo|dia)_(matrix|array)": lambda name: Pending(
        functools.partial(arrays.sparse, name)
    ),
    r"sklearn\.neighbors\._\w+_tree\.(KDTree|BallTree)": trees.neighbour_tree,
    r"sklearn\.(metrics|neighbors)\._dist_metrics\.(?!PyFunc)\w+Distance(32|64)?": trees.distance,
    r"(sklearn\._loss\.)?_loss\.Cy\w+": _native_loss,
}
