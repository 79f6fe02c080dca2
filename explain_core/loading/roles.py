"""What a table's own columns suggest: which name its rows, and which is its target."""

import re

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..columns import Column, describe_column
from ..reading.tables.cells import folded

_SAMPLE = 5_000
_FEWEST_ROWS = 20
_IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[\W_])(id|key|no|number|index|code)$|^unnamed|^id[\W_])|[a-z](Id|ID)$|번호$|코드$"
)
# The surest first.
_TARGET_NAMES = (
    re.compile(r"^(y|target|label|class|outcome|response|목표|타깃|타겟|정답|레이블)$"),
    re.compile(
        r"\b(target|label|outcome|churn(ed)?|survived|default(ed)?|fraud|attrition|species)\b|이탈|생존"
    ),
    re.compile(r"price\b|\b(value|count|sales|quality)$|가격|금액|여부"),
)
_PREDICTION_NAME = re.compile(r"pred|proba|y ?hat|예측")


def is_identifier(column: Column, places: Floats, rows: int) -> bool:
    """Nearly every row has its own text, or a whole number that counts the rows or is named like a key."""
    if column.is_category:
        return len(column.levels) >= 0.9 * rows
    if not column.whole or len(np.unique(places)) < 0.98 * len(places):
        return False
    return 0.98 * rows <= column.high - column.low + 1 <= 1.5 * rows or bool(
        _IDENTIFIER_NAME.search(column.name)
    )


def identifiers(table: pd.DataFrame) -> list[str]:
    """The columns that name rows rather than describe them."""
    found = []
    for name, values in table.items() if len(table) >= _FEWEST_ROWS else ():
        column = describe_column(values)
        places = np.empty(0) if column.is_category else column.positions(values[:_SAMPLE])
        if is_identifier(column, places, len(table)):
            found.append(str(name))
    return found


def is_named_as_prediction(name: str) -> bool:
    return _PREDICTION_NAME.search(folded(name)) is not None


def propose_target(table: pd.DataFrame) -> str | None:
    """A guess for the user to confirm: a column named like a target, else the last one that could be."""
    head = table.head(_SAMPLE).apply(_without_unused_levels)
    unfit = identifiers(head)
    names = [
        str(name)
        for name, values in head.items()
        if name not in unfit and values.dtype.kind != "M" and values.nunique() > 1
    ]
    names = [name for name in reversed(names) if not is_named_as_prediction(name)]
    named = (name for pattern in _TARGET_NAMES for name in names if pattern.search(folded(name)))
    return next(named, names[0] if names else None)


def _without_unused_levels(values: pd.Series) -> pd.Series:
    return values.cat.remove_unused_categories() if values.dtype == "category" else values
