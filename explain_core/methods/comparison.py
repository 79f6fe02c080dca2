"""Several models on one table: which of their classes are the same, and how their scores differ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import check_cancelled
from ..errors import InputError
from ..language import _
from ..study import Study
from .metrics import METRICS, default_metric, metrics_for
from .outcomes import Outcomes, scored_outcomes

_RESAMPLES = 200
_RESAMPLE_ROWS = 4_000


@dataclass(frozen=True, eq=False)
class ScoreComparison:
    names: tuple[str, ...]
    metrics: tuple[str, ...]  # the first ranks the models
    values: Floats  # (models, metrics); NaN where a model has no such score
    best: int
    tied: tuple[int, ...]  # the models whose gap to the best is within its 95% interval
    size: int

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.values, pd.Index(self.names, name="model"), list(self.metrics))


def matching_output(study: Study, output: int, other: Study) -> int | None:
    """The output of `other` that means what this one does, however the two models spell and order classes."""
    if study is other:
        return output
    if study.card.task != other.card.task or study.target != other.target:
        return None
    if not study.card.is_classifier and output == study.target_output:
        return other.target_output
    if study.card.is_classifier and study.truth is not None and other.truth is not None:
        theirs = other.truth[study.truth == output]
        if len(theirs):
            is_same = np.array_equal(other.truth == theirs[0], study.truth == output)
            return int(theirs[0]) if is_same else None
    label = study.card.outputs[output]
    names = [str(label), *study.class_names[output : output + 1]]
    for place, own in enumerate(other.card.outputs):
        if own == label or {str(own), *other.class_names[place : place + 1]}.intersection(names):
            return place
    return None


def common_test_rows(studies: Sequence[Study], rows: Ints) -> Ints:
    """Those of `rows` that every model can be scored on, and that none is known to have learnt from."""
    for study in studies:
        rows = rows[~np.isnan(study.needed_truth[rows])]
        rows = rows if study.held_out is None else rows[study.held_out[rows]]
        rows = rows if study.weights is None else rows[study.weights[rows] > 0]
    if not len(rows):
        raise InputError(
            _("No rows here are held out from all the models. Clear the filter, or use one split.")
        )
    return rows


def compare_scores(studies: Sequence[Study], rows: Ints | None = None, output: int = 1) -> ScoreComparison:
    """Scores on the same rows, with the first study's weights. F1 of two classes is for its `output`."""
    first = studies[0]
    rows = common_test_rows(studies, first.positions(rows))
    seen = [scored_outcomes(study, rows) for study in studies]
    weights = seen[0].weights
    if first.card.is_classifier and len(first.card.outputs) == 2:
        pairs = zip(studies, seen, strict=True)
        seen = [_flipped(own) if matching_output(first, output, each) == 0 else own for each, own in pairs]

    def score(model: int, metric: str, picks: Ints | slice = slice(None)) -> float:
        if metric not in metrics_for(studies[model]):
            return np.nan
        own, chosen = seen[model], METRICS[metric]
        answers = own.answers if chosen.needs in ("value", "decision") else own.response
        return float(chosen.score(own.truth[picks], answers[picks], weights[picks], own.response.shape[1]))

    main = default_metric(first)
    main = main if np.isfinite(score(0, main)) else "accuracy"
    offered = [key for key in METRICS if key != "mse" and any(key in metrics_for(each) for each in studies)]
    metrics, models = tuple(dict.fromkeys([main, *offered])), range(len(studies))
    values = np.array([[score(model, metric) for metric in metrics] for model in models])
    best, size = int(np.nanargmax(values[:, 0])), min(len(rows), _RESAMPLE_ROWS)
    random, resampled = np.random.default_rng(0), []
    for _draw in range(_RESAMPLES):
        check_cancelled()
        # The same rows for every model, so that luck that they share cancels out.
        picks = random.integers(len(rows), size=size)
        resampled.append([score(model, main, picks) for model in models])
    gaps = pd.DataFrame(resampled)
    errors = gaps.sub(gaps[best], axis=0).std().to_numpy() * np.sqrt(size / len(rows))
    is_behind = values[best, 0] - values[:, 0] > 1.96 * errors + 1e-12
    tied = tuple(model for model in models if model != best and not is_behind[model])
    return ScoreComparison(tuple(study.name for study in studies), metrics, values, best, tied, len(rows))


def _flipped(seen: Outcomes) -> Outcomes:
    return Outcomes(seen.rows, 1 - seen.truth, seen.response[:, ::-1], 1 - seen.answers, seen.weights)
