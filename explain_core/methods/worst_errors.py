"""The cases that the model gets most wrong."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..scope import Rows
from ..study import Study
from .arguments import check_count
from .outcomes import scored_outcomes


@dataclass(frozen=True, eq=False)
class WorstErrors:
    """The worst first. A classifier's worst are the wrong decisions that gave the actual class the least."""

    rows: Ints
    actual: Floats  # the value, or the class as a position
    predicted: Floats
    response: Floats  # the prediction, or the response for the actual class
    wrong: int  # how many rows are wrong in all
    size: int

    def to_frame(self) -> pd.DataFrame:
        columns = {"actual": self.actual, "predicted": self.predicted, "response": self.response}
        return pd.DataFrame(columns, index=pd.Index(self.rows, name="row"))


def worst_errors(study: Study, count: int = 20, rows: Rows = None) -> WorstErrors:
    check_count("count", count, 1, 1_000_000)
    seen = scored_outcomes(study, rows)
    if study.card.is_classifier:
        response = seen.response[np.arange(len(seen.rows)), seen.truth]
        badness = -response
    else:
        response, badness = seen.answers, np.abs(seen.truth - seen.answers)
    wrong = np.flatnonzero(seen.truth != seen.answers)
    worst = wrong[np.argsort(-badness[wrong], kind="stable")[:count]]
    return WorstErrors(
        seen.rows[worst], seen.truth[worst], seen.answers[worst], response[worst], len(wrong), len(seen.rows)
    )
