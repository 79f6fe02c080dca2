"""The row of totals that people put under a table."""

import pandas as pd

from ...language import N_, Message
from .cells import folded, is_word
from .raw import RawTable

_LABELS = ("total", "totals", "grand total", "sum", "합계", "총계", "총합", "총합계", "계")


def drop_totals(table: RawTable) -> RawTable:
    """It is the last row, if its only word is such a label and no other row has that label."""
    last = {name: values.iloc[-1] for name, values in table.columns.items()}
    words = {name: cell for name, cell in last.items() if isinstance(cell, str) and is_word(cell)}
    if len(words) != 1 or table.rows < 3:
        return table
    ((name, label),) = words.items()
    if folded(label).rstrip(":") in _LABELS and (table.columns[name] == label).sum() == 1:
        table.columns = {name: _shortened(values) for name, values in table.columns.items()}
        template = N_("The last row was skipped, as it holds totals: “{label}”.")
        table.notes.append(Message(template, {"label": label}))
    return table


def _shortened(values: pd.Series) -> pd.Series:
    rest = values.iloc[:-1]
    return rest.cat.remove_unused_categories() if rest.dtype == "category" else rest
