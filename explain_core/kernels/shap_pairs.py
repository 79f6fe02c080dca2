"""Interventional tree SHAP for deep paths: one walk of each tree, with the pairs that can reach a node.

A pair of a row and a background row reaches a leaf only if no column takes both off the path. Each background
row holds a bit set of the rows still compatible with it. At a leaf, each live pair adds to the row's slots; a
slot is paid out to its column when the walk leaves the split that opened it.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .compiling import inlined, kernel, signed, unsigned
from .deep_leaves import as_bits, mark_wanted, wanted_scratch
from .routing import mark_right
from .shapley_shares import shapley_shares
from .trees import Trees
from .vectors import aligned, get, lowest_bit, put, where

MOST_ROWS = 256
_SLOTS_PER_MASK = 16


class _Scratch(NamedTuple):
    """`both` is the rows, padded to whole words, then the background."""

    wanted: Ints
    path: Ints  # (depth,) nodes
    right: Ints  # (depth, both)
    failed: Ints  # (depth, masks, both) the slots on which each has left the path
    sizes: Ints  # (depth, both) how many those are
    live: Ints  # (depth, words, background)
    row_bytes: Ints  # (rows,) 1 where the row has failed the current column
    row_words: Ints  # the same memory, eight rows at a time
    blocked: Ints  # (background,) all ones where the background row has failed it
    pending: Ints  # the words of `live` that are not yet used up
    owners: Ints  # their background row * MOST_ROWS + first row
    shares: Floats  # (failed by the background row, failed by the row, 2) the gain and the loss of a slot
    sums: Floats  # (masks, rows, slots of a mask)


def add_pair_shap(
    trees: Trees,
    span: slice,
    score: int,
    bits: int,
    rows: Floats,
    background: Floats,
    weights: Floats,
    out: Floats,
) -> None:
    """Add to `out`, (columns, rows), the leaves under splits that have at least `bits` slots above.

    `rows` and `background` are feature matrices, of at most `MOST_ROWS` rows; `weights` is (rows or 1,
    background).
    """
    count, size = rows.shape[1], background.shape[1]
    words, levels, masks = -(-count // 64), trees.deepest + 2, trees.most_slots // _SLOTS_PER_MASK + 1
    both = np.zeros((len(rows), words * 64 + -(-size // 64) * 64))
    both[:, :count], both[:, words * 64 : words * 64 + size] = rows, background
    by_owner = np.zeros((size, MOST_ROWS))
    by_owner[:, :count] = weights.T
    padded = -(-size // 8) * 8
    live, row_bytes = np.zeros((levels, words, padded), np.uint64), np.zeros(words * 64, np.uint8)
    live[0, :, :size] = np.packbits(np.arange(words * 64) < count, bitorder="little").view(np.uint64)[:, None]
    scratch = _Scratch(
        wanted_scratch(trees),
        np.empty(levels, np.int64),
        np.empty((levels, both.shape[1]), np.uint8),
        np.zeros((levels, masks, both.shape[1]), np.uint16),
        np.zeros((levels, both.shape[1]), np.uint16),
        live,
        row_bytes,
        row_bytes.view(np.uint64),
        np.empty(padded, np.uint64),
        np.empty(words * padded + 1, np.uint64),
        np.empty(words * padded + 1, np.uint32),
        shapley_shares(trees.most_slots),
        aligned(masks, words * 64, _SLOTS_PER_MASK),
    )
    _explain(trees, span.start, span.stop, score, bits, both, by_owner.ravel(), scratch, out)


@kernel
def _explain(
    trees: Trees,
    first_tree: int,
    stop_tree: int,
    score: int,
    bits: int,
    both: Floats,
    weights: Floats,
    scratch: _Scratch,
    out: Floats,
) -> None:
    for tree in range(first_tree, stop_tree):
        if not mark_wanted(trees, tree, score, bits, scratch.wanted):
            continue
        root, stop = signed(trees.starts[tree]), signed(trees.starts[tree + 1])
        node, open_splits = root, 0
        while True:
            depth = signed(trees.depth[node]) if node < stop else 0
            while open_splits > depth:
                open_splits -= 1
                _pay_out(trees, scratch.path[open_splits], scratch.sums, out)
            if node == stop:
                break
            if depth and not (scratch.wanted[node - root] and _descend(trees, node, depth, scratch)):
                node = signed(trees.end[node])
                continue
            if trees.right[node]:
                scratch.path[depth], open_splits = node, depth + 1
                mark_right(trees, node, both, scratch.right[depth])
            else:
                value = trees.value[node, score - trees.first_score[tree]]
                for mask in range((trees.slots[node] - 1) // _SLOTS_PER_MASK + 1):
                    _credit(scratch, depth, mask, value, weights)
            node += 1


@inlined
def _descend(trees: Trees, node: int, depth: int, scratch: _Scratch) -> bool:
    """Follow the edge into `node`. Returns whether any pair is still live."""
    parent, rows = scratch.path[depth - 1], len(scratch.row_bytes)
    mask, side = trees.slot[parent] // _SLOTS_PER_MASK, np.uint8(node != parent + 1)
    bit = np.uint16(1 << trees.slot[parent] % _SLOTS_PER_MASK)
    for other in range(scratch.failed.shape[1]):
        if other != mask:
            source, copy = scratch.failed[depth - 1, other], scratch.failed[depth, other]
            for each in range(len(copy)):
                copy[each] = source[each]
    right, before, after = (
        scratch.right[depth - 1],
        scratch.failed[depth - 1, mask],
        scratch.failed[depth, mask],
    )
    for each in range(len(after)):
        after[each] = before[each] | (bit if right[each] != side else np.uint16(0))
    sizes_before, sizes = scratch.sizes[depth - 1], scratch.sizes[depth]
    for each in range(len(after)):
        sizes[each] = sizes_before[each] + np.uint16(after[each] != before[each])
    for row in range(rows):
        scratch.row_bytes[row] = np.uint16(after[row] & bit) != 0
    blocked, of_background = scratch.blocked, after[rows:]
    for other in range(len(blocked)):
        blocked[other] = -signed(np.uint16(of_background[other] & bit) != 0)
    any_live = unsigned(0)
    for word in range(rows // 64):
        failing = unsigned(0)
        for byte in range(8):
            failing |= as_bits(scratch.row_words[word * 8 + byte]) << unsigned(8 * byte)
        was_live, live = scratch.live[depth - 1, word], scratch.live[depth, word]
        for other in range(len(live)):
            live[other] = was_live[other] & ~(blocked[other] & failing)
            any_live |= live[other]
    return any_live != 0


@inlined
def _credit(scratch: _Scratch, depth: int, mask: int, value: float, weights: Floats) -> None:
    """Every round takes one bit from each word that has any left, so no branch depends on the data."""
    pending, owners, sums, one = scratch.pending, scratch.owners, scratch.sums[mask], unsigned(1)
    failed, sizes, rows = scratch.failed[depth, mask], scratch.sizes[depth], len(scratch.row_bytes)
    failed_background, sizes_background = failed[rows:], sizes[rows:]
    left = unsigned(0)
    for word in range(scratch.live.shape[1]):
        live = scratch.live[depth, word]
        for other in range(len(live)):
            pending[left], owners[left] = live[other], other * MOST_ROWS + word * 64
            left += unsigned(live[other] != 0)
    while left:
        count, left = left, unsigned(0)
        for place in range(count):
            word, owner = pending[place], owners[place]
            pair = unsigned(owner) + lowest_bit(word)
            word &= word - one
            pending[left], owners[left] = word, owner
            left += unsigned(word != 0)
            row, other = pair % unsigned(MOST_ROWS), pair // unsigned(MOST_ROWS)
            weight, a, c = value * weights[pair], sizes_background[other], sizes[row]
            gain, loss = weight * scratch.shares[a, c, 0], weight * scratch.shares[a, c, 1]
            gaining, losing, at = failed_background[other], failed[row], row + row
            put(sums, at, get(sums, at) + where(gaining, gain, where(losing, loss, 0.0)))
            put(
                sums, at + one, get(sums, at + one) + where(gaining >> 8, gain, where(losing >> 8, loss, 0.0))
            )


@inlined
def _pay_out(trees: Trees, node: int, sums: Floats, out: Floats) -> None:
    if not trees.earlier[node]:
        of_mask, slot = (
            sums[trees.slot[node] // _SLOTS_PER_MASK],
            trees.slot[node] % np.uint32(_SLOTS_PER_MASK),
        )
        line = out[trees.column[node]]
        for row in range(len(line)):
            line[row] += of_mask[row, slot]
            of_mask[row, slot] = 0.0
