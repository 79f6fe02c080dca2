"""The values at which a column's effect is traced."""

from typing import Any

import numpy as np
import pandas as pd

from ..columns import like
from ..errors import InputError
from ..language import _, listed
from ..study import Study
from .arguments import check_count

MOST_POINTS = 100_000


def grid_for(study: Study, column: str, count: int = 100) -> pd.Series:
    """At most `count` values that the column can hold, in order; then a missing value, if it has any.

    A column with few distinct values gives those, and a category its commonest levels. Other numbers are
    evenly spaced, leaving out the sparse hundredth at each end.
    """
    check_count("grid", count, 1, MOST_POINTS)
    described, values = study.inputs[study.place(column)], study.table[column]
    if described.is_category:
        counts = values.value_counts(sort=False)
        commonest = set(counts[counts > 0].nlargest(count).index)
        points: Any = [level for level in described.levels if level in commonest]
    else:
        present = values.dropna()
        points = _spread(present, count, described.whole) if len(present) else []
    return like(values, [*points, None] if described.has_missing else points)


def given_grid(study: Study, column: str, values: Any) -> pd.Series:
    """The caller's own values, in the column's dtype."""
    check_count("grid", len(values), 1, MOST_POINTS)
    try:
        return like(study.table[column], list(values))
    except (TypeError, ValueError) as error:
        raise InputError(
            _("{column} cannot hold the values {values}.", column=column, values=listed(values))
        ) from error


def _spread(present: pd.Series, count: int, whole: bool) -> Any:
    if pd.api.types.is_datetime64_any_dtype(present):
        distinct = present.drop_duplicates().sort_values()
        return distinct.iloc[np.unique(np.linspace(0, len(distinct) - 1, count).round().astype(int))]
    ordered = np.sort(present.to_numpy())
    ordered = ordered[np.isfinite(ordered)]
    distinct = np.unique(ordered)
    if len(distinct) <= count:
        return distinct
    tail = len(ordered) // 100
    low, high = ordered[tail], ordered[-1 - tail]
    points = np.linspace(low, high, count) if low < high else np.linspace(ordered[0], ordered[-1], count)
    if not whole:
        return points
    # Whole numbers may be codes with gaps, such as 202312 then 202401, so each point moves to a value that
    # occurs.
    return np.unique(distinct[np.minimum(np.searchsorted(distinct, points.round()), len(distinct) - 1)])
