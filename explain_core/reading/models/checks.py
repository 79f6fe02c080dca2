"""What must hold of each part of a model before it predicts: it stays in its file, and its arrays agree."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from .allowed import ARRAY_FUNCTIONS
from .boosters import is_booster, local_parameters
from .problems import Foreign, ReachesOut, require
from .trees import check_splits, within

_ANSWERS = ("auto", "drop", "predict", "predict_proba", "decision_function", "predict_log_proba", None)


def check(part: Any) -> None:
    _confine(part)
    for each in _checks_of(part.__class__):
        each(part)


def _confine(part: Any) -> None:
    state = vars(part)
    library = type(part).__module__
    # These name a cache folder, start processes and print. None of them changes a prediction.
    if "memory" in state:
        part.memory = None
    if library.startswith("sklearn"):
        state.update({key: None if key == "n_jobs" else 0 for key in ("n_jobs", "verbose") if state.get(key)})
    if state.get("input", "content") != "content":
        raise ReachesOut(f"{type(part).__name__}(input=…)")
    # Wrappers call the methods that these name.
    for key in ("stack_method", "stack_method_", "response_method", "_response_method", "chain_method_"):
        named = state.get(key)
        for method in named if isinstance(named, list | tuple) else [named]:
            if method not in _ANSWERS:
                raise Foreign(str(method))
    # Selectors follow this as a path of attributes.
    if isinstance(path := state.get("importance_getter"), str) and "__" in path:
        raise Foreign(path)
    # A bare booster takes text as the name of a file to predict.
    held = [value for key, value in state.items() if key != "_Booster"]
    held += [step[1] for step in state.get("steps", ())]
    if booster := next((value for value in held if is_booster(value)), None):
        raise Foreign(f"{type(booster).__module__}.Booster")


def _function_transformer(step: Any) -> None:
    for function, keywords in ((step.func, step.kw_args), (step.inverse_func, step.inv_kw_args)):
        name = getattr(function, "__name__", type(function).__name__)
        harmless = isinstance(function, np.ufunc | functools.partial | None) or name in ARRAY_FUNCTIONS
        if not (harmless or name.startswith(("float", "int"))) or "out" in (keywords or ()):
            raise Foreign(name)


def _booster_wrapper(model: Any) -> None:
    state = vars(model)
    for key in ("kwargs", "_other_params"):
        if key in state:
            saved, state[key] = state[key], local_parameters(state[key])
            for dropped in saved.keys() - state[key].keys():
                state.pop(dropped, None)
    if type(model).__name__.startswith("XGB"):
        model.device = None


def _decision_tree(model: Any) -> None:
    if hasattr(model, "tree_"):
        require(model.n_features_in_ == model.tree_.n_features, "a tree disagrees with its model")


def _gradient_boosting(model: Any) -> None:
    if not hasattr(model, "estimators_"):
        return
    classes = len(getattr(model, "classes_", ()))
    width = classes if classes > 2 else 1
    require(
        model.estimators_.shape[1] == model.n_trees_per_iteration_ == width, "trees disagree with classes"
    )
    features = {(tree.n_features_in_, tree.tree_.n_features) for tree in model.estimators_.flat}
    require(len(features) == 1, "trees disagree on their features")
    if not isinstance(model.init_, str):
        # Native code adds each tree's answer into the first guess, so the guess must be as wide.
        start = model._raw_predict_init(np.zeros((1, features.pop()[0]), np.float32))
        require(start.shape == (1, width), "the first guess disagrees with the trees")


def _histogram_boosting(model: Any) -> None:
    if not hasattr(model, "_predictors"):
        return
    require("_in_fit" not in vars(model), "the model was saved while it was being fitted")
    categorical = model._bin_mapper.is_categorical_
    require(categorical.shape == (model.n_features_in_,), "the bins disagree with the features")
    if model._preprocessor is not None:
        require(
            type(model._preprocessor).__name__ == "ColumnTransformer", "the preprocessor is not the model's"
        )
    for feature in np.flatnonzero(categorical):
        levels = model._bin_mapper.bin_thresholds_[feature]
        require(within(levels.astype(np.int64), 256), "a category is outside its set")
    for tree in (tree for trees in model._predictors for tree in trees):
        splits = tree.nodes[tree.nodes["is_leaf"] == 0]
        check_splits(
            splits["left"], splits["right"], splits["feature_idx"], len(tree.nodes), len(categorical)
        )
        sets = splits[splits["is_categorical"] != 0]
        require(categorical[sets["feature_idx"]].all(), "a number is split as a category")
        count, words = tree.raw_left_cat_bitsets.shape
        require(words == 8 and within(sets["bitset_idx"], count), "a split's categories are outside the tree")


def _support_vectors(model: Any) -> None:
    if not hasattr(model, "support_"):
        return
    (count,) = model.support_.shape
    groups = len(model._n_support)
    classifies = hasattr(model, "classes_")
    pairs = groups * (groups - 1) // 2 if classifies else 1
    require(
        groups == len(model.classes_) if classifies else groups <= 2, "support vectors disagree with classes"
    )
    require(within(model._n_support, count + 1), "support vectors are miscounted")
    require(not classifies or model._n_support.sum() == count, "support vectors are miscounted")
    require(
        model._dual_coef_.shape == (groups - 1 if classifies else 1, count), "weights disagree with vectors"
    )
    require(
        not model._sparse or model._dual_coef_.nnz == np.prod(model._dual_coef_.shape), "weights are lost"
    )
    require(model._intercept_.shape == (pairs,), "intercepts disagree with classes")
    require(
        model._probA.shape == model._probB.shape in ((0,), (pairs,)), "probabilities disagree with classes"
    )
    require("_impl" not in vars(model), "the kind of machine is replaced")
    if model.kernel == "precomputed" or callable(model.kernel):
        require(within(model.support_, model.shape_fit_[0]), "a support vector is outside the data")
    else:
        require(
            model.support_vectors_.shape == (count, model.n_features_in_), "vectors disagree with features"
        )


def _neighbours(model: Any) -> None:
    if not hasattr(model, "_fit_X"):
        return
    count, width = model._fit_X.shape
    require(
        (count, width) == (model.n_samples_fit_, model.n_features_in_), "neighbours disagree with the data"
    )
    if hasattr(model, "classes_"):
        require(len(model._y) == count, "labels disagree with the data")
        require(model.outputs_2d_ or within(model._y, len(model.classes_)), "a label is outside the classes")


def _centres(model: Any) -> None:
    if hasattr(model, "cluster_centers_"):
        count, width = model.cluster_centers_.shape
        require(count > 0 and width == model.n_features_in_, "centres disagree with features")
        nodes = [model._bisecting_tree] if hasattr(model, "_bisecting_tree") else []
        for node in nodes:
            require(node.center.shape == (width,), "centres disagree with features")
            nodes += [] if node.left is None else [node.left, node.right]


_CHECKS: dict[str, Callable[[Any], None]] = {
    "FunctionTransformer": _function_transformer,
    "XGBModel": _booster_wrapper,
    "LGBMModel": _booster_wrapper,
    "BaseDecisionTree": _decision_tree,
    "BaseGradientBoosting": _gradient_boosting,
    "BaseHistGradientBoosting": _histogram_boosting,
    "BaseLibSVM": _support_vectors,
    "NeighborsBase": _neighbours,
    "_BaseKMeans": _centres,
}


@functools.cache
def _checks_of(kind: type) -> list[Callable[[Any], None]]:
    return [_CHECKS[base.__name__] for base in kind.__mro__ if base.__name__ in _CHECKS]
