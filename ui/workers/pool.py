"""The threads that do all the window's computing. Every callback runs on the GUI thread."""

import os
import queue
import sys

from PySide6.QtCore import QObject, Qt, QThread, Signal

from ..interpreter import roomy
from .collector import Collector
from .job import Callback, Job, Priority, Work
from .right_of_way import RightOfWay

# A job starts at once, on a thread of its own, so that a quick one never queues behind a long one.
_MOST_THREADS = 24
# Compiling kernels and unpickling recurse deeply, and a thread's default stack on macOS is 512 KB.
_STACK_BYTES = 16 << 20
_NICENESS = 5


class Pool(QObject):
    _reported = Signal(object)
    _ended = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs: set[Job] = set()
        self._queues: dict[bool, queue.SimpleQueue[Job | None]] = {}  # by "is background"
        self._workers: list[_Worker] = []
        self._closed = False
        self.collector = Collector(self)
        self._right_of_way = RightOfWay(self)
        self._reported.connect(self._deliver_progress, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._deliver_outcome, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(
        self,
        function: Work,
        on_done: Callback | None = None,
        on_error: Callback | None = None,
        on_progress: Callback | None = None,
        on_preview: Callback | None = None,
        priority: Priority = Priority.VISIBLE,
        prepare_preview: Callback | None = None,
    ) -> Job:
        """Run `function()` on a worker. Nothing is called back once the job is cancelled.

        The callbacks are `on_done(result)`, `on_error(exception)`, `on_progress(done, total)` and
        `on_preview(partial)`. `prepare_preview(partial)` runs first, on the worker; None skips that preview.
        """
        job = Job(function, priority, on_done, on_error, on_progress, on_preview, prepare_preview)
        if self._closed:
            job.cancel()
            return job
        self._jobs.add(job)
        self.collector.note_work()
        self._right_of_way.start()
        self._lane(priority is Priority.BACKGROUND).put(job)
        return job

    def close(self) -> None:
        """Cancel every job and wait for the workers."""
        self._closed = True
        for job in self._jobs:
            job.cancel()
        for worker in self._workers:
            worker.jobs.put(None)
        for worker in self._workers:
            worker.wait()
        for job in self._jobs:
            job.finish()
        self._jobs.clear()
        self._workers.clear()
        self._right_of_way.stop()
        self.collector.stop()

    def _lane(self, background: bool) -> queue.SimpleQueue[Job | None]:
        jobs = self._queues.setdefault(background, queue.SimpleQueue())
        wanted = sum((job.priority is Priority.BACKGROUND) == background for job in self._jobs)
        present = sum(worker.jobs is jobs for worker in self._workers)
        if present < min(wanted, 1 if background else _MOST_THREADS):
            worker = _Worker(self, jobs)
            self._workers.append(worker)
            worker.setStackSize(_STACK_BYTES)
            worker.start(QThread.Priority.LowPriority if background else QThread.Priority.InheritPriority)
        return jobs

    def _deliver_progress(self, job: Job) -> None:
        self.collector.note_work()
        job.show_progress()

    def _deliver_outcome(self, job: Job) -> None:
        self._jobs.discard(job)
        if not self._jobs:
            self._right_of_way.stop()
        job.finish()


class _Worker(QThread):
    def __init__(self, pool: Pool, jobs: queue.SimpleQueue[Job | None]) -> None:
        super().__init__()
        self.jobs = jobs
        self._pool = pool

    @roomy
    def run(self) -> None:
        if sys.platform == "linux":
            # Linux ignores Qt's priorities, and may leave a worker on the GUI thread's core.
            os.nice(_NICENESS)  # there it is this thread's alone
        while job := self.jobs.get():
            job.run(self._pool._reported.emit, self._pool._right_of_way.give_way)
            self._pool._ended.emit(job)
