"""A dialog with a few choices that does one long job on a worker, and says how it ended."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QPushButton, QVBoxLayout, QWidget

from explain_core.language import _

from ..controls.labels import plain_label
from ..desktop import open_with_desktop
from ..session import Session
from ..views.progress import ProgressStrip
from ..workers.failures import message_for
from ..workers.latest import Latest


class TaskDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget, title: str, about: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.session = session
        self.saved: Path | None = None
        self._job = Latest(session.pool)
        self._starters: list[QPushButton] = []
        self._choices = QWidget()
        self.form = QFormLayout(self._choices)
        self.form.setContentsMargins(0, 6, 0, 6)
        self.progress = ProgressStrip()
        self.outcome, self.problem = plain_label(wrap=True), plain_label(role="problem", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.open_button = self.buttons.addButton(_("Open it"), QDialogButtonBox.ButtonRole.ActionRole)
        introduction = plain_label(about, "soft", wrap=True)
        introduction.setFixedWidth(480)
        column = QVBoxLayout(self)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        for widget in (introduction, self._choices, self.progress, self.outcome, self.problem, self.buttons):
            column.addWidget(widget)
        self.buttons.rejected.connect(self.reject)
        self.open_button.clicked.connect(self._open_saved)
        self.progress.cancelled.connect(self._stop)
        self.finished.connect(self._stop)
        session.opened.connect(self.reject)
        self._show_state()

    def add_starter(self, text: str, call: Callable[[], None]) -> QPushButton:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        button.setDefault(not self._starters)
        button.clicked.connect(call)
        self._starters.append(button)
        return button

    def run(self, work: Callable[[], object], saves: Path | None = None) -> None:
        self._show_state(running=True)
        self.saved = saves
        self.progress.begin()
        self._job.submit(work, self._succeed, self._fail, self.progress.advance)

    def _succeed(self, result: object) -> None:
        self._show_state(
            _("Saved “{name}”.", name=self.saved.name) if self.saved else _("Sent to the printer.")
        )

    def _fail(self, error: BaseException) -> None:
        self._show_state(problem=message_for(error))

    def _stop(self) -> None:
        self._job.cancel()
        self._show_state()

    def _show_state(self, outcome: str = "", problem: str = "", *, running: bool = False) -> None:
        self.saved = self.saved if outcome else None
        for label, text in ((self.outcome, outcome), (self.problem, problem)):
            label.setText(text)
            label.setVisible(bool(text))
        for widget in (self._choices, *self._starters):
            widget.setEnabled(not running)
        self.progress.setVisible(running)
        self.open_button.setVisible(self.saved is not None)

    def _open_saved(self) -> None:
        if self.saved:
            open_with_desktop(self.saved)
