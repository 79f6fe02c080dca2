"""Measuring, shortening and wrapping plain text in the bundled font. Sizes are in pixels at 100%."""

import functools
import threading
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF

from explain_core.delivery.files import one_line

from ..theme import font_family

# Qt's fonts must not be shared between threads, and reports are painted on workers.
_this_thread = threading.local()


class Face(NamedTuple):
    size: int
    bold: bool = False

    @property
    def height(self) -> int:
        """From one line to the next."""
        return round(self.size * 1.3)


SMALL = Face(11)
BODY = Face(12)
STRONG = Face(12, bold=True)


def font(face: Face) -> QFont:
    return _loaded(face)[0]


def _metrics(face: Face) -> QFontMetricsF:
    return _loaded(face)[1]


def _loaded(face: Face) -> tuple[QFont, QFontMetricsF]:
    fonts = vars(_this_thread).setdefault("fonts", {})
    if face not in fonts:
        made = _new_font(face)
        fonts[face] = made, QFontMetricsF(made)
    return fonts[face]


def _new_font(face: Face) -> QFont:
    made = QFont(font_family())
    made.setPixelSize(face.size)
    made.setBold(face.bold)
    # Unhinted text keeps its proportions at any scale, so one layout serves every screen and picture.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # One glyph for each letter, as it is in an SVG's font, and as a PDF needs for its text to be copied.
    for feature in ("calt", "clig", "liga", "kern"):
        made.setFeature(QFont.Tag(feature), 0)
    return made


@functools.lru_cache(maxsize=8192)
def width_of(text: str, face: Face) -> float:
    return _metrics(face).horizontalAdvance(one_line(text))


def widest(texts: tuple[str, ...] | list[str], face: Face) -> float:
    return max((width_of(text, face) for text in texts), default=0.0)


def shortened(text: str, face: Face, width: float, *, keep_end: bool = True) -> str:
    """Names often differ only at the end, as in "column = value", so the middle goes first."""
    if width_of(text, face) <= width + 0.01:
        return one_line(text)
    mode = Qt.TextElideMode.ElideMiddle if keep_end else Qt.TextElideMode.ElideRight
    return _metrics(face).elidedText(one_line(text), mode, width)


def wrapped(text: str, face: Face, width: float) -> list[str]:
    """Lines broken at spaces, as Korean needs too. Only a word wider than the line is cut."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if width_of(longer, face) <= width + 0.01:
                line = longer
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and width_of(line[:400], face) > width + 0.01:
                cut = max(len(shortened(line[:400], face, width, keep_end=False)) - 1, 1)
                cut = max(line.rfind(joint, cut // 3, cut) for joint in "_-/") + 1 or cut
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return lines


def clamped(text: str, face: Face, width: float, most: int | None) -> tuple[list[str], bool]:
    """At most `most` wrapped lines, and whether they hold the whole text."""
    lines = wrapped(text, face, width)
    if most is None or len(lines) <= most:
        return lines, True
    rest = text[text.rfind(lines[most - 1], 0, sum(len(line) + 1 for line in lines[:most])) :]
    last = shortened(rest, face, width, keep_end=False)
    return [*lines[: most - 1], last], last == one_line(rest)
