"""Values of a case that lie outside the data."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from ..columns import Column
from ..study import Study


def edits_outside(study: Study, edits: Mapping[str, Any]) -> list[Column]:
    """The edited columns whose new value is past the table's range, a new level, or newly missing."""
    return [study.column(name) for name, value in edits.items() if not _holds(study.column(name), value)]


def _holds(column: Column, value: Any) -> bool:
    if pd.isna(value):
        return column.has_missing
    if column.is_category:
        return value in column.levels
    return column.low <= column.positions([value])[0] <= column.high
