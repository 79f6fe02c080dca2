"""Explainable boosting machines."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...language import N_
from ..capabilities import Additive, Term
from ..links import Link
from .base import Estimator, as_columns, level_places

_LINKS = {"identity": Link(), "log": Link("log"), "logit": Link("logit"), "mlogit": Link("softmax")}
_UNSEEN = "\0unseen"


class ExplainableBoosting(Estimator):
    """An unseen level has a bin apart from missing values, so its code is one past the last level's."""

    family = N_("Explainable boosting machine")
    allows_missing = True
    wants_category_dtype = False

    @cached_property
    def names(self) -> tuple[str, ...] | None:
        names = tuple(self.fitted.feature_names_in_)
        return None if names == tuple(f"feature_{place:04}" for place in range(len(names))) else names

    @cached_property
    def count(self) -> int | None:
        return len(self.fitted.feature_names_in_)

    @property
    def links(self) -> tuple[Link, ...]:
        return (_LINKS.get(self.fitted.link_, Link("sigmoid")),)

    @cached_property
    def _spellings(self) -> dict[int, tuple[str, ...]]:
        kinds = enumerate(self.fitted.feature_types_in_)
        bins = self.fitted.bins_
        return {
            place: tuple(bins[place][0]) if bins[place] else ()
            for place, kind in kinds
            if kind != "continuous"
        }

    @cached_property
    def categories(self) -> Mapping[int, tuple[Any, ...]]:
        return {place: _revived(spellings) for place, spellings in self._spellings.items()}

    def codes(self, values: pd.Series, place: int) -> Floats:
        levels = self.categories[place]
        codes = np.maximum(level_places(values, levels), level_places(values, self._spellings[place]))
        return np.where(values.isna(), np.nan, np.where(codes < 0, len(levels), codes))

    def stored_levels(self, place: int, levels: tuple[Any, ...]) -> pd.Index:
        return pd.Index([*self._spellings[place], _UNSEEN], dtype=object)

    def predict(self, given: Any) -> Floats:
        return super().predict(self._respelt(given))

    decide = Estimator.decide_by_response

    def raw(self, features: Floats) -> Floats:
        return as_columns(self.fitted._predict_score(self._titled(self.decoded(features))))

    def structure(self) -> Additive:
        fitted = self.fitted
        spreads = getattr(fitted, "standard_deviations_", None) or [None] * len(fitted.term_features_)
        parts = zip(fitted.term_features_, fitted.term_scores_, spreads, fitted.bin_weights_, strict=True)
        return Additive(
            tuple(self._term(*part) for part in parts), np.atleast_1d(fitted.intercept_).astype(float)
        )

    def _term(self, features: tuple[int, ...], scores: Floats, spread: Floats | None, counts: Floats) -> Term:
        cuts, picks = [], []
        for feature in features:
            resolutions = self.fitted.bins_[feature]
            bins = resolutions[min(len(resolutions), len(features)) - 1]
            if isinstance(bins, dict):
                cuts.append(np.arange(len(self._spellings[feature])) + 0.5)
                picks.append([0, *(bins.get(level, -1) for level in self._spellings[feature]), -1])
            else:
                # The library's last bin is for text in a number column, which cannot occur here.
                cuts.append(np.asarray(bins, dtype=float))
                picks.append(list(range(len(bins) + 2)))
        grid = np.ix_(*picks)
        shape = (*map(len, picks), -1)
        spread = None if spread is None else spread[grid].reshape(shape)
        return Term(tuple(map(int, features)), tuple(cuts), scores[grid].reshape(shape), spread, counts[grid])

    def _respelt(self, given: Any) -> Any:
        """The library matches levels as text, so 3 and 3.0 would differ."""
        return self._titled(self.decoded(self.features(given)) if self.categories else given)

    def _titled(self, given: Any) -> Any:
        is_frame = isinstance(given, pd.DataFrame)
        return given.set_axis(self.fitted.feature_names_in_, axis=1) if is_frame else given


def _revived(spellings: tuple[str, ...]) -> tuple[Any, ...]:
    """The numbers or truth values that levels were before the library made text of them."""
    for parse in (int, float, {"True": True, "False": False}.__getitem__):
        try:
            levels = tuple(parse(spelling) for spelling in spellings)
        except ValueError, KeyError:
            continue
        if tuple(map(str, levels)) == spellings and not pd.isna(list(levels)).any():
            return levels
    return spellings
