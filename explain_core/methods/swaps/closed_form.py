"""Swaps for linear models, EBMs and RBF kernels: replace the column's part of the score."""

from abc import ABC, abstractmethod

import numpy as np

from ...arrays import Floats, Ints
from ...models.capabilities import Additive, Linear, RadialKernel
from ...models.model import Model
from ...table_rows import TableRows

_CELLS_PER_BLOCK = 500_000

type _Values = tuple[Ints, Floats]  # the column's features, and their values as (values, those features)


class _EncodedSwaps[Structure]:
    def __init__(self, model: Model, structure: Structure) -> None:
        assert model.features is not None
        self.features, self.structure = model.features, structure

    def block_rows(self, values_per_row: int) -> int:
        return max(_CELLS_PER_BLOCK // max(values_per_row, len(self.features.sources)), 1)

    def values(self, place: int, donors: TableRows) -> _Values:
        own = np.flatnonzero(self.features.sources == place)
        return own, self.features.encode.of_column(donors, own)


class _SumSwaps[Structure](_EncodedSwaps[Structure], ABC):
    def rows(self, given: TableRows) -> tuple[Floats, Floats]:
        encoded = self.features.encode(given)
        return encoded, self.features.raw(encoded)

    def raw(
        self, rows: tuple[Floats, Floats], values: _Values, scores: list[int], chosen: Ints | None = None
    ) -> Floats:
        (encoded, raw), (own, new) = rows, values
        new = new[:, None] if chosen is None else new[chosen]
        change = self.part(encoded, own, new) - self.part(encoded, own, encoded[None, :, own])
        return (raw + change).transpose(2, 0, 1)[scores]

    @abstractmethod
    def part(self, encoded: Floats, own: Ints, new: Floats) -> Floats:
        """The part of the score that depends on the features `own`, set to `new`, (values, rows or 1, own).

        Returns (values, rows or 1, scores).
        """


class LinearSwaps(_SumSwaps[Linear]):
    def part(self, encoded: Floats, own: Ints, new: Floats) -> Floats:
        return new @ self.structure.weights[own]


class AdditiveSwaps(_SumSwaps[Additive]):
    def part(self, encoded: Floats, own: Ints, new: Floats) -> Floats:
        swapped = {feature: new[..., line] for line, feature in enumerate(own.tolist())}
        total = np.zeros((len(new), 1, len(self.structure.intercept)))
        for term in self.structure.terms:
            if not swapped.keys().isdisjoint(term.features):
                axes = enumerate(term.features)
                bins = (term.bins(axis, swapped.get(feature, encoded[:, feature])) for axis, feature in axes)
                total = total + term.scores[tuple(bins)]
        return total


class RadialSwaps(_EncodedSwaps[RadialKernel]):
    """The kernel is a product over columns, so one factor is swapped."""

    def block_rows(self, values_per_row: int) -> int:
        return min(
            super().block_rows(values_per_row), max(_CELLS_PER_BLOCK // len(self.structure.support), 1)
        )

    def rows(self, given: TableRows) -> Floats:
        return self.features.encode(given)

    def raw(self, rows: Floats, values: _Values, scores: list[int], chosen: Ints | None = None) -> Floats:
        own, new = values
        others = np.setdiff1d(np.arange(rows.shape[1]), own)
        rest, weights = self._factors(rows[:, others], others), self.structure.weights[:, scores]
        if chosen is None:
            factors = self._factors(new, own)
            sums = np.array([(factors * of_score) @ rest.T for of_score in weights.T])
        else:
            sums = np.array(
                [(self._factors(new[picked], own) * rest) @ weights for picked in chosen]
            ).transpose(2, 0, 1)
        return sums + self.structure.intercept[scores, None, None]

    def _factors(self, values: Floats, features: Ints) -> Floats:
        """(rows, features) -> (rows, vectors)"""
        from scipy.spatial.distance import cdist

        distances = cdist(values, self.structure.support[:, features], "sqeuclidean")
        distances *= -self.structure.gamma
        return np.exp(distances, out=distances)
