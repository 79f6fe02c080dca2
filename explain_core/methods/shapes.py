"""An EBM's look-up tables, in the table's own values."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import check_cancelled
from ..columns import Column
from ..models.capabilities import Term, bin_of
from ..models.card import Label
from ..scope import Scope
from ..study import Study
from .column_features import feature_sources, features_of_values, level_positions, spread_values
from .terms import additive_of, term_name, terms_by_columns

_POINTS = 2_000  # along a number column, to carry cuts back through its preprocessing
_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Axis:
    column: str
    # Of a number's bins; each bin holds its lower edge, and the outer two are open-ended.
    edges: Floats | None
    levels: tuple[Any, ...]  # of a category
    has_missing: bool  # if so, one more bin follows, for missing values

    @property
    def labels(self) -> tuple[str, ...]:
        if self.edges is None:
            labels = [str(level) for level in self.levels]
        else:
            cuts = ["-inf", *(f"{cut:.12g}" for cut in self.edges[1:-1]), "inf"]
            labels = [f"[{low}, {high})" for low, high in itertools.pairwise(cuts)]
        return (*labels, *["(missing)"] * self.has_missing)


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    columns: tuple[str, ...]
    axes: tuple[Axis, ...]
    scores: Floats  # (bins of each axis...) in the raw unit
    spread: Floats | None  # the standard deviation of `scores` over the model's bags
    counts: Floats  # the table's rows in each bin
    importance: (
        float  # the mean size of the score over the training rows; over the table's for a one-hot group
    )


@dataclass(frozen=True, eq=False)
class Shapes:
    terms: tuple[Shape, ...]  # the most important first
    intercept: float
    output: int
    raw_unit: str | None

    def to_frame(self) -> pd.DataFrame:
        lines = [
            (shape.name, " & ".join(labels), score)
            for shape in self.terms
            for labels, score in zip(
                itertools.product(*(axis.labels for axis in shape.axes)), shape.scores.ravel(), strict=True
            )
        ]
        return pd.DataFrame(lines, columns=["term", "bin", "score"])


def shapes(study: Study, label: Label | None = None) -> Shapes:
    additive, output = additive_of(study), study.output(label)
    score, sign = study.model.link.score_of(output)
    groups, sources = terms_by_columns(study), feature_sources(study)
    sample = study.positions(Scope(limit=_ROWS))
    rows, weights = study.frame(sample), study.weights_of(sample)
    held = {each.name: _distinct(rows[each.name]) for each in study.inputs if not each.is_category}
    held_features = features_of_values(study, held)
    # A feature's place among the features of its own column.
    ranks = pd.Series(sources).groupby(sources).cumcount().to_numpy()
    names, found = study.columns, []
    for columns, terms in groups.items():
        check_cancelled()
        axes, values = [], {}
        for name in columns:
            column = study.column(name)
            cuts = [
                (ranks[feature], own, term.counts.take(0, axis=axis).sum() > 0)
                for term in terms
                for axis, (feature, own) in enumerate(zip(term.features, term.cuts, strict=True))
                if names[sources[feature]] == name
            ]
            has_missing = column.has_missing or any(seen for _rank, _own, seen in cuts)
            edges, inside = None, list(column.levels)
            if not column.is_category:
                carried = [
                    _carried_back(own, held[name], held_features[name][:, rank]) for rank, own, _seen in cuts
                ]
                edges = _edges(np.unique(np.concatenate(carried)), column)
                inside = _one_in_each_bin(edges, np.array(held[name]))
            axes.append(Axis(name, edges, column.levels, has_missing))
            values[name] = inside + [np.nan] * has_missing
        features = features_of_values(study, values)
        grids = dict(zip(columns, np.ix_(*(np.arange(len(each)) for each in values.values())), strict=True))
        bins = []
        for term in terms:
            owners = [names[sources[feature]] for feature in term.features]
            along = zip(term.features, term.cuts, owners, strict=True)
            bins.append(
                tuple(
                    bin_of(own, features[name][grids[name], ranks[feature]]) for feature, own, name in along
                )
            )
        counts = _counts(study, axes, rows, weights) * len(study.table) / len(rows)
        found.append(_shape(tuple(axes), terms, bins, counts, score, sign))
    found.sort(key=lambda shape: -shape.importance)
    return Shapes(tuple(found), float(sign * additive.intercept[score]), output, study.card.raw_unit)


def _shape(
    axes: tuple[Axis, ...],
    terms: list[Term],
    bins: list[tuple[Ints, ...]],
    counts: Floats,
    score: int,
    sign: float,
) -> Shape:
    scores: Any = sign * sum(term.scores[..., score][at] for term, at in zip(terms, bins, strict=True))
    first, spread = terms[0], None
    if len(terms) > 1:
        importance = np.average(np.abs(scores), weights=counts)
    else:
        importance = np.average(np.abs(first.scores[..., score]), weights=first.counts)
        spread = None if first.spread is None else first.spread[..., score][bins[0]]
    columns = tuple(axis.column for axis in axes)
    return Shape(term_name(columns), columns, axes, scores, spread, counts, float(importance))


def _distinct(values: pd.Series) -> list[Any]:
    return spread_values(values.drop_duplicates(), _POINTS) or [0.0]


def _carried_back(cuts: Floats, held: list[Any], feature: Floats) -> Floats:
    """The column's values at which a feature, known at the `held` values, crosses its cuts."""
    values = np.array(held, dtype=float)
    if np.array_equal(values, feature, equal_nan=True):
        return cuts
    steps = np.diff(feature)
    if (steps > 0).all() or (steps < 0).all():
        order = np.argsort(feature)
        return np.interp(
            cuts[(cuts > feature.min()) & (cuts <= feature.max())], feature[order], values[order]
        )
    return ((values[:-1] + values[1:]) / 2)[np.diff(bin_of(cuts, feature)) != 0]


def _edges(cuts: Floats, column: Column) -> Floats:
    """The cuts, between outer edges that take in the column's range and leave the outer bins some width."""
    low, high = np.nan_to_num([column.low, column.high])
    if len(cuts) == 0:
        return np.array([low, high if high > low else low + 1])
    margin = (cuts[-1] - cuts[0]) / len(cuts) or 1
    return np.r_[
        low if low < cuts[0] else cuts[0] - margin, cuts, high if high > cuts[-1] else cuts[-1] + margin
    ]


def _one_in_each_bin(edges: Floats, held: Floats) -> list[Any]:
    """A value that the column holds, where a bin has one: the model may know no others."""
    inside = (edges[:-1] + edges[1:]) / 2
    bins = np.searchsorted(edges[1:-1], held, side="right")
    occupied, first, count = np.unique(bins, return_index=True, return_counts=True)
    inside[occupied] = held[first + count // 2]
    return inside.tolist()


def _counts(study: Study, axes: list[Axis], rows: pd.DataFrame, weights: Floats | None) -> Floats:
    places = []
    for axis in axes:
        column = study.column(axis.column)
        if axis.edges is None:
            places.append(level_positions(column, rows[axis.column]))
        else:
            bins = bin_of(axis.edges[1:-1], column.positions(rows[axis.column]))
            places.append((bins - 1) % len(axis.edges))
    shape = [len(axis.labels) for axis in axes]
    return np.bincount(np.ravel_multi_index(places, shape), weights, int(np.prod(shape))).reshape(shape)
