"""Garbage collection on the GUI thread only. Run on a worker, it destroys Qt objects there, which crashes."""

import gc
from typing import ClassVar

from PySide6.QtCore import QObject, QTimer

_TICKS_PER_FULL_COLLECTION = 60


class Collector(QObject):
    _running: ClassVar[set[int]] = set()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ticks = 0
        self._running.add(id(self))
        gc.disable()
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._running.discard(id(self))
        if not self._running:
            gc.enable()

    def _collect(self) -> None:
        self._ticks += 1
        if self._ticks < _TICKS_PER_FULL_COLLECTION and not gc.get_freeze_count():
            return  # still starting: nearly every object comes from an import, and is about to be frozen
        gc.collect(1 if self._ticks % _TICKS_PER_FULL_COLLECTION else 2)
