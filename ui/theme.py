"""How the window looks: the style, the colours and the bundled font.

A widget asks for a look by a property: `setProperty("role", ...)` takes "primary", "flat" or "card" on a
button, "title", "heading", "soft", "caution" or "problem" on a label, and "card" on a frame.
"""

import functools
from string import Template
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from explain_core.assets import RESOURCES
from explain_core.story.palette import DARK, LIGHT, Palette, along

type Mode = Literal["system", "light", "dark"]

FONT_FILES = {
    False: RESOURCES / "fonts" / "Pretendard-Regular.ttf",
    True: RESOURCES / "fonts" / "Pretendard-Bold.ttf",
}
SCROLL_BAR = 10

_SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_theme = LIGHT
_mode: Mode | None = None


def current_theme() -> Palette:
    return _theme


@functools.cache
def font_family() -> str:
    """Load the bundled font, which has Hangul, and give its name."""
    loaded = [QFontDatabase.addApplicationFont(str(path)) for path in FONT_FILES.values()]
    return QFontDatabase.applicationFontFamilies(loaded[0])[0]


def app_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "whyfor.png"))


def apply_theme(app: QApplication, mode: Mode = "system") -> None:
    """Dress the whole application. In "system" mode it goes on following the desktop."""
    global _mode
    if _mode is None:
        app.setStyle("Fusion")
        font = QFont(font_family())
        font.setPointSizeF(max(app.font().pointSizeF(), 9.75))
        app.setFont(font)
        app.styleHints().colorSchemeChanged.connect(lambda scheme: _recolour(app))
    _mode = mode
    app.styleHints().setColorScheme(_SCHEMES[mode])
    _recolour(app)


def _recolour(app: QApplication) -> None:
    global _theme
    desktop_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _theme = DARK if _mode == "dark" or (_mode == "system" and desktop_is_dark) else LIGHT
    app.setPalette(_qt_palette(_theme))
    app.setStyleSheet(_style_sheet(_theme))


def _tint(theme: Palette) -> str:
    return along((theme.paper, theme.main), 0.22 if theme.dark else 0.12)


def _qt_palette(theme: Palette) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.grid if theme.dark else theme.paper), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    colours = {
        theme.ink: texts,
        theme.paper: (role.Base, role.ToolTipBase, role.HighlightedText),
        theme.main: (role.Highlight, role.Accent, role.Link, role.LinkVisited),
        theme.soft: (role.PlaceholderText,),
        theme.rule: (role.Mid,),
        along((theme.paper, theme.grid), 0.45): (role.AlternateBase,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette


def _style_sheet(theme: Palette) -> str:
    icons = RESOURCES / "icons"
    return Template((icons.parent / "style.qss").read_text(encoding="utf-8")).substitute(
        vars(theme),
        tint=_tint(theme),
        edge=along((theme.grid, theme.rule), 0.4),
        pressed=along((theme.main, theme.ink), 0.25),
        icons=icons.as_posix(),
        scroll_bar=SCROLL_BAR,
    )
