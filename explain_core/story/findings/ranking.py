"""Which columns come first, said only as far as the numbers tell them apart."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...language import _, listed

_TIE = 0.02  # sizes within this share of each other look the same on a chart
_NOTHING = 1e-9


def tiers(sizes: Floats, errors: Floats | None = None, most: int = 3) -> list[list[int]]:
    """The first `most` groups of tied positions, largest first, among sizes above zero.

    Two sizes are tied when they are within 2%, or two standard errors, of each other.
    """
    errors = np.zeros(len(sizes)) if errors is None else errors
    order = np.argsort(-sizes, kind="stable")
    order = order[sizes[order] > _NOTHING * np.abs(sizes).max(initial=0)]
    groups: list[list[int]] = []
    while len(order) and len(groups) < most:
        head = order[0]
        tied = sizes[head] - sizes[order] <= np.maximum(
            _TIE * sizes[head], 2 * np.hypot(errors[head], errors[order])
        )
        count = len(order) if tied.all() else int(tied.argmin())
        groups.append(order[:count].tolist())
        order = order[count:]
    return groups


def ranking_finding(names: Sequence[str], sizes: Floats, errors: Floats | None = None) -> str:
    """Such as "Sex matters most, then Pclass and Age"."""
    groups = [[names[place] for place in group] for group in tiers(sizes, errors)]
    if not groups:
        return _("No column matters by this measure")
    leaders, *behind = groups
    if len(leaders) > 1 and len(leaders) == len(names):
        return _("All {count} columns matter about equally", count=len(names))
    if len(leaders) > 1:
        return _("{columns} matter most, about equally", columns=listed(leaders, most=3))
    if not behind:
        return _("Only {column} matters", column=leaders[0])
    # A runner-up is named only with all that tie with it.
    next_ones = behind[0] + behind[1] if [len(group) for group in behind] == [1, 1] else behind[0]
    if len(next_ones) > 3:
        return _("{column} matters most", column=leaders[0])
    return _("{column} matters most, then {others}", column=leaders[0], others=listed(next_ones))
