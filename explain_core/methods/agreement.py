"""Each column's rank under every measure of importance that applies, and where the measures disagree."""

from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..models.card import Label, Unit
from ..sampling import SAMPLE_ROWS
from ..scope import Scope
from ..study import Study
from .coefficients import coefficients
from .correlation import correlated_groups
from .importance import importance
from .metrics import default_metric
from .permutation import permutation_importance
from .shap import shap_values
from .shapes import shapes

type Reason = Literal["twins", "many_values", "not_in_score", "question"]

_LEADING = 5  # a disagreement is about a column that some measure ranks this high
_RANK_GAP = 3
_SIZE_GAP = 0.1  # as a share of each measure's largest: ranks also differ among sizes that are nearly equal
_COUNTS_SPLITS = ("mdi", "weight", "total_gain", "total_cover")
_MANY_VALUES = 10


@dataclass(frozen=True)
class Disagreement:
    column: str
    high: str  # the measure that ranks it highest
    low: str
    reason: Reason  # the likely one
    partners: tuple[str, ...] = ()  # the columns that it moves with


@dataclass(frozen=True, eq=False)
class Agreement:
    columns: tuple[str, ...]
    measures: tuple[str, ...]  # "shap", "permutation", "coefficients", "terms" or a built-in kind
    sizes: Floats  # (measures, columns), never below zero
    ranks: Ints  # (measures, columns) from 1; equal sizes share the better rank; a size of zero is last
    disagreements: tuple[Disagreement, ...]  # about the highest-ranked column first
    rows: Ints  # those behind the SHAP values

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"column": self.columns, **dict(zip(self.measures, self.ranks, strict=True))})


def agreement(
    study: Study, rows: Scope | None = None, label: Label | None = None, unit: Unit = "response"
) -> Agreement:
    """Built-in measures describe the whole model; `rows` limits only SHAP and permutation importance."""
    rows = rows or Scope()
    shap = study.recall(shap_values, rows=rows, unit=unit, label=label)
    moved = np.where(shap.mean_size > 1e-12 * abs(shap.base), shap.mean_size, 0.0)  # past rounding error
    measured = {"shap": moved, **_other_measures(study, rows, label)}
    sizes = np.maximum(np.array(list(measured.values())), 0)
    ranks = ranks_of(sizes)
    # A booster's split counts and covers differ from all else, and would mark nearly every column.
    judged = np.isin(list(measured), study.card.importance_kinds[1:], invert=True)
    found = disagreements(study, tuple(compress(measured, judged)), sizes[judged], ranks[judged])
    return Agreement(tuple(study.columns), tuple(measured), sizes, ranks, found, shap.rows)


def ranks_of(sizes: Floats) -> Ints:
    shares = _shares(sizes).round(9)
    ranks = pd.DataFrame(shares).rank(axis=1, method="min", ascending=False).to_numpy(dtype=int)
    return np.where(shares > 0, ranks, sizes.shape[1])


def disagreements(
    study: Study, measures: tuple[str, ...], sizes: Floats, ranks: Ints
) -> tuple[Disagreement, ...]:
    """The columns ranked far apart or, with none, one that only some measures put first."""
    shares, places = _shares(sizes), np.arange(sizes.shape[1])
    high, low, best = ranks.argmin(axis=0), ranks.argmax(axis=0), ranks.min(axis=0)
    gap = min(_RANK_GAP, max(len(study.inputs) // 2, 1))
    unlike = shares[high, places] - shares[low, places] >= _SIZE_GAP
    disputed = np.flatnonzero(unlike & (best <= _LEADING) & (ranks.max(axis=0) - best >= gap))
    if not len(disputed):
        disputed = np.flatnonzero(unlike & (best == 1))[:1]
    return tuple(
        _explained(study, study.inputs[place].name, measures[high[place]], measures[low[place]])
        for place in sorted(disputed, key=best.__getitem__)
    )


def _explained(study: Study, column: str, high: str, low: str) -> Disagreement:
    partners = study.recall(correlated_groups).partners(column)
    if partners:
        reason: Reason = "twins"
    elif high in _COUNTS_SPLITS and _distinct(study, column) > _MANY_VALUES:
        reason = "many_values"
    else:
        reason = "not_in_score" if low == "permutation" else "question"
    return Disagreement(column, high, low, reason, partners)


def _distinct(study: Study, column: str) -> int:
    return study.table[column].iloc[study.positions(Scope(limit=SAMPLE_ROWS))].nunique()


def _shares(sizes: Floats) -> Floats:
    largest = sizes.max(axis=1, keepdims=True)
    return sizes / np.where(largest > 0, largest, 1)


def _other_measures(study: Study, rows: Scope, label: Label | None) -> dict[str, Floats]:
    measured = {}
    if study.truth is not None:
        scored, metric = Scope(rows.conditions, rows.limit, scored=True), default_metric(study)
        shuffled = study.recall(permutation_importance, repeats=10, metric=metric, rows=scored, groups=None)
        measured["permutation"] = shuffled.drops.mean(axis=1)
    for kind in study.card.importance_kinds:
        measured[kind] = study.recall(importance, kind=kind).values
    if "linear" in study.card.offers:
        # A category's levels count together, as the sides of a box make its diagonal.
        lines = study.recall(coefficients, label=label).lines
        measured["coefficients"] = np.sqrt(_totals(study, [(line.column, line.per_sd**2) for line in lines]))
    if "additive" in study.card.offers:
        terms = study.recall(shapes, label=label).terms
        parts = [(column, term.importance / len(term.columns)) for term in terms for column in term.columns]
        measured["terms"] = _totals(study, parts)
    return measured


def _totals(study: Study, parts: list[tuple[str, float]]) -> Floats:
    totals = pd.DataFrame(parts, columns=["column", "size"]).groupby("column")["size"].sum()
    return totals.reindex(study.columns, fill_value=0).to_numpy(dtype=float)
