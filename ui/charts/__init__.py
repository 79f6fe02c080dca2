"""Draws chart descriptions, for the screen and for pictures."""

import PySide6.QtCore  # noqa: F401  (pyqtgraph binds to whichever Qt was imported first)

from .toolbar import ChartActions
from .widget import ChartWidget

__all__ = ["ChartActions", "ChartWidget"]
