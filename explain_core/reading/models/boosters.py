"""Loads XGBoost, LightGBM and CatBoost models, alone or from inside a pickle.

Their parsers can crash on damaged bytes. So a model is checked by us, then parsed in a child process, and
only then here.
"""

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from ...isolation import Child
from .. import limits
from .probe import parse_all
from .saved import SavedModel
from .verified import LIGHTGBM_CHECKED, XGBOOST_CHECKED

State = dict[str, Any]
type _Saved = tuple[str, bytes, State, type | None]  # a library, its model, and a pickle's state and class

# Parameters that name a file, a host or a device. They are for training, and are dropped.
_NOT_LOCAL = re.compile(
    r"\w*(file|filename|_path|_dir|_input|_output|_result|_port|_server|_address)|(dmlc|federated|gpu)_\w+"
    r"|config|fs|port|machines|workers|nodes|mlist|machine_list|num_machines?|device|device_type|predictor"
    r"|(train_|valid_|test_)?data|train|valid|test|(input|output)_model|model_(in|out)|task_type|devices"
)


@dataclass(frozen=True)
class _Native:
    library: str
    shared_object: str
    model: bytes
    load: Callable[[], Any]
    version: str | None = None
    checked: bool = True


class Prober(ExitStack):
    """Holds the child. It takes as long to start as a library takes to import, so it is started first."""

    _child: Child | None = None

    def expect(self, module: str) -> None:
        if module.partition(".")[0] in _READERS:
            self.child()

    def child(self) -> Child:
        self._child = self._child or self.enter_context(Child(parse_all.__module__))
        return self._child


def is_booster(value: object) -> bool:
    return type(value).__name__ == "Booster"


def is_native(value: object) -> bool:
    return is_booster(value) or type(value).__module__ == "catboost.core"


def local_parameters(parameters: State) -> State:
    return {key: value for key, value in parameters.items() if not _NOT_LOCAL.fullmatch(key)}


def read_booster(library: str, data: bytes) -> SavedModel:
    """A library's own file."""
    with Prober() as prober:
        (booster,), versions, unverified = _load([(library, data, {}, None)], prober.child())
    return SavedModel(booster, library, versions, tuple(unverified))


def load_boosters(empty: list[tuple[Any, State]], prober: Prober) -> tuple[dict[str, str], list[str]]:
    """Fill a pickle's boosters from their states. Returns the versions, and the names of those unverified."""
    if not empty:
        return {}, []
    saved: list[_Saved] = []
    for booster, state in empty:
        model = next((state[key] for key in ("handle", "_handle", "__model") if key in state), b"")
        data = model.encode() if isinstance(model, str) else bytes(memoryview(model))
        saved.append((type(booster).__module__.partition(".")[0], data, state, type(booster)))
    loaded, versions, unverified = _load(saved, prober.child())
    for (booster, _state), made in zip(empty, loaded, strict=True):
        # The handle changes hands: it must be freed once.
        booster.__dict__, made.__dict__ = made.__dict__, {}
    return versions, unverified


def _load(saved: list[_Saved], child: Child) -> tuple[list[Any], dict[str, str], list[str]]:
    natives = [_READERS[library](data, state, kind) for library, data, state, kind in saved]
    jobs = [(each.library, each.shared_object, each.model) for each in natives if each.model]
    child.run(parse_all, jobs, timeout=limits.NATIVE_PARSE_SECONDS)
    versions = {each.library: each.version for each in natives if each.version}
    unverified = [f"{each.library}.Booster" for each in natives if not each.checked]
    return [each.load() for each in natives], versions, unverified


def _xgboost(data: bytes, state: State, _kind: type | None) -> _Native:
    import xgboost

    from .xgboost_file import checked_model

    model, version = checked_model(data)

    def load() -> Any:
        with xgboost.config_context(verbosity=0):
            booster = xgboost.Booster(model_file=bytearray(model))
        if state.get("feature_names") and not booster.feature_names:
            booster.feature_names = state["feature_names"]
        return booster

    oldest, newest = XGBOOST_CHECKED
    text = ".".join(map(str, version))
    return _Native("xgboost", xgboost.core._LIB._name, model, load, text, oldest <= version[:2] <= newest)


def _lightgbm(data: bytes, state: State, _kind: type | None) -> _Native:
    import lightgbm

    from .lightgbm_file import checked_model

    text, version = checked_model(data.decode("utf-8-sig"), local_parameters)

    def load() -> Any:
        booster = lightgbm.Booster(model_str=text)
        vars(booster).update(
            {key: state[key] for key in ("best_score", "pandas_categorical") if key in state}
        )
        booster.best_iteration = int(state.get("best_iteration", -1))
        return booster

    return _Native(
        "lightgbm", lightgbm.basic._LIB._name, text.encode(), load, version, version in LIGHTGBM_CHECKED
    )


def _catboost(data: bytes, state: State, kind: type | None) -> _Native:
    import catboost

    def load() -> Any:
        made = (kind or catboost.CatBoost)()
        # Recorded evaluations are left behind: native code would copy them unchecked.
        settings = local_parameters({key: value for key, value in state.items() if not key.startswith("_")})
        made.__setstate__(settings | ({"__model": data} if data else {}))
        if kind is None:
            wrapper = catboost.CatBoostClassifier if len(made.classes_) else catboost.CatBoostRegressor
            return wrapper().load_model(blob=data)
        return made

    return _Native("catboost", "", data, load)


_READERS = {"xgboost": _xgboost, "lightgbm": _lightgbm, "catboost": _catboost}
