"""Findings about two columns at once."""

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...language import _
from ...methods.interactions import Interactions
from ..words import Words, sentence_case
from .curve_shape import flat_limit

_TIED = 0.9  # a second pair this near the first is as good as tied
_FEW = 0.005  # a cell with no more than this share of the rows makes no finding


def interaction_finding(words: Words, result: Interactions) -> str:
    if not result.notable:
        return _("No two of the {count} columns checked interact noticeably", count=len(result.columns))
    first, second = (words.name(column) for column in result.pairs[0])
    if result.notable > 1 and result.strength[1] >= _TIED * result.strength[0]:
        return _(
            "{first} and {second} interact most, with little between the top pairs",
            first=first,
            second=second,
        )
    return _("{first} and {second} interact most", first=first, second=second)


def surface_finding(
    words: Words,
    columns: tuple[str, ...],
    values: tuple[pd.Series, ...],
    surface: Floats,
    counts: Floats,
    spread: float,
    outcome: str | None = None,
    total: float | None = None,
) -> str:
    """Where a surface over two columns is highest. `surface` and `counts` are (values[0], values[1]).

    `total` is the number of rows, where cells share their counts.
    """
    outcome, (first, second) = outcome or words.outcome, (words.name(column) for column in columns)
    held = counts > _FEW * (total or counts.sum())
    held = held if held.any() else counts >= counts.max()
    top, size, flat = surface[held].max(), np.ptp(surface[held]), flat_limit(spread, surface)
    if size <= flat:
        finding = _(
            "{outcome} barely changes with {first} and {second}", outcome=outcome, first=first, second=second
        )
        everywhere = np.ptp(surface) <= flat
    else:
        # On a plateau, the cell that holds the most rows stands for it.
        cell = np.unravel_index(
            np.argmax(np.where(held & (surface >= top - 1e-3 * size), counts, -1)), counts.shape
        )
        first, second = (
            f"{words.name(column)} = {words.value(column, grid.iloc[place], _digits(words, column))}"
            for column, grid, place in zip(columns, values, cell, strict=True)
        )
        finding = _(
            "{outcome} is highest around {first} and {second}", outcome=outcome, first=first, second=second
        )
        everywhere = surface.max() <= top + 1e-3 * size
    return sentence_case(finding) if everywhere else _("Among common values, {finding}", finding=finding)


def _digits(words: Words, column: str) -> int:
    """Enough to tell a tenth of the column's range, as a longitude needs; whole numbers get no decimals."""
    described = words.study.column(column)
    if described.kind != "number" or described.whole:
        return 1
    size, width = max(abs(described.low), abs(described.high)), described.high - described.low
    return 3 + (size > 10 * width)
