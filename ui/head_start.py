"""Puts a forest's score on screen first. Its other charts wait for numba, and maybe for compiling."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from explain_core.blocks import current_monitor, monitored

from .session import Session
from .startup import Startup
from .workers.job import Priority
from .workers.latest import Latest

if TYPE_CHECKING:
    from explain_core.study import Study

_LONGEST_MS, _PAINTING_MS = 1_000, 40


class HeadStart(QObject):
    def __init__(self, session: Session, startup: Startup) -> None:
        super().__init__(session)
        self._session, self._job = session, Latest(session.pool)
        self._end = QTimer(self, singleShot=True)
        self._end.timeout.connect(partial(startup.when_ready, session.end_lead))

    def give(self, study: Study) -> bool:
        """If it applies, work out the score while the page is built, and hold back the other views."""
        if study.truth is None or "forest" not in study.card.offers:
            return False
        self._session.lead = "score"
        self._end.start(_LONGEST_MS)
        # On one core, which leaves another for building the page.
        self._job.submit(partial(_score, study), self._scored, self._scored, priority=Priority.INSTANT)
        return True

    def _scored(self, _outcome: object) -> None:
        self._end.start(_PAINTING_MS)


def _score(study: Study) -> None:
    from explain_core.methods.performance import performance
    from explain_core.methods.suspect_columns import suspect_columns
    from explain_core.story.scoring import WHOLE_TABLE

    # Nearly all of this runs free of the GIL, so it need not stand aside for the window.
    with monitored(replace(current_monitor(), give_way=None)):
        study.recall(performance, rows=WHOLE_TABLE)
        study.recall(suspect_columns)
