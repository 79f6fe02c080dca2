"""The model's scores, with intervals, beside those of a naive guess."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import check_cancelled, spans
from ..scope import Rows
from ..study import Study
from .intervals import shares
from .metrics import CELLS_AT_ONCE, METRICS, default_metric, metrics_for
from .outcomes import Outcomes, scored_outcomes

_RESAMPLES = 200
_RESAMPLE_CELLS = 8_000
_RESAMPLE_ROWS = (1_000, 20_000)
_RARE_ROWS = 50
_LEAST_SKILL = 0.02  # of the way from the naive guess to a perfect score


@dataclass(frozen=True)
class Score:
    metric: str
    value: float
    low: float  # a 95% interval
    high: float
    naive: float

    @property
    def beats_naive(self) -> bool:
        """For a score that is 1 at best: beyond doubt, and by enough to matter."""
        return self.low > self.naive and self.value - self.naive >= _LEAST_SKILL * (1 - self.naive)


@dataclass(frozen=True)
class Performance:
    scores: tuple[Score, ...]
    main_metric: str
    naive_guess: float  # the mean, or the position of the commonest class
    size: int
    likely_slip: Literal["log", "swapped"] | None  # what the predictions look like, where they fail

    def __getitem__(self, metric: str) -> Score:
        return {score.metric: score for score in self.scores}[metric]

    @property
    def main(self) -> Score:
        return self[self.main_metric]

    @property
    def has_skill(self) -> bool:
        """A classifier that orders the cases well has learnt something, even if its threshold is poor."""
        return any(
            score.beats_naive for score in self.scores if score.metric in ("r2", "accuracy", "roc_auc")
        )

    def to_frame(self, intervals: bool = False) -> pd.DataFrame:
        frame = pd.DataFrame([vars(score) for score in self.scores])
        return frame if intervals else frame[["metric", "value"]]


def performance(study: Study, rows: Rows = None) -> Performance:
    """On the held-out rows where they are known. The naive guess is the rows' mean, or their commonest class.

    With two classes, precision, recall and F1 are for the last. With more, F1 and ROC AUC are class means.
    """
    seen, classes = scored_outcomes(study, rows), len(study.card.outputs)
    guess, naive = _naive(study, seen)
    metrics = [metric for metric in metrics_for(study) if metric != "mse"]
    values = _scores(metrics, seen, None, classes)
    low, high = _bootstrap(study, metrics, seen, values)
    naive_values = _scores(metrics, naive, None, classes)
    scores = {
        metric: Score(metric, *map(float, numbers))
        for metric, *numbers in zip(metrics, values, low, high, naive_values, strict=True)
    }
    if study.card.is_classifier:
        scores |= _shares(seen, naive, classes)
    main = default_metric(study)
    main = main if np.isfinite(scores[main].value) else "accuracy"
    return Performance(
        tuple(scores.values()), main, guess, len(seen.rows), _likely_slip(seen, scores, classes)
    )


def _scores(metrics: list[str], seen: Outcomes, picks: Ints | None, classes: int) -> Floats:
    check_cancelled()
    truth, weights, answers, response = (
        each if picks is None else each.take(picks, axis=0)
        for each in (seen.truth, seen.weights, seen.answers, seen.response)
    )
    return np.array(
        [
            metric.score(
                truth, answers if metric.needs in ("value", "decision") else response, weights, classes
            )
            for metric in map(METRICS.__getitem__, metrics)
        ]
    )


def _naive(study: Study, seen: Outcomes) -> tuple[float, Outcomes]:
    """One row for each class, weighted by its share, scores as all the rows would."""
    if not study.card.is_classifier:
        mean = float(np.average(seen.truth, weights=seen.weights))
        return mean, Outcomes(
            seen.rows, seen.truth, seen.response, np.full(len(seen.rows), mean), seen.weights
        )
    prior = np.bincount(seen.truth, seen.weights, len(study.card.outputs)) / seen.weights.sum()
    present, commonest = np.flatnonzero(prior), int(prior.argmax())
    response = np.tile(prior, (len(present), 1))
    return commonest, Outcomes(present, present, response, np.full(len(present), commonest), prior[present])


def _bootstrap(study: Study, metrics: list[str], seen: Outcomes, values: Floats) -> tuple[Floats, Floats]:
    """Percentile intervals. Of many rows a resample takes a few, and its spread is scaled to the count."""
    count, classes = len(seen.rows), len(study.card.outputs)
    size = _RESAMPLE_CELLS // max(classes, 2)
    if study.card.is_classifier and classes == 2:
        size = max(size, _RARE_ROWS * count // max(int(np.bincount(seen.truth, minlength=2).min()), 1))
    size, random = min(count, int(np.clip(size, *_RESAMPLE_ROWS))), np.random.default_rng(0)
    # Rows come in the order of their response, which spares ROC AUC a sort for each resample.
    order = np.argsort(seen.response[:, -1], kind="stable")
    ranks = np.empty(count, dtype=np.int32)
    ranks[order] = np.arange(count)
    # Not as blocks: they would queue behind a slow model's, whose first chart waits for these scores.
    parts = []
    for some in spans(_RESAMPLES, CELLS_AT_ONCE // size):
        draws = random.integers(count, size=(some.stop - some.start, size))
        parts.append(_scores(metrics, seen, order.take(np.sort(ranks.take(draws))), classes).T)
    deviations = pd.DataFrame(np.concatenate(parts)) - values
    if size < count:
        # A small resample's bias, as with F1 over rare classes, is not the full count's.
        deviations = (deviations - deviations.median()) * np.sqrt(size / count)
    below, above = deviations.quantile([0.025, 0.975]).to_numpy()
    return values + np.minimum(below, 0), values + np.maximum(above, 0)


def _shares(seen: Outcomes, naive: Outcomes, classes: int) -> dict[str, Score]:
    """A share of rows takes Wilson's interval: resampling would call 20 right of 20 certain."""

    def estimate(metric: str, of: Outcomes) -> tuple[float, float, float]:
        among = {"accuracy": True, "precision": of.answers == 1, "recall": of.truth == 1}[metric]
        return shares(of.answers == of.truth, of.weights * among).at(0)

    scores = {}
    for metric in ("accuracy", "precision", "recall") if classes == 2 else ("accuracy",):
        # A share of no rows is 0, as in scikit-learn.
        value, low, high = estimate(metric, seen)
        value, naive_value = np.nan_to_num([value, estimate(metric, naive)[0]]).tolist()
        scores[metric] = Score(metric, value, low, high, naive_value)
    return scores


def _likely_slip(seen: Outcomes, scores: dict[str, Score], classes: int) -> Literal["log", "swapped"] | None:
    if "r2" not in scores:
        return "swapped" if classes == 2 and scores["roc_auc"].high < 0.4 else None
    if scores["r2"].value > 0.1 or np.abs(seen.answers).max() > 50:
        return None
    undone = np.array([np.exp(seen.answers), np.expm1(seen.answers), 10.0**seen.answers])
    return "log" if METRICS["r2"].score(seen.truth, undone, seen.weights, 1).max() > 0.4 else None
