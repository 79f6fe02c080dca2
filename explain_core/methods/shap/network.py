"""Deep SHAP for dense networks: the rescale rule through the layers. It adds up, but it is an estimate."""

import numpy as np

from ...arrays import Floats
from ...models.capabilities import ACTIVATIONS, Network
from .encoded import EncodedPath
from .question import Question

_NEARLY_EQUAL = 1e-7


def is_linear(network: Network) -> bool:
    return all(layer.activation == "identity" for layer in network.layers)


class NetworkPath(EncodedPath[Network]):
    name = "deep"

    def __init__(self, question: Question, structure: Network) -> None:
        super().__init__(question, structure)
        self.exact = is_linear(structure)

    def raw(self, encoded: Floats) -> Floats:
        return self._forward(encoded)[-1][1]

    def cells_per_row(self) -> int:
        return len(self.background) * max(max(layer.weights.shape) for layer in self.structure.layers)

    def values(self, encoded: Floats, weights: Floats) -> Floats:
        layers = self.structure.layers
        multipliers = np.zeros((len(encoded), len(self.background), layers[-1].weights.shape[1]))
        multipliers[..., self.question.scores] = weights.transpose(1, 2, 0)
        steps = zip(layers, self._forward(encoded), self._forward(self.background), strict=True)
        for layer, (inputs, outputs), (base_inputs, base_outputs) in reversed(list(steps)):
            if layer.activation != "identity":
                gaps = inputs[:, None] - base_inputs
                activate = ACTIVATIONS[layer.activation]
                tangents = (activate(inputs + _NEARLY_EQUAL) - activate(inputs - _NEARLY_EQUAL)) / (
                    2 * _NEARLY_EQUAL
                )
                slopes = np.repeat(tangents[:, None], len(self.background), axis=1)
                multipliers *= np.divide(
                    outputs[:, None] - base_outputs, gaps, out=slopes, where=np.abs(gaps) > _NEARLY_EQUAL
                )
            multipliers = (multipliers.reshape(-1, multipliers.shape[2]) @ layer.weights.T).reshape(
                *multipliers.shape[:2], -1
            )
        return self.by_column(np.einsum("rbf,rbf->rf", multipliers, encoded[:, None] - self.background))

    def _forward(self, encoded: Floats) -> list[tuple[Floats, Floats]]:
        """Each layer's values before and after its activation."""
        values = []
        for layer in self.structure.layers:
            inputs = encoded @ layer.weights + layer.bias
            encoded = ACTIVATIONS[layer.activation](inputs)
            values.append((inputs, encoded))
        return values
