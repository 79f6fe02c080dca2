"""A model's parts, bound to a table: the plain way from raw rows to its answers."""

import functools
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from ..language import _
from .chain import Chain, transformed
from .families import estimator_for
from .families.base import Hints
from .feed import Feed
from .inputs import Presenter
from .lineage import Demands, Strand
from .needs import inputs_of, trace


def naming_failures[**Arguments, Answer](call: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Libraries raise errors of every class for a value that they cannot take."""

    @functools.wraps(call)
    def guarded(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        try:
            return call(*arguments, **keywords)
        except InputError, MemoryError:
            raise
        except Exception as error:
            first_line = next(iter(str(error).strip().splitlines()), type(error).__name__)
            cause = re.sub(r"^\[[\d:]+\] \S+: ", "", first_line)[:300].rstrip(". ")
            message = _(
                "The model cannot predict on these rows: {cause}. "
                "Check that the columns hold what it was trained on.",
                cause=cause,
            )
            raise InputError(message) from error

    return guarded


class Bound:
    def __init__(self, chain: Chain, feed: Feed, sample: pd.DataFrame, missing: float | None) -> None:
        self.chain, self.feed = chain, feed
        self.final = estimator_for(
            chain.final, Hints(missing, {} if chain.steps else _text_levels(feed, sample))
        )
        names, count = inputs_of(chain, self.final)
        if count not in (None, len(feed.inputs)):
            raise InputError(
                _(
                    "The model takes {count} columns, but {given} were chosen. "
                    "Choose the ones it was trained on.",
                    count=count,
                    given=len(feed.inputs),
                )
            )
        if count is None:
            # A user's own first step records nothing, and most likely picks columns by the table's names.
            names = tuple(
                each.column if isinstance(each.name, int) and each.column else str(each.name)
                for each in feed.inputs
            )
        self.demands = Demands()
        self.strands = trace(
            chain, self.final, [Strand(place) for place in range(len(feed.inputs))], self.demands
        )
        self._present = Presenter(feed, names, self.demands)

    def given(self, rows: pd.DataFrame) -> Any:
        """What the final estimator is handed."""
        return self.final.named(transformed(self.chain.steps, self._present(rows)))

    @naming_failures
    def predict(self, rows: pd.DataFrame) -> Floats:
        return self.final.predict(self.given(rows))

    @naming_failures
    def scores(self, rows: pd.DataFrame) -> Floats:
        return self.final.scores(self.given(rows))

    @naming_failures
    def encode(self, rows: pd.DataFrame) -> Floats:
        return np.ascontiguousarray(self.final.features(self.given(rows)))

    @naming_failures
    def decide(self, rows: pd.DataFrame) -> Ints:
        chain = self.chain
        if chain.thresholder is None:
            return self.final.decide(self.given(rows))
        chosen = chain.thresholder.predict(
            transformed(chain.steps[: chain.steps_before_thresholder], self._present(rows))
        )
        return pd.Index(self.final.classes).get_indexer(pd.Index(chosen))


def _text_levels(feed: Feed, sample: pd.DataFrame) -> dict[int, tuple[Any, ...]]:
    inputs = enumerate(feed.values(sample))
    levels = {
        place: tuple(pd.unique(pd.Series(values).dropna()))
        for place, values in inputs
        if values.dtype.kind == "O"
    }
    return {place: seen for place, seen in levels.items() if any(isinstance(level, str) for level in seen)}
