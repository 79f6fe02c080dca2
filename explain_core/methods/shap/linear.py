"""Exact SHAP for a linear score: each weight times the feature's distance from the background."""

from ...arrays import Floats
from ...models.capabilities import Linear
from .encoded import EncodedPath


class LinearPath(EncodedPath[Linear]):
    name = "linear"

    def raw(self, encoded: Floats) -> Floats:
        return encoded @ self.structure.weights + self.structure.intercept

    def cells_per_row(self) -> int:
        # Without rescaling there is no weight for each pair, and blocks that fit the cache are quickest.
        return super().cells_per_row() if self.question.rescaled else 4 * self.background.shape[1]

    def values(self, encoded: Floats, weights: Floats) -> Floats:
        if not self.question.rescaled:
            (score,), (of_score,) = self.question.scores, weights[:, 0]
            distances = encoded - self.background.mean(axis=0)
            distances *= self.structure.weights[:, score] * of_score.sum()
            return self.by_column(distances)
        # Measured from one background row, so that large values, such as timestamps, lose no digits.
        rows, background = encoded - self.background[0], self.background - self.background[0]
        shares = (
            (rows * of_score.sum(axis=1, keepdims=True) - of_score @ background)
            * self.structure.weights[:, score]
            for score, of_score in zip(self.question.scores, weights, strict=True)
        )
        return self.by_column(sum(shares, start=0 * rows[:1]))
