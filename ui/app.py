"""Starts the window. Importing this loads Qt, and neither pandas nor any ML library."""

import signal
import sys
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from explain_core import __version__
from explain_core.delivery.why import SUFFIX
from explain_core.language import _

from .appearance import Appearance
from .controls.dialogs import tell
from .controls.properties import configured
from .main_window import MainWindow
from .preferences import Preferences
from .theme import app_icon
from .workers.failures import log_path, log_unexpected, message_for, start_log

_FAULT_BOX = "fault"


class Application(QApplication):
    file_opened = Signal(Path)  # macOS names a double-clicked file in an event, and not on the command line

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and Path(event.file()).suffix.lower() == SUFFIX:
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def run(
    files: list[Path],
    target: str | None = None,
    preprocessor: Path | None = None,
    example: str | None = None,
    language: str | None = None,
) -> int:
    app = configured(Application(sys.argv[:1]), applicationName="Whyfor", applicationVersion=__version__)
    app.setWindowIcon(app_icon())
    start_log()
    preferences = Preferences()
    window = MainWindow(preferences, Appearance(preferences, language))
    sys.excepthook = partial(report_fault, window)
    app.file_opened.connect(window.opener.open_why)
    signal.signal(signal.SIGINT, lambda number, frame: window.close())
    if example:
        window.opener.open_example(example)
    elif files:
        window.opener.open_files(files, target, preprocessor, confirm=False)
    window.show()
    return app.exec()


def report_fault(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    log_unexpected(error)
    # One box at a time: a fault in painting would raise another with every repaint.
    if not any(box.isVisible() for box in window.findChildren(QMessageBox, _FAULT_BOX)):
        logged = _("Where it happened is noted, without any of your data, in {path}", path=log_path())
        owner = QApplication.activeModalWidget() or window
        tell(owner, "Whyfor", f"{message_for(error)}\n\n{logged}", problem=True).setObjectName(_FAULT_BOX)
