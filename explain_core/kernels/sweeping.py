"""The scores of a forest of small trees, for many rows: every split is put to every row.

That is several times the comparisons that routing makes, but they are on bytes, which the processor compares
by the dozen. A row's byte on a *ladder* counts the rungs, or splits, at which it goes right.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .compiling import kernel, signed, unsigned
from .routing import goes_right
from .trees import CATEGORY, Trees

FEWEST_ROWS = 256
_MOST_RUNGS, _MOST_LEAVES = 255, 256  # what a byte can count


class Ladders(NamedTuple):
    """A ladder's splits treat one feature alike, at rising thresholds. A split on categories stands alone."""

    rungs: Ints  # one node for each distinct split, ladder after ladder
    starts: Ints  # (ladders + 1,) into `rungs`
    ladder: Ints  # (nodes,)
    height: Ints  # (nodes,) a row goes right if its byte is above this
    leaves_before: Ints  # (nodes,)
    leaf_values: Floats  # (width, leaves)


def ladders_if_faster(trees: Trees) -> Ladders | None:
    """None where routing is faster: the trees are large, or few of their splits share a ladder."""
    if not trees.deepest or np.diff(trees.starts).max() >= 2 * _MOST_LEAVES:
        return None
    ladders = build_ladders(trees)
    search_steps = np.log2(2 * np.diff(ladders.starts)).sum()
    return ladders if 2 * search_steps <= len(trees.first_score) * trees.deepest else None


def build_ladders(trees: Trees) -> Ladders:
    is_leaf = trees.right == 0
    splits = np.flatnonzero(~is_leaf)
    flags, thresholds = trees.flags[splits], trees.threshold[splits]
    kinds = np.where(flags & CATEGORY, -1 - splits, trees.feature[splits].astype(np.int64) << 8 | flags)
    order = np.lexsort((thresholds, kinds))
    splits, kinds, thresholds = splits[order], kinds[order], thresholds[order]
    opens_kind = np.r_[True, kinds[1:] != kinds[:-1]]
    opens_rung = opens_kind | np.r_[True, thresholds[1:] != thresholds[:-1]]
    rung = np.cumsum(opens_rung) - 1
    heights = (rung - np.maximum.accumulate(rung * opens_kind)) % _MOST_RUNGS
    opens_ladder = opens_rung & (heights == 0)
    starts = np.r_[rung[opens_ladder], rung[-1] + 1]
    ladder, height = np.zeros(len(is_leaf), np.uint32), np.zeros(len(is_leaf), np.uint8)
    ladder[splits], height[splits] = np.cumsum(opens_ladder) - 1, heights
    leaf_values = np.ascontiguousarray(trees.value[is_leaf].T)
    return Ladders(splits[opens_rung], starts, ladder, height, np.cumsum(is_leaf) - is_leaf, leaf_values)


def sweep(trees: Trees, ladders: Ladders, scores: int, features: Floats) -> Floats:
    """The sums of the leaves: (scores, rows)."""
    count = features.shape[1]
    climbed, sums = np.zeros((len(ladders.starts) - 1, count), np.uint8), np.zeros((scores, count))
    _climb(trees, ladders, features, climbed)
    _sweep(trees, ladders, climbed, np.empty(count, np.uint8), sums)
    return sums


@kernel
def _climb(trees: Trees, ladders: Ladders, features: Floats, climbed: Ints) -> None:
    """A binary search, with the rows in the inner loop so that none waits for its own last step."""
    for ladder in range(len(climbed)):
        rungs, heights = ladders.rungs[ladders.starts[ladder] : ladders.starts[ladder + 1]], climbed[ladder]
        line, unknown = features[trees.feature[rungs[0]]], len(rungs)
        while unknown:
            step = (unknown + 1) >> 1
            for row in range(len(line)):
                node = unsigned(rungs[unsigned(heights[row] + step - 1)])
                heights[row] += step * goes_right(trees, node, line[row])
            unknown -= step


@kernel
def _sweep(trees: Trees, ladders: Ladders, climbed: Ints, leaves: Ints, sums: Floats) -> None:
    """While a row is under a node, `leaves` has that node's first leaf."""
    for tree in range(len(trees.first_score)):
        first = ladders.leaves_before[trees.starts[tree]]
        for row in range(len(leaves)):
            leaves[row] = 0
        for node in range(signed(trees.starts[tree]), signed(trees.starts[tree + 1])):
            if trees.right[node]:
                heights, height = climbed[ladders.ladder[node]], ladders.height[node]
                left = np.uint8(ladders.leaves_before[node] - first)
                right = np.uint8(ladders.leaves_before[trees.right[node]] - first)
                for row in range(len(leaves)):
                    leaves[row] += (right - left) * ((leaves[row] == left) & (heights[row] > height))
        for offset in range(len(ladders.leaf_values)):
            values, out = ladders.leaf_values[offset, first:], sums[trees.first_score[tree] + offset]
            for row in range(len(leaves)):
                out[row] += values[leaves[row]]
