"""Columns that a model should not have been given: identifiers, and leaks of the target."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..blocks import check_cancelled
from ..loading.roles import is_identifier
from ..study import Study

LEAK_STRENGTH = 0.95
_MOST_ROWS = 5_000
_MOST_CELLS = 1_000_000
_FEWEST_ROWS = 50


@dataclass(frozen=True)
class SuspectColumns:
    identifiers: tuple[str, ...]
    leaks: tuple[str, ...]

    def to_frame(self) -> pd.DataFrame:
        found = [(name, "identifier") for name in self.identifiers] + [(name, "leak") for name in self.leaks]
        return pd.DataFrame(found, columns=["column", "kind"])


def suspect_columns(study: Study) -> SuspectColumns:
    """Looks at a bounded sample of the table, and never runs the model."""
    total = len(study.table)
    size = min(total, _MOST_ROWS, max(_MOST_CELLS // len(study.inputs), 500))
    if size < _FEWEST_ROWS:
        return SuspectColumns((), ())
    # In random order, so that a table sorted by its target does not make tied values look telling.
    positions = np.random.default_rng(0).choice(total, size, replace=False)
    sample = study.frame(positions)
    truth = np.full(size, np.nan) if study.truth is None else study.truth[positions]
    known = ~np.isnan(truth)
    truth = truth[known] if study.card.is_classifier else pd.Series(truth[known]).rank().to_numpy()
    by_chance = _chance_difference(truth, study.card.is_classifier)
    identifiers, leaks = [], []
    for column in study.inputs:
        check_cancelled()
        values = sample[column.name]
        places = pd.factorize(values)[0] if column.is_category else column.positions(values)
        if is_identifier(column, places, total):
            identifiers.append(column.name)
        elif by_chance and _difference(
            truth[np.argsort(places[known], kind="stable")], study
        ) <= by_chance * (1 - LEAK_STRENGTH):
            leaks.append(column.name)
    return SuspectColumns(tuple(identifiers), tuple(leaks))


def _difference(truth: Floats, study: Study) -> float:
    """How much the target differs between neighbours, with the rows in one column's order."""
    steps = np.diff(truth)
    if not study.card.is_classifier:
        return float(np.mean(steps**2))
    unavoidable = len(np.unique(truth)) - 1
    return (np.count_nonzero(steps) - unavoidable) / len(steps)


def _chance_difference(truth: Floats, classes: bool) -> float:
    """The same with the rows in random order; 0 where there are too few to judge."""
    if len(truth) < _FEWEST_ROWS:
        return 0.0
    if not classes:
        return 2 * float(truth.var())
    unlike = 1 - float(((np.bincount(truth.astype(int)) / len(truth)) ** 2).sum())
    return unlike if unlike * len(truth) >= 20 else 0.0
