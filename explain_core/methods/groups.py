"""Scores, selection rates and error rates for each group of rows."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..models.card import Label
from ..scope import Rows
from ..study import Study
from .grouping import Group, split_rows
from .intervals import Estimates, means, shares
from .outcomes import scored_outcomes
from .predictions import predictions
from .reuse import reuse, row_weights


@dataclass(frozen=True, eq=False)
class GroupScores:
    """Classes: `error_rate`, `selection_rate`, `actual_rate`, `precision`, `miss_rate`, `false_alarm_rate`.
    Numbers: `mae`, `bias` (predicted less actual), `mean_predicted`, `mean_actual`.
    With no target there is only `selection_rate` or `mean_predicted`."""

    column: str
    groups: tuple[Group, ...]
    sizes: Ints
    measures: Mapping[str, Estimates]
    overall: Mapping[str, float]

    def to_frame(self) -> pd.DataFrame:
        names = [_plain_name(group) for group in self.groups]
        parts = [
            pd.DataFrame({"group": names, "rows": self.sizes, "measure": measure, **vars(estimates)})
            for measure, estimates in self.measures.items()
        ]
        return pd.concat(parts, ignore_index=True)


def group_scores(study: Study, column: str, rows: Rows = None, label: Label | None = None) -> GroupScores:
    """`column` is any column of the table. Numbers and dates are cut into bands."""
    output, classifies = study.output(label), study.card.is_classifier
    if study.truth is None:
        result = reuse(study, predictions, rows)
        positions, weights = result.rows, row_weights(study, result.rows)
        if classifies:
            terms = {"selection_rate": (result.decided == output, weights)}
        else:
            terms = {"mean_predicted": (result.response[:, output], weights)}
    else:
        seen = scored_outcomes(study, rows)
        positions, weights = seen.rows, seen.weights
        if classifies:
            flagged, real = seen.answers == output, seen.truth == output
            terms = {
                "error_rate": (seen.answers != seen.truth, weights),
                "selection_rate": (flagged, weights),
                "actual_rate": (real, weights),
                "precision": (real, weights * flagged),
                "miss_rate": (~flagged, weights * real),
                "false_alarm_rate": (flagged, weights * ~real),
            }
        else:
            terms = {
                "mae": (np.abs(seen.answers - seen.truth), weights),
                "bias": (seen.answers - seen.truth, weights),
                "mean_predicted": (seen.answers, weights),
                "mean_actual": (seen.truth, weights),
            }
    groups, members = split_rows(study, column, positions)
    average = shares if classifies else means
    return GroupScores(
        column,
        groups,
        np.bincount(members),
        {name: average(*term, members, len(groups)) for name, term in terms.items()},
        {name: average(*term).at(0)[0] for name, term in terms.items()},
    )


def _plain_name(group: Group) -> str:
    if group.kind == "band":
        return f"[{'' if group.low is None else group.low}, {'' if group.high is None else group.high})"
    return str(group.level) if group.kind == "level" else f"({group.kind})"
