"""Interventional tree SHAP for deep paths: one walk of each tree, with the pairs that can reach a node.

A pair of a row and a background row reaches a leaf only if no column takes both off the path. Each row holds
a bit set of the background rows still compatible with it. At a leaf, each live pair adds to the row's slots;
a slot is paid out to its column when the walk leaves the split that opened it.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .compiling import inlined, kernel, signed, unsigned
from .deep_leaves import as_bits, mark_wanted, wanted_scratch
from .routing import mark_right
from .shapley_shares import shapley_shares
from .trees import Trees
from .vectors import LANES, aligned, get, lowest_bit, put, spread

MOST_ROWS = 256
_SLOTS_PER_MASK = 16


_LANES = aligned(256, LANES)
_LANES[:] = np.arange(256)[:, None] >> np.arange(LANES) & 1


class _Scratch(NamedTuple):
    """`both` is the rows, then the background, padded to whole pairs of words."""

    wanted: Ints
    path: Ints  # (depth,) nodes
    right: Ints  # (depth, both)
    failed: Ints  # (depth, masks, both) the slots on which each has left the path
    sizes: Ints  # (depth, both) how many those are
    live: Ints  # (depth, words, rows)
    background_bytes: Ints  # (background,) 1 where the background row has failed the current column
    background_words: Ints  # the same memory, eight at a time
    blocked: Ints  # (rows,) all ones where the row has failed it
    pending: Ints  # the rows that have a live pair
    shares: Floats  # (failed by the row, failed by the background row, 2) the gain and the loss of a slot
    lanes: Floats  # (256, lanes) each byte's bits as numbers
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

    `rows` and `background` are feature matrices; `weights` is (rows or 1, background).
    """
    count, size = rows.shape[1], background.shape[1]
    padded, words = -(-count // 32) * 32, -(-size // 128) * 2
    levels, masks = trees.deepest + 2, trees.most_slots // _SLOTS_PER_MASK + 1
    both = np.zeros((len(rows), padded + words * 64))
    both[:, :count], both[:, padded : padded + size] = rows, background
    live, background_bytes = np.zeros((levels, words, padded), np.uint64), np.zeros(words * 64, np.uint8)
    live[0, :, :count] = np.packbits(np.arange(words * 64) < size, bitorder="little").view(np.uint64)[:, None]
    scratch = _Scratch(
        wanted_scratch(trees),
        np.empty(levels, np.int64),
        np.empty((levels, both.shape[1]), np.uint8),
        np.zeros((levels, masks, both.shape[1]), np.uint16),
        np.zeros((levels, both.shape[1]), np.uint16),
        live,
        background_bytes,
        background_bytes.view(np.uint64),
        np.empty(padded, np.uint64),
        np.empty(padded + 1, np.uint32),
        np.ascontiguousarray(shapley_shares(trees.most_slots).transpose(1, 0, 2)),
        _LANES,
        aligned(masks, padded, _SLOTS_PER_MASK),
    )
    _explain(trees, span.start, span.stop, score, bits, both, np.array(weights, order="C"), scratch, out)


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
    parent, rows = scratch.path[depth - 1], len(scratch.blocked)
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
    blocked, of_background = scratch.blocked, after[rows:]
    for other in range(len(of_background)):
        scratch.background_bytes[other] = np.uint16(of_background[other] & bit) != 0
    for row in range(rows):
        blocked[row] = -signed(np.uint16(after[row] & bit) != 0)
    any_live = unsigned(0)
    for word in range(scratch.live.shape[1]):
        failing = unsigned(0)
        for byte in range(8):
            failing |= as_bits(scratch.background_words[word * 8 + byte]) << unsigned(8 * byte)
        was_live, live = scratch.live[depth - 1, word], scratch.live[depth, word]
        for row in range(rows):
            live[row] = was_live[row] & ~(blocked[row] & failing)
            any_live |= live[row]
    return any_live != 0


@inlined
def _credit(scratch: _Scratch, depth: int, mask: int, value: float, weights: Floats) -> None:
    """A row's pairs are added up in registers, 128 background rows at a time."""
    pending, lanes, sums = scratch.pending, scratch.lanes, scratch.sums[mask]
    none, one = unsigned(0), unsigned(1)
    failed, sizes, rows = scratch.failed[depth, mask], scratch.sizes[depth], len(scratch.blocked)
    own_weights = unsigned(len(weights) > 1)
    for word in range(0, scratch.live.shape[1], 2):
        firsts, seconds, count = scratch.live[depth, word], scratch.live[depth, word + 1], none
        gaining, sizes_background = failed[rows + 64 * word :], sizes[rows + 64 * word :]
        for each in range(rows):
            pending[count] = each
            count += unsigned((firsts[each] | seconds[each]) != 0)
        for place in range(count):
            row = unsigned(pending[place])
            first, second, shares = firsts[row], seconds[row], scratch.shares[sizes[row]]
            of_row = weights[row * own_weights, 64 * word :]
            low, high, loss = spread(0.0), spread(0.0), 0.0
            while first | second:
                # All ones once the first word is used up. Two loops would mispredict their ends twice.
                in_second = none - unsigned(first == none)
                other = lowest_bit(first | second & in_second) + (in_second & unsigned(64))
                first, second = first & (first - one), second & (second + in_second)
                weight, size, slots = of_row[other], sizes_background[other], gaining[other]
                gain = weight * shares[size, 0]
                loss += weight * shares[size, 1]
                low, high = low + get(lanes, slots & 255) * gain, high + get(lanes, slots >> 8) * gain
            losing, at = failed[row], row + row
            put(sums, at, get(sums, at) + (low + get(lanes, losing & 255) * loss) * value)
            put(sums, at + one, get(sums, at + one) + (high + get(lanes, losing >> 8) * loss) * value)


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
