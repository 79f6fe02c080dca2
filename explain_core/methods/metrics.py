"""Scores of predictions against the target.

They equal scikit-learn's, and score many sets of predictions at once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InputError
from ..language import N_, _, listed
from ..scope import Scope
from ..study import Study

UNBALANCED_SHARE = 0.75


@dataclass(frozen=True)
class Metric:
    """`score(truth, predicted, weights, classes)` gives one value for each leading index of `predicted`.

    `truth` and `weights` are (rows,). `predicted` is (..., rows) of values or decisions, or (..., rows,
    classes).
    """

    name: str  # a catalogue template
    needs: Literal["value", "decision", "ranking", "probability"]
    higher_is_better: bool
    score: Callable[[Floats, Floats, Floats, int], Floats]


def _mean(values: Floats, weights: Floats) -> Floats:
    return values @ weights / weights.sum()


def _mse(truth: Floats, predicted: Floats, weights: Floats, classes: int) -> Floats:
    return _mean(np.square(predicted - truth), weights)


def _r2(truth: Floats, predicted: Floats, weights: Floats, classes: int) -> Floats:
    spread = _mean(np.square(truth - _mean(truth, weights)), weights)
    error = _mse(truth, predicted, weights, classes)
    return 1 - error / spread if spread > 0 else np.where(error == 0, 1.0, 0.0)


def _rmse(truth: Floats, predicted: Floats, weights: Floats, classes: int) -> Floats:
    return np.sqrt(_mse(truth, predicted, weights, classes))


def _mae(truth: Floats, predicted: Floats, weights: Floats, classes: int) -> Floats:
    return _mean(np.abs(predicted - truth), weights)


def _accuracy(truth: Floats, decided: Ints, weights: Floats, classes: int) -> Floats:
    return _mean(decided == truth, weights)


def _balanced_accuracy(truth: Floats, decided: Ints, weights: Floats, classes: int) -> Floats:
    actual = truth.astype(int)
    return _accuracy(
        truth, decided, weights / np.maximum(np.bincount(actual, weights)[actual], 1e-300), classes
    )


def _f1(truth: Floats, decided: Ints, weights: Floats, classes: int) -> Floats:
    """Of the last class where there are two; else the mean over the classes that occur."""
    total, occurring = np.zeros(decided.shape[:-1]), np.zeros(decided.shape[:-1])
    for label in [1] if classes == 2 else range(classes):
        flagged, of_actual = (decided == label).astype(float), (truth == label) * weights
        both_counts = flagged @ weights + of_actual.sum()
        total += 2 * (flagged @ of_actual) / np.maximum(both_counts, 1e-300)
        occurring += both_counts > 0
    return total / np.maximum(occurring, 1)


def _roc_auc(truth: Floats, response: Floats, weights: Floats, classes: int) -> Floats:
    """With many classes, the mean of each against the rest. NaN where the rows hold one class."""
    labels = [1] if classes == 2 else np.unique(truth).astype(int)
    sets = response.reshape(-1, *response.shape[-2:])
    areas = [[_area(truth == label, scores[:, label], weights) for label in labels] for scores in sets]
    return np.mean(areas, axis=1).reshape(response.shape[:-2])


def _area(positive: Floats, scores: Floats, weights: Floats) -> float:
    if (scores[1:] < scores[:-1]).any():
        order = np.argsort(scores)
        positive, scores, weights = positive[order], scores[order], weights[order]
    hits = weights * positive
    # The running totals where each tie ends are the corners of the curve.
    ends = np.append((scores[1:] != scores[:-1]).nonzero()[0], -1)
    hits, misses = hits.cumsum()[ends], (weights - hits).cumsum()[ends]
    twice = hits[0] * misses[0] + (hits[1:] - hits[:-1]) @ (misses[1:] + misses[:-1])
    return float(twice / (2 * pairs)) if (pairs := hits[-1] * misses[-1]) else np.nan


def _log_loss(truth: Floats, response: Floats, weights: Floats, classes: int) -> Floats:
    cells = np.arange(len(truth)) * response.shape[-1] + truth.astype(int)
    of_actual = response.reshape(*response.shape[:-2], -1).take(cells, axis=-1)
    return -_mean(np.log(np.maximum(of_actual, np.finfo(float).eps)), weights)


METRICS = {
    "r2": Metric(N_("R²"), "value", True, _r2),
    "mae": Metric(N_("mean absolute error"), "value", False, _mae),
    "rmse": Metric(N_("root mean squared error"), "value", False, _rmse),
    "mse": Metric(N_("mean squared error"), "value", False, _mse),
    "accuracy": Metric(N_("accuracy"), "decision", True, _accuracy),
    "balanced_accuracy": Metric(N_("balanced accuracy"), "decision", True, _balanced_accuracy),
    "f1": Metric(N_("F1"), "decision", True, _f1),
    "roc_auc": Metric(N_("ROC AUC"), "ranking", True, _roc_auc),
    "log_loss": Metric(N_("log loss"), "probability", False, _log_loss),
}

_SCORER_NAMES = {
    "neg_mean_absolute_error": "mae",
    "neg_root_mean_squared_error": "rmse",
    "neg_mean_squared_error": "mse",
    "neg_log_loss": "log_loss",
    "roc_auc_ovr": "roc_auc",
}


def metrics_for(study: Study) -> list[str]:
    usable = {
        "value": ("value",),
        "score": ("decision", "ranking"),
        "probability": ("decision", "ranking", "probability"),
    }[study.card.response]
    return [key for key, metric in METRICS.items() if metric.needs in usable]


def default_metric(study: Study) -> str:
    if not study.card.is_classifier:
        return "r2"
    if study.truth is None:
        return "accuracy"
    counts = np.bincount(study.truth[study.positions(Scope(scored=True))].astype(int))
    return "roc_auc" if UNBALANCED_SHARE < counts.max() / counts.sum() < 1 else "accuracy"


def choose_metric(study: Study, metric: str | None) -> str:
    """The key of a metric given by its key or by scikit-learn's name for it."""
    key = default_metric(study) if metric is None else _SCORER_NAMES.get(metric, metric)
    if key not in metrics_for(study):
        choices = listed(metrics_for(study))
        raise InputError(
            _(
                "“{metric}” is not a metric for this model. Choose from {choices}.",
                metric=metric,
                choices=choices,
            )
        )
    return key
