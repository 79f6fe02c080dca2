"""How a table's columns become a model's inputs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Input:
    name: str | int  # the model's own name for it, or its position where the model has no names
    column: str | None  # None for an input that the model never reads and the table lacks
    level: Any = None  # if set, the input is 1 where the column holds this level of the table's, else 0
    spelling: Mapping[Any, Any] = field(default_factory=dict)  # the table's level -> the model's value
    marks_missing: bool = False  # the input is 1 where the column is missing, else 0

    @property
    def is_dummy(self) -> bool:
        return self.level is not None or self.marks_missing

    def values(self, column: pd.Series) -> Any:
        """This input from its column: an array, or a Categorical for levels."""
        if self.marks_missing:
            return column.isna().to_numpy().astype(np.int64)
        if self.level is not None:
            return (column == self.level).to_numpy(dtype=np.int64, na_value=0)
        if not self.spelling:
            return column.to_numpy() if column.dtype.kind in "biuf" else column.array
        given = pd.Categorical(column)
        spelt = pd.Categorical([self.spelling.get(level, level) for level in given.categories])
        return spelt.take(given.codes, allow_fill=True)


@dataclass(frozen=True)
class Feed:
    """Plain data, so that a saved file can store it."""

    columns: tuple[str, ...]  # the study's columns, in table order
    inputs: tuple[Input, ...]  # in the model's order

    @classmethod
    def direct(cls, names: Iterable[str]) -> Feed:
        """Each column is the input of the same name."""
        columns = tuple(names)
        return cls(columns, tuple(Input(name, name) for name in columns))

    def values(self, rows: pd.DataFrame) -> list[Any]:
        """One array for each input."""
        columns = {name: rows[name] for name in self.columns}
        return [
            np.zeros(len(rows)) if each.column is None else each.values(columns[each.column])
            for each in self.inputs
        ]
