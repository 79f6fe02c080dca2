"""Draws chart descriptions, for the screen and for pictures."""

from .toolbar import ChartActions
from .widget import ChartWidget

__all__ = ["ChartActions", "ChartWidget"]
