"""A model taken apart into its preprocessing steps and its final estimator."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..language import _

_LIBRARIES = ("xgboost", "lightgbm", "catboost", "interpret", "sklearn")
_THRESHOLD_WRAPPERS = ("FixedThresholdClassifier", "TunedThresholdClassifierCV")


@dataclass(frozen=True)
class Chain:
    steps: tuple[Any, ...]
    final: Any
    thresholder: Any = None  # a wrapper that changes only where the decision is cut
    steps_before_thresholder: int = 0


@dataclass(frozen=True)
class OnColumns:
    """A preprocessor that was fitted on some of a model's columns and written back over them."""

    steps: tuple[Any, ...]
    feature_names_in_: tuple[str, ...]
    places: list[int]

    @property
    def n_features_in_(self) -> int:
        return len(self.feature_names_in_)

    def transform(self, inputs: pd.DataFrame) -> pd.DataFrame:
        changed = inputs.copy(deep=False)
        changed.isetitem(self.places, np.asarray(transformed(self.steps, inputs.iloc[:, self.places])))
        return changed


def transformed(steps: Iterable[Any], inputs: Any) -> Any:
    for step in steps:
        inputs = step.transform(inputs)
    return inputs


def library_of(thing: object) -> str:
    """The library that a model's class, or a base class, comes from. Nothing is imported to find out."""
    if is_a(thing, "ModelProto"):
        return "onnx"
    packages = {kind.__module__.partition(".")[0] for kind in type(thing).__mro__}
    return next((name for name in _LIBRARIES if name in packages), "")


def is_a(thing: object, *class_names: str) -> bool:
    """`isinstance` by name, which spares importing every module that a class might come from."""
    return any(kind.__name__ in class_names for kind in type(thing).__mro__)


def is_model(thing: object) -> bool:
    if isinstance(thing, type):
        return False
    return is_a(thing, "ModelProto") or callable(getattr(thing, "predict", None))


def is_preprocessor(thing: object) -> bool:
    """Whether this turns a table into features. Encoders of the target are not."""
    if isinstance(thing, type) or is_a(thing, "LabelEncoder", "LabelBinarizer") or is_model(thing):
        return False
    return hasattr(thing, "fit") and callable(getattr(thing, "transform", None))


def unwrapped(thing: Any) -> Any:
    """What a search or a FrozenEstimator stands for."""
    while is_a(thing, "FrozenEstimator", "BaseSearchCV"):
        if is_a(thing, "FrozenEstimator"):
            thing = thing.estimator
        elif hasattr(thing, "best_estimator_"):
            thing = thing.best_estimator_
        else:
            raise InputError(
                _("This search holds no fitted model. Fit it with refit=True and save it again.")
            )
    return thing


def steps_of(transformer: Any) -> list[Any]:
    """The steps that act in prediction, with nested pipelines laid flat. Samplers act only in training."""
    transformer = unwrapped(transformer)
    if is_a(transformer, "Pipeline"):
        return [step for _name, part in transformer.steps for step in steps_of(part)]
    is_idle = transformer is None or isinstance(transformer, str) or hasattr(transformer, "fit_resample")
    return [] if is_idle else [transformer]


def take_apart(estimator: Any, preprocessor: Any = None) -> Chain:
    final, thresholder, before = unwrapped(estimator), None, 0
    steps = _placed(steps_of(preprocessor), final)
    while is_a(final, "Pipeline", *_THRESHOLD_WRAPPERS):
        if is_a(final, "Pipeline"):
            steps += [step for _name, part in final.steps[:-1] for step in steps_of(part)]
            final = unwrapped(final.steps[-1][1])
        else:
            if thresholder is None:
                thresholder, before = final, len(steps)
            final = unwrapped(getattr(final, "estimator_", final.estimator))
    if not is_model(final) or is_a(final, "ClusterMixin", "OutlierMixin", "DensityMixin"):
        raise InputError(
            _(
                "{kind} is not a classifier or a regressor. Open a model that predicts a target.",
                kind=_kind(final),
            )
        )
    for part in (*steps, final):
        if not _is_fitted(part):
            raise InputError(_("{kind} has not been fitted. Fit it and save it again.", kind=_kind(part)))
    return Chain(tuple(steps), final, thresholder, before)


def _placed(steps: list[Any], model: Any) -> list[Any]:
    """A separate preprocessor's steps. One that knows only some of the model's columns changes only those."""
    if not steps:
        return steps
    own = list(getattr(steps[0], "feature_names_in_", ()))
    wanted = tuple(getattr(model, "feature_names_in_", getattr(model, "feature_names", None) or ()))
    if (
        own
        and set(own) <= set(wanted)
        and own != list(wanted)
        and all(_keeps_columns(step) for step in steps)
    ):
        return [OnColumns(tuple(steps), tuple(map(str, wanted)), [wanted.index(name) for name in own])]
    return steps


def _keeps_columns(step: Any) -> bool:
    return is_a(step, "OneToOneFeatureMixin", "_BaseImputer")


def _is_fitted(part: Any) -> bool:
    if library_of(part) == "catboost":
        return bool(part.is_fitted())
    # A user's own step need not follow scikit-learn's way of showing that it is fitted.
    if not is_a(part, "BaseEstimator") or type(part).__module__.partition(".")[0] not in _LIBRARIES:
        return True
    from sklearn.utils.validation import _is_fitted as has_state

    return not part.__sklearn_tags__().requires_fit or bool(has_state(part))


def _kind(thing: object) -> str:
    return type(thing).__name__
