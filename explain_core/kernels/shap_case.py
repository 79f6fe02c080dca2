"""Interventional tree SHAP for one row, where neither a table nor a block of rows pays.

The background is a bit set. At a split, the background rows that go the row's way follow it. The others go
both ways: once with the column taken from the row, and once from the background. Each set that reaches a leaf
has one Shapley weight, so the cost grows with the number of distinct ways, not with the background.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .compiling import inlined, kernel, unsigned
from .deep_leaves import as_bits
from .routing import goes_right, mark_right
from .shapley_shares import shapley_shares
from .trees import Trees
from .vectors import count_bits

MOST_BACKGROUND = 128
MOST_SLOTS = 63
_BYTES = MOST_BACKGROUND // 8


class _Scratch(NamedTuple):
    stack: Ints  # node, two words of background rows, slots from the row and from the background, last column
    chosen: Ints  # from place 1, the columns settled on the way, as 2 * column + (from the background)
    totals: Floats  # (bytes, 256) the weight of each byte's background rows
    shares: Floats


def background_sides(trees: Trees, background: Floats) -> Ints:
    """Which background rows go right at each node: (nodes, 2) words."""
    padded, right = np.zeros((len(background), MOST_BACKGROUND)), np.empty(MOST_BACKGROUND, np.uint8)
    padded[:, : background.shape[1]] = background
    sides = np.zeros((len(trees.right), _BYTES), np.uint8)
    _mark_sides(trees, padded, right, right.view(np.uint64), sides)
    return sides.view(np.uint64)


def add_case_shap(trees: Trees, score: int, row: Floats, sides: Ints, weights: Floats, out: Floats) -> None:
    """Add to `out`, (columns,), the values for one row of features. `weights` is (background,)."""
    scratch = _Scratch(
        np.empty((2 * trees.deepest + 3, 6), np.uint64),
        np.empty(MOST_SLOTS + 1, np.uint64),
        np.zeros((_BYTES, 256)),
        shapley_shares(trees.most_slots),
    )
    _explain(trees, score, row, sides, weights, scratch, out)


@kernel
def _mark_sides(trees: Trees, background: Floats, right: Ints, right_words: Ints, sides: Ints) -> None:
    for node in range(len(sides)):
        if trees.right[node]:
            mark_right(trees, node, background, right)
            for byte in range(_BYTES):
                sides[node, byte] = as_bits(right_words[byte])


@kernel
def _explain(
    trees: Trees, score: int, row: Floats, sides: Ints, weights: Floats, scratch: _Scratch, out: Floats
) -> None:
    none, low, high = unsigned(0), unsigned(0), unsigned(0)
    for other in range(len(weights)):
        totals, bit = scratch.totals[other // 8], 1 << other % 8
        for byte in range(bit):
            totals[byte + bit] = totals[byte] + weights[other]
        low |= unsigned(other < 64) << unsigned(other % 64)
        high |= unsigned(other >= 64) << unsigned(other % 64)
    for tree in range(len(trees.first_score)):
        offset = score - trees.first_score[tree]
        if 0 <= offset < trees.value.shape[1]:
            height = _push(scratch.stack, none, unsigned(trees.starts[tree]), low, high, none, none, none)
            while height:
                height = _follow(trees, unsigned(offset), row, sides, height, scratch, out)


@inlined
def _follow(
    trees: Trees, offset: int, row: Floats, sides: Ints, height: int, scratch: _Scratch, out: Floats
) -> int:
    """Take the top set of the stack down the row's way, leaving on the stack what parts from it."""
    stack, chosen, one, none = scratch.stack, scratch.chosen, unsigned(1), unsigned(0)
    height -= one
    top = stack[height]
    node, low, high, from_row, from_background, last = top[0], top[1], top[2], top[3], top[4], top[5]
    taken, given = count_bits(from_row), count_bits(from_background)
    chosen[taken + given] = last
    while trees.right[node]:
        left, right = node + one, unsigned(trees.right[node])
        is_right = goes_right(trees, node, row[trees.feature[node]])
        near, far = right if is_right else left, left if is_right else right
        bit, column = one << unsigned(trees.slot[node]), unsigned(trees.column[node]) << one
        flip, free = none - unsigned(is_right), none - unsigned(not from_row & bit)
        low_apart, high_apart = low & (sides[node, 0] ^ flip) & free, high & (sides[node, 1] ^ flip) & free
        is_new = not from_background & bit
        mark = column | one if is_new else last
        height = _push(stack, height, far, low_apart, high_apart, from_row, from_background | bit, mark)
        both = none - unsigned(is_new)
        height = _push(
            stack, height, near, low_apart & both, high_apart & both, from_row | bit, from_background, column
        )
        node, low, high = near, low ^ low_apart, high ^ high_apart
        if not low | high:
            return height
    weight = trees.value[node, offset] * (_weight(scratch.totals, 0, low) + _weight(scratch.totals, 8, high))
    gain, loss = weight * scratch.shares[taken, given, 0], weight * scratch.shares[taken, given, 1]
    for level in range(one, taken + given + one):
        out[chosen[level] >> one] += loss if chosen[level] & one else gain
    return height


@inlined
def _push(
    stack: Ints, height: int, node: int, low: int, high: int, from_row: int, from_background: int, last: int
) -> int:
    top = stack[height]
    top[0], top[1], top[2], top[3], top[4], top[5] = node, low, high, from_row, from_background, last
    return height + unsigned((low | high) != 0)


@inlined
def _weight(totals: Floats, first: int, word: int) -> float:
    weight = 0.0
    for byte in range(8):
        weight += totals[first + byte, word >> unsigned(8 * byte) & unsigned(255)]
    return weight
