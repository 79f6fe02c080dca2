"""One piece of work: run on a worker, reported on the GUI thread."""

import threading
import time
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from explain_core.blocks import Monitor, monitored
from explain_core.errors import Cancelled

from .failures import log_unexpected

type Work = Callable[[], Any]
type Callback = Callable[..., Any]

_PROGRESS_SECONDS = 0.05
_PREVIEW_SECONDS = 0.4


class Priority(Enum):
    INSTANT = auto()  # about one case: its blocks stay on its own thread, clear of the long jobs' blocks
    VISIBLE = auto()
    BACKGROUND = auto()  # one at a time, on a low-priority thread


class Job:
    def __init__(
        self,
        function: Work,
        priority: Priority,
        on_done: Callback | None,
        on_error: Callback | None,
        on_progress: Callback | None,
        on_preview: Callback | None,
        prepare_preview: Callback | None,
    ) -> None:
        self.priority = priority
        self._stop = threading.Event()
        # These may hold the last reference to a widget, so only `finish`, on the GUI thread, lets go of them.
        self._calls = {
            "work": function,
            "done": on_done,
            "error": on_error,
            "progress": on_progress,
            "preview": on_preview,
            "prepare": prepare_preview,
        }
        self._news: dict[str, tuple[Any, ...]] = {}  # the latest arguments for each callback
        self._next_progress = 0.0
        self._next_preview = time.monotonic() + _PREVIEW_SECONDS

    def cancel(self) -> None:
        self._stop.set()

    def run(self, notify: Callable[[Job], None], give_way: Callable[[], None]) -> None:
        """On a worker."""
        if self._stop.is_set():
            return

        def on_progress(done: int, total: int, preview: Work | None) -> None:
            if self._note_progress(done, total) | self._note_preview(preview):
                notify(self)

        threads = None if self.priority is Priority.VISIBLE else 1
        try:
            with monitored(Monitor(on_progress, self._stop, threads, give_way)):
                self._news["done"] = (self._call("work"),)
        except Cancelled:
            self._stop.set()
        except BaseException as error:  # a model's own code can raise SystemExit, and the worker must live
            log_unexpected(error)
            self._news["error"] = (error,)

    def show_progress(self) -> None:
        self._tell("progress", "preview")

    def finish(self) -> None:
        try:
            self._tell("done", "error")
        finally:
            self._calls.clear()
            self._news.clear()

    def _tell(self, *names: str) -> None:
        for name in names:
            if name in self._news and not self._stop.is_set():
                self._call(name, *self._news.pop(name))

    def _call(self, name: str, *arguments: Any) -> Any:
        function = self._calls.get(name)
        return function(*arguments) if function else None

    def _note_progress(self, done: int, total: int) -> bool:
        now = time.monotonic()
        if not self._calls["progress"] or (now < self._next_progress and done < total):
            return False
        self._next_progress = now + _PROGRESS_SECONDS
        self._news["progress"] = (done, total)
        return True

    def _note_preview(self, preview: Work | None) -> bool:
        started = time.monotonic()
        if not preview or not self._calls["preview"] or started < self._next_preview:
            return False
        with monitored(Monitor(stop=self._stop)):
            partial = self._call("prepare", preview()) if self._calls["prepare"] else preview()
        # However slow a preview is to build, previews take no more than a fifth of the job's time.
        ended = time.monotonic()
        self._next_preview = ended + max(_PREVIEW_SECONDS, 4 * (ended - started))
        if partial is not None:
            self._news["preview"] = (partial,)
        return partial is not None
