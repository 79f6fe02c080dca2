"""Adding models to the workspace, to compare them, and removing them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from explain_core.language import _
from explain_core.study import Study

from .controls.dialogs import ask_for_files, tell
from .preferences import Preferences
from .session import Session
from .workers.failures import message_for
from .workers.latest import Latest


class Models(QObject):
    added = Signal()

    def __init__(self, session: Session, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._preferences, self._parent = session, preferences, parent
        self._loading = Latest(session.pool)
        self._waiting: QProgressDialog | None = None

    def ask(self) -> None:
        ask_for_files(self._parent, self._preferences, _("Add a model to compare"), self.load)

    def load(self, files: list[Path]) -> None:
        self.stop()
        self._waiting = QProgressDialog(_("Opening the model…"), _("Cancel"), 0, 0, self._parent)
        self._waiting.setWindowTitle(_("Add a model to compare"))
        self._waiting.setWindowModality(Qt.WindowModality.WindowModal)
        self._waiting.canceled.connect(self.stop)
        self._waiting.show()
        self._loading.submit(partial(_load_beside, self._session.study, files), self.add, self._fail)

    def add(self, studies: list[Study]) -> None:
        self.stop()
        held = list(self._session.workspace.studies)
        for study in studies:
            taken = {each.name for each in held}
            names = (study.name, *(f"{study.name} ({number})" for number in range(2, len(held) + 2)))
            held.append(replace(study, name=next(name for name in names if name not in taken)))
        self._session.update(studies=tuple(held))
        self.added.emit()

    def remove(self, place: int) -> None:
        studies, selected = self._session.workspace.studies, self._session.selection.model
        self._session.update(studies=studies[:place] + studies[place + 1 :])
        self._session.select(model=max(selected - (place <= selected), 0))

    def stop(self) -> None:
        self._loading.cancel()
        if self._waiting:
            self._waiting.hide()
            self._waiting.deleteLater()
            self._waiting = None

    def _fail(self, error: BaseException) -> None:
        self.stop()
        tell(self._parent, _("Could not open it"), message_for(error), problem=True)


def _load_beside(first: Study, files: list[Path]) -> list[Study]:
    from explain_core.loading import load_beside

    return [load_beside(first, file) for file in files]
