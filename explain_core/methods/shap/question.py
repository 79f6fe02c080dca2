"""What every SHAP path is asked, and how it answers."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...blocks import side_by_side, spans
from ...models.card import Unit
from ...models.model import Model
from ...table_rows import TableRows
from .rescaling import CACHED_PAIRS, slopes


@dataclass(frozen=True, eq=False)
class Question:
    model: Model
    background: pd.DataFrame
    output: int
    unit: Unit
    seed: int = 0

    @property
    def rescaled(self) -> bool:
        return self.unit == "response" and not self.model.link.is_linear

    @property
    def scores(self) -> list[int]:
        return self.model.scores_behind(self.output, self.unit)

    def select(self, raw: Floats) -> Floats:
        return self.model.link.select(raw, self.output, self.unit)

    def pair_weights(self, raw: Floats, background_raw: Floats) -> Floats:
        """What the Shapley values of each of `scores`, for each pair, count for: (scores, rows, background).

        Without rescaling all rows share the same weights, and that axis has length 1.
        """
        count = len(background_raw)
        if not self.rescaled:
            return np.full((1, 1, count), self.model.link.score_of(self.output)[1] / count)
        weights = np.empty((len(self.scores), len(raw), count))

        def fill(rows: slice) -> None:
            np.divide(
                slopes(self.model.link, self.output, raw[rows], background_raw), count, weights[:, rows]
            )

        side_by_side(fill, spans(len(raw), CACHED_PAIRS // count))
        return weights


class Path(Protocol):
    name: str
    exact: bool
    base: float
    block_rows: int

    def explain(self, rows: TableRows, out: Floats, predictions: Floats) -> Floats | None:
        """Fills `out`, (rows, columns), in which each column is contiguous, and `predictions`, (rows,).

        Returns the standard errors, if the values were sampled.
        """
