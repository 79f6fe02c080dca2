"""A category column's cells, matched with the levels that a model knows."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools
from ..reading.tables.cells import PADDING, tidy
from ..reading.tables.dates import date_readings
from .names import Finder


def holds_text(values: pd.Series) -> bool:
    return values.dtype == "category" and values.cat.categories.inferred_type == "string"


def texts_of(values: pd.Series) -> pd.Index:
    """The column's distinct cells, tidied."""
    texts = values.cat.categories.astype("str").str.strip(PADDING)
    return texts if texts.str.isascii().all() else texts.str.normalize("NFC")


def first_row(values: pd.Series, levels: Bools) -> int:
    """The first row that holds one of the flagged levels."""
    return int(np.append(levels, False)[values.cat.codes.to_numpy()].argmax())


def recoded(values: pd.Series, levels: Any, *, sort: bool) -> pd.Series:
    """The column with each level replaced. Equal replacements join, and a null makes its cells missing."""
    codes, distinct = pd.factorize(levels if isinstance(levels, pd.Index) else pd.Index(levels), sort=sort)
    cells = np.append(codes, -1)[values.cat.codes.to_numpy()]
    return pd.Series(pd.Categorical.from_codes(cells, pd.Index(distinct).infer_objects(), values.cat.ordered))


def shown_levels(known: Sequence[Any]) -> dict[Any, Any]:
    """Each level without its padding, unless that would make two of them alike."""
    tidied = {level: (tidy(level) or level) if isinstance(level, str) else level for level in known}
    counts = Counter(tidied.values())
    return {level: shown if counts[shown] == 1 else level for level, shown in tidied.items()}


def match_levels(cells: pd.Index, known: Sequence[Any]) -> list[Any]:
    """For each distinct cell, the known level that it stands for, or None."""
    matches = list(map(Finder(known), cells.tolist()))
    if len(cells) == 0 or any(match is not None for match in matches):
        return matches
    # A spreadsheet rewrites dates. The right reading is the one that finds the most of the model's.
    options = []
    for own in _as_dates(known):
        levels = dict(zip(own, known, strict=True))
        options += [[None if pd.isna(day) else levels.get(day) for day in days] for days in _as_dates(cells)]
    options.sort(key=lambda each: each.count(None))
    is_tie = (
        len(options) > 1 and options[0].count(None) == options[1].count(None) and options[0] != options[1]
    )
    return matches if is_tie or not options else options[0]


def _as_dates(levels: Any) -> list[pd.DatetimeIndex]:
    return list(date_readings(pd.Index([tidy(str(level)) for level in levels], dtype="str")).values())
