"""A slot for one job, where only the answer to the last question counts."""

from typing import Any

from .job import Job, Work
from .pool import Pool


class Latest:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._job: Job | None = None

    def submit(self, function: Work, *callbacks: Any, **settings: Any) -> None:
        """As `Pool.submit`, cancelling the job before."""
        self.cancel()
        self._job = self._pool.submit(function, *callbacks, **settings)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None
