"""Exact SHAP for a linear score: each weight times the feature's distance from the background."""

import numpy as np

from ...arrays import Floats
from ...models.capabilities import Linear
from ...table_rows import TableRows
from .question import Question

_CELLS_PER_BLOCK = 4_000_000
_MOST_BLOCK_ROWS = 2**17  # under this, a second thread costs more than it saves
_PAIRS_PER_BLOCK = 250_000


class LinearPath:
    name = "linear"
    exact = True

    def __init__(self, question: Question, structure: Linear) -> None:
        features, scores = question.model.features, question.scores
        assert features is not None
        self._question, self._features = question, features
        columns = len(question.model.columns)
        self._unused = list(set(range(columns)).difference(features.sources.tolist()))
        background = features.encode(question.background)
        # Distances are measured from here, so that large values, such as timestamps, lose no digits.
        self._centre = background[0] + (background - background[0]).mean(axis=0)
        self._central_raw = self._centre @ structure.weights + structure.intercept
        self._background_raw = self._central_raw + (background - self._centre) @ structure.weights
        self.base = float(question.select(self._background_raw).mean())
        self.block_rows = min(_CELLS_PER_BLOCK // (len(scores) * columns), _MOST_BLOCK_ROWS)
        self._scores = slice(scores[0], scores[-1] + 1)
        self._weights = structure.weights[:, self._scores]
        if question.rescaled:
            self._background_terms = np.empty((len(scores), columns, len(background)))
            self._add_terms(TableRows.of(question.background), self._background_terms)
            self.block_rows = min(self.block_rows, _PAIRS_PER_BLOCK // (len(scores) * len(background)))
        else:
            self._weights = self._weights * question.model.link.score_of(question.output)[1]

    def explain(self, rows: TableRows, out: Floats, predictions: Floats) -> None:
        question = self._question
        if not question.rescaled:
            predictions[:] = question.select(self._central_raw)
            self._add_terms(rows, out.T[None], predictions[None])
            return
        terms = np.empty((len(self._background_terms), *out.T.shape))
        raw = np.repeat(self._central_raw[:, None], len(rows), axis=1)
        self._add_terms(rows, terms, raw[self._scores])
        weights = question.pair_weights(raw.T, self._background_raw)
        terms *= weights.sum(axis=2)[:, None]
        terms -= self._background_terms @ weights.transpose(0, 2, 1)
        terms.sum(axis=0, out=out.T)
        predictions[:] = question.select(raw.T)

    def _add_terms(self, rows: TableRows, terms: Floats, total: Floats | None = None) -> None:
        """What each column adds to the central score goes to `terms`, (scores, columns, rows), and `total`.

        Columns go one at a time, which keeps the work in the cache and never spells out a one-hot group.
        """
        for source in self._unused:
            terms[:, source] = 0.0
        for source, own, lines, places in self._features.encode.by_column(rows):
            term, weights = terms[:, source], self._weights[own]
            if places is None and weights.size == 1:
                np.subtract(lines.T, self._centre[own].item(), out=term)
                term *= weights.item()
            elif places is None:
                np.matmul(weights.T, (lines - self._centre[own]).T, out=term)
            else:
                # The places are known to be in range, and any other mode would write through a buffer.
                (weights.T @ (lines - self._centre[own]).T).take(places, axis=1, out=term, mode="clip")
            if total is not None:
                total += term
