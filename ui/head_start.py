"""Puts a forest's score on screen first. Its other charts wait for numba, and maybe for compiling.

The predictions are made while the pages are imported, and the intervals while the first page is built.
"""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from explain_core.blocks import current_monitor, monitored

from .session import Session
from .startup import Startup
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

    def give(self, study: Study) -> None:
        """After `predict`. Holds back the other views until the score is worked out."""
        self._session.lead = "score"
        self._end.start(_LONGEST_MS)
        self._job.submit(partial(_score, study), self._scored, self._scored)

    def _scored(self, _outcome: object) -> None:
        self._end.start(_PAINTING_MS)


def needs_head_start(study: Study) -> bool:
    return study.truth is not None and "forest" in study.card.offers


def predict(study: Study) -> None:
    """A pipeline may run much Python, and beside that a page would take twice as long to build."""
    from explain_core.methods.outcomes import scored_outcomes
    from explain_core.story.scoring import WHOLE_TABLE

    scored_outcomes(study, WHOLE_TABLE)


def _score(study: Study) -> None:
    from explain_core.methods.performance import performance
    from explain_core.methods.suspect_columns import suspect_columns
    from explain_core.story.scoring import WHOLE_TABLE

    # Nearly all of this runs free of the GIL, so it need not stand aside for the window.
    with monitored(replace(current_monitor(), give_way=None)):
        study.recall(performance, rows=WHOLE_TABLE)
    study.recall(suspect_columns)
