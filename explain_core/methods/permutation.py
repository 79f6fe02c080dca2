"""Permutation importance: how much a score worsens when a column is shuffled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from ..language import _
from ..scope import Rows, Scope
from ..study import Study
from .arguments import check_count, check_seed
from .metrics import METRICS, choose_metric
from .shuffling import shuffled_scores

MOST_REPEATS = 1_000


@dataclass(frozen=True, eq=False)
class PermutationImportance:
    columns: tuple[str, ...]  # a group's names are joined by " + "
    groups: tuple[tuple[str, ...], ...]  # the columns behind each line
    drops: Floats  # (columns, repeats); positive is worse
    metric: str
    baseline: float
    rows: Ints

    @property
    def mean(self) -> Floats:
        return self.drops.mean(axis=1)

    def to_frame(self) -> pd.DataFrame:
        lines, repeats = self.drops.shape
        return pd.DataFrame(
            {
                "column": np.repeat(np.array(self.columns, dtype=object), repeats),
                "repeat": np.tile(np.arange(repeats), lines),
                "drop": self.drops.ravel(),
            }
        )


def permutation_importance(
    study: Study,
    repeats: int = 10,
    metric: str | None = None,
    seed: int = 0,
    rows: Rows = None,
    groups: Sequence[Sequence[str]] | None = None,
) -> PermutationImportance:
    """The drop in a score for each shuffle of each column. For the same seed it equals scikit-learn's.

    Only rows that can be scored are used. The columns of each of `groups` are shuffled together, as one.
    """
    check_count("repeats", repeats, 1, MOST_REPEATS)
    check_seed(seed)
    positions = _scorable(study, rows)
    key = choose_metric(study, metric)
    chosen, lines = METRICS[key], _lines(study, groups or ())
    truth, weights = study.needed_truth[positions], study.weights_of(positions)
    weights = np.ones(len(truth)) if weights is None else weights

    def score(answers: Floats) -> Floats:
        return chosen.score(truth, answers, weights, len(study.card.outputs))

    places = [[study.place(name) for name in line] for line in lines]
    donors = np.array([np.arange(len(positions)), *_shuffles(len(positions), repeats, seed)])
    scores = shuffled_scores(study, positions, places, donors, chosen.needs, score)
    if np.isnan(scores).any():
        raise InputError(
            _(
                "These rows hold only one class, so {metric} has no value. Choose another metric.",
                metric=_(chosen.name),
            )
        )
    drops = (scores[:, :1] - scores[:, 1:]) * (1 if chosen.higher_is_better else -1)
    drops[np.abs(drops) <= 1e-14 * np.abs(scores[:, :1])] = 0.0  # what is left of rounding
    names = tuple(" + ".join(line) for line in lines)
    return PermutationImportance(names, lines, drops, key, float(scores[0, 0]), positions)


def _scorable(study: Study, rows: Rows) -> Ints:
    if rows is None or isinstance(rows, Scope):
        return study.positions(replace(rows or Scope(), scored=True))
    positions = study.positions(rows)
    return study.positions(positions[~np.isnan(study.needed_truth[positions])])


def _lines(study: Study, groups: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    group_of = {study.columns[study.place(name)]: tuple(group) for group in groups for name in group}
    return tuple(dict.fromkeys(group_of.get(name, (name,)) for name in study.columns))


def _shuffles(count: int, repeats: int, seed: int) -> Iterator[Ints]:
    """The row that lends its value to each row, in each repeat.

    To agree with scikit-learn: one derived seed serves every column, and each shuffle is applied on top of
    the last.
    """
    random = np.random.RandomState(np.random.RandomState(seed).randint(2**31, dtype=np.int64))
    order, donors = np.arange(count), np.arange(count)
    for _repeat in range(repeats):
        random.shuffle(order)
        donors = donors[order]
        yield donors
