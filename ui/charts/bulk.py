"""Arrays to Qt's shapes, with no loop in Python. pyqtgraph loads late, since the first chart needs none."""

import numpy as np
from PySide6.QtGui import QPainter, QPainterPath, QPixmap

from explain_core.arrays import Floats


def path_through(x: Floats, y: Floats) -> QPainterPath:
    """NaN breaks the line."""
    from pyqtgraph import arrayToQPath

    return arrayToQPath(x, y, connect="finite")


def contour(values: Floats, level: float) -> Floats:
    """(pieces, 2 ends, down and across), in cells."""
    from pyqtgraph import isocurve

    return np.reshape(isocurve(values, level), (-1, 2, 2)) - 0.5


def stamp(painter: QPainter, strip: QPixmap, fields: Floats) -> None:
    """Each row is a PixmapFragment: its middle, its part of the strip, its scales, turn and opacity."""
    from pyqtgraph.Qt.internals import PrimitiveArray

    stamps = PrimitiveArray(QPainter.PixmapFragment, 10)
    stamps.resize(len(fields))
    stamps.ndarray()[:] = fields
    first, count = stamps.drawargs()
    painter.drawPixmapFragments(first, count, strip)
