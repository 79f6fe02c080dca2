"""What is usual in each column, for a case to be set against."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..blocks import stoppable
from ..columns import Column
from ..scope import Rows
from ..study import Study


@dataclass(frozen=True, eq=False)
class TypicalValues:
    columns: tuple[str, ...]
    values: tuple[Any, ...]  # a median that the column holds, or its commonest level; None if all are missing
    shares: tuple[Floats, ...]  # of the rows at each of a category's levels; empty for numbers and dates

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"column": self.columns, "typical": pd.Series(self.values, dtype=object)})


def typical_values(study: Study, rows: Rows = None) -> TypicalValues:
    positions = study.positions(rows)
    frame, weights = study.frame(positions), study.weights_of(positions)
    weights = np.ones(len(positions)) if weights is None else weights
    values, shares = zip(
        *(_typical(column, frame[column.name], weights) for column in stoppable(study.inputs)), strict=True
    )
    return TypicalValues(tuple(study.columns), values, shares)


def _typical(column: Column, values: pd.Series, weights: Floats) -> tuple[Any, Floats]:
    places = column.positions(values)
    known = np.flatnonzero(~np.isnan(places))
    if column.is_category:
        shares = np.bincount(places[known].astype(int), weights[known], len(column.levels)) / weights.sum()
        return column.levels[int(shares.argmax())] if len(known) else None, shares
    if not len(known):
        return None, np.empty(0)
    order = known[np.argsort(places[known])]
    reached = np.cumsum(weights[order])
    return values.iloc[[order[np.searchsorted(reached, reached[-1] / 2)]]].tolist()[0], np.empty(0)
