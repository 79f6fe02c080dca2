"""Swaps for any model, by predicting on spliced rows."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats, Ints
from ...models.mixing import Mixer
from ...models.model import Model
from ...table_rows import TableRows

_PREDICTIONS_PER_BLOCK = 20_000

type _Values = tuple[int | Sequence[int], TableRows]


class GeneralSwaps:
    """The only kind that can swap several columns together."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def block_rows(self, values_per_row: int) -> int:
        return max(_PREDICTIONS_PER_BLOCK // values_per_row, 1)

    def rows(self, given: TableRows) -> TableRows:
        return given

    def values(self, place: int | Sequence[int], donors: TableRows) -> _Values:
        return place, donors

    def raw(self, rows: TableRows, values: _Values, scores: list[int], chosen: Ints | None = None) -> Floats:
        mixer, picks = self._splice(rows, values, chosen)
        return mixer.raw(picks).T[scores].reshape(len(scores), -1, len(rows))

    def decisions(self, rows: TableRows, values: _Values, chosen: Ints) -> Ints:
        """The model's own choice of class, which need not be its most probable one: (choices, rows)."""
        mixer, picks = self._splice(rows, values, chosen)
        return self._model.decide(mixer.frame(picks)).reshape(chosen.shape)

    def _splice(self, rows: TableRows, values: _Values, chosen: Ints | None) -> tuple[Mixer, Ints]:
        place, donors = values
        if chosen is None:
            lenders = np.repeat(np.arange(len(donors)), len(rows))
        else:
            needed, lenders = np.unique(chosen.ravel(), return_inverse=True)
            donors = donors[needed]
        picks = np.empty((len(self._model.columns), len(lenders)), dtype=np.intp)
        picks[:] = np.tile(np.arange(len(rows)), len(lenders) // len(rows))
        picks[np.atleast_1d(place)] = len(rows) + lenders
        return Mixer(self._model, rows, donors), picks.T
