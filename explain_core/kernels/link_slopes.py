"""The mean gradient of one class's probability along the line between two vectors of scores."""

import math

import numpy as np

from ..arrays import Floats
from .compiling import kernel
from .quadrature import rules_up_to

_MOST_NODES = 48


def coupled_slopes(raw: Floats, background_raw: Floats, output: int, softmax: bool, scale: float) -> Floats:
    """(rows, scores) and (background, scores) -> (scores, rows, background)."""
    out = np.zeros((raw.shape[1], len(raw), len(background_raw)))
    ends, starts = (np.array(scores * scale, dtype=float, order="C") for scores in (raw, background_raw))
    _integrate(ends, starts, output, softmax, *rules_up_to(_MOST_NODES), np.empty((3, raw.shape[1])), out)
    return out if scale == 1 else out * scale


@kernel
def _integrate(
    ends: Floats,
    starts: Floats,
    output: int,
    softmax: bool,
    nodes: Floats,
    weights: Floats,
    scratch: Floats,
    out: Floats,
) -> None:
    classes = ends.shape[1]
    shares, growth, total = scratch[0], scratch[1], scratch[2]
    for row in range(len(ends)):
        for other in range(len(starts)):
            low, high = (math.inf, -math.inf) if softmax else (0.0, 0.0)
            for k in range(classes):
                low, high = (
                    min(low, ends[row, k] - starts[other, k]),
                    max(high, ends[row, k] - starts[other, k]),
                )
                total[k] = 0.0
            # The gradient has poles about pi away from the line, so the nodes needed grow with its length.
            panels = int((high - low) / 24) + 1
            count = min(int(5 + 1.7 * (high - low) / panels), _MOST_NODES)
            for step in range(panels * count):
                along = (step // count + nodes[count, step % count]) / panels
                top = -math.inf
                for k in range(classes):
                    shares[k] = starts[other, k] + along * (ends[row, k] - starts[other, k])
                    top = max(top, shares[k])
                whole = 0.0
                for k in range(classes):
                    shares[k] = (
                        math.exp(shares[k] - top) if softmax else 1 / (1 + math.exp(min(-shares[k], 700.0)))
                    )
                    growth[k] = shares[k] if softmax else shares[k] * (1 - shares[k])
                    whole += shares[k]
                weight = weights[count, step % count] / (panels * whole)
                own = weight * shares[output] / whole
                for k in range(classes):
                    total[k] -= own * growth[k]
                total[output] += weight * growth[output]
            for k in range(classes):
                out[k, row, other] = total[k]
