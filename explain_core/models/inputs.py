"""A model's inputs in the container and the dtypes that it was fitted on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .families.base import level_places
from .feed import Feed
from .lineage import Demands


@dataclass(frozen=True)
class Presenter:
    feed: Feed
    names: tuple[str, ...] | None
    demands: Demands

    def __call__(self, rows: pd.DataFrame) -> Any:
        if (numbers := self._as_one_block(rows)) is not None:
            return numbers if self.names is None else pd.DataFrame(numbers, columns=self._header, copy=False)
        inputs = [self._typed(values, place) for place, values in enumerate(self.feed.values(rows))]
        if self.names is not None or self.demands.categorical:
            frame = pd.DataFrame(
                {n: pd.Series(each, dtype=each.dtype, copy=False) for n, each in enumerate(inputs)}
            )
            return frame if self.names is None else frame.set_axis(self.names, axis=1)
        all_numbers = all(values.dtype.kind in "biuf" for values in inputs)
        return np.column_stack(inputs if all_numbers else [np.asarray(each, dtype=object) for each in inputs])

    def _as_one_block(self, rows: pd.DataFrame) -> Any:
        """Plain float columns skip the work by column, which would take most of a wide table's time."""
        if self._plain_columns is None:
            return None
        chosen = rows if rows.columns.equals(self._plain_columns) else rows[self._plain_columns]
        return chosen.to_numpy(copy=True) if set(chosen.dtypes) == {np.dtype(float)} else None

    @cached_property
    def _plain_columns(self) -> pd.Index | None:
        inputs, demands = self.feed.inputs, self.demands
        if demands.categorical or demands.levels or any(each.is_dummy or each.spelling for each in inputs):
            return None
        names = [each.column for each in inputs]
        return None if None in names else pd.Index(names)

    @cached_property
    def _header(self) -> pd.Index:
        return pd.Index(self.names)

    def _typed(self, values: Any, place: int) -> Any:
        levels = self.demands.levels.get(place)
        if levels and place in self.demands.categorical:
            return pd.Categorical.from_codes(level_places(values, levels), pd.Index(levels))
        if place in self.demands.numbers and values.dtype.kind not in "iuf":
            return _as_numbers(values)
        if isinstance(values, pd.Categorical):
            if values.categories.dtype.kind in "iuf":
                return np.asarray(values)
            return np.append(values.categories.to_numpy(dtype=object), np.nan)[values.codes]
        if values.dtype.kind == "O":
            return pd.Series(values).to_numpy(dtype=object, na_value=np.nan)
        return values


def _as_numbers(values: Any) -> Any:
    if values.dtype.kind == "M":
        return values
    return pd.Series(values).to_numpy(dtype=float, na_value=np.nan)
