"""A chart laid out at one size: layers of marks in pixel coordinates, and what lies under the pointer.

Working in pixels lets a painter measure every label before it places a mark, and keeps pens real, so the
same layers paint the screen, a PNG at any size, an SVG and a PDF.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QPainter, QPainterPath, QPen, QPolygonF

from explain_core.arrays import Floats, Ints
from explain_core.delivery.files import one_line
from explain_core.story.geometry import uncovered
from explain_core.story.palette import Palette

from .bulk import path_through
from .items import Dots, Label, Labels, Layer, Shapes
from .lettering import BODY, Face, clamped, shortened, width_of

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_NO_PEN = QPen(Qt.PenStyle.NoPen)


@dataclass(frozen=True)
class Spot:
    """Something under the pointer: what to tell, what to light up, and what a click picks."""

    tip: tuple[str, ...]
    mark: QRectF | QPointF | QPolygonF | None = None
    row: int | None = None
    column: str | None = None
    edits: tuple[tuple[str, object], ...] = ()

    @property
    def picks(self) -> bool:
        return self.row is not None or self.column is not None or bool(self.edits)


def tinted(colour: str, alpha: float = 1.0) -> QColor:
    made = QColor(colour)
    made.setAlphaF(alpha)
    return made


def pen(colour: str, width: float = 1.0, *, dashed: bool = False, alpha: float = 1.0) -> QPen:
    made = QPen(tinted(colour, alpha), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setDashPattern([4.0, 3.0])
    return made


def polygon(x: Floats | Sequence[float], y: Floats | Sequence[float]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in zip(x, y, strict=True)])


def between(left: float, top: float, right: float, bottom: float) -> QRectF:
    return QRectF(QPointF(left, top), QPointF(right, bottom)).normalized()


class Canvas:
    def __init__(self, palette: Palette, width: float, height: float, *, on_screen: bool) -> None:
        self.palette = palette
        self.width, self.height = width, height  # these grow where the chart cannot fit
        self.on_screen = on_screen
        self.marks: list[tuple[Layer, QRectF | None]] = []  # layers from back to front, each with its clip
        self.lettering = Labels()
        self.finders: list[Callable[[QPointF], Spot | None]] = []
        self._spots: list[tuple[QRectF, Spot]] = []
        self._full_texts: list[tuple[QPolygonF, str]] = []
        self._clip: QRectF | None = None

    def finish(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        for item in (self.lettering, *(item for item, clip in self.marks)):
            item.extent = QRectF(0, 0, width, height)

    def paint(self, painter: QPainter, *, text: bool = True) -> None:
        for item, clip in (*self.marks, (self.lettering, None)) if text else self.marks:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if clip is not None:
                painter.setClipRect(clip, Qt.ClipOperation.IntersectClip)
            item.paint(painter)
            painter.restore()

    # What lies under the pointer

    def spot(self, area: QRectF, spot: Spot) -> None:
        self._spots.append((area, spot))

    def spot_at(self, point: QPointF) -> Spot | None:
        found = next(filter(None, (finder(point) for finder in self.finders)), None)
        found = found or next((spot for area, spot in self._spots if area.contains(point)), None)
        for outline, text in self._full_texts:
            if outline.containsPoint(point, Qt.FillRule.OddEvenFill) and not (found and text in found.tip):
                return replace(found, tip=(text,)) if found else Spot((text,))
        return found

    # Text

    def text(
        self,
        text: str,
        x: float,
        y: float,
        face: Face = BODY,
        colour: str | None = None,
        anchor: float = LEFT,
        *,
        room: float = np.inf,
        angle: float = 0.0,
    ) -> Label:
        """One line with its middle at height `y`.

        Past `room` it is shortened, and hovering gives it whole.
        """
        shown = shortened(text, face, room)
        label = Label(shown, x, y, width_of(shown, face), face, colour or self.palette.ink, anchor, angle)
        if shown.strip():
            self.lettering.labels.append(label)
        if shown != one_line(text):
            self._full_texts.append((label.turn.map(QPolygonF(label.box)), text))
        return label

    def paragraph(
        self,
        text: str,
        box: QRectF,
        face: Face = BODY,
        colour: str | None = None,
        anchor: float = LEFT,
        *,
        most: int | None = None,
        centred: bool = False,
    ) -> float:
        """Wrapped text from the top of `box`, or about its middle. Returns where it ends."""
        lines, whole = clamped(text, face, box.width(), most)
        height = len(lines) * face.height
        top = box.center().y() - height / 2 if centred else box.top()
        for place, line in enumerate(lines):
            y = top + (place + 0.5) * face.height
            self.text(line, box.left() + anchor * box.width(), y, face, colour, anchor)
        if not whole:
            self._full_texts.append((QPolygonF(QRectF(box.left(), top, box.width(), height)), text))
        return top + height

    def is_free(self, box: QRectF) -> bool:
        roomy = box.adjusted(-4, 0, 4, 0)
        return not any(roomy.intersects(label.box) for label in self.lettering.labels if not label.angle)

    # Marks

    @contextmanager
    def clipped(self, area: QRectF) -> Iterator[None]:
        self._clip = area
        yield
        self._clip = None

    def stroke(
        self, outline: QPen, fill: QGradient | QColor | None, draw: Callable[[QPainter], None]
    ) -> None:
        shapes, clip = self.marks[-1] if self.marks else (None, None)
        if not (isinstance(shapes, Shapes) and clip is self._clip):
            self.marks.append((shapes := Shapes(), self._clip))
        brush = QBrush() if fill is None else QBrush(fill)

        def stroke(painter: QPainter) -> None:
            painter.setPen(outline)
            painter.setBrush(brush)
            draw(painter)

        shapes.strokes.append(stroke)

    def rule(self, x1: float, y1: float, x2: float, y2: float, colour: str, *, dashed: bool = False) -> None:
        """A level or upright hairline, on whole pixels so that it is sharp."""
        line = QLineF(x1, y1, x2, y2)
        line.translate((x1 // 1 + 0.5 - x1) * (x1 == x2), (y1 // 1 + 0.5 - y1) * (y1 == y2))
        self.segments([line], pen(colour, dashed=dashed))

    def segments(self, lines: list[QLineF], outline: QPen) -> None:
        if lines:
            self.stroke(outline, None, lambda painter: painter.drawLines(lines))

    def box(
        self, area: QRectF, colour: str, radius: float = 0.0, *, edge: str | None = None, alpha: float = 1.0
    ) -> None:
        outline = pen(edge) if edge else _NO_PEN
        self.stroke(outline, tinted(colour, alpha), lambda p: p.drawRoundedRect(area, radius, radius))

    def boxes(self, areas: list[QRectF], colour: str, alpha: float) -> None:
        """Painted as one shape, so that no seam shows where they touch."""
        path = QPainterPath()
        for area in areas:
            path.addRect(area)
        self.stroke(_NO_PEN, tinted(colour, alpha), lambda painter: painter.drawPath(path))

    def area(self, outline: QPolygonF, colour: str, alpha: float = 1.0) -> None:
        self.stroke(_NO_PEN, tinted(colour, alpha), lambda painter: painter.drawPolygon(outline))

    def polyline(self, points: QPolygonF, outline: QPen) -> None:
        self.stroke(outline, None, lambda painter: painter.drawPolyline(points))

    def bars(
        self, x0: Floats, x1: Floats, y0: Floats, y1: Floats, colour: str, *, tiled: bool = False
    ) -> None:
        """Rectangles of one colour. Tiles overlap a little, or smoothing would show seams between them."""
        if tiled and self.on_screen:
            x0, x1, y0, y1 = np.round([x0, x1, y0, y1])
        if len(x0):
            places = np.column_stack([np.minimum(x0, x1), np.minimum(y0, y1), abs(x1 - x0), abs(y1 - y0)])
            areas = [QRectF(*place) for place in places.tolist()]
            outline = pen(colour, 0.8) if tiled else _NO_PEN
            self.stroke(outline, tinted(colour), lambda painter: painter.drawRects(areas))

    def curve(self, x: Floats, y: Floats, outline: QPen) -> None:
        """NaN breaks the line."""
        path = path_through(x, y)
        self.stroke(outline, None, lambda painter: painter.drawPath(path))

    def bundle(self, x: Floats, y: Floats, colour: str, alpha: float) -> None:
        """Thin see-through curves: x is (grid,) and y is (curves, grid)."""
        outline = pen(colour, 0.8, alpha=alpha)
        if not self.on_screen:
            # One path would be painted once, and lose the shading where curves pile up.
            for each in y:
                self.curve(x, each, outline)
            return
        # Only a cosmetic pen of at most one pixel takes Qt's fast path, which is over 100 times quicker.
        outline.setWidth(1)
        outline.setCosmetic(True)
        broken = np.column_stack([y, np.full(len(y), np.nan)])
        self.curve(np.tile(np.append(x, np.nan), len(y)), broken.ravel(), outline)
        self._cache_top_layer()

    def dots(
        self,
        x: Floats,
        y: Floats,
        colours: Sequence[str],
        which: Ints | None = None,
        *,
        size: float = 6.0,
        alpha: float = 1.0,
    ) -> None:
        """Dots in the colours that `which` picks. Those hidden under others are left out."""
        shown = uncovered(x, y, size * (0.4 if len(x) > 3_000 else 0.05))
        x, y, which = x[shown], y[shown], np.zeros(len(shown), dtype=int) if which is None else which[shown]
        brushes = [QBrush(tinted(colour, alpha)) for colour in colours]
        if self.on_screen and len(x) > 100:
            self.marks.append((Dots(x, y, brushes, which, size), self._clip))
            self._cache_top_layer()
            return

        # Bitmaps will do for the screen, but a picture needs circles.
        def draw(painter: QPainter) -> None:
            last = None
            for across, down, place in zip(x.tolist(), y.tolist(), which.tolist(), strict=True):
                if place != last:
                    painter.setBrush(brushes[last := place])
                painter.drawEllipse(QPointF(across, down), size / 2, size / 2)

        self.stroke(_NO_PEN, None, draw)

    def _cache_top_layer(self) -> None:
        """Hovering then repaints a bitmap instead of thousands of marks."""
        self.marks[-1][0].setCacheMode(Layer.CacheMode.DeviceCoordinateCache)


def nearest(x: Floats, y: Floats, point: QPointF, reach: float = 7.0) -> int | None:
    """The dot under the pointer, if any."""
    distances = np.nan_to_num((x - point.x()) ** 2 + (y - point.y()) ** 2, nan=np.inf)
    return int(distances.argmin()) if distances.min(initial=np.inf) <= reach**2 else None
