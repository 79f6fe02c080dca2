"""The general path: the model's answers on rows spliced from other rows."""

from functools import cached_property, reduce

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..blocks import check_cancelled, spans
from ..columns import stack
from ..table_rows import TableRows
from .model import Model
from .pace import rows_per_call

_CELLS_PER_BATCH = 2_000_000


class Mixer:
    """Splices rows out of a pool. Where preprocessing treats each column alone, the pool is encoded once."""

    def __init__(self, model: Model, *pool: pd.DataFrame | TableRows) -> None:
        """The pool's rows are numbered through its parts."""
        self._model, self._parts = model, pool
        features = model.features
        self._encoded = None if features is None else np.concatenate([*map(features.encode, pool)])

    @cached_property
    def _pool(self) -> pd.DataFrame:
        return reduce(stack, (TableRows.of(part).frame() for part in self._parts))

    def differences(self, first: slice, second: slice) -> Bools:
        """The columns that the model can tell apart in each pair of pool rows: (first, second, columns)."""
        if self._model.features is None or self._encoded is None:
            codes = np.column_stack([pd.factorize(self._pool[name])[0] for name in self._model.columns])
            return codes[first, None] != codes[second]
        bits = self._encoded.view(np.int64)  # so that NaN equals itself
        differs = np.zeros((len(bits[first]), len(bits[second]), len(self._model.columns)), dtype=bool)
        for own, of_row in zip(bits[first], differs, strict=True):
            others, features = np.nonzero(bits[second] != own)
            of_row[others, self._model.features.sources[features]] = True
        return differs

    def raw(self, picks: Ints) -> Floats:
        """Raw scores, (rows, scores). Row i takes column j from pool row `picks[i, j]`."""
        width = picks.shape[1] if self._encoded is None else self._encoded.shape[1]
        batches = spans(len(picks), self._batch_rows(len(picks), width))
        return np.concatenate([self._raw(picks[span]) for span in batches])

    def raw_between(self, first: Ints, second: Ints, from_first: Bools) -> Floats:
        """Raw scores, (pairs * mixtures, scores), of rows that each mix one pair of pool rows.

        `from_first` is (columns, pairs, mixtures), so that the longest axis is the innermost.
        """
        features, encoded = self._model.features, self._encoded
        batch = 0 if encoded is None else self._batch_rows(from_first[0].size, encoded.shape[1])
        pairs = batch // from_first.shape[2]
        if features is None or encoded is None or not pairs:
            picks = np.where(from_first, first[:, None], second[:, None])
            return self.raw(picks.reshape(len(picks), -1).T)
        parts = []
        for span in spans(len(first), pairs):
            check_cancelled()
            sides = (np.ascontiguousarray(encoded[side[span]].T)[..., None] for side in (first, second))
            mixed = np.where(from_first[:, span].take(features.sources, axis=0), *sides)
            parts.append(features.raw(mixed.reshape(len(mixed), -1).T))
        return np.concatenate(parts)

    def frame(self, picks: Ints) -> pd.DataFrame:
        columns = enumerate(self._model.columns)
        return pd.DataFrame(
            {name: self._pool[name].array.take(picks[:, place]) for place, name in columns}, copy=False
        )

    def _batch_rows(self, count: int, width: int) -> int:
        wanted = min(count, _CELLS_PER_BATCH // width)
        return rows_per_call(self._model, wanted, lambda: TableRows.of(self._parts[0]).frame())

    def _raw(self, picks: Ints) -> Floats:
        check_cancelled()
        features = self._model.features
        if features is None or self._encoded is None:
            return self._model.raw(self.frame(picks))
        width = self._encoded.shape[1]
        return features.raw(self._encoded.take(picks[:, features.sources] * width + np.arange(width)))
