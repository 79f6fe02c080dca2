"""Charts of many columns show the largest, and one line for the others."""

import numpy as np

from ...arrays import Floats, Ints
from ...language import N_, _
from ..scene import Scene
from ..view import Option

DEFAULT_LINES = 8
LINES = Option("lines", N_("Columns shown"), "number", DEFAULT_LINES, limits=(2, 40))


def top_lines(scene: Scene, sizes: Floats) -> tuple[Ints, Ints]:
    """The positions to show and the others, largest first. There are no others, or at least two."""
    order = np.argsort(-sizes, kind="stable")
    most = max(int(scene.options.get(LINES.key) or DEFAULT_LINES), 1)
    cut = len(order) if len(order) <= most + 1 else most
    return order[:cut], order[cut:]


def others_together(others: Ints) -> str:
    return _("{count:,} others together", count=len(others))


def largest_of_others(others: Ints) -> str:
    return _("Largest of {count:,} others", count=len(others))
