"""A column's grid of values, laid along an axis. The missing value gets a place of its own."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..columns import Column
from ..language import _
from ..methods.binning import nearest_points
from .charts import Axis
from .words import Words

_FEW_STEPS = 5
_MISSING_GAP = 0.1  # of the numbers' range


@dataclass(frozen=True, eq=False)
class GridAxis:
    column: Column
    values: pd.Series  # (grid,)
    x: Floats  # (grid,) where each of them stands
    axis: Axis  # of a category, only the grid's levels

    @property
    def by_level(self) -> bool:
        return bool(self.axis.levels)

    def place(self, values: pd.Series) -> Floats:
        """Where any values of the column stand; NaN for a level, or a missing value, that the grid lacks."""
        if self.by_level:
            return np.append(self.x, np.nan)[nearest_points(self.column, self.values, values)]
        missing_at = np.nan if self.axis.missing_at is None else self.axis.missing_at
        return np.where(pd.isna(values), missing_at, self.column.positions(values))

    def rug(self, values: pd.Series) -> Floats | None:
        if self.by_level:
            return None
        places = self.place(values)
        return places[(places >= self.x.min()) & (places <= self.x.max())]

    def cells(self) -> tuple[Floats, Ints]:
        """A heat map's edges, and each point's cell. A blank cell comes before the missing value's."""
        if self.by_level:
            return np.arange(len(self.x) + 1) - 0.5, np.arange(len(self.x))
        numbers = self.x[self.x != self.axis.missing_at]
        margin = 0.5 if len(numbers) < 2 else min(np.diff(numbers)[[0, -1]]) / 2
        return self.with_missing_cell(
            np.concatenate([numbers[:1] - margin, (numbers[1:] + numbers[:-1]) / 2, numbers[-1:] + margin])
        )

    def with_missing_cell(self, edges: Floats) -> tuple[Floats, Ints]:
        """As `cells`, given the edges of the numbers' cells."""
        cells, missing_at = np.arange(len(self.x)), self.axis.missing_at
        if missing_at is None:
            return edges, cells
        if len(edges) == 0:
            return np.array([missing_at - 0.5, missing_at + 0.5]), cells
        half = 0.6 * (missing_at - edges[-1])
        cells[-1] += 1
        return np.append(edges, [missing_at - half, missing_at + half]), cells


def on_level_axis(column: Column) -> bool:
    """A few whole numbers stand as levels do, so that no tick says 1.5 rooms."""
    return column.is_category or (column.whole and column.high - column.low < _FEW_STEPS)


def lay_out(words: Words, column: str, values: Any, end: float | None = None) -> GridAxis:
    """`values` ascend, with a missing value last. `end` is where the numbers stop, if past the last."""
    described, values = words.study.column(column), pd.Series(values).reset_index(drop=True)
    if on_level_axis(described):
        levels = tuple(words.value(column, value) for value in values)
        return GridAxis(
            described,
            values,
            np.arange(len(values), dtype=float),
            Axis(words.name_with_unit(column), levels=levels),
        )
    x, axis = described.positions(values), words.column_axis(column)
    numbers = x[~np.isnan(x)]
    if len(numbers) < len(x):
        missing_at = 0.0
        if len(numbers):
            end = numbers[-1] if end is None else end
            missing_at = float(
                end
                + max(_MISSING_GAP * (end - numbers[0]), np.diff(numbers).min() if len(numbers) > 1 else 1)
            )
        x, axis = np.where(np.isnan(x), missing_at, x), replace(axis, missing_at=missing_at)
    return GridAxis(described, values, x, axis)


def levels_shown(column: Column, values: pd.Series) -> str | None:
    """For a footnote, where a grid leaves levels out."""
    shown = int(pd.Series(values).notna().sum())
    if not column.is_category or shown >= len(column.levels):
        return None
    return _("the {shown} commonest of {total:,} values", shown=shown, total=len(column.levels))
