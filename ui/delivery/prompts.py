"""Asking where to save, and waiting for work that the user can cancel."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QWidget

from explain_core.delivery.files import safe_file_name
from explain_core.delivery.why import SUFFIX
from explain_core.language import _

from ..controls.dialogs import tell
from ..preferences import Preferences
from ..workers.failures import message_for
from ..workers.latest import Latest
from ..workers.pool import Pool


def ask_where(
    parent: QWidget, preferences: Preferences, title: str, name: str, take: Callable[[Path], None]
) -> None:
    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences.put("folder", str(path.parent))
        take(path)

    dialog = QFileDialog(parent, title, preferences.text("folder"), _("Whyfor file (*.why)"))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(SUFFIX)
    dialog.selectFile(safe_file_name(name) + SUFFIX)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(chosen)
    dialog.open()


class Task(QProgressDialog):
    """Runs one piece of work off the GUI thread, and keeps its parent from changing meanwhile."""

    def __init__(self, parent: QWidget, pool: Pool, activity: str, failure: str) -> None:
        super().__init__(activity, _("Cancel"), 0, 0, parent)
        self.setWindowTitle("Whyfor")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self._owner, self._failure, self._job = parent, failure, Latest(pool)
        self.canceled.connect(self._end)

    def run(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        def finish(result: Any) -> None:
            self._end()
            done(result)

        self._job.submit(work, finish, self._fail)
        self.show()

    def _fail(self, error: BaseException) -> None:
        self._end()
        tell(self._owner, self._failure, message_for(error), problem=True)

    def _end(self) -> None:
        self._job.cancel()
        self.hide()
        self.deleteLater()
