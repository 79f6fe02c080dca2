"""What the closed-form paths share: they work on encoded features, one raw score at a time."""

from abc import ABC, abstractmethod

import numpy as np

from ...arrays import Floats
from ...table_rows import TableRows
from .question import Question

CELLS_PER_BLOCK = 1_000_000


class EncodedPath[Structure](ABC):
    name: str
    exact = True

    def __init__(self, question: Question, structure: Structure) -> None:
        features = question.model.features
        assert features is not None
        self.question, self.structure, self.features = question, structure, features
        self.background = features.encode(question.background)
        self._background_raw = self.raw(self.background)
        self.base = float(question.select(self._background_raw).mean())
        self.block_rows = max(CELLS_PER_BLOCK // self.cells_per_row(), 1)

    def explain(self, rows: TableRows, out: Floats, predictions: Floats) -> None:
        encoded = self.features.encode(rows)
        raw = self.raw(encoded)
        out[:] = self.values(encoded, self.question.pair_weights(raw, self._background_raw))
        predictions[:] = self.question.select(raw)

    def raw(self, encoded: Floats) -> Floats:
        return self.features.raw(encoded)

    def cells_per_row(self) -> int:
        return max(len(self.background) * len(self.question.scores), self.background.shape[1])

    @abstractmethod
    def values(self, encoded: Floats, weights: Floats) -> Floats:
        """(rows, features) and `Question.pair_weights` -> (rows, columns)."""

    def by_column(self, of_features: Floats) -> Floats:
        """Sum (rows, features) into (rows, columns)."""
        if np.array_equal(self.features.sources, np.arange(len(self.question.model.columns))):
            return of_features
        order = np.argsort(self.features.sources, kind="stable")
        columns, firsts = np.unique(self.features.sources[order], return_index=True)
        out = np.zeros((len(of_features), len(self.question.model.columns)))
        out[:, columns] = np.add.reduceat(of_features[:, order], firsts, axis=1)
        return out
