"""The link's slope between a row and a background row. It turns raw Shapley values into the response unit."""

import numpy as np

from ...arrays import Floats
from ...models.links import Link

CACHED_PAIRS = 64_000  # arrays over this many pairs stay in the processor's cache
_NEARLY_EQUAL = 1e-5


def slopes(link: Link, output: int, raw: Floats, background_raw: Floats) -> Floats:
    """The mean gradient of the response along the line between each pair: (scores used, rows, background)."""
    if link.couples_scores:
        from ...kernels.link_slopes import coupled_slopes

        return coupled_slopes(raw, background_raw, output, link.name == "softmax", link.scale)
    score, sign = link.score_of(output)
    ends, starts = sign * raw[:, score], sign * background_raw[:, score]
    gaps = np.subtract.outer(ends, starts)
    close = np.nonzero(np.abs(gaps) < _NEARLY_EQUAL)
    gaps[close] = 1.0
    slope = np.subtract.outer(link.own_response(ends), link.own_response(starts))
    slope /= gaps
    middle = link.own_response((ends[close[0]] + starts[close[1]]) / 2)
    slope[close] = middle if link.name == "log" else link.scale * middle * (1 - middle)
    return (slope if sign > 0 else -slope)[None]
