"""A forest's mean scores over its own training cover."""

import numpy as np

from ..arrays import Floats
from .compiling import kernel
from .trees import Trees


def cover_means(trees: Trees, scores: int) -> Floats:
    out = np.zeros(scores)
    _add_means(trees, np.ones(trees.deepest + 2), out)
    return out


@kernel
def _add_means(trees: Trees, reaching: Floats, out: Floats) -> None:
    for tree in range(len(trees.first_score)):
        for node in range(trees.starts[tree], trees.starts[tree + 1]):
            depth = trees.depth[node]
            reaching[depth + 1] = reaching[depth] * trees.share[node]
            for offset in range(trees.value.shape[1]):
                out[trees.first_score[tree] + offset] += reaching[depth + 1] * trees.value[node, offset]
