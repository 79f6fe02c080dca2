"""scikit-learn's trees, forests and boosters."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ..capabilities import Forest
from ..chain import is_a
from ..forests.assembly import joined
from ..forests.scikit import read_histogram_trees, read_trees
from ..links import Link
from .base import SPLIT_IMPORTANCES, Estimator, split_importance

_BOOSTING_LINKS = {
    "IdentityLink": Link(),
    "LogLink": Link("log"),
    "LogitLink": Link("logit"),
    "HalfLogitLink": Link("logit", 2.0),
    "MultinomialLogit": Link("softmax"),
}


class _Trees(Estimator):
    wants_category_dtype = False

    @cached_property
    def categories(self) -> Mapping[int, tuple[Any, ...]]:
        encoding = getattr(self.fitted, "_preprocessor", None)
        if encoding is None or getattr(self.fitted, "is_categorical_", None) is None:
            return {}
        stored = zip(
            np.flatnonzero(self.fitted.is_categorical_), encoding.transformers_[0][1].categories_, strict=True
        )
        return {int(place): tuple(pd.Index(levels).dropna().tolist()) for place, levels in stored}

    @property
    def importance_kinds(self) -> tuple[str, ...]:
        return ("mdi",)


class AveragedTrees(_Trees):
    """A decision tree, a random forest or extra trees."""

    @cached_property
    def _trees(self) -> list[Any]:
        return [member.tree_ for member in getattr(self.fitted, "estimators_", [self.fitted])]

    def raw(self, features: Floats) -> Floats:
        # Going straight to the trees spares a round of validation and a job for each of them.
        single = np.ascontiguousarray(features, dtype=np.float32)
        total: Any = sum(tree.predict(single) for tree in self._trees)
        return total.reshape(len(features), -1) / len(self._trees)

    def structure(self) -> Forest | None:
        base = np.zeros(self._trees[0].value[0].size)
        return read_trees(self._trees, 1 / len(self._trees), base, self.fitted.n_features_in_)


class BaggedTrees(Estimator):
    def structure(self) -> Forest | None:
        members = self.fitted.estimators_
        if not all(is_a(member, "BaseDecisionTree") for member in members):
            return None
        trees, base = [member.tree_ for member in members], np.zeros(len(self.classes or [None]))
        if any(tree.value[0].size != len(base) for tree in trees):
            return None
        seen = self.fitted.estimators_features_
        return read_trees(trees, 1 / len(trees), base, self.fitted.n_features_in_, seen=seen)


class GradientBoosting(_Trees):
    @property
    def links(self) -> tuple[Link, ...]:
        return (_BOOSTING_LINKS[type(self.fitted._loss.link).__name__],)

    def raw(self, features: Floats) -> Floats:
        return self.fitted._raw_predict(np.ascontiguousarray(features, dtype=np.float32))

    def structure(self) -> Forest | None:
        fitted = self.fitted
        if not (isinstance(fitted.init_, str) or is_a(fitted.init_, "DummyClassifier", "DummyRegressor")):
            return None
        base = fitted._raw_predict_init(np.zeros((1, fitted.n_features_in_), np.float32))[0]
        trees = [member.tree_ for member in fitted.estimators_.ravel()]
        return read_trees(
            trees, fitted.learning_rate, base, fitted.n_features_in_, np.arange(len(trees)) % len(base)
        )


class HistogramBoosting(GradientBoosting):
    @cached_property
    def _order(self) -> Ints:
        """The model's own encoder moves the category features to the front."""
        is_number = [place not in self.categories for place in range(self.fitted.n_features_in_)]
        return np.argsort(is_number, kind="stable")

    def raw(self, features: Floats) -> Floats:
        fitted = self.fitted
        scores = np.asfortranarray(np.tile(np.ravel(fitted._baseline_prediction), (len(features), 1)))
        ordered = features[:, self._order] if self.categories else features
        fitted._predict_iterations(ordered, fitted._predictors, scores, is_binned=False, n_threads=1)
        return scores

    def structure(self) -> Forest | None:
        return read_histogram_trees(self.fitted, self._order)

    @property
    def importance_kinds(self) -> tuple[str, ...]:
        return ("total_gain", *(kind for kind in SPLIT_IMPORTANCES if kind != "total_gain"))

    def importance(self, kind: str, sources: Ints, columns: int) -> Floats:
        nodes = joined(tree.nodes for iteration in self.fitted._predictors for tree in iteration)
        splits = nodes[nodes["is_leaf"] == 0]
        totals = {
            "weight": np.ones(len(splits)),
            "total_gain": splits["gain"],
            "total_cover": splits["count"],
        }
        return split_importance(kind, sources[self._order[splits["feature_idx"]]], columns, totals)
