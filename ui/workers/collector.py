"""Garbage collection on the GUI thread only. Run on a worker, it destroys Qt objects there, which crashes."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from PySide6.QtCore import QObject, QTimer

from ..interpreter import is_settled

_TICK_MS = 500
# A full collection stops the window for a tenth of a second or more, so once due it waits for a lull.
_DUE_TICKS, _LULL_TICKS, _OVERDUE_TICKS = 60, 6, 600

_collecting = threading.RLock()
_painters: list[int] = []


@contextmanager
def collection_paused() -> Iterator[None]:
    """For a worker that paints.

    PySide frees a temporary such as a QRectF and then lets go of the GIL. Python 3.14 still has it on a
    running generator's stack at that moment, so a collection on another thread reads freed memory.
    """
    with _collecting:
        _painters.append(threading.get_ident())
    try:
        yield
    finally:
        _painters.remove(threading.get_ident())


def collect(generation: int) -> None:
    with _collecting:
        if not _painters:
            gc.collect(generation)


class Collector(QObject):
    _running: ClassVar[set[int]] = set()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ticks = self._idle_ticks = 0
        self._may_wait = True
        self._running.add(id(self))
        gc.disable()
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def note_work(self) -> None:
        self._idle_ticks = 0

    def note_garbage(self) -> None:
        """Something large was let go, such as a table, so the next full collection comes when it is due."""
        self._may_wait = False

    def stop(self) -> None:
        self._timer.stop()
        self._running.discard(id(self))
        if not self._running:
            gc.enable()

    def _collect(self) -> None:
        self._ticks, self._idle_ticks = self._ticks + 1, self._idle_ticks + 1
        waits = self._may_wait and self._idle_ticks < _LULL_TICKS
        if self._ticks >= (_OVERDUE_TICKS if waits else _DUE_TICKS):
            self._ticks, self._may_wait = 0, True
            collect(2)
        elif is_settled():  # until then nearly every object comes from an import, and is about to be frozen
            collect(1)
