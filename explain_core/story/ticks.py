"""What an axis covers, where its ticks fall and how its values are written."""

import itertools
import math
from datetime import datetime, timedelta

import numpy as np
from numpy.typing import ArrayLike

from ..language import _
from .charts import Axis
from .numbers import fixed, number

type Tick = tuple[float, str]

_EPOCH = datetime(1970, 1, 1)
_DAY = 86_400
_MONTH = 30.44 * _DAY
_CLOCK_STEPS = (1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
_DAY_STEPS = (_DAY, 2 * _DAY, 7 * _DAY, 14 * _DAY)


def finite(*arrays: ArrayLike | None) -> np.ndarray:
    values = np.concatenate([[], *(np.ravel(array) for array in arrays if array is not None)]).astype(float)
    return values[np.isfinite(values)]


def span(axis: Axis, *arrays: ArrayLike | None, margin: float = 0.0) -> tuple[float, float]:
    """The range that shows all these values. It is never empty."""
    if axis.levels:
        return -0.5, max(len(axis.levels) - 1, axis.missing_at or 0) + 0.5
    if axis.limits and axis.limits[0] < axis.limits[1]:
        return axis.limits
    values = finite(*arrays, axis.missing_at)
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    # Rounding noise in a flat line must not fill the axis.
    if high - low <= 1e-9 * abs(high):
        room = _DAY if axis.style == "date" else abs(high) / 10 or (0.01 if _in_hundredths(axis) else 1.0)
        return low - room, high + room
    return low - (high - low) * margin, high + (high - low) * margin


def ticks(axis: Axis, low: float, high: float, count: int) -> list[Tick]:
    """Round values from `low` to `high`, at most `count` steps apart. A category axis gives every level."""
    if axis.levels:
        return [(float(place), level) for place, level in enumerate(axis.levels)]
    if axis.style == "date":
        return _date_ticks(low, high, count)
    step = round_step((high - low) / count)
    if axis.style == "plain" and high - low >= 1:
        step = max(step, 1.0)
    return [(value, _tick_text(axis, value, step)) for value in _multiples(step, low, high)]


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 ... that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))


def value_text(axis: Axis, value: float, digits: int = 6, *, signed: bool = False) -> str:
    """One value as this axis means it: a level's name, a date, a percentage."""
    if value == axis.missing_at:
        return _("missing")
    if not math.isfinite(value):
        return number(value)
    if axis.levels:
        return axis.levels[min(max(round(value), 0), len(axis.levels) - 1)]
    if axis.style == "date":
        return _moment(round(value)).isoformat(" ").removesuffix(" 00:00:00")
    shown = value * 100 if _in_hundredths(axis) else value
    text = number(shown, digits, signed=signed, grouped=axis.style != "plain")
    return f"{text}%" if axis.style == "percent" else text


def _in_hundredths(axis: Axis) -> bool:
    return axis.style in ("percent", "points")


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [step * k for k in range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)]


def _tick_text(axis: Axis, value: float, step: float) -> str:
    if _in_hundredths(axis):
        value, step = value * 100, step * 100
    last_digit = math.floor(math.log10(step) + 1e-9)
    if not value:
        text = "0"
    elif not -7 < last_digit < 14:
        text = f"{value:.9g}".replace("-", "−")
    else:
        text = fixed(value, max(-last_digit, 0))
    return {"percent": f"{text}%", "plain": text.replace(",", "")}.get(axis.style, text)


def _moment(seconds: float) -> datetime:
    # A margin can reach past the calendar, as it does when 9999-12-31 stands for "never".
    return _EPOCH + timedelta(seconds=min(max(seconds, -62_135_596_800), 253_402_300_799))


def _date_ticks(low: float, high: float, count: int) -> list[Tick]:
    least = (high - low) / count
    step = next((step for step in _CLOCK_STEPS + _DAY_STEPS if step >= least), None)
    if step:
        form = "%Y-%m-%d" if step >= _DAY else "%m-%d %H:%M" if step >= 60 else "%H:%M:%S"
        return [(value, _moment(value).strftime(form)) for value in _multiples(step, low, high)]
    months = next((n for n in (1, 2, 3, 6) if n * _MONTH >= least), 0)
    months = months or 12 * int(round_step(max(least / _MONTH / 12, 1)))
    first, last = (_moment(seconds) for seconds in (low, high))
    starts = (
        datetime(year, month, 1)
        for year, month in itertools.product(range(first.year, last.year + 1), range(1, 13))
        if (year * 12 + month - 1) % months == 0
    )
    form = "%Y" if months >= 12 else "%Y-%m"
    return [((day - _EPOCH).total_seconds(), day.strftime(form)) for day in starts if first <= day <= last]
