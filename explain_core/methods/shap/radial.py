"""Exact SHAP for RBF support vector machines."""

import numpy as np

from ...arrays import Floats
from ...blocks import check_cancelled, spans
from ...kernels.radial import radial_shap
from ...models.capabilities import RadialKernel
from .encoded import CELLS_PER_BLOCK, EncodedPath

_STEPS_PER_CELL = 1_000


class RadialPath(EncodedPath[RadialKernel]):
    name = "radial"

    def cells_per_row(self) -> int:
        columns = len(self.question.model.columns)
        steps = len(self.structure.support) * len(self.background) * columns**2 * len(self.question.scores)
        return max(steps // _STEPS_PER_CELL, super().cells_per_row())

    def values(self, encoded: Floats, weights: Floats) -> Floats:
        out = np.zeros((len(encoded), len(self.question.model.columns)))
        weights = np.broadcast_to(weights, (len(weights), len(encoded), len(self.background)))
        both = np.concatenate([encoded, self.background])
        for vectors in spans(len(self.structure.support), CELLS_PER_BLOCK // both.size):
            check_cancelled()
            support = self.structure.support[vectors]
            distances = self.by_column(np.square(both[:, None] - support).reshape(-1, both.shape[1]))
            factors = (
                np.exp(-self.structure.gamma * distances)
                .reshape(len(both), len(support), -1)
                .transpose(0, 2, 1)
            )
            for score, of_score in zip(self.question.scores, weights, strict=True):
                coefficients = self.structure.weights[vectors, score]
                out += radial_shap(factors[: len(encoded)], factors[len(encoded) :], coefficients, of_score)
        return out
