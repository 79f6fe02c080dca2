"""How many rows to hand a model at once. Nothing can stop it inside a call, so a slow one is given few."""

import sys
from collections.abc import Callable
from time import perf_counter

import numpy as np
import pandas as pd

from ..arrays import Floats, joined
from ..blocks import side_by_side, spans
from .model import Model

_SECONDS_PER_CALL = 0.15
_CELLS_PER_CALL = 500_000
_FEWEST_ROWS = 2_500  # every call costs something for each column, however few the rows
_TRIAL_ROWS = 256
_MOST_OVERHEAD = 0.1  # of a call's time, for a model that is slow even for one row


def rows_per_call(model: Model, wanted: int, example: Callable[[], pd.DataFrame]) -> int:
    """At most `wanted`. `example` gives any rows, on which the model is timed once."""
    if wanted <= 4 * _TRIAL_ROWS:
        return wanted
    return min(wanted, model.prepared.get("pace", lambda: _timed(model, example())))


def calls_for(model: Model, count: int, example: Callable[[], pd.DataFrame]) -> list[slice]:
    """Cuts `count` rows so that two threads can share them."""
    size = max(min(_CELLS_PER_CALL // len(model.columns), count // 2 + 1), _FEWEST_ROWS)
    return spans(count, rows_per_call(model, min(size, count), example))


def in_calls(model: Model, ask: Callable[[pd.DataFrame], Floats], rows: pd.DataFrame) -> Floats:
    """`ask(rows)`, where `ask` runs the model, on every thread and in calls that soon end."""
    return joined(side_by_side(lambda span: ask(rows.iloc[span]), calls_for(model, len(rows), lambda: rows)))


def _timed(model: Model, example: pd.DataFrame) -> int:
    def seconds(count: int) -> float:
        rows = example.take(np.arange(count) % len(example))
        started = perf_counter()
        model.predict(rows)
        return perf_counter() - started

    overhead = seconds(1)
    extra = min(seconds(_TRIAL_ROWS), seconds(_TRIAL_ROWS)) - overhead  # one may have waited for a core
    allowed = max(_SECONDS_PER_CALL, overhead / _MOST_OVERHEAD)
    return max(int(_TRIAL_ROWS * allowed / extra), _TRIAL_ROWS) if extra > 0 else sys.maxsize
