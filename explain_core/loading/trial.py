"""The model's answers on a sample of rows, which is all that loading ever predicts."""

from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..models.model import Model

_ROWS = 1_000


class Trial:
    def __init__(self, model: Model, table: pd.DataFrame, among: pd.Series | None = None) -> None:
        """With `among`, the sample is of the rows where that column has a value."""
        self.model = model
        rows = np.arange(len(table)) if among is None else np.flatnonzero(among.notna())
        self.rows = np.sort(np.random.default_rng(0).choice(rows, min(len(rows), _ROWS), replace=False))
        self._table = table

    @cached_property
    def answers(self) -> Floats:
        return self.model.predict(self._frame)

    @cached_property
    def decisions(self) -> Ints:
        return self.model.decide(self._frame)

    @property
    def estimates(self) -> Floats:
        """The answers on the scale of the target, or of its classes as 0 and 1."""
        if self.model.card.response == "score":
            return np.eye(len(self.model.card.outputs))[self.decisions]
        return self.answers

    @cached_property
    def _frame(self) -> pd.DataFrame:
        return self._table.iloc[self.rows][list(self.model.columns)]


def correlations(left: Floats, right: Floats) -> Floats:
    """Of each column of `left` with each of `right`; 0 where one is constant."""
    left, right = left - left.mean(axis=0), right - right.mean(axis=0)
    sizes = np.outer(np.linalg.norm(left, axis=0), np.linalg.norm(right, axis=0))
    return np.divide(left.T @ right, sizes, out=np.zeros(sizes.shape), where=sizes > 0)
