"""Which way rows go. A feature matrix is (features, rows), so that one split reads one line."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .compiling import inlined, kernel, signed, unsigned
from .trees import CATEGORY, MISSING_LEFT, ZERO_IS_MISSING, Trees

MOST_ROWS = 2**16 - 1
ZERO = 1.0000000180025095e-35  # LightGBM's bound, which is 1e-35 as a float32


class Routes(NamedTuple):
    """For each tree, the rows in the order of their leaves, so that a node's rows are one stretch."""

    rows: Ints  # (trees, rows)
    leaves: Ints  # (trees, rows) the leaf at each place of `rows`
    first: Ints  # (nodes,)
    stop: Ints
    sums: Floats  # (scores, rows) of the leaves' values


@inlined
def goes_right(trees: Trees, node: int, x: float) -> bool:
    flags = trees.flags[node]
    if x != x or (flags & ZERO_IS_MISSING and abs(x) <= ZERO):
        return not flags & MISSING_LEFT
    if not flags & CATEGORY:
        return x > trees.threshold[node]
    start = trees.set_offsets[node]
    if not 0 <= x < 8.0 * (trees.set_offsets[node + 1] - start):
        return True
    return not trees.sets[signed(start) + (int(x) >> 3)] >> (int(x) & 7) & 1


@inlined
def mark_right(trees: Trees, node: int, features: Floats, out: Ints) -> None:
    """`goes_right` for every row, with the two common kinds of split as plain comparisons that vectorise."""
    line, threshold, flags = features[trees.feature[node]], trees.threshold[node], trees.flags[node]
    if flags == MISSING_LEFT:
        for row in range(len(line)):
            out[row] = line[row] > threshold
    elif flags == 0:
        for row in range(len(line)):
            out[row] = not line[row] <= threshold
    else:
        for row in range(len(line)):
            out[row] = goes_right(trees, node, line[row])


@inlined
def partition(
    trees: Trees, node: int, features: Floats, lists: Ints, level: int, first: int, stop: int
) -> int:
    """Copy a stretch of rows to the next level of `lists`, the left ones first.

    Returns where the right start.
    """
    line, threshold, flags = features[trees.feature[node]], trees.threshold[node], trees.flags[node]
    source, target = lists[level], lists[level + 1]
    low, high = unsigned(first), unsigned(stop - 1)
    # Each row is written to both ends and one end moves on: no branch to mispredict.
    for place in range(unsigned(first), unsigned(stop)):
        row = source[place]
        if flags == MISSING_LEFT:
            right = line[row] > threshold
        elif flags == 0:
            right = not line[row] <= threshold
        else:
            right = goes_right(trees, node, line[row])
        step = unsigned(right)
        target[low] = target[high] = row
        low += unsigned(1) - step
        high -= step
    return signed(low)


def empty_routes(trees: Trees, count: int, scores: int, *, keep: bool = True) -> Routes:
    """For at most `MOST_ROWS` rows. Without `keep`, only `sums` has room."""
    kept, nodes = len(trees.first_score) * keep, len(trees.right) * keep
    return Routes(
        np.empty((kept, count), np.uint16),
        np.empty((kept, count), np.uint32),
        np.zeros(nodes, np.uint16),
        np.zeros(nodes, np.uint16),
        np.zeros((scores, count)),
    )


def route(trees: Trees, span: slice, features: Floats, routes: Routes) -> Floats:
    """Send the rows down a stretch of trees, filling its part of `routes`. Returns its part of `sums`."""
    lists, sums = np.empty((trees.deepest + 2, features.shape[1]), np.uint16), np.zeros_like(routes.sums)
    lists[0] = np.arange(features.shape[1])
    stack = np.empty((trees.deepest + 2, 3), np.int64)
    _route(trees, span.start, span.stop, features, lists, stack, routes._replace(sums=sums))
    return sums


@kernel
def _route(
    trees: Trees, first_tree: int, stop_tree: int, features: Floats, lists: Ints, stack: Ints, routes: Routes
) -> None:
    keep = len(routes.rows) > 0
    for tree in range(first_tree, stop_tree):
        stack[0, 0], stack[0, 1], stack[0, 2], height = trees.starts[tree], 0, features.shape[1], 1
        while height:
            height -= 1
            node, first, stop = stack[height, 0], stack[height, 1], stack[height, 2]
            level = signed(trees.depth[node])
            if keep:
                routes.first[node], routes.stop[node] = first, stop
            if trees.right[node]:
                middle = partition(trees, node, features, lists, level, first, stop)
                stack[height, 0], stack[height, 1], stack[height, 2] = trees.right[node], middle, stop
                height += middle < stop
                stack[height, 0], stack[height, 1], stack[height, 2] = node + 1, first, middle
                height += first < middle
                continue
            rows = lists[level]
            for offset in range(trees.value.shape[1]):
                sums, value = routes.sums[trees.first_score[tree] + offset], trees.value[node, offset]
                for place in range(unsigned(first), unsigned(stop)):
                    sums[rows[place]] += value
            if keep:
                for place in range(unsigned(first), unsigned(stop)):
                    routes.rows[tree, place], routes.leaves[tree, place] = rows[place], node
