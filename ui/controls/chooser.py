"""A drop-down list of Python values."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

_SEARCHABLE_FROM = 30


class Chooser(QComboBox):
    """Long lists can be searched by typing."""

    chosen = Signal(object)  # by the user only

    def __init__(self, name: str, widest: int = 18, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._choices: list[tuple[Any, str]] = []
        self._widest, self._list_width = widest, 0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setMaxVisibleItems(20)
        self.activated.connect(self._announce)

    @property
    def value(self) -> Any:
        return self._choices[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def set_choices(self, choices: Iterable[tuple[Any, str]]) -> None:
        choices = list(choices)
        if choices == self._choices:
            return
        self._choices = choices
        texts = [text for _value, text in choices]
        if len(texts) >= _SEARCHABLE_FROM:
            self.view().setProperty("uniformItemSizes", True)  # or Qt measures each of 10,000 levels
        self.clear()
        self.addItems(texts)
        self.setEditable(len(texts) >= _SEARCHABLE_FROM)
        if completer := self.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        metrics = self.fontMetrics()
        width = max((metrics.horizontalAdvance(text) for text in sorted(texts, key=len)[-20:]), default=0)
        self.setMinimumContentsLength(min(width // metrics.horizontalAdvance("X") + 1, self._widest))
        self._list_width = min(width + 40, 600)

    def showPopup(self) -> None:
        """Qt builds the list when it is first named, which is left until now."""
        self.view().setMinimumWidth(self._list_width)
        super().showPopup()

    def show_value(self, value: Any) -> None:
        """A value that is not among the choices shows the first."""
        places = (place for place, choice in enumerate(self._choices) if choice[0] == value)
        self.setCurrentIndex(next(places, 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past a control must not change it.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def _announce(self) -> None:
        self.chosen.emit(self.value)
