"""Some rows of a table, read straight from its arrays.

Building a DataFrame and taking its columns apart again costs more than explaining a case.
"""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .arrays import Floats, Ints


class _Columns:
    """What all the rows picked from one table share."""

    def __init__(self, table: pd.DataFrame, names: list[str] | None) -> None:
        self.table, self._names = table, names
        self._arrays: dict[str, Any] = {}

    @cached_property
    def frame(self) -> pd.DataFrame:
        return self.table if self._names is None else self.table[self._names]

    @cached_property
    def stored(self) -> dict[str, Any]:
        # Private to pandas, whose public ways build a Series for each column and take ten times as long.
        return dict(zip(self.table.columns.tolist(), self.table._iter_column_arrays(), strict=True))

    def __getitem__(self, name: str) -> Any:
        """An array, or a category's codes and levels."""
        if name not in self._arrays:
            array = self.stored[name]
            if isinstance(array, pd.Categorical):
                self._arrays[name] = (array.codes, array.categories)
            elif array.dtype.kind in "biuf":
                numbers = np.asarray(array).view()
                numbers.setflags(write=False)
                self._arrays[name] = numbers
            else:
                self._arrays[name] = self.table[name].array
        return self._arrays[name]


class TableRows:
    def __init__(self, columns: _Columns, positions: range | Ints) -> None:
        self._columns, self._positions = columns, positions
        self._index = slice(positions.start, positions.stop) if isinstance(positions, range) else positions

    @staticmethod
    def of(rows: pd.DataFrame | TableRows, names: list[str] | None = None) -> TableRows:
        """Every row of a frame. `names` are the columns that `frame` gives back."""
        return rows if isinstance(rows, TableRows) else TableRows(_Columns(rows, names), range(len(rows)))

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, picks: Ints | slice | list[int]) -> TableRows:
        positions: Any = self._positions
        if isinstance(picks, slice) or not isinstance(positions, range):
            positions = positions[picks]
        elif len(picks) == 1 or (len(picks) and (np.diff(picks) == 1).all()):
            positions = positions[picks[0] : picks[-1] + 1]  # a view, where picking would copy
        else:
            positions = positions.start + np.asarray(picks, dtype=np.int64)
        return TableRows(self._columns, positions)

    def frame(self) -> pd.DataFrame:
        return self._columns.frame if self._is_whole else self._columns.frame.iloc[self._index]

    @property
    def dtypes(self) -> dict[str, Any]:
        return {name: array.dtype for name, array in self._columns.stored.items()}

    def number(self, name: str) -> Floats:
        return np.asarray(self._columns[name][self._index], dtype=float)

    def numbers(self, names: list[str]) -> Floats:
        """(rows, names)"""
        if self._is_whole and self._columns.table.columns.tolist() == names:
            return self._columns.table.to_numpy(dtype=float)
        return np.array([self._columns[name][self._index] for name in names], dtype=float).T

    def coded(self, name: str) -> tuple[Ints, Any]:
        """Each row's place among some distinct values, or -1 where it is missing; and those values."""
        array = self._columns[name]
        if isinstance(array, tuple):
            return array[0][self._index], array[1]
        return pd.factorize(array[self._index])

    def sort_keys(self, name: str) -> Any:
        """An array that numpy can sort, equal just where the column's values are."""
        array = self._columns[name]
        return array[self._index] if isinstance(array, np.ndarray) else self.coded(name)[0]

    @property
    def _is_whole(self) -> bool:
        return isinstance(self._positions, range) and len(self) == len(self._columns.table)
