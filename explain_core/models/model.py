"""The one interface through which methods use a model."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pandas as pd

from ..arrays import Floats, Ints
from ..memo import Memo
from .capabilities import Structure
from .card import Card, Unit
from .encoding import Encoder
from .links import Link


@dataclass(frozen=True, eq=False)
class Features:
    """Preprocessing that is known, and checked, to treat each column alone."""

    encode: Encoder
    sources: Ints  # (features,) the position in `Model.columns` that each feature comes from
    raw: Callable[[Floats], Floats]  # features -> (rows, scores), by the model's own library


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted model, bound to a table's columns. Every callable takes raw rows and is safe on any thread.

    `link.response(raw(rows))` equals `predict(rows)`, which is the outer model's own prediction.
    """

    card: Card
    columns: tuple[str, ...]  # in table order
    link: Link
    predict: Callable[[pd.DataFrame], Floats]  # (rows, outputs)
    raw: Callable[[pd.DataFrame], Floats]  # (rows, scores)
    decide: Callable[[pd.DataFrame], Ints]  # a classifier's own choice, as positions in `card.outputs`
    features: Features | None = None
    structure: Structure | None = None  # only with `features`, and only once checked against `predict`
    picks_highest: bool = False  # ties apart, `decide` is known to be the class of the highest response
    importance: Callable[[str], Floats] | None = None  # one of `card.importance_kinds` -> (columns,)
    prepared: Memo = field(default_factory=lambda: Memo(8), init=False, repr=False)  # the fast paths' tables

    @property
    def score_count(self) -> int:
        return self.link.score_of(len(self.card.outputs) - 1)[0] + 1

    def scores_behind(self, output: int, unit: Unit) -> list[int]:
        """The raw scores that one output, in one unit, depends on."""
        if unit == "response" and self.link.couples_scores:
            return list(range(self.score_count))
        return [self.link.score_of(output)[0]]

    def output(self, rows: pd.DataFrame, output: int, unit: Unit = "response") -> Floats:
        """One output in one unit: (rows,)."""
        if unit == "response":
            return self.predict(rows)[:, output]
        return self.link.select(self.raw(rows), output, unit)
