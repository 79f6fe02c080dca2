"""Which parts of a tree are left for the kernels that handle deep paths."""

import numpy as np

from ..arrays import Ints
from .compiling import inlined, signed, unsigned
from .trees import Trees


def wanted_scratch(trees: Trees) -> Ints:
    return np.empty(int(np.diff(trees.starts).max(initial=1)), np.uint8)


@inlined
def mark_wanted(trees: Trees, tree: int, score: int, bits: int, wanted: Ints) -> bool:
    """Mark, counting from the root, the nodes on the way to a leaf that counts and that no table covers."""
    root, offset = signed(trees.starts[tree]), score - trees.first_score[tree]
    if not 0 <= offset < trees.value.shape[1] or not trees.right[root]:
        return False
    for node in range(trees.starts[tree + 1] - 1, root - 1, -1):
        right = signed(trees.right[node])
        if right:
            for child in (node + 1, right):
                if not trees.right[child]:
                    wanted[child - root] = trees.slots[node] >= bits and trees.value[child, offset] != 0
            wanted[node - root] = wanted[node + 1 - root] | wanted[right - root]
    return wanted[0] != 0


@inlined
def as_bits(eight_bytes: int) -> int:
    """Eight bytes of 0 or 1, read as one word, to eight bits."""
    return eight_bytes * unsigned(0x0102040810204080) >> unsigned(56)
