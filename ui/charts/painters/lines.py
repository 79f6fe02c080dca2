"""The layout that bars, boxes, swarms and waterfalls share: a name on each line, and one axis below."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from explain_core.story.charts import Axis

from ..axes import BottomAxis, Scale
from ..canvas import RIGHT, Canvas, Spot
from ..lettering import BODY, SMALL, widest, width_of, wrapped

_TWO_LINES = 2 * SMALL.height + 1


class Lines:
    def __init__(
        self,
        canvas: Canvas,
        rect: QRectF,
        names: Sequence[str],
        axis: Axis,
        *,
        least: float = 13,
        most: float = 38,
        strong: Sequence[int] = (),
    ) -> None:
        """Each line gets a height from `least` to `most`. The lines in `strong` are named in bold."""
        self._canvas, self._rect = canvas, rect
        self._below = BottomAxis(axis, rect.width())
        count, most_room = max(len(names), 1), rect.width() * 0.4
        if not canvas.on_screen and widest(list(names), SMALL) > most_room:
            least = max(least, _TWO_LINES)  # a picture cannot be hovered over for the rest of a name
        self.pitch = min(max((rect.height() - self._below.height - 2) / count, least), most)
        self.face = BODY if self.pitch >= 17 and widest(list(names), BODY) <= most_room else SMALL
        faces = [self.face._replace(bold=line in strong) for line in range(len(names))]
        room = min(max(map(width_of, names, faces, strict=True), default=0), most_room)
        self.area = QRectF(
            rect.left() + room + 10, rect.top(), rect.width() - room - 10, self.pitch * count + 2
        )
        self.middles = rect.top() + (np.arange(len(names)) + 0.5) * self.pitch
        self.bottom = self.area.bottom() + self._below.height
        for name, face, y in zip(names, faces, self.middles, strict=True):
            if self.pitch >= _TWO_LINES and len(wrapped(name, face, room)) == 2:
                box = QRectF(rect.left(), y, room, 0)
                canvas.paragraph(name, box, face, anchor=RIGHT, centred=True)
            else:
                canvas.text(name, rect.left() + room, y, face, anchor=RIGHT, room=room)

    def scale(self, low: float, high: float) -> Scale:
        return Scale(low, high, self.area.left(), self.area.right() - 6)

    def draw_axis(self, scale: Scale, *, zero: bool = True) -> None:
        self._below.draw(self._canvas, self.area, scale)
        if zero and scale.holds(0):
            self._canvas.rule(
                scale(0), self.area.top(), scale(0), self.area.bottom(), self._canvas.palette.muted
            )

    def spot(self, line: int, tip: Sequence[str], column: str | None) -> None:
        band = QRectF(
            self._rect.left() - 4, self.middles[line] - self.pitch / 2, self._rect.width() + 8, self.pitch
        )
        self._canvas.spot(band, Spot(tuple(tip), band, column=column))


def entry[T](items: Sequence[T], place: int) -> T | None:
    """Descriptions may leave their optional lists empty."""
    return items[place] if place < len(items) else None
