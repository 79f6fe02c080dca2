"""A linear model's heaviest coefficient, in words."""

from collections.abc import Sequence

import numpy as np

from ...language import _
from ...methods.coefficients import Coefficient
from ..words import Words
from .ranking import ranking_finding, tiers


def line_name(words: Words, line: Coefficient) -> str:
    if line.level is None:
        return words.name(line.column)
    level = f"{words.name(line.column)} = {words.value(line.column, line.level)}"
    if line.reference is None:
        return level
    return _("{level} (against {reference})", level=level, reference=words.value(line.column, line.reference))


def coefficients_finding(words: Words, lines: Sequence[Coefficient], *, per_unit: bool) -> str:
    """Columns have their own units, so the heaviest is always judged per standard deviation."""
    sizes = np.abs([line.per_sd for line in lines])
    leaders = tiers(sizes, most=1)
    if not leaders or len(leaders[0]) > 1:
        return ranking_finding([line_name(words, line) for line in lines], sizes)
    line = lines[leaders[0][0]]
    facts = {"name": line_name(words, line), "outcome": words.outcome}
    if not per_unit and line.per_sd > 0:
        return _("{name} weighs most, and raises the {outcome}", **facts)
    if not per_unit:
        return _("{name} weighs most, and lowers the {outcome}", **facts)
    if line.level is None:
        return _(
            "One more unit of {name} changes the {outcome} by {change}",
            change=words.change(line.per_unit),
            **facts,
        )
    return _("{name} changes the {outcome} by {change}", change=words.change(line.per_unit), **facts)
