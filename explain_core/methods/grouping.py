"""Cuts the rows into a few readable groups by any column."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..study import Study

_MOST_LEVELS = 10
_BANDS = 5


@dataclass(frozen=True)
class Group:
    """One level, a band from `low` to under `high` (None is open), the missing values, or other levels."""

    kind: str  # "level", "band", "missing" or "others"
    level: Any = None  # for "others", how many levels
    low: Any = None
    high: Any = None


def split_rows(study: Study, column: str, positions: Ints) -> tuple[tuple[Group, ...], Ints]:
    """The groups, none of them empty, and each row's place among them."""
    values = study.table[study.column(column).name].iloc[positions]
    codes, levels = pd.factorize(values, sort=True)
    sizes = np.bincount(codes[codes >= 0], minlength=len(levels))
    if len(levels) <= _MOST_LEVELS:
        groups, places = [Group("level", level) for level in levels.tolist()], np.arange(len(levels))
    elif study.column(column).is_category:
        largest = np.sort(np.argsort(-sizes, kind="stable")[: _MOST_LEVELS - 1])
        groups = [Group("level", level) for level in levels[largest].tolist()]
        groups.append(Group("others", len(levels) - len(largest)))
        places = np.full(len(levels), len(largest))
        places[largest] = np.arange(len(largest))
    else:
        edges = _edges(levels, sizes)
        groups = [
            Group("band", low=low, high=high)
            for low, high in zip([None, *edges], [*edges, None], strict=True)
        ]
        places = levels.searchsorted(edges).searchsorted(np.arange(len(levels)), side="right")
    used, members = np.unique(np.append(places, len(groups))[codes], return_inverse=True)
    groups.append(Group("missing"))
    return tuple(groups[place] for place in used), members


def _edges(levels: pd.Index, sizes: Ints) -> list[Any]:
    """Round values that cut the rows into about even bands."""
    cuts = np.searchsorted(sizes.cumsum(), sizes.sum() * np.arange(1, _BANDS) / _BANDS, side="right")
    edges = levels[np.unique(cuts.clip(1, len(levels) - 1))]
    if isinstance(edges, pd.DatetimeIndex):
        days = edges.normalize()
        return (days if days.is_unique and days[0] > levels[0] else edges).tolist()
    narrowest = np.diff(np.append(levels[0], edges).astype(float)).min()
    if not np.isfinite(narrowest):
        return edges.tolist()
    return [round(edge, -int(np.floor(np.log10(narrowest / 4)))) for edge in edges.tolist()]
