"""Scores of predictions against the target.

They equal scikit-learn's, and score many sets of predictions at once.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..blocks import spans
from ..errors import InputError
from ..language import N_, _, listed
from ..scope import Scope
from ..study import Study

UNBALANCED_SHARE = 0.75
CELLS_AT_ONCE = 50_000  # sets × rows: enough for numpy to run free of the GIL, and few enough for the cache


@dataclass(frozen=True)
class Metric:
    """`score(truth, predicted, weights, classes)` gives one value for each leading index of `predicted`.

    `predicted` is (..., rows) of values or decisions, or (..., rows, classes). `truth` and `weights` are
    (rows,), or (..., rows) where each set has rows of its own.
    """

    name: str  # a catalogue template
    needs: Literal["value", "decision", "ranking", "probability"]
    higher_is_better: bool
    score: Callable[[Floats, Floats, Floats, int], Floats]


def _mean(values: Floats, weights: Floats) -> Floats:
    return np.vecdot(values, weights) / weights.sum(axis=-1)


def _mse(truth: Floats, predicted: Floats, weights: Floats, classes: int) -> Floats:
    return _mean(np.square(predicted - truth), weights)


def _r2(truth: Floats, predicted: Floats, weights: Floats, classes: int) -> Floats:
    spread = _mse(truth, _mean(truth, weights)[..., None], weights, classes)
    error = _mse(truth, predicted, weights, classes)
    return np.where(spread > 0, 1 - error / np.where(spread > 0, spread, 1), error == 0)


def _rmse(truth: Floats, predicted: Floats, weights: Floats, classes: int) -> Floats:
    return np.sqrt(_mse(truth, predicted, weights, classes))


def _mae(truth: Floats, predicted: Floats, weights: Floats, classes: int) -> Floats:
    return _mean(np.abs(predicted - truth), weights)


def _accuracy(truth: Floats, decided: Ints, weights: Floats, classes: int) -> Floats:
    return _mean(decided == truth, weights)


def _balanced_accuracy(truth: Floats, decided: Ints, weights: Floats, classes: int) -> Floats:
    actual = _totals(truth, weights, classes)
    recalls = _totals(truth, weights * (decided == truth), classes) / np.maximum(actual, 1e-300)
    return recalls.sum(axis=-1) / (actual > 0).sum(axis=-1)


def _totals(labels: Floats | Ints, weights: Floats, classes: int) -> Floats:
    """The weight of each class in each set of rows: (..., classes)."""
    places, weights = np.broadcast_arrays(labels.astype(int, copy=False), weights)
    sets = places.shape[:-1]
    firsts = np.arange(math.prod(sets)).reshape(*sets, 1) * classes
    return np.bincount((places + firsts).ravel(), weights.ravel(), firsts.size * classes).reshape(*sets, -1)


def _f1(truth: Floats, decided: Ints, weights: Floats, classes: int) -> Floats:
    """Of the last class where there are two; else the mean over the classes that occur."""
    total, occurring = np.zeros(decided.shape[:-1]), np.zeros(decided.shape[:-1])
    for label in [1] if classes == 2 else range(classes):
        flagged, of_actual = (decided == label).astype(float), (truth == label) * weights
        both_counts = np.vecdot(flagged, weights) + of_actual.sum(axis=-1)
        total += 2 * np.vecdot(flagged, of_actual) / np.maximum(both_counts, 1e-300)
        occurring += both_counts > 0
    return total / np.maximum(occurring, 1)


def _roc_auc(truth: Floats, response: Floats, weights: Floats, classes: int) -> Floats:
    """With many classes, the mean of each against the rest. NaN where the rows hold one class."""
    sets = response.reshape(-1, *response.shape[-2:])
    truth, weights = (np.broadcast_to(each, sets.shape[:2]) for each in (truth, weights))
    total, occurring = np.zeros(len(sets)), np.zeros(len(sets))
    for some in spans(len(sets), CELLS_AT_ONCE // sets.shape[1]):
        for label in [1] if classes == 2 else range(classes):
            positive = truth[some] == label
            occurs = positive.any(axis=1) | (classes == 2)
            if occurs.any():
                total[some] += np.where(occurs, _areas(positive, sets[some, :, label], weights[some]), 0)
                occurring[some] += occurs
    return (total / occurring).reshape(response.shape[:-2])


def _areas(positive: Bools, scores: Floats, weights: Floats) -> Floats:
    """All are (sets, rows)."""
    if (scores[:, 1:] < scores[:, :-1]).any():
        order = np.argsort(scores) + np.arange(0, scores.size, scores.shape[1])[:, None]
        positive, scores, weights = (each.take(order) for each in (positive, scores, weights))
    # The running totals where each tie ends are the corners of the curve. The sets lie end to end.
    is_end = np.ones(scores.shape, dtype=bool)
    is_end[:, :-1] = scores[:, 1:] != scores[:, :-1]
    ends, hits = np.flatnonzero(is_end), weights * positive
    hits, misses = (each.cumsum(axis=1).take(ends) for each in (hits, weights - hits))
    bounds = np.searchsorted(ends, np.arange(len(scores) + 1) * scores.shape[1])
    firsts, lasts = bounds[:-1], bounds[1:] - 1
    twice = np.empty(len(ends))
    twice[1:] = (hits[1:] - hits[:-1]) * (misses[1:] + misses[:-1])
    twice[firsts] = hits[firsts] * misses[firsts]
    pairs = hits[lasts] * misses[lasts]
    return np.add.reduceat(twice, firsts) / np.where(pairs > 0, 2 * pairs, np.nan)


def _log_loss(truth: Floats, response: Floats, weights: Floats, classes: int) -> Floats:
    firsts = np.arange(0, response.size, response.shape[-1]).reshape(response.shape[:-1])
    of_actual = response.take(firsts + truth.astype(int, copy=False))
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
