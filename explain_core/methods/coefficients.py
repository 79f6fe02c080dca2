"""A linear model's coefficients in the table's own units, whatever scaling and encoding lie between."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..columns import Column
from ..errors import NotApplicable
from ..language import _
from ..models.capabilities import Linear
from ..models.card import Label
from ..scope import Scope
from ..study import Study
from .collinearity import collinear_groups
from .column_features import feature_sources, features_of_values, level_positions, spread_values

_POINTS = 200  # along a number column, to find its slope and whether it is straight
_ROWS = 5_000


@dataclass(frozen=True)
class Coefficient:
    """The change in the raw score for one more unit of a number, or for `level` in place of `reference`.

    A missing value is the level NaN. A level's standard deviation is that of its 0/1 indicator.
    """

    column: str
    level: Any
    reference: Any
    per_unit: float
    per_sd: float


@dataclass(frozen=True)
class Coefficients:
    lines: tuple[Coefficient, ...]  # in table order; a reference level has a line of its own, at zero
    intercept: float  # the raw score with every number at zero and every category at its reference
    output: int
    raw_unit: str | None
    curved: tuple[str, ...]  # bent by preprocessing, so that their coefficient is the slope of the best line
    collinear: tuple[tuple[str, ...], ...]

    def to_frame(self) -> pd.DataFrame:
        def written(level: Any) -> Any:
            return "(missing)" if level is not None and pd.isna(level) else level

        lines = [(line.column, written(line.level), line.per_unit, line.per_sd) for line in self.lines]
        return pd.DataFrame(lines, columns=["column", "level", "per_unit", "per_sd"], dtype=object).astype(
            {"column": str, "per_unit": float, "per_sd": float}
        )


@dataclass(frozen=True)
class _Reading:
    lines: list[Coefficient]
    offset: float  # the column's share of the intercept
    sampled: Floats  # the column as numbers, on a sample of the rows
    is_curved: bool = False


def coefficients(study: Study, label: Label | None = None) -> Coefficients:
    model, output = study.model, study.output(label)
    if not isinstance(model.structure, Linear):
        raise NotApplicable(
            _(
                "Only linear and logistic models whose preprocessing keeps columns apart have coefficients. "
                "Use SHAP or partial dependence."
            )
        )
    score, sign = model.link.score_of(output)
    weights, sources = sign * model.structure.weights[:, score], feature_sources(study)
    values = {column.name: _values_to_try(study, column) for column in study.inputs}
    features = features_of_values(study, values)
    sample = study.positions(Scope(limit=max(_ROWS, 5 * len(study.inputs))))
    readings = []
    for place, column in enumerate(study.inputs):
        own = features[column.name]
        effects = own @ weights[sources == place]
        if column.is_category:
            readings.append(_levels(study, column, own, effects, sample))
        else:
            readings.append(_slope(study, column, values[column.name], effects, sample))
    groups = collinear_groups(np.column_stack([reading.sampled for reading in readings]))
    names = study.columns
    return Coefficients(
        lines=tuple(line for reading in readings for line in reading.lines),
        intercept=float(
            sign * model.structure.intercept[score] + sum(reading.offset for reading in readings)
        ),
        output=output,
        raw_unit=study.card.raw_unit,
        curved=tuple(name for name, reading in zip(names, readings, strict=True) if reading.is_curved),
        collinear=tuple(tuple(names[place] for place in group) for group in groups),
    )


def _values_to_try(study: Study, column: Column) -> list[Any]:
    if column.is_category:
        return [*column.levels, *[np.nan] * column.has_missing]
    values = spread_values(study.table[column.name], _POINTS) or [0.0]
    if column.kind == "number" and values[0] == values[-1]:
        values = [values[0], values[0] + 1]
    return [*values, study.card.filled[column.name], np.nan] if _is_filled(study, column) else values


def _is_filled(study: Study, column: Column) -> bool:
    return column.has_missing and column.name in study.card.filled


def _levels(study: Study, column: Column, features: Floats, effects: Floats, sample: Ints) -> _Reading:
    places = level_positions(column, study.table[column.name])
    shares = np.bincount(places, study.weights, len(effects))
    shares = shares / shares.sum()
    # The model's own reference is the level that turns no feature on. Failing that, the commonest serves.
    named = slice(max(len(column.levels), 1))
    is_dropped = (features[named] == features.min(axis=0)).all(axis=1)
    base = int(np.argmax(shares[named] + 2 * is_dropped))
    levels = [*column.levels, np.nan][: len(effects)]
    changes = effects - effects[base]
    lines = [
        Coefficient(column.name, level, levels[base], float(change), float(change) * _indicator_sd(share))
        for level, change, share in zip(levels, changes, shares, strict=True)
    ]
    return _Reading(lines, effects[base], effects[places[sample]])


def _slope(study: Study, column: Column, values: list[Any], effects: Floats, sample: Ints) -> _Reading:
    count = len(values) - 2 * _is_filled(study, column)
    points, heights = column.positions(values[:count]), effects[:count]
    apart = points - points.mean()
    slope = float(apart @ (heights - heights.mean()) / (apart @ apart or 1))
    offset = heights.mean() - slope * points.mean()
    noise = 1e-6 * np.abs(heights).max()
    is_curved = bool(np.abs(heights - heights.mean() - slope * apart).max() > noise)
    numbers = column.positions(study.table[column.name])
    known = np.isfinite(numbers)
    weights = None if study.weights is None else study.weights[known]
    variance = float(np.cov(numbers[known], aweights=weights, ddof=0)) if known.any() else 0.0
    lines = [Coefficient(column.name, None, None, slope, slope * float(np.sqrt(variance)))]
    # What a missing value adds beyond the value filled in for it, as it does through an indicator.
    if count < len(values) and abs(extra := float(effects[-1] - effects[count])) > noise:
        share = 1 - np.average(known, weights=study.weights)
        lines.append(Coefficient(column.name, np.nan, values[count], extra, extra * _indicator_sd(share)))
    return _Reading(lines, float(offset), numbers[sample], is_curved)


def _indicator_sd(share: float) -> float:
    return float(np.sqrt(share * (1 - share)))
