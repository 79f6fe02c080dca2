"""What acting on the model is worth at each threshold, given what each right and wrong decision is worth."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..language import _
from ..models.card import Label
from ..scope import Rows
from ..study import Study
from .intervals import means
from .outcomes import need_classifier, scored_outcomes
from .ranking import descending_steps, running_total

FOLDS = 5


@dataclass(frozen=True, eq=False)
class BusinessValue:
    """Every value is per case. A case is treated when its response is at or above the threshold."""

    thresholds: Floats  # descending, from treating no one (infinite) to treating everyone
    values: Floats
    treated: Floats  # the share of cases
    best_threshold: float  # halfway between two responses; infinite where no one or everyone is best
    fair_value: float  # each row judged at the threshold that is best for the other folds
    gain_low: float  # a 95% interval for `gain`
    gain_high: float
    size: int

    @property
    def no_one(self) -> float:
        return float(self.values[0])

    @property
    def everyone(self) -> float:
        return float(self.values[-1])

    @property
    def gain(self) -> float:
        """Over the better of treating everyone and treating no one."""
        return self.fair_value - max(self.no_one, self.everyone)

    def at(self, threshold: float) -> tuple[float, float]:
        """The value, and the share treated."""
        step = np.count_nonzero(self.thresholds >= threshold) - 1
        return float(self.values[step]), float(self.treated[step])

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"threshold": self.thresholds, "treated": self.treated, "value": self.values})


def business_value(
    study: Study,
    hit: float,
    false_alarm: float,
    miss: float = 0.0,
    rightly_left: float = 0.0,
    rows: Rows = None,
    label: Label | None = None,
    seed: int = 0,
) -> BusinessValue:
    """`hit` and `false_alarm` are the worth of treating a case with and without the label; `miss` and
    `rightly_left` are the worth of leaving one alone. A cost is negative."""
    need_classifier(study)
    if not np.isfinite([hit, false_alarm, miss, rightly_left]).all():
        raise InputError(_("Enter a number for what each decision is worth."))
    seen, output = scored_outcomes(study, rows), study.output(label)
    real, response, share = seen.truth == output, seen.response[:, output], seen.weights / seen.weights.sum()
    left_alone = np.where(real, miss, rightly_left)
    benefit = np.where(real, hit, false_alarm) - left_alone
    scores, steps = descending_steps(response)
    values = share @ left_alone + running_total(steps, share * benefit, len(scores))

    treated, folds = np.zeros(len(real), dtype=bool), _folds(real, seed)
    for fold in range(FOLDS):
        held = folds == fold
        treated[held] = response[held] >= _best_threshold(scores, steps[~held], (share * benefit)[~held])
    gain, low, high = means(benefit * (treated - float(values[-1] > values[0])), seen.weights).at(0)
    return BusinessValue(
        np.append(np.inf, scores),
        values,
        running_total(steps, share, len(scores)),
        _best_threshold(scores, steps, share * benefit),
        float(max(values[0], values[-1]) + gain),
        low,
        high,
        len(real),
    )


def _best_threshold(scores: Floats, steps: Ints, benefits: Floats) -> float:
    present = np.flatnonzero(np.bincount(steps, minlength=len(scores)))
    totals = running_total(steps, benefits, len(scores))[np.append(0, present + 1)]
    # Of thresholds that tie but for rounding, the one that treats the fewest.
    best = int(np.argmax(totals >= totals.max() - 1e-12 * np.abs(benefits).sum()))
    if best in (0, len(present)):
        return -np.inf if best else np.inf
    return float(scores[present[best - 1]] + scores[present[best]]) / 2


def _folds(real: Bools, seed: int) -> Ints:
    """Random folds, each with its share of the label."""
    order = np.random.default_rng(seed).permutation(len(real))
    folds = np.empty(len(real), dtype=np.int64)
    folds[order[np.argsort(real[order], kind="stable")]] = np.arange(len(real)) % FOLDS
    return folds
