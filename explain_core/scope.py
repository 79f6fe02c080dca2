"""A set of rows, described and not listed, so that it can be a key, be saved and be put into words."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from .arrays import Bools, Ints

DECISION = "(decision)"  # as a condition's column: the class that the model predicts

type Test = Literal["=", "!=", "<", "<=", ">", ">=", "in", "contains", "missing", "present"]

_ORDER_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Condition:
    column: str
    test: Test
    value: Any = None  # a tuple for "in"

    def holds(self, values: pd.Series) -> Bools:
        """Which values pass. A missing value passes only "missing"."""
        if isinstance(values.dtype, pd.CategoricalDtype) and self.test not in ("missing", "present"):
            passing_levels = self.holds(pd.Series(values.cat.categories))
            return np.append(passing_levels, False)[values.cat.codes]
        match self.test:
            case "missing":
                passed = values.isna()
            case "present":
                passed = values.notna()
            case "=":
                passed = values == self.value
            case "!=":
                passed = (values != self.value) & values.notna()
            case "in":
                passed = values.isin(self.value)
            case "contains":
                passed = values.astype(str).str.contains(str(self.value), case=False, regex=False)
            case _:
                passed = _ORDER_TESTS[self.test](values, self.value)
        return passed.to_numpy(dtype=bool, na_value=False)


@dataclass(frozen=True)
class Scope:
    conditions: tuple[Condition, ...] = ()  # all must hold
    limit: int | None = None  # past this many rows, a seeded sample, stratified by the target
    scored: bool = False  # only rows that can be scored: with a target, and held out where some are


type Rows = Sequence[int] | Ints | Scope | None
