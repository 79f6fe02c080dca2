"""The base of every widget that shows part of the session."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from .session import Session


class Follower(QWidget):
    """Follows the session only while it is on screen. Several changes in a row cause one refresh."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._refresh_if_shown)
        session.changed.connect(self.refresh_soon)

    def refresh(self) -> None:
        raise NotImplementedError

    def rest(self) -> None:
        """Stop any work: the widget was hidden, and may be about to be deleted."""

    def refresh_soon(self) -> None:
        if self.isVisible():
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # work goes on while the window is minimised
            self.rest()

    def _refresh_if_shown(self) -> None:
        if self.isVisible() and self.session.is_open:
            self.refresh()
