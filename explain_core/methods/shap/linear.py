"""Exact SHAP for a linear score: each weight times the feature's distance from the background."""

import numpy as np

from ...arrays import Floats
from ...models.capabilities import Linear
from ...table_rows import TableRows
from .question import Answer, Question

_CELLS_PER_BLOCK = 4_000_000
_PAIRS_PER_BLOCK = 250_000


class LinearPath:
    name = "linear"
    exact = True

    def __init__(self, question: Question, structure: Linear) -> None:
        features, scores = question.model.features, question.scores
        assert features is not None
        self._question, self._features = question, features
        self._scores = slice(scores[0], scores[-1] + 1)
        self._weights = structure.weights[:, self._scores]
        self._unused = np.bincount(features.sources, minlength=len(question.model.columns)) == 0
        background = features.encode(question.background)
        # Distances are measured from here, so that large values, such as timestamps, lose no digits.
        self._centre = background[0] + (background - background[0]).mean(axis=0)
        self._central_raw = self._centre @ structure.weights + structure.intercept
        self._background_raw = self._central_raw + (background - self._centre) @ structure.weights
        self.base = float(question.select(self._background_raw).mean())
        self.block_rows = _CELLS_PER_BLOCK // (len(scores) * len(question.model.columns))
        if question.rescaled:
            self._background_terms = self._terms(TableRows.of(question.background))[0]
            self.block_rows = min(self.block_rows, _PAIRS_PER_BLOCK // (len(scores) * len(background)))

    def explain(self, rows: TableRows) -> Answer:
        question = self._question
        terms, raw = self._terms(rows)
        if question.rescaled:
            weights = question.pair_weights(raw, self._background_raw)
            terms *= weights.sum(axis=2)[:, None]
            terms -= self._background_terms @ weights.transpose(0, 2, 1)
            values = terms.sum(axis=0)
        else:
            values = terms[0] if question.model.link.score_of(question.output)[1] > 0 else -terms[0]
        return Answer(values.T, question.select(raw))

    def _terms(self, rows: TableRows) -> tuple[Floats, Floats]:
        """What each column adds to the central score, (scores, columns, rows); and the raw scores.

        Columns go one at a time, which keeps the work in the cache and never spells out a one-hot group.
        """
        terms = np.empty((self._weights.shape[1], len(self._question.model.columns), len(rows)))
        terms[:, self._unused] = 0.0
        raw = np.repeat(self._central_raw[:, None], len(rows), axis=1)
        for own, lines, places in self._features.encode.by_column(rows):
            term, weights = terms[:, self._features.sources[own][0]], self._weights[own]
            if places is None and len(weights) == 1:
                np.subtract(lines.T, self._centre[own], out=term)
                term *= weights.T
            else:
                of_lines = weights.T @ (lines - self._centre[own]).T
                term[:] = of_lines if places is None else of_lines.take(places, axis=1)
            raw[self._scores] += term
        return terms, raw.T
