"""One of the loader's places for a file."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QFrame, QHBoxLayout, QVBoxLayout

from explain_core.language import _

from ..controls.buttons import icon_action, push_button, tool_button
from ..controls.labels import ElidedLabel, embolden, plain_label, tip


class Slot(QFrame):
    chosen = Signal(object)  # a path, or None to empty the slot

    def __init__(self, title: str, hint: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._title, self._folder = title, ""
        self.file_name, self._hint = ElidedLabel(), ElidedLabel(hint, "soft")
        embolden(self.file_name)
        self.choose_button = push_button(_("Choose…"))
        self.choose_button.setAccessibleName(_("Choose the file for: {slot}", slot=title))
        self.choose_button.clicked.connect(self._ask)
        clear = icon_action(self, "close", _("Remove the file for: {slot}", slot=title))
        clear.triggered.connect(self._clear)
        self.clear_button = tool_button(clear)
        words = QVBoxLayout()
        words.setSpacing(2)
        for label in (plain_label(title, "heading"), self.file_name, self._hint):
            words.addWidget(label)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 10, 12, 10)
        row.addLayout(words, 1)
        row.addWidget(self.clear_button)
        row.addWidget(self.choose_button)

    def show_source(self, source: Any) -> None:
        """`source` is a path, an object that came from no file, or None."""
        self.file_name.setText(source.name if isinstance(source, Path) else _("The one that is open"))
        if isinstance(source, Path):
            self._folder = str(source.parent)
            self.file_name.setToolTip(tip(str(source)))
        self.file_name.setVisible(source is not None)
        self.clear_button.setVisible(source is not None)
        self._hint.setVisible(source is None)

    def _ask(self) -> None:
        dialog = QFileDialog(self, self._title, self._folder)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(self._take)
        dialog.open()

    def _take(self, name: str) -> None:
        self.chosen.emit(Path(name))

    def _clear(self) -> None:
        self.chosen.emit(None)
