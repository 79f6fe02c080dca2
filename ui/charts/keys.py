"""The line above a chart that says what its colours mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPen

from explain_core.arrays import Floats, Ints
from explain_core.story.charts import ShadeKey
from explain_core.story.palette import Palette, Ramp

from .canvas import Canvas, pen
from .lettering import SMALL, width_of

_SHADES = 24
_RAMP_WIDTH = 72
_GAP = 14
_LINE = SMALL.height + 2


@dataclass(frozen=True)
class Swatch:
    name: str
    colour: str
    shape: Literal["box", "line", "dashed", "dot", "hatch"] = "box"


def shade_colours(palette: Palette, shades: Floats) -> tuple[list[str], Ints]:
    """A few shared colours and each shade's place among them. Each is one stamp for dots."""
    colours = [*(palette.shade(share) for share in np.linspace(0, 1, _SHADES)), palette.muted]
    places = np.where(np.isnan(shades), _SHADES, np.rint(np.clip(shades, 0, 1) * (_SHADES - 1)))
    return colours, places.astype(int)


def draw_keys(
    canvas: Canvas,
    rect: QRectF,
    heading: str = "",
    swatches: Sequence[Swatch] = (),
    ramp: tuple[ShadeKey, Ramp] | None = None,
) -> QRectF:
    """The heading stands on the left, just above the chart, and the keys on the right.

    Returns what is left.
    """
    name_room = rect.width() * (0.45 if len(swatches) > 2 else 0.8)
    entries: list[tuple[Swatch | tuple[ShadeKey, Ramp], float]] = [
        (swatch, 20 + min(width_of(swatch.name, SMALL), name_room)) for swatch in swatches if swatch.name
    ]
    if ramp:
        entries.append((ramp, _RAMP_WIDTH + sum(room + 6 for room in _ramp_rooms(ramp[0], rect.width()))))
    lines: list[list[tuple[Swatch | tuple[ShadeKey, Ramp], float]]] = []
    for entry in entries:
        if not lines or sum(width + _GAP for key, width in lines[-1]) + entry[1] > rect.width():
            lines.append([])
        lines[-1].append(entry)
    taken = sum(width + _GAP for key, width in lines[0]) if lines else 0
    shared = len(lines) == 1 and taken + width_of(heading, SMALL) <= rect.width()
    y = rect.top()
    for line in lines:
        x = rect.right() - taken + _GAP if shared else rect.left()
        for key, width in line:
            if isinstance(key, Swatch):
                _draw_swatch(canvas, key, x, y + _LINE / 2, name_room)
            else:
                _draw_ramp(canvas, *key, x, y + _LINE / 2, rect.width())
            x += width + _GAP
        y += _LINE
    if heading:
        y += 0 if shared else _LINE
        canvas.text(heading, rect.left(), y - _LINE / 2, SMALL, canvas.palette.soft, room=rect.width())
    return rect.adjusted(0, y - rect.top() + (3 if y > rect.top() else 0), 0, 0)


def hatching(boxes: Sequence[QRectF], pitch: float = 6.0) -> list[QLineF]:
    """Diagonal lines that run on from one box into the next. A pattern brush would export as a bitmap."""
    lines = []
    for box in boxes:
        first = (box.left() + box.top()) // pitch * pitch + pitch
        for total in np.arange(first, box.right() + box.bottom(), pitch).tolist():
            left, right = max(box.left(), total - box.bottom()), min(box.right(), total - box.top())
            lines.append(QLineF(left, total - left, right, total - right))
    return lines


def _ramp_rooms(key: ShadeKey, width: float) -> list[float]:
    low, high = (min(width_of(text, SMALL), width * 0.22) for text in (key.low, key.high))
    return [min(width_of(key.label, SMALL) + 4, width - low - high - _RAMP_WIDTH - 20), low, high]


def _draw_ramp(canvas: Canvas, key: ShadeKey, ramp: Ramp, x: float, y: float, width: float) -> None:
    label, low, high = _ramp_rooms(key, width)
    soft = canvas.palette.soft
    canvas.text(key.label, x, y, SMALL, soft, room=label)
    canvas.text(key.low, x + label + 6, y, SMALL, soft, room=low)
    bar = QRectF(x + label + low + 12, y - 4, _RAMP_WIDTH, 8)
    gradient = QLinearGradient(bar.topLeft(), bar.topRight())
    gradient.setStops([(place / (len(ramp) - 1), QColor(colour)) for place, colour in enumerate(ramp)])
    canvas.stroke(QPen(Qt.PenStyle.NoPen), gradient, lambda painter: painter.drawRoundedRect(bar, 4, 4))
    canvas.text(key.high, bar.right() + 6, y, SMALL, soft, room=high)


def _draw_swatch(canvas: Canvas, swatch: Swatch, x: float, y: float, room: float) -> None:
    square = QRectF(QPointF(x + 5, y - 5), QPointF(x + 15, y + 5))
    match swatch.shape:
        case "box":
            canvas.box(square, swatch.colour, 2)
        case "dot":
            canvas.box(square.adjusted(2, 1.5, -1, -1.5), swatch.colour, 3.5)
        case "hatch":
            canvas.box(square, canvas.palette.paper, edge=swatch.colour)
            canvas.segments(hatching([square], 5), pen(swatch.colour))
        case "line":
            canvas.segments([QLineF(x, y, x + 15, y)], pen(swatch.colour, 2.2))
        case "dashed":
            canvas.segments([QLineF(x, y, x + 6, y), QLineF(x + 9, y, x + 15, y)], pen(swatch.colour, 1.6))
    canvas.text(swatch.name, x + 20, y, SMALL, canvas.palette.soft, room=room)
