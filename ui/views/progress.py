"""How far a job is, how long is left, and the button that stops it."""

import math
import time

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from explain_core.language import _, ngettext

from ..controls.labels import plain_label
from ..controls.properties import configured


def time_left(seconds: float) -> str:
    if seconds < 90:
        return ngettext("About {count} second left", "About {count} seconds left", max(math.ceil(seconds), 1))
    return ngettext("About {count} minute left", "About {count} minutes left", round(seconds / 60))


class ProgressStrip(QWidget):
    cancelled = Signal()
    restarted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._first: tuple[float, int, int] | None = None  # time, done and total at this stage's first news
        self.label = plain_label(role="soft")
        self.bar = configured(QProgressBar(), textVisible=False, maximumHeight=6)
        self.bar.setAccessibleName(_("Progress"))
        self.cancel_button = QPushButton(_("Cancel"))
        self.again_button = QPushButton(_("Run again"))
        self.cancel_button.clicked.connect(self.cancelled)
        self.again_button.clicked.connect(self.restarted)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 2, 10, 4)
        row.addWidget(self.bar, 1)
        row.addWidget(self.label)
        row.addWidget(self.cancel_button)
        row.addWidget(self.again_button)
        self.hide()

    def begin(self) -> None:
        self._first = None
        self.bar.setRange(0, 0)
        self._show_state(_("Working…"), running=True)

    def advance(self, done: int, total: int) -> None:
        now = time.monotonic()
        if done == total:  # another stage may follow
            self.begin()
            return
        if self._first is None or self._first[2] != total or done <= self._first[1]:
            self._first = (now, done, total)
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        since, done_then, _total = self._first
        if done > done_then and now - since > 0.5:
            self.label.setText(time_left((now - since) / (done - done_then) * (total - done)))

    def halt(self, text: str) -> None:
        self._show_state(text, running=False)
        self.show()

    def _show_state(self, text: str, running: bool) -> None:
        self.label.setText(text)
        self.bar.setVisible(running)
        self.cancel_button.setVisible(running)
        self.again_button.setVisible(not running)
