"""What the model would say if one column held other values: the primitive under ICE, PDP and what-if."""

from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..blocks import run_blocks, spans
from ..columns import with_values
from ..models.card import Unit
from ..models.model import Model
from ..table_rows import TableRows
from .swaps import swaps_for


def if_changed(
    model: Model, frame: pd.DataFrame, column: str, values: Any, output: int, unit: Unit = "response"
) -> Floats:
    """The output for each row of `frame` with `column` set to each of `values`: (rows, values)."""
    tracer = Tracer(model, frame, column, values, output, unit)
    rows, blocks = TableRows.of(frame), spans(len(frame), tracer.block_rows)
    return run_blocks(lambda span: tracer.curves(tracer.swaps.rows(rows[span])), blocks, np.concatenate)


def holding(example: pd.DataFrame, column: str, values: Any) -> TableRows:
    """A row for each of `values`, with any values in the other columns."""
    return TableRows.of(with_values(example.take(np.zeros(len(values), dtype=int)), {column: values}))


class Tracer:
    """Traces one column over fixed values, for any block of rows.

    `example` is any rows of the model's columns.
    """

    def __init__(
        self, model: Model, example: pd.DataFrame, column: str, values: Any, output: int, unit: Unit
    ) -> None:
        self._link, self._output, self._unit = model.link, output, unit
        self._scores = model.scores_behind(output, unit)
        self.swaps = swaps_for(model)
        self.block_rows = self.swaps.block_rows(len(values))
        donors = holding(example, column, values)
        self._values = self.swaps.values(model.columns.index(column), donors)

    def curves(self, rows: Any) -> Floats:
        """`rows` come from `swaps.rows`: (rows, values)."""
        raw = self.swaps.raw(rows, self._values, self._scores)
        if len(self._scores) > 1:
            return self._link.select(raw.transpose(1, 2, 0), self._output, self._unit).T
        return self._link.from_own_score(raw[0], self._output, self._unit).T
