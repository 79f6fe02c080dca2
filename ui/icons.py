"""The icons on buttons: line drawings on a grid of 24, in the colours of the current theme."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap, QScreen
from PySide6.QtSvg import QSvgRenderer

from explain_core.story.palette import Palette

from .theme import current_theme

_SIDES = (16, 17)  # in menus, and on buttons
_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0z"
_LOCK = "M4 10h16v11H4z"
# Each has a path that is stroked, and may have one that is filled too.
_PATHS = {
    "add": ("M5 3h9l5 5v13H5zM14 3v5h5M9 14.5h6M12 11.5v6", ""),
    "close": ("M5.5 5.5l13 13M18.5 5.5l-13 13", ""),
    "copy": ("M4 8h12v12H4zM8 8V4h12v12h-4", ""),
    "down": ("M12 4v16M5.5 13.5L12 20l6.5-6.5", ""),
    "filter": ("M3.5 4.5h17L14 12.5V18l-4 2.5v-8z", ""),
    "help": (f"{_RING}M9.4 9.7a2.6 2.6 0 1 1 2.6 2.6v1.2", "M11.7 16.6h.6v.6h-.6z"),
    "info": (f"{_RING}M11 11.5h1v5h1", "M11.6 7.6h.6v.6h-.6z"),
    "locked": ("M8.5 10V6.5a3.5 3.5 0 0 1 7 0V10", _LOCK),
    "more": ("", "M11.3 4.3h1.4v1.4h-1.4zM11.3 11.3h1.4v1.4h-1.4zM11.3 18.3h1.4v1.4h-1.4z"),
    "remove": ("M3.5 6h17M5.5 6v15h13V6M8.5 6V3h7v3M10 10.5v6M14 10.5v6", ""),
    "report": ("M3 5h18v12H3zM12 2.5V5M9 17l-3 4M15 17l3 4M8.5 13.5v-2M12 13.5V10M15.5 13.5v-5", ""),
    "save": ("M12 4v11M8 11l4 4 4-4M4 14.5V20h16v-5.5", ""),
    "table": ("M3 5h18v14H3zM3 9.7h18M3 14.3h18M8.5 9.7V19", ""),
    "undo": ("M3 4.5v5h5M3 9.5l3.3-3.2a8 8 0 1 1 0 11.4", ""),
    "unlocked": (f"{_LOCK}M8.5 10V6.5a3.5 3.5 0 0 1 6.8-1.2", ""),
    "up": ("M12 20V4M5.5 10.5L12 4l6.5 6.5", ""),
}


def icon(name: str) -> QIcon:
    return _icon(name, current_theme(), frozenset(map(QScreen.devicePixelRatio, QGuiApplication.screens())))


@functools.cache
def _icon(name: str, theme: Palette, scales: frozenset[float]) -> QIcon:
    stroked, filled = _PATHS[name]
    paths = (stroked and f'<path d="{stroked}" fill="none"/>') + (filled and f'<path d="{filled}"/>')
    made, modes = QIcon(), QIcon.Mode
    for mode, colour in ((modes.Normal, theme.soft), (modes.Active, theme.ink), (modes.Disabled, theme.rule)):
        drawing = QSvgRenderer(
            f'<svg viewBox="0 0 24 24"><g fill="{colour}" stroke="{colour}" stroke-width="1.5" '
            f'stroke-linecap="round" stroke-linejoin="round">{paths}</g></svg>'.encode()
        )
        for side in {round(side * scale) for side in _SIDES for scale in scales}:
            pixmap = QPixmap(side, side)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                drawing.render(painter)
            made.addPixmap(pixmap, mode)
    return made
