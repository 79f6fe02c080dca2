"""A forest's scores when each row moves to a value of its own in one column, as ALE asks.

A small move sends few rows another way, so only those walk again, from the split where they part.
"""

import numpy as np

from ..arrays import Floats, Ints
from .compiling import kernel, signed, unsigned
from .routing import Routes, goes_right
from .trees import Trees


def after_moving(trees: Trees, before: Floats, routes: Routes, column: int, after: Floats) -> Floats:
    """The sums of the leaves for the features `after`, which differ only in `column`: (scores, rows)."""
    splits, sums = np.flatnonzero((trees.column == column) & (trees.right > 0)), routes.sums.copy()
    _move(trees, before, routes, splits, after, np.full(before.shape[1], -1), sums)
    return sums


@kernel
def _move(
    trees: Trees, before: Floats, routes: Routes, splits: Ints, after: Floats, last_tree: Ints, sums: Floats
) -> None:
    tree = 0
    for split in splits:
        while split >= trees.starts[tree + 1]:
            tree += 1
        rows, old, new = routes.rows[tree], before[trees.feature[split]], after[trees.feature[split]]
        for at in range(unsigned(routes.first[split]), unsigned(routes.stop[split])):
            row = rows[at]
            parts = goes_right(trees, split, old[row]) != goes_right(trees, split, new[row])
            if parts and last_tree[row] != tree:
                last_tree[row], node = tree, signed(split)
                while trees.right[node]:
                    is_right = goes_right(trees, node, after[trees.feature[node], row])
                    node = signed(trees.right[node]) if is_right else node + 1
                for offset in range(trees.value.shape[1]):
                    change = trees.value[node, offset] - trees.value[routes.leaves[tree, at], offset]
                    sums[trees.first_score[tree] + offset, row] += change
