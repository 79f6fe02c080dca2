"""The final estimator, seen through scikit-learn's conventions. Families override what they know better."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...errors import InputError
from ...language import _
from ..capabilities import Structure
from ..card import Label
from ..chain import is_a
from ..lineage import Demands, Strand, allows_missing
from ..links import Link
from .catalogue import family_of

SPLIT_IMPORTANCES = ("gain", "weight", "cover", "total_gain", "total_cover")


@dataclass(frozen=True)
class Hints:
    """What the user and the table can say where a model file does not."""

    missing: float | None = None  # the number that stood for a missing value in training
    # The levels of each feature that is text.
    text: Mapping[int, tuple[Any, ...]] = field(default_factory=dict)


class Estimator:
    """`given` is what the last preprocessing step hands over; `features` is the same as dense float64."""

    lost_missing_marker = False
    absent_is_missing = False  # an entry that a sparse matrix leaves out is missing, not zero
    wants_category_dtype = True

    def __init__(self, fitted: Any, hints: Hints | None) -> None:
        self.fitted = fitted
        self.hints = hints

    @property
    def links(self) -> tuple[Link, ...]:
        """The links that may lead from `raw` to the response. The first that matches is taken."""
        return (Link(),)

    @property
    def importance_kinds(self) -> tuple[str, ...]:
        has_trees = is_a(self.fitted, "BaseWeightBoosting") and is_a(
            self.fitted.estimator_, "BaseDecisionTree"
        )
        return ("mdi",) if has_trees else ()

    @property
    def own_rule(self) -> bool:
        """Whether it may pick another class than that of the highest response."""
        return self.own_cut is not None

    @property
    def own_cut(self) -> float | None:
        """With two classes, the response above which it picks the last, if that is not halfway."""
        return None

    @property
    def family(self) -> str:
        return family_of(self.fitted)

    @cached_property
    def names(self) -> tuple[str, ...] | None:
        return names_of(self.fitted)

    @cached_property
    def count(self) -> int | None:
        return count_of(self.fitted)

    @cached_property
    def classes(self) -> tuple[Label, ...] | None:
        classes = getattr(self.fitted, "classes_", None)
        if classes is None:
            return None
        if np.ndim(classes[0]):
            raise several_targets()
        return tuple(np.asarray(classes).tolist())

    @property
    def response(self) -> Literal["value", "probability", "score"]:
        if self.classes is None:
            return "value"
        scores_only = not hasattr(self.fitted, "predict_proba") and hasattr(self.fitted, "decision_function")
        return "score" if scores_only else "probability"

    @cached_property
    def categories(self) -> Mapping[int, tuple[Any, ...]]:
        """The stored levels of each feature that the estimator encodes. A level's code is its place."""
        return {}

    @cached_property
    def members(self) -> list[Any]:
        """The models inside a wrapper that see its features."""
        fitted = self.fitted
        if is_a(fitted, "CalibratedClassifierCV"):
            return [fitted.calibrated_classifiers_[0].estimator]
        if is_a(fitted, "TransformedTargetRegressor"):
            return [fitted.regressor_]
        if is_a(fitted, "_BaseVoting", "_BaseStacking"):
            return [member for member in fitted.estimators_ if not isinstance(member, str)]
        if is_a(fitted, "OneVsRestClassifier", "OneVsOneClassifier", "_MultiOutputEstimator"):
            return [fitted.estimators_[0]]
        if is_a(fitted, "SelfTrainingClassifier"):
            return [fitted.estimator_]
        return []

    @staticmethod
    def rewrite(name: str) -> str:
        return name

    def lost_levels(self) -> Mapping[int, range]:
        """For each pandas category whose levels the model did not keep, how many it can have had."""
        return {}

    def outputs(self, count: int) -> tuple[Label, ...]:
        return self.classes or (
            ("prediction",) if count == 1 else tuple(f"output {n + 1}" for n in range(count))
        )

    def demand(self, features: list[Strand], demands: Demands) -> None:
        demands.read.update(strand.source for strand in features)
        for place, levels in self.categories.items():
            demands.want_levels(features[place], levels)
            if self.wants_category_dtype and features[place].intact:
                demands.categorical.add(features[place].source)
        if self.needs_numbers:
            demands.want_numbers(
                strand for place, strand in enumerate(features) if place not in self.categories
            )
        if not self.allows_missing:
            demands.want_complete(features)

    @property
    def needs_numbers(self) -> bool:
        is_foreign = not type(self.fitted).__module__.startswith(("sklearn.", "imblearn."))
        return not (type(self) is Estimator and is_foreign) and not is_a(
            self.fitted, "DummyClassifier", "DummyRegressor"
        )

    @property
    def allows_missing(self) -> bool:
        return allows_missing(self.fitted)

    @cached_property
    def serial(self) -> Any:
        """The estimator, or a copy, on one thread, since blocks of rows already run side by side."""
        wanted = {"n_jobs": None, "verbose": 0, "decision_function_shape": "ovr"}
        changes = {
            name: value for name, value in wanted.items() if getattr(self.fitted, name, value) != value
        }
        if not changes or not is_a(self.fitted, "BaseEstimator"):
            return self.fitted
        serial = copy.copy(self.fitted)
        vars(serial).update(changes)
        return serial

    def predict(self, given: Any) -> Floats:
        """The library's own response: (rows, outputs)."""
        if self.classes is None:
            return as_columns(self.serial.predict(given))
        if self.response == "score":
            return self.for_each_class(self.serial.decision_function(given))
        if hasattr(self.fitted, "predict_proba"):
            return as_columns(self.serial.predict_proba(given))
        return np.eye(len(self.classes))[self.decide(given)]

    def for_each_class(self, answers: Any) -> Floats:
        """The response, from a library that gives only the last of two classes."""
        answers = as_columns(answers)
        if self.classes is None or answers.shape[1] > 1:
            return answers
        return np.hstack([-answers if self.response == "score" else 1 - answers, answers])

    def decide(self, given: Any) -> Ints:
        return pd.Index(self.classes).get_indexer(pd.Index(np.ravel(self.serial.predict(given))))

    def decide_by_response(self, given: Any) -> Ints:
        """For a library that chooses the class from its response alone."""
        response = self.predict(given)
        if self.own_cut is None:
            return response.argmax(axis=1)
        return (response[:, 1] > self.own_cut).astype(np.int64)

    def raw(self, features: Floats) -> Floats:
        """The scores before `link`: (rows, scores)."""
        return self.respond(features)

    def scores(self, given: Any) -> Floats:
        return self.raw(self.features(given))

    def respond(self, features: Floats) -> Floats:
        return self.predict(self.decoded(features))

    def decoded(self, features: Floats) -> Any:
        """Features in the form that the library takes, with levels in place of codes."""
        if not self.categories:
            return self.named(features)
        frame = pd.DataFrame(features, columns=self._header)
        for place, levels in self.categories.items():
            codes = np.nan_to_num(features[:, place], nan=-1).astype(np.int64)
            frame.isetitem(place, pd.Categorical.from_codes(codes, self.stored_levels(place, levels)))
        return frame

    def stored_levels(self, place: int, levels: tuple[Any, ...]) -> pd.Index:
        return pd.Index(levels)

    def named(self, given: Any) -> Any:
        """An array under the names that the estimator was fitted with, which scikit-learn warns without."""
        fits = (
            self.names is not None and isinstance(given, np.ndarray) and given.shape[1:] == (len(self.names),)
        )
        return pd.DataFrame(given, columns=self._header, copy=False) if fits else given

    def features(self, given: Any) -> Floats:
        if hasattr(given, "tocoo"):
            stored = given.tocoo()
            features = np.full(given.shape, np.nan if self.absent_is_missing else 0.0)
            features[stored.row, stored.col] = stored.data
        elif self.categories:
            frame = pd.DataFrame(given)
            features = np.column_stack([self._feature(frame.iloc[:, n], n) for n in range(frame.shape[1])])
        else:
            features = np.asarray(given, dtype=float)
        return self.unmarked(features)

    def unmarked(self, features: Floats) -> Floats:
        """NaN in place of the number, if any, that the model reads as missing."""
        return features

    def structure(self) -> Structure | None:
        return None

    def importance(self, kind: str, sources: Ints, columns: int) -> Floats:
        """One of `importance_kinds` for each column, given the column of each feature."""
        return np.bincount(sources, self.fitted.feature_importances_, columns)

    def _feature(self, values: pd.Series, place: int) -> Floats:
        if place not in self.categories:
            return values.to_numpy(dtype=float, na_value=np.nan)
        return self.codes(values, place)

    def codes(self, values: pd.Series, place: int) -> Floats:
        """A category feature's codes, with NaN for a missing or unseen level."""
        codes = level_places(values, self.categories[place])
        return np.where(codes < 0, np.nan, codes)

    @cached_property
    def _header(self) -> pd.Index | None:
        return None if self.names is None else pd.Index(self.names)


def several_targets() -> InputError:
    return InputError(
        _("This classifier predicts several targets at once. Save a model of one target and open that.")
    )


def split_importance(kind: str, sources: Ints, columns: int, totals: Mapping[str, Floats]) -> Floats:
    """`totals` has each feature's weight (its number of splits), total gain and total cover."""
    if kind in totals:
        return np.bincount(sources, totals[kind], columns)
    splits = np.bincount(sources, totals["weight"], columns)
    return np.bincount(sources, totals[f"total_{kind}"], columns) / np.maximum(splits, 1)


def level_places(values: Any, levels: tuple[Any, ...]) -> Ints:
    """Each value's place among `levels`, or -1."""
    given = pd.Categorical(values)
    places = {level: place for place, level in enumerate(levels)}
    return np.array([places.get(level, -1) for level in given.categories] + [-1])[given.codes]


def as_columns(values: Any) -> Floats:
    values = np.asarray(values, dtype=float)
    return values.reshape(len(values), -1)


def names_of(fitted: Any) -> tuple[str, ...] | None:
    names = getattr(fitted, "feature_names_in_", None)
    return None if names is None else tuple(map(str, names))


def count_of(fitted: Any) -> int | None:
    count = getattr(fitted, "n_features_in_", None)
    return None if count is None else int(count)
