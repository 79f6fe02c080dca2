"""The layers that a chart is painted in."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsObject

from explain_core.arrays import Floats, Ints

from .bulk import stamp
from .lettering import Face, font


@dataclass(frozen=True, slots=True)
class Label:
    """One line of text. It turns about (x, y), which is at mid height and `anchor` of the way along it."""

    text: str
    x: float
    y: float
    width: float
    face: Face
    colour: str
    anchor: float = 0.0
    angle: float = 0.0

    @property
    def origin(self) -> QPointF:
        """Where the baseline starts, before turning."""
        return QPointF(self.x - self.anchor * self.width, round(self.y + 0.35 * self.face.size))

    @property
    def box(self) -> QRectF:
        """Before turning."""
        height = self.face.size + 1
        return QRectF(self.x - self.anchor * self.width, self.y - height / 2, self.width, height)

    @property
    def turn(self) -> QTransform:
        return QTransform().translate(self.x, self.y).rotate(self.angle).translate(-self.x, -self.y)


class Layer(QGraphicsObject):
    def __init__(self) -> None:
        super().__init__()
        self.extent = QRectF()

    def boundingRect(self) -> QRectF:
        return self.extent

    def paint(self, painter: QPainter, *unused: Any) -> None:
        raise NotImplementedError


class Shapes(Layer):
    """Rules, boxes and fills in one item: an item for each would cost far more than the drawing."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes: list[Callable[[QPainter], None]] = []

    def paint(self, painter: QPainter, *unused: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for stroke in self.strokes:
            stroke(painter)


class Dots(Layer):
    """Thousands of dots, stamped from one strip of bitmaps. pyqtgraph's own item visits each in Python."""

    def __init__(self, x: Floats, y: Floats, brushes: list[QBrush], which: Ints, size: float) -> None:
        super().__init__()
        self._x, self._y, self._brushes, self._which, self._size = x, y, brushes, which, size

    def paint(self, painter: QPainter, *unused: Any) -> None:
        scale = painter.deviceTransform().m11()  # the screen's pixels in one of ours
        radius = self._size * scale / 2
        side = math.ceil(2 * radius) + 2
        strip = QPixmap(side * len(self._brushes), side)
        strip.fill(Qt.GlobalColor.transparent)
        with QPainter(strip) as stamper:
            stamper.setRenderHint(QPainter.RenderHint.Antialiasing)
            stamper.setPen(Qt.PenStyle.NoPen)
            for place, brush in enumerate(self._brushes):
                stamper.setBrush(brush)
                stamper.drawEllipse(QPointF((place + 0.5) * side, side / 2), radius, radius)
        fields = (self._x, self._y, self._which * side, 0, side, side, 1 / scale, 1 / scale, 0, 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        stamp(painter, strip, np.column_stack(np.broadcast_arrays(*fields)))


class Labels(Layer):
    """All of a chart's text. Unlike pyqtgraph's own text items, it never reads HTML."""

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[Label] = []
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def paint(self, painter: QPainter, option: Any = None, *unused: Any) -> None:
        top, bottom = (option.exposedRect.top(), option.exposedRect.bottom()) if option else (0, math.inf)
        upright = painter.transform()
        for label in self.labels:
            if not (label.angle or top - label.face.size < label.y < bottom + label.face.size):
                continue
            painter.setTransform(label.turn * upright if label.angle else upright)
            painter.setFont(font(label.face))
            painter.setPen(QColor(label.colour))
            painter.drawText(label.origin, label.text)
