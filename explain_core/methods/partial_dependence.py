"""Partial dependence and ICE curves: the prediction as one column, or a pair, takes each value of a grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import run_blocks, spans
from ..columns import with_values
from ..errors import InputError
from ..language import _
from ..models.card import Label, Unit
from ..scope import Rows
from ..study import Study
from ..table_rows import TableRows
from .arguments import check_unit
from .changes import Tracer
from .grids import given_grid, grid_for
from .reuse import row_weights

__all__ = ["PairDependence", "PartialDependence", "grid_for", "partial_dependence"]

_MOST_SHARED_BLOCKS = 4

type Grid = int | Sequence[Any] | np.ndarray | pd.Series


@dataclass(frozen=True, eq=False)
class PartialDependence:
    column: str
    values: tuple[Any, ...]  # the grid, in the column's own values
    average: Floats  # (grid,)
    ice: Floats  # (rows, grid)
    rows: Ints
    label: Label
    unit: Unit

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"value": list(self.values), "average": self.average})


@dataclass(frozen=True, eq=False)
class PairDependence:
    columns: tuple[str, str]
    values_1: tuple[Any, ...]
    values_2: tuple[Any, ...]
    average: Floats  # (grid 1, grid 2)
    rows: Ints
    label: Label
    unit: Unit

    def to_frame(self) -> pd.DataFrame:
        first = [value for value in self.values_1 for other in self.values_2]
        second = list(self.values_2) * len(self.values_1)
        return pd.DataFrame({"value_1": first, "value_2": second, "average": self.average.ravel()})


@overload
def partial_dependence(
    study: Study, column: str, grid: Grid = ..., rows: Rows = ..., unit: Unit = ..., label: Label | None = ...
) -> PartialDependence: ...
@overload
def partial_dependence(
    study: Study,
    column: tuple[str, str] | list[str],
    grid: Grid = ...,
    rows: Rows = ...,
    unit: Unit = ...,
    label: Label | None = ...,
) -> PairDependence: ...
def partial_dependence(
    study: Study,
    column: str | tuple[str, str] | list[str],
    grid: Grid = 100,
    rows: Rows = None,
    unit: Unit = "response",
    label: Label | None = None,
) -> PartialDependence | PairDependence:
    """The mean prediction over `rows` with the column set to each value of the grid.

    `grid` is a count or the values. For a pair of columns it is one count, or a count or values for each.
    """
    check_unit(unit)
    positions, output = study.positions(rows), study.output(label)
    if isinstance(column, str):
        return _single(study, column, grid, positions, output, unit)
    grids: Any = grid if pd.api.types.is_list_like(grid) else (grid, grid)
    if len(column) != 2 or column[0] == column[1] or len(grids) != 2:
        raise InputError(_("Give one column, or two different columns with one count or a grid for each."))
    return _pair(study, (column[0], column[1]), grids, positions, output, unit)


def _single(
    study: Study, column: str, grid: Grid, positions: Ints, output: int, unit: Unit
) -> PartialDependence:
    values, shown = _grid(study, column, grid)
    tracer = Tracer(study.model, study.frame(positions[:1]), column, values, output, unit)
    blocks, weights = spans(len(positions), tracer.block_rows), row_weights(study, positions)
    ice = np.empty((len(values), len(positions))).T

    def trace(span: slice) -> Floats:
        def prepare() -> Any:
            return tracer.swaps.rows(study.input_rows[positions[span]])

        # The same rows are traced for column after column, so they are prepared once, unless they are many.
        shared = len(blocks) <= _MOST_SHARED_BLOCKS
        rows = study.derived.get(("swaps", positions[span].tobytes()), prepare) if shared else prepare()
        ice[span] = tracer.curves(rows)
        return np.einsum("r,rv->v", weights[span], ice[span])

    def merge(totals: list[Floats]) -> PartialDependence:
        done = slice(blocks[len(totals) - 1].stop)
        average, label = np.sum(totals, axis=0) / weights[done].sum(), study.card.outputs[output]
        return PartialDependence(column, shown, average, ice[done], positions[done], label, unit)

    return run_blocks(trace, blocks, merge, previews=True)


def _pair(
    study: Study, columns: tuple[str, str], grids: Any, positions: Ints, output: int, unit: Unit
) -> PairDependence:
    (first, shown_1), (second, shown_2) = (_grid(study, *each) for each in zip(columns, grids, strict=True))
    weights = np.ones(len(study.table)) if study.weights is None else study.weights
    # One pass traces a whole grid, so the longer grid is traced and the shorter one is looped over.
    (looped, steps), (traced, values) = sorted(
        zip(columns, (first, second), strict=True), key=lambda each: len(each[1])
    )
    tracer = Tracer(study.model, study.frame(positions[:1]), traced, values, output, unit)
    row_spans = spans(len(positions), tracer.block_rows)

    def total(task: tuple[int, slice]) -> Floats:
        block = positions[task[1]]
        fixed = with_values(study.frame(block), {looped: steps.take(np.full(len(block), task[0]))})
        return weights[block] @ tracer.curves(tracer.swaps.rows(TableRows.of(fixed)))

    totals = run_blocks(total, [(step, span) for step in range(len(steps)) for span in row_spans], np.array)
    average = totals.reshape(len(steps), len(row_spans), -1).sum(axis=1) / weights[positions].sum()
    average = average if looped == columns[0] else average.T
    return PairDependence(columns, shown_1, shown_2, average, positions, study.card.outputs[output], unit)


def _grid(study: Study, column: str, grid: Any) -> tuple[pd.Series, tuple[Any, ...]]:
    """The grid in the column's dtype, and as it is reported."""
    study.place(column)
    if pd.api.types.is_list_like(grid):
        return given_grid(study, column, grid), tuple(pd.Series(list(grid), dtype=object).tolist())
    values = grid_for(study, column, grid)
    return values, tuple(values.tolist())
