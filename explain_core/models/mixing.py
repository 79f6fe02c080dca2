"""The general path: the model's answers on rows spliced from other rows."""

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..blocks import check_cancelled, spans
from .model import Model

_CELLS_PER_BATCH = 2_000_000


class Mixer:
    """Splices rows out of a pool. Where preprocessing treats each column alone, the pool is encoded once."""

    def __init__(self, model: Model, pool: pd.DataFrame) -> None:
        self._model = model
        self._pool = pool
        self._encoded = None if model.features is None else np.ascontiguousarray(model.features.encode(pool))

    def raw(self, picks: Ints) -> Floats:
        """Raw scores, (rows, scores). Row i takes column j from pool row `picks[i, j]`."""
        width = picks.shape[1] if self._encoded is None else self._encoded.shape[1]
        return np.concatenate(
            [self._raw(picks[span]) for span in spans(len(picks), _CELLS_PER_BATCH // width)]
        )

    def raw_between(self, first: Ints, second: Ints, from_first: Bools) -> Floats:
        """Raw scores, (pairs * mixtures, scores), of rows that each mix one pair of pool rows.

        `from_first` is (pairs, mixtures, columns).
        """
        features, encoded = self._model.features, self._encoded
        if features is None or encoded is None or from_first.shape[1] * encoded.shape[1] > _CELLS_PER_BATCH:
            picks = np.where(from_first, first[:, None, None], second[:, None, None])
            return self.raw(picks.reshape(-1, picks.shape[2]))
        parts = []
        for span in spans(len(first), _CELLS_PER_BATCH // (from_first.shape[1] * encoded.shape[1])):
            check_cancelled()
            chosen = from_first[span].take(features.sources, axis=2)
            mixed = np.where(chosen, encoded[first[span], None], encoded[second[span], None])
            parts.append(features.raw(mixed.reshape(-1, encoded.shape[1])))
        return np.concatenate(parts)

    def frame(self, picks: Ints) -> pd.DataFrame:
        columns = enumerate(self._model.columns)
        return pd.DataFrame(
            {name: self._pool[name].array.take(picks[:, place]) for place, name in columns}, copy=False
        )

    def _raw(self, picks: Ints) -> Floats:
        check_cancelled()
        features = self._model.features
        if features is None or self._encoded is None:
            return self._model.raw(self.frame(picks))
        width = self._encoded.shape[1]
        return features.raw(self._encoded.take(picks[:, features.sources] * width + np.arange(width)))
