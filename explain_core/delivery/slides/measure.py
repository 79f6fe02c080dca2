"""How much room text takes. The reader's font is unknown, so these estimates err on the wide side."""

import itertools
import math
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

LEADING = 1.25


class Box(NamedTuple):
    """In points, on a slide that is 540 high."""

    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, max(width, 1), max(height, 1))


def text_width(text: str, size: float) -> float:
    return size * sum(map(_letter_width, text))


def widest(texts: Iterable[str], size: float) -> float:
    return max((text_width(text, size) for text in texts), default=0.0)


def text_height(text: str, size: float, width: float) -> float:
    lines = 0
    for paragraph in text.splitlines():
        lines, used = lines + 1, 0.0
        for word in paragraph.split():
            needed = text_width(word, size)
            if used and used + needed > width:
                lines, used = lines + 1, 0.0
            lines += math.ceil(needed / width) - 1
            used += needed % width + 0.3 * size
    return lines * size * LEADING


def fitting_size(text: str, box: Box, largest: float, smallest: float = 9) -> float:
    size = largest
    while size > smallest and text_height(text, size, box.width) > box.height:
        size -= 1
    return size


def shortened(text: str, size: float, width: float) -> str:
    """Names often differ only at the end, so the middle goes."""
    shown, kept = text, min(len(text) // 2, 80)
    while kept > 1 and text_width(shown, size) > width + 0.01:
        kept -= 1
        shown = f"{text[:kept]}…{text[-kept:]}"
    return shown


def pages_of(heights: Sequence[float], room: float) -> list[slice]:
    """Cut a column of things into runs that each fit in `room`, or hold only one."""
    starts, used = [0], 0.0
    for place, height in enumerate(heights):
        if used and used + height > room:
            starts.append(place)
            used = 0.0
        used += height
    return [slice(*ends) for ends in itertools.pairwise([*starts, len(heights)])]


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "…%mwMW":
        return 1.0 if letter > "z" else 0.88
    return 0.3 if letter in " .,:;'()fijlrt" else 0.72 if letter.isupper() else 0.57
