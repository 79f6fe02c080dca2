"""Fitting and tuning. A job is plain data, so it can be sent to a child process."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from .kinds import KINDS, Problem
from .target import labels_for

type Settings = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Job:
    kind: str
    rows: pd.DataFrame  # the training rows
    truth: Floats  # the number, or the class as a position in `levels`
    levels: tuple[Any, ...]
    weights: Floats | None
    folds: list[tuple[Bools, Bools]]  # for tuning; none to keep the defaults
    seed: int

    @property
    def candidates(self) -> list[Settings]:
        return [{}, *KINDS[self.kind].candidates] if self.folds else []

    def problem(self, among: Bools) -> Problem:
        truth = self.truth[among]
        classes = len(np.unique(truth)) if self.levels else 0
        return Problem(classes, len(truth), self.rows.shape[1], float(truth.std()), self.seed)


@dataclass(frozen=True, eq=False)
class Fitted:
    pipeline: Any
    settings: Settings  # those that tuning changed
    labels: dict[int, Any]  # a class's position in `Job.levels` -> the model's label for it


def fit(job: Job, progress: Callable[[int, int], None]) -> Fitted:
    """`progress(done, total)` counts fits."""
    total, losses = len(job.candidates) * len(job.folds) + 1, []
    for settings in job.candidates:
        for fitted, scored in job.folds:
            losses.append(_loss(job, _fit_once(job, fitted, settings), scored))
            progress(len(losses), total)
    best = job.candidates[np.reshape(losses, (-1, len(job.folds))).sum(axis=1).argmin()] if losses else {}
    return _fit_once(job, np.ones(len(job.rows), dtype=bool), best)


def _fit_once(job: Job, among: Bools, settings: Settings) -> Fitted:
    from joblib import parallel_config

    from .pipelines import pipeline_for

    rows, truth, labels = job.rows[among], job.truth[among], {}
    if job.levels:
        present, codes = np.unique(truth.astype(int), return_inverse=True)
        # XGBoost takes only 0, 1, 2 ... as classes.
        names = (
            np.arange(len(present)) if job.kind == "xgboost" else labels_for([job.levels[n] for n in present])
        )
        truth, labels = names[codes], dict(zip(present.tolist(), names.tolist(), strict=True))
    pipeline = pipeline_for(KINDS[job.kind], job.problem(among), rows, settings)
    weighting = {} if job.weights is None else {"model__sample_weight": job.weights[among]}
    # Threads, since worker processes would outlive a child that is killed.
    with parallel_config(backend="threading"), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="interpret")
        return Fitted(pipeline.fit(rows, truth, **weighting), settings, labels)


def _loss(job: Job, fitted: Fitted, among: Bools) -> float:
    """The total squared error of the values or of the probabilities; without those, the wrong decisions."""
    rows, truth, pipeline = job.rows[among], job.truth[among], fitted.pipeline
    if not job.levels:
        errors = (pipeline.predict(rows) - truth) ** 2
    else:
        is_actual = truth[:, None] == np.array(list(fitted.labels))
        if hasattr(pipeline, "predict_proba"):
            answers = pipeline.predict_proba(rows)
        else:
            answers = pipeline.predict(rows)[:, None] == pipeline.classes_
        errors = ((answers - is_actual.astype(float)) ** 2).sum(axis=1)
    return float(errors.sum() if job.weights is None else errors @ job.weights[among])
