"""The language and the theme: the system's, unless the user chose others."""

from typing import cast

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from explain_core.language import LANGUAGES, N_, set_language

from .preferences import Preferences
from .theme import Mode, apply_theme

SYSTEM = "system"
THEMES = {SYSTEM: N_("Same as the system"), "light": N_("Light"), "dark": N_("Dark")}


def system_language() -> str:
    spoken = (tag.replace("_", "-").split("-")[0] for tag in QLocale.system().uiLanguages())
    return next((language for language in spoken if language in LANGUAGES), "en")


class Appearance(QObject):
    changed = Signal()

    def __init__(self, preferences: Preferences, language: str | None = None) -> None:
        """`language` holds for this run only."""
        super().__init__()
        self._preferences = preferences
        self._app = cast(QApplication, QApplication.instance())
        self._qt_words = QTranslator(self)
        self.language = language or preferences.text("language", SYSTEM)
        self.theme = preferences.text("theme", SYSTEM)
        self._speak()
        self._dress()
        self._app.styleHints().colorSchemeChanged.connect(self.changed)

    def choose_language(self, language: str) -> None:
        self.language = language
        self._preferences.put("language", language)
        self._speak()
        self.changed.emit()

    def choose_theme(self, theme: str) -> None:
        self.theme = theme
        self._preferences.put("theme", theme)
        self._dress()
        self.changed.emit()

    def _speak(self) -> None:
        language = self.language if self.language in LANGUAGES else system_language()
        set_language(language)
        self._app.removeTranslator(self._qt_words)
        if self._qt_words.load(
            f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            self._app.installTranslator(self._qt_words)

    def _dress(self) -> None:
        apply_theme(self._app, cast(Mode, self.theme if self.theme in THEMES else SYSTEM))
