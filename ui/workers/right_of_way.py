"""Workers stand aside while the GUI thread is in the middle of something long.

It lets go of the GIL at nearly every call into Qt. Beside a worker that runs Python it then waits each time,
and a page that takes 30 ms to build takes 120. A missed heartbeat is the sign: the event dispatcher's own
signals call it asleep, under GLib, while it handles events.
"""

import threading
import time

from PySide6.QtCore import QObject, Qt, QTimer

_BEAT_MS = 8
_LATE_SECONDS = 0.016
_MOST_SECONDS = 0.12  # past this the GUI thread may well be waiting for the worker


class RightOfWay(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._last_beat = 0.0
        self._beaten = threading.Condition()
        self._heart = QTimer(self, interval=_BEAT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(self._beat)

    def start(self) -> None:
        if not self._heart.isActive():
            self._beat()
            self._heart.start()

    def stop(self) -> None:
        self._heart.stop()

    def give_way(self) -> None:
        """On a worker."""
        with self._beaten:
            if _LATE_SECONDS < (silence := time.monotonic() - self._last_beat) < _MOST_SECONDS:
                self._beaten.wait(_MOST_SECONDS - silence)

    def _beat(self) -> None:
        with self._beaten:
            self._last_beat = time.monotonic()
            self._beaten.notify_all()
