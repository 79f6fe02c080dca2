"""How well the model orders the cases of one label ahead of the rest: ROC, precision-recall and lift."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import NotApplicable
from ..language import _
from ..models.card import Label
from ..scope import Rows
from ..study import Study
from .outcomes import need_classifier, scored_outcomes


@dataclass(frozen=True, eq=False)
class Ranking:
    """One entry for each threshold, from flagging no case to flagging all."""

    thresholds: Floats  # a case is flagged at or above this; the first is infinite
    hits: Floats  # the weight of the flagged cases that have the label
    false_alarms: Floats
    own_hits: float  # the same for the model's own decisions
    own_false_alarms: float
    size: int

    @property
    def base_rate(self) -> float:
        return float(self.hits[-1] / (self.hits[-1] + self.false_alarms[-1]))

    @property
    def recall(self) -> Floats:
        return self.hits / self.hits[-1]

    @property
    def false_alarm_rate(self) -> Floats:
        return self.false_alarms / self.false_alarms[-1]

    @property
    def flagged(self) -> Floats:
        return (self.hits + self.false_alarms) / (self.hits[-1] + self.false_alarms[-1])

    @property
    def precision(self) -> Floats:
        return np.append(np.nan, self.hits[1:] / (self.hits[1:] + self.false_alarms[1:]))

    @property
    def roc_auc(self) -> float:
        return float(np.trapezoid(self.recall, self.false_alarm_rate))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])

    def found_in_top(self, share: float) -> float:
        """The share of the label's cases among this share of all cases. Tied cases are taken at random."""
        return float(np.interp(share, self.flagged, self.recall))

    def to_frame(self) -> pd.DataFrame:
        rates = {name: getattr(self, name) for name in ("flagged", "recall", "false_alarm_rate", "precision")}
        return pd.DataFrame({"threshold": self.thresholds, **rates})


def ranking(study: Study, rows: Rows = None, label: Label | None = None) -> Ranking:
    need_classifier(study)
    seen, output = scored_outcomes(study, rows), study.output(label)
    real, own = seen.truth == output, seen.answers == output
    if real.all() or not real.any():
        raise NotApplicable(_("This needs rows with the label and rows without it. Choose other rows."))
    scores, steps = descending_steps(seen.response[:, output])
    hits, false_alarms = (running_total(steps, seen.weights * kind, len(scores)) for kind in (real, ~real))
    own_hits, own_false_alarms = (float(seen.weights @ (own & kind)) for kind in (real, ~real))
    return Ranking(np.append(np.inf, scores), hits, false_alarms, own_hits, own_false_alarms, len(real))


def descending_steps(scores: Floats) -> tuple[Floats, Ints]:
    """The distinct scores from the highest down, and each row's place among them."""
    negated, steps = np.unique(-scores, return_inverse=True)
    return -negated, steps


def running_total(steps: Ints, amounts: Floats, count: int) -> Floats:
    """(count + 1,) the sum of `amounts` over the rows in the first 0, 1, 2 ... steps."""
    return np.append(0.0, np.bincount(steps, amounts, count).cumsum())
