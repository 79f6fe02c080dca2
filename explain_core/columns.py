"""What a column of the user's table holds.

In a study's table, numbers have a numpy dtype (float64 where some are missing), dates are datetime64,
complete true/false columns are bool, and all else is pandas' `category`. A number column that the model
treats as levels keeps its dtype; only its description says "category".
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from .arrays import Floats


@dataclass(frozen=True)
class Column:
    name: str
    kind: Literal["number", "category", "date"]
    levels: tuple[Any, ...] = ()  # of a category, in display order, without the missing value
    low: float = np.nan  # the range of a number, or of a date in seconds since 1970
    high: float = np.nan
    whole: bool = False  # every value is a whole number
    has_missing: bool = False

    @property
    def is_category(self) -> bool:
        return self.kind == "category"

    def positions(self, values: Any) -> Floats:
        """Where values stand on an axis: the number, the level's place or seconds since 1970, else NaN."""
        series = pd.Series(values)
        if self.is_category:
            codes, distinct = series.array.factorize(use_na_sentinel=False)
            places = self._level_index.get_indexer(pd.Index(distinct, dtype=object))[codes]
            return np.where(places < 0, np.nan, places)
        if self.kind == "date":
            return _seconds(pd.to_datetime(series))
        return series.to_numpy(dtype=float, na_value=np.nan)

    @cached_property
    def _level_index(self) -> pd.Index:
        return pd.Index(self.levels, dtype=object)


def describe_column(values: pd.Series, *, as_category: bool = False) -> Column:
    name, has_missing = str(values.name), bool(values.isna().any())
    if pd.api.types.is_datetime64_any_dtype(values) and not as_category:
        seconds = pd.Series(_seconds(values))
        return Column(name, "date", low=seconds.min(), high=seconds.max(), has_missing=has_missing)
    if as_category or pd.api.types.is_bool_dtype(values) or not pd.api.types.is_numeric_dtype(values):
        levels = values.astype("category").cat.categories
        return Column(name, "category", tuple(levels.tolist()), has_missing=has_missing)
    numbers = values.to_numpy(dtype=float, na_value=np.nan)
    numbers = numbers[np.isfinite(numbers)]
    low, high = (float(numbers.min()), float(numbers.max())) if len(numbers) else (np.nan, np.nan)
    return Column(name, "number", (), low, high, bool((numbers == np.round(numbers)).all()), has_missing)


def with_values(rows: pd.DataFrame, changes: dict[str, Any]) -> pd.DataFrame:
    """`rows` with each named column set to a value, or to one per row, in the nearest dtype that fits."""
    changed = rows.copy(deep=False)
    for name, values in changes.items():
        each = values if pd.api.types.is_list_like(values) else [values] * len(rows)
        changed[name] = like(rows[name], each).set_axis(rows.index)
    return changed


def like(column: pd.Series, values: Any) -> pd.Series:
    """`values` in the dtype of `column`, widened for a new level, a fraction or a missing value."""
    series = values if isinstance(values, pd.Series) else pd.Series(values)
    if isinstance(column.dtype, pd.CategoricalDtype):
        return pd.Series(as_levels(column.dtype, series), copy=False)
    series = series.reset_index(drop=True)
    if series.dtype == column.dtype:
        return series
    if pd.api.types.is_datetime64_any_dtype(column):
        return pd.to_datetime(series)
    numbers = pd.to_numeric(series).astype(float)
    if column.dtype.kind == "f":
        return numbers.astype(column.dtype)
    narrowed = numbers.fillna(0).astype(column.dtype)
    return narrowed if (narrowed == numbers).all() else numbers


def as_levels(dtype: pd.CategoricalDtype, values: pd.Series) -> pd.Categorical:
    codes, distinct = values.array.factorize()
    given = distinct.tolist()
    if new := [level for level in given if level not in dtype.categories]:
        dtype = pd.CategoricalDtype(dtype.categories.append(pd.Index(new)), dtype.ordered)
    # A missing value's code, -1, stays -1.
    places = np.array([*map(dtype.categories.get_loc, given), -1])
    return pd.Categorical.from_codes(places[codes], dtype=dtype, validate=False)


def stack(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """The rows of `first`, then those of `second`, keeping `first`'s columns and the order of its levels."""
    if first.columns.equals(second.columns) and first.dtypes.equals(second.dtypes):
        return pd.concat([first, second], ignore_index=True)
    stacked = {}
    for name, upper in first.items():
        lower = second[name]
        if lower.dtype != upper.dtype:
            lower = like(upper, lower)
            upper = upper.astype(lower.dtype)
        stacked[name] = pd.concat([upper, lower], ignore_index=True)
    return pd.DataFrame(stacked)


def _seconds(dates: pd.Series) -> Floats:
    return (dates - pd.Timestamp(0, tz=dates.dt.tz)).dt.total_seconds().to_numpy(dtype=float)
