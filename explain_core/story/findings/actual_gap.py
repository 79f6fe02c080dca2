"""Whether predictions follow the actual target along a column."""

import numpy as np

from ...language import N_, _
from ...methods.actual_curve import ActualCurve
from ..words import Words

_CHANCE = 0.05  # of any false alarm among all the bins
_SLIGHT = 0.1  # of the target's standard deviation


def gap_finding(words: Words, result: ActualCurve) -> str:
    gaps, column = result.predicted - result.actual, words.name(result.column)
    clear = (result.chance < _CHANCE / len(gaps)) & (np.abs(gaps) > _SLIGHT * result.spread)
    if not clear.any():
        return _("Along {column}, no gap between predictions and actual outcomes stands out", column=column)
    worst = int(np.argmax(np.where(clear, np.abs(gaps) * np.sqrt(result.counts), -1)))
    template = (
        N_("The model predicts too high for {column} = {value}: {predicted} against an actual {actual}")
        if gaps[worst] > 0
        else N_("The model predicts too low for {column} = {value}: {predicted} against an actual {actual}")
    )
    start, end = (words.value(result.column, ends.iloc[worst], 4) for ends in (result.starts, result.ends))
    return _(
        template,
        column=column,
        value=start if start == end else _("{start} to {end}", start=start, end=end),
        predicted=words.amount(result.predicted[worst]),
        actual=words.amount(result.actual[worst]),
    )
