"""LIME on the table's own columns: a sparse linear model fitted to the predictions around one case.

The neighbourhood is drawn here and not by lime's tabular explainer, which needs complete numbers and invents
values that a column cannot hold. The lime package weighs the neighbours, selects by the Lasso path and fits.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from ..blocks import run_blocks, stoppable
from ..columns import Column
from ..errors import InputError
from ..language import _
from ..models.card import Label, Unit
from ..models.mixing import Mixer
from ..scope import Condition, Scope
from ..study import Study
from .arguments import check_count, check_seed, check_unit

NEIGHBOURS = 5_000
SEEDS = 5
_POOL_ROWS = 5_000
_CANDIDATES = 100


@dataclass(frozen=True, eq=False)
class Lime:
    row: int
    columns: tuple[str, ...]  # those selected, the heaviest first
    conditions: tuple[tuple[Condition, ...], ...]  # for each: one test, or a lower and an upper bound
    by_seed: (
        Floats  # (seeds, columns); the first line is the answer; 0 where another seed left the column out
    )
    fit: float  # the weighted R² of the linear model among the neighbours
    kernel_width: float
    effective_neighbours: float  # how many equal neighbours the weighted ones are worth

    @property
    def weights(self) -> Floats:
        return self.by_seed[0]

    def to_frame(self) -> pd.DataFrame:
        conditions = [_written(tests) for tests in self.conditions]
        return pd.DataFrame({"column": list(self.columns), "condition": conditions, "weight": self.weights})


@dataclass(frozen=True, eq=False)
class _Trial:
    weights: Floats  # (all columns,)
    fit: float
    effective_neighbours: float


def lime(
    study: Study,
    row: int,
    label: Label | None = None,
    seed: int = 0,
    unit: Unit = "response",
    kernel_width: float | None = None,
    most: int = 10,
) -> Lime:
    """At most `most` columns. The default kernel width is lime's own: 0.75 × √columns."""
    count, output = len(study.inputs), study.output(label)
    width = 0.75 * count**0.5 if kernel_width is None else float(kernel_width)
    check_seed(seed)
    check_unit(unit)
    check_count("most", most, 1, _CANDIDATES)
    if not width > 0:
        raise InputError(_("The kernel width must be above 0."))
    donors = study.positions(Scope(limit=_POOL_ROWS))
    pool = study.frame(np.concatenate([study.positions([row]), donors]))
    conditions = [_surroundings(column, pool[column.name]) for column in stoppable(study.inputs)]
    holds = np.column_stack([_all_hold(tests, pool[tests[0].column]) for tests in stoppable(conditions)])
    weights = study.weights_of(donors)
    chances = None if weights is None else weights / weights.sum()
    mixer = Mixer(study.model, pool)

    def trial(number: int) -> _Trial:
        picks = 1 + np.random.default_rng([seed, number]).choice(len(donors), (NEIGHBOURS, count), p=chances)
        picks[0] = 0  # lime takes the first neighbour to be the case
        answers = study.model.link.select(mixer.raw(picks), output, unit)
        return _fitted(np.take_along_axis(holds, picks, axis=0), answers.astype(float), width, most)

    def merge(trials: list[_Trial]) -> Lime:
        first = trials[0]
        chosen = np.argsort(-np.abs(first.weights), kind="stable")[: np.count_nonzero(first.weights)]
        return Lime(
            int(row),
            tuple(study.inputs[place].name for place in chosen),
            tuple(conditions[place] for place in chosen),
            np.array([trial.weights[chosen] for trial in trials]),
            first.fit,
            width,
            first.effective_neighbours,
        )

    return run_blocks(trial, range(SEEDS), merge, previews=True)


def _fitted(alike: Bools, answers: Floats, width: float, most: int) -> _Trial:
    """`alike` is (neighbours, columns): where a neighbour meets the case's condition."""
    from lime.lime_base import LimeBase

    def kernel(distances: Floats) -> Floats:
        return np.exp(-0.5 * np.square(distances / width))

    distances = np.sqrt((~alike).sum(axis=1))
    closeness = kernel(distances)
    effective = float(closeness.sum() ** 2 / np.square(closeness).sum())
    weights = np.zeros(alike.shape[1])
    varied = np.flatnonzero(~alike.all(axis=0))
    if np.ptp(answers) <= 1e-12 * np.abs(answers).max():
        return _Trial(weights, 1.0, effective)
    if not len(varied):
        return _Trial(weights, 0.0, effective)
    # The Lasso path stops at an absolute tolerance, so it must not see the outcome's own scale.
    scale = answers.std()
    standard = (answers - np.average(answers, weights=closeness)) / scale
    # Columns are drawn independently, so the path can only begin with those that covary most with the answer.
    covariance = np.abs(np.einsum("n,nc->c", closeness * standard, alike))[varied]
    candidates = varied[np.argsort(-covariance, kind="stable")[:_CANDIDATES]]
    _intercept, selected, fit, _local = LimeBase(kernel, random_state=0).explain_instance_with_data(
        alike[:, candidates].astype(float), standard[:, None], distances, 0, most, "lasso_path"
    )
    for place, weight in selected:
        weights[candidates[place]] = weight * scale
    return _Trial(weights, float(fit), effective)


def _surroundings(column: Column, values: pd.Series) -> tuple[Condition, ...]:
    """What a neighbour must share with the case, which is first in `values`: its level, or its quartile."""
    name, own = column.name, values.iloc[:1].tolist()[0]
    if pd.isna(own):
        return (Condition(name, "missing"),)
    known = values.iloc[1:].dropna()
    if column.is_category or known.nunique() <= 4:
        return (Condition(name, "=", own),)
    edges = known.quantile([0.25, 0.5, 0.75], interpolation="lower").tolist()
    lower = [Condition(name, ">", edge) for edge in edges if edge < own][-1:]
    upper = [Condition(name, "<=", edge) for edge in edges if edge >= own][:1]
    bounds = (*lower, *upper)
    inside = _all_hold(bounds, values)
    if values[inside].nunique() == 1 or inside.sum() == values.count():
        return (Condition(name, "=", own),)
    return bounds


def _all_hold(tests: tuple[Condition, ...], values: pd.Series) -> Bools:
    return np.logical_and.reduce([test.holds(values) for test in tests])


def _written(tests: tuple[Condition, ...]) -> str:
    last = tests[-1]
    if last.test == "missing":
        return _("{column} is missing", column=last.column)
    text = f"{last.column} {last.test} {_plain(last.value)}"
    return f"{_plain(tests[0].value)} < {text}" if len(tests) == 2 else text


def _plain(value: Any) -> str:
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return f"{value:.12g}" if isinstance(value, float) else str(value)
