"""The actual target and the model's mean prediction, along one column."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from ..language import _
from ..models.card import Label
from ..scope import Rows, Scope
from ..study import Study
from .arguments import check_count
from .binning import Bins, bin_rows
from .intervals import means, shares
from .predictions import predictions
from .reuse import reuse, row_weights


@dataclass(frozen=True, eq=False)
class ActualCurve:
    """One entry per bin. For a classifier, `actual` is the share of rows that have the label."""

    column: str
    values: pd.Series  # each bin's median, its lowest value and its highest
    starts: pd.Series
    ends: pd.Series
    counts: Ints
    actual: Floats
    low: Floats  # the 95% interval of `actual`; NaN for a mean of one row
    high: Floats
    predicted: Floats  # for a classifier with no probabilities, the share of rows given the label
    chance: Floats  # how often a right model would leave so wide a gap in this bin
    spread: float  # the target's standard deviation
    rows: Ints

    def to_frame(self) -> pd.DataFrame:
        names = {"value": self.values, "from": self.starts, "to": self.ends, "rows": self.counts}
        return pd.DataFrame(names).assign(
            actual=self.actual, low=self.low, high=self.high, predicted=self.predicted
        )


def actual_curve(
    study: Study, column: str, bins: int = 12, rows: Rows = None, label: Label | None = None
) -> ActualCurve:
    """Any column of the table will do. The default rows are those with a target, held out where some are."""
    check_count("bins", bins, 1, 1_000)
    truth, described, output = study.needed_truth, study.column(column), study.output(label)
    if not study.card.is_classifier and output != study.target_output:
        raise InputError(_("The table has no actual values for this output. Choose the target's own label."))
    answers = reuse(study, predictions, Scope(scored=True) if rows is None else rows)
    known = ~np.isnan(truth[answers.rows])
    if not known.any():
        raise InputError(_("The target is blank in all these rows. Choose other rows."))
    positions, predicted = answers.rows[known], answers.response[known, output]
    actual, weights = truth[positions], row_weights(study, positions)
    if study.card.is_classifier:
        actual = (actual == output).astype(float)
    if study.card.response == "score":
        predicted = (answers.decided[known] == output).astype(float)

    binned = bin_rows(described, study.table[column].iloc[positions], bins)
    # The last holds the rare levels.
    groups = (
        binned.members % (len(binned.middle) + 1),
        len(binned.middle) + 1,
    )
    found = (shares if study.card.is_classifier else means)(actual, weights, *groups)
    return ActualCurve(
        column,
        binned.middle,
        binned.low,
        binned.high,
        binned.total(),
        found.value[:-1],
        found.low[:-1],
        found.high[:-1],
        binned.mean(predicted, weights),
        _chance(binned, actual, predicted, weights, study.card.response == "probability"),
        float(actual.std()),
        positions,
    )


def _chance(bins: Bins, actual: Floats, predicted: Floats, weights: Floats, probabilities: bool) -> Floats:
    """A two-sided test in each bin: binomial for probabilities, else Student's, on the errors."""
    from scipy.special import bdtr, bdtrc, stdtr

    size = np.nan_to_num(bins.total(weights) / bins.mean(weights, weights))  # Kish's effective number of rows
    if probabilities:
        trials, rate = size.round().astype(int), bins.mean(predicted, weights).clip(0, 1)
        hits = (np.nan_to_num(bins.mean(actual, weights)) * trials).round()
        tail = np.minimum(bdtr(hits, trials, rate), bdtrc(hits - 1, trials, rate))
    else:
        freedom, gap = np.where(size > 1.5, size - 1, np.nan), bins.mean(predicted - actual, weights)
        variance = bins.mean((predicted - actual - gap[bins.members]) ** 2, weights)
        tail = stdtr(freedom, -np.abs(gap) / np.sqrt(variance / freedom + 1e-200))
    return np.nan_to_num(np.minimum(2 * tail, 1), nan=1)
