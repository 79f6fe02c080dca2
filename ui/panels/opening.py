"""The screen between the start screen and the charts: a wait, or the loader."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QVBoxLayout, QWidget

from explain_core.language import _

from ..controls.buttons import push_button
from ..controls.labels import plain_label
from ..controls.properties import configured


class OpeningScreen(QWidget):
    abandoned = Signal()

    def __init__(self, activity: str) -> None:
        super().__init__()
        self.back_button = push_button(_("← Back"), "flat")
        self.back_button.setShortcut(QKeySequence(QKeySequence.StandardKey.Cancel))
        self.back_button.clicked.connect(self.abandoned)
        bar = configured(QProgressBar(), textVisible=False, maximum=0, accessibleName=activity)
        bar.setFixedSize(260, 6)
        waiting = QWidget()
        middle = QVBoxLayout(waiting)
        middle.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle.addWidget(plain_label(activity, "heading"), alignment=Qt.AlignmentFlag.AlignHCenter)
        middle.addWidget(bar)
        self._stack = QStackedWidget()
        self._stack.addWidget(waiting)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 0, 6, 6)
        column.addWidget(self.back_button, alignment=Qt.AlignmentFlag.AlignLeft)
        column.addWidget(self._stack)

    def hold(self, panel: QWidget) -> None:
        self._stack.addWidget(panel)

    def show_panel(self) -> None:
        self._stack.setCurrentIndex(1)
