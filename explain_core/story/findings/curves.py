"""A curve over any column, in one sentence."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Bools, Floats
from ...language import N_, _, listed
from ..numbers import percent
from ..words import Words, sentence_case
from .curve_shape import SPARSE, CurveShape, dense_span, flat_limit, read_curve

_TIED = 0.03  # of the range
_MOST_NAMED = 2

# By kind: the sentence for a positive change, then for a negative one.
_SENTENCES = {
    "jump": (
        N_("{outcome} jumps by {size} as {column} goes from {start} to {end}"),
        N_("{outcome} drops by {size} as {column} goes from {start} to {end}"),
    ),
    "steep": (
        N_("{outcome} rises steeply as {column} goes from {start} to {end}"),
        N_("{outcome} falls steeply as {column} goes from {start} to {end}"),
    ),
    "steady": (
        N_("{outcome} rises by {size} as {column} goes from {start} to {end}"),
        N_("{outcome} falls by {size} as {column} goes from {start} to {end}"),
    ),
    "uneven": (
        N_("{outcome} rises unevenly, by {size}, as {column} goes from {start} to {end}"),
        N_("{outcome} falls unevenly, by {size}, as {column} goes from {start} to {end}"),
    ),
    "turn": (
        N_("{outcome} rises until {column} is about {start}, then falls"),
        N_("{outcome} falls until {column} is about {start}, then rises"),
    ),
    "wavy": (N_("{outcome} goes up and down as {column} goes from {start} to {end}"),),
    "flat": (N_("{outcome} barely changes as {column} goes from {start} to {end}, where most rows lie"),),
}


@dataclass(frozen=True, eq=False)
class Effect:
    """A curve to be put into words."""

    words: Words
    column: str
    values: pd.Series  # (grid,) ascending, with a missing value last
    y: Floats  # (grid,)
    counts: Floats  # (grid,) the rows at each point
    spread: float  # the standard deviation of the predictions: what a change is large or small against

    @property
    def flat(self) -> float:
        return flat_limit(self.spread, self.y)

    @property
    def by_level(self) -> bool:
        return self.words.study.column(self.column).is_category or self.values.notna().sum() <= 2

    @property
    def common(self) -> Bools:
        """The points that hold enough rows to make a finding."""
        common = self.counts > SPARSE * self.counts.sum()
        if not self.by_level:
            common[dense_span(self.counts[self.values.notna()])] = True
        return common if common.any() else np.ones(len(common), dtype=bool)

    @property
    def size(self) -> float:
        return float(np.ptp(self.y[self.common]))

    @property
    def shape(self) -> CurveShape:
        """Of the numbers alone."""
        present = self.values.notna().to_numpy()
        x = self.words.study.column(self.column).positions(self.values)
        return read_curve(x[present], self.y[present], self.counts[present], self.flat)


def curve_finding(effect: Effect, outcome: str | None = None) -> str:
    """`outcome` names what the curve measures, where that is not the prediction itself."""
    return sentence_case(_finding(effect, outcome or effect.words.outcome))


def _finding(effect: Effect, outcome: str) -> str:
    words = effect.words
    fields = {"outcome": outcome, "column": words.name(effect.column)}
    if np.ptp(effect.y) <= effect.flat:
        return _("{outcome} barely changes with {column}", **fields)
    if effect.common.sum() == 1:
        only = int(np.argmax(effect.common))
        return _(
            "{share} of rows are near {column} = {value}; elsewhere the {outcome} differs by up to {size}",
            share=percent(effect.counts[only] / effect.counts.sum(), 1),
            **fields,
            value=words.value(effect.column, effect.values.iloc[only], 4),
            size=words.change(np.abs(effect.y - effect.y[only]).max(), signed=False),
        )
    return _level_finding(effect, fields) if effect.by_level else _number_finding(effect, fields)


def _number_finding(effect: Effect, fields: dict[str, str]) -> str:
    words, missing = effect.words, effect.values.isna().to_numpy()
    if (effect.common & missing).any():
        numbers, apart = effect.y[effect.common & ~missing], effect.y[missing][0]
        least = max(np.ptp(numbers), effect.flat)
        if apart - numbers.max() > least:
            return _("{outcome} is highest where {column} is missing", **fields)
        if numbers.min() - apart > least:
            return _("{outcome} is lowest where {column} is missing", **fields)
    shape = effect.shape
    start, end = _stretch(effect, shape)
    template = _SENTENCES[shape.kind][shape.change < 0]
    return _(template, **fields, start=start, end=end, size=words.change(abs(shape.change), signed=False))


def _stretch(effect: Effect, shape: CurveShape) -> tuple[str, str]:
    """The ends in round numbers. A steep stretch is rounded outwards, so that it still holds the change."""
    column = effect.words.study.column(effect.column)
    start, end = effect.values.iloc[shape.start], effect.values.iloc[shape.end]
    ends: tuple[Any, Any] = start, end
    if column.kind == "date":
        if column.high - column.low > 60 * 86_400:
            ends = start.floor("D"), end.ceil("D") if end > start else end.floor("D")
    elif shape.kind in ("jump", "steep"):
        step = max(10.0 ** math.floor(math.log10((end - start) / 3)), 1 if column.whole else 0)
        ends = math.floor(start / step + 1e-6) * step, math.ceil(end / step - 1e-6) * step
    else:
        width = np.ptp(column.positions(effect.values[effect.common].dropna())) or abs(start) or 1
        decimals = -math.floor(math.log10(width / 30))
        ends = round(float(start), decimals), round(float(end), decimals)
    return effect.words.value(effect.column, ends[0], 10), effect.words.value(effect.column, ends[1], 10)


def _level_finding(effect: Effect, fields: dict[str, str]) -> str:
    words, common = effect.words, effect.common
    y, values = effect.y[common], effect.values[common]
    if effect.size <= effect.flat:
        return _("{outcome} barely differs among the common values of {column}", **fields)
    tie = _TIED * effect.size
    top, bottom = y >= y.max() - tie, y <= y.min() + tie
    high, low = (
        listed((words.value(effect.column, value) for value in values[end]), 3) for end in (top, bottom)
    )
    if len(y) == 2:
        size = words.change(effect.size, signed=False)
        finding = _(
            "{outcome} is {size} higher for {column} = {high} than for {low}",
            **fields,
            size=size,
            high=high,
            low=low,
        )
    elif top.sum() <= _MOST_NAMED and bottom.sum() <= _MOST_NAMED:
        finding = _(
            "{outcome} is highest for {column} = {high}, and lowest for {low}", **fields, high=high, low=low
        )
    elif top.sum() <= bottom.sum():
        finding = _("{outcome} is highest for {column} = {high}", **fields, high=high)
    else:
        finding = _("{outcome} is lowest for {column} = {low}", **fields, low=low)
    unseen = len(words.study.column(effect.column).levels) > effect.values.notna().sum()
    if unseen or np.ptp(effect.y) > effect.size + tie:
        return _("Among common values, {finding}", finding=finding)
    return finding
