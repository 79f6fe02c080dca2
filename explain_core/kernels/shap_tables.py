"""Tree SHAP for shallow paths: fill a table once, then look each row up.

A split and its leaf children share one table for each column of their path. It is indexed by a pattern: the
slots on which the row has left the path, and above them one bit for the way it goes at the split. Cost grows
with rows + background, not their product.

Each pair's weight is given as a product: `row_lanes[row] · background_lanes[other]`. Both are either one
number a row or a vector of eight. With no background rows, each column leaves the path at random, as often as
the training cover did: that is path-dependent SHAP.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .compiling import inlined, kernel, signed
from .quadrature import rules_up_to
from .routing import mark_right
from .trees import Trees
from .vectors import aligned, get, put, total

MOST_BITS = 8
_PATTERNS = 1 << MOST_BITS
_BATCH = 48  # splits whose tables are filled before the rows are looked up


class _Scratch(NamedTuple):
    failed: Ints  # (depth, rows and background) the slots on which each has left the path
    right: Ints  # (depth, rows and background)
    path: Ints  # (depth,) nodes
    passing: Floats  # (depth, slots) the share of the training cover that stays on the path
    columns: Ints  # (slots,)
    patterns: Ints  # (batch, rows and background)
    entries: Ints  # (3, tables) each table's column, start and line of `patterns`
    picked: Ints  # (2, 4) the tables looked up together
    tables: Floats  # starts with one table of zeros
    counts: Floats
    work: Floats
    gains: Floats
    losses: Floats
    nodes: Floats
    weights: Floats


def add_table_shap(
    trees: Trees,
    span: slice,
    score: int,
    bits: int,
    features: Floats,
    row_lanes: Floats,
    background_lanes: Floats,
    out: Floats,
) -> None:
    """Add to `out`, (columns, rows), the leaves under splits that have fewer than `bits` slots above.

    `features` holds the rows, then the background.
    """
    levels, count, lanes = trees.deepest + 2, features.shape[1], row_lanes.shape[1:]
    counts, work, gains, losses = aligned(4, _PATTERNS, *lanes)
    scratch = _Scratch(
        np.zeros((levels, count), np.uint8),
        np.empty((levels, count), np.uint8),
        np.empty(levels, np.int64),
        np.ones((levels, MOST_BITS)),
        np.empty(MOST_BITS, np.int64),
        np.empty((_BATCH, count), np.uint8),
        np.empty((3, _BATCH * MOST_BITS), np.int64),
        np.empty((2, 4), np.int64),
        aligned(_PATTERNS + (_BATCH * bits << bits), *lanes),
        counts,
        work,
        gains,
        losses,
        *rules_up_to(MOST_BITS // 2),
    )
    _explain(trees, span.start, span.stop, score, bits, features, row_lanes, background_lanes, scratch, out)


@kernel
def _explain(
    trees: Trees,
    first_tree: int,
    stop_tree: int,
    score: int,
    bits: int,
    features: Floats,
    row_lanes: Floats,
    background_lanes: Floats,
    scratch: _Scratch,
    out: Floats,
) -> None:
    splits, entries, free = 0, 0, _PATTERNS
    for tree in range(first_tree, stop_tree):
        offset = score - trees.first_score[tree]
        node, stop = signed(trees.starts[tree]), signed(trees.starts[tree + 1])
        while node < stop and 0 <= offset < trees.value.shape[1]:
            if not trees.right[node] or trees.slots[node] >= bits:
                node = signed(trees.end[node])
                continue
            _enter(trees, node, features, scratch)
            if trees.value[node + 1, offset] != 0 or trees.value[trees.right[node], offset] != 0:
                above, used = signed(trees.slots[node]), signed(trees.slots[node + 1])
                _note_patterns(scratch, trees.depth[node], above, splits)
                for slot in range(used):
                    scratch.entries[0, entries] = scratch.columns[slot]
                    scratch.entries[1, entries] = free + (slot << above + 1)
                    scratch.entries[2, entries] = splits
                    entries += 1
                for index in range(free, free + (used << above + 1)):
                    put(scratch.tables, index, 0.0)
                for side in range(2):
                    leaf = signed(trees.right[node]) if side else node + 1
                    if trees.value[leaf, offset] != 0:
                        _count(
                            trees,
                            node,
                            leaf,
                            side,
                            scratch.patterns[splits, out.shape[1] :],
                            background_lanes,
                            scratch,
                        )
                        _fill(trees, node, side, trees.value[leaf, offset], free, scratch)
                splits, free = splits + 1, free + (used << above + 1)
                if splits == _BATCH:
                    _look_up(scratch, entries, row_lanes, out)
                    splits, entries, free = 0, 0, _PATTERNS
            node += 1
    _look_up(scratch, entries, row_lanes, out)


@inlined
def _enter(trees: Trees, node: int, features: Floats, scratch: _Scratch) -> None:
    depth = trees.depth[node]
    scratch.path[depth], scratch.columns[trees.slots[node]] = node, trees.column[node]
    if depth:
        parent = scratch.path[depth - 1]
        side, bit = np.uint8(node != parent + 1), np.uint8(1 << trees.slot[parent])
        before, right, after = scratch.failed[depth - 1], scratch.right[depth - 1], scratch.failed[depth]
        for row in range(len(after)):
            after[row] = before[row] | (bit if right[row] != side else np.uint8(0))
        for slot in range(MOST_BITS):
            scratch.passing[depth, slot] = scratch.passing[depth - 1, slot]
        scratch.passing[depth, trees.slot[parent]] *= trees.share[node]
    mark_right(trees, node, features, scratch.right[depth])


@inlined
def _note_patterns(scratch: _Scratch, depth: int, above: int, line: int) -> None:
    failed, right, patterns, bit = (
        scratch.failed[depth],
        scratch.right[depth],
        scratch.patterns[line],
        np.uint8(1 << above),
    )
    for row in range(len(patterns)):
        patterns[row] = failed[row] | (bit if right[row] else np.uint8(0))


@inlined
def _failed_at_leaf(pattern: int, above: int, side: int, slot: int) -> int:
    return pattern & ((1 << above) - 1) | ((pattern >> above) ^ side) << slot


@inlined
def _count(
    trees: Trees, node: int, leaf: int, side: int, patterns: Ints, lanes: Floats, scratch: _Scratch
) -> None:
    """The weight of the background that has left the leaf's path on each set of slots."""
    counts, above, own = scratch.counts, signed(trees.slots[node]), signed(trees.slot[node])
    if len(patterns):
        for failed in range(1 << trees.slots[leaf]):
            put(counts, failed, 0.0)
        for other in range(len(patterns)):
            failed = _failed_at_leaf(signed(patterns[other]), above, side, own)
            put(counts, failed, get(counts, failed) + get(lanes, other))
        return
    put(counts, 0, get(lanes, 0))
    for slot in range(signed(trees.slots[leaf])):
        passing = scratch.passing[trees.depth[node], slot] * (trees.share[leaf] if slot == own else 1.0)
        for failed in range(1 << slot):
            put(counts, failed + (1 << slot), get(counts, failed) * (1 - passing))
            put(counts, failed, get(counts, failed) * passing)


@inlined
def _fill(trees: Trees, node: int, side: int, value: float, start: int, scratch: _Scratch) -> None:
    """Add one leaf to its split's tables.

    A Shapley weight is an integral over t of a product over slots: t where only the background row fails,
    1 - t where only the row fails, 0 where both do. So for each quadrature node, one butterfly per slot sums
    over the background for every row pattern at once.
    """
    work, gains, losses = scratch.work, scratch.gains, scratch.losses
    above, used, own = (
        signed(trees.slots[node]),
        signed(trees.slots[node + 1]),
        signed(trees.slot[node]),
    )
    rule = (used + 1) // 2
    for failed in range(1 << used):
        put(gains, failed, 0.0)
        put(losses, failed, 0.0)
    for step in range(rule):
        t, weight = scratch.nodes[rule, step], scratch.weights[rule, step] * value
        source = scratch.counts
        for slot in range(used):
            bit = 1 << slot
            for pair in range(1 << used - 1):
                low = pair + (pair & -bit)
                passes, fails = get(source, low), get(source, low + bit)
                put(work, low, passes + fails * t)
                put(work, low + bit, passes * (1 - t))
            source = work
        gain, loss = weight / t, weight / (1 - t)
        for failed in range(1 << used):
            put(gains, failed, get(gains, failed) + get(work, failed) * gain)
            put(losses, failed, get(losses, failed) + get(work, failed) * loss)
    for pattern in range(2 << above):
        failed = _failed_at_leaf(pattern, above, side, own)
        for slot in range(used):
            # Where the slot is among the failed ones, the two gains are the same and only the loss is left.
            also = failed | 1 << slot
            index = start + (slot << above + 1) + pattern
            put(
                scratch.tables,
                index,
                get(scratch.tables, index) + (get(gains, failed) - get(gains, also) - get(losses, also)),
            )


@kernel
def _look_up(scratch: _Scratch, count: int, row_lanes: Floats, out: Floats) -> None:
    """Four tables of one column at a time: they stay in the nearest cache and share one write to `out`."""
    entries, picked, tables = scratch.entries, scratch.picked, scratch.tables
    for entry in range(count):
        column, found = entries[0, entry], 0
        if column < 0:
            continue
        for other in range(entry, count):
            if entries[0, other] == column and found < 4:
                picked[0, found], picked[1, found], entries[0, other] = (
                    entries[1, other],
                    entries[2, other],
                    -1,
                )
                found += 1
        for spare in range(found, 4):
            picked[0, spare], picked[1, spare] = 0, 0
        a, b, c, d = (
            tables[picked[0, 0] :],
            tables[picked[0, 1] :],
            tables[picked[0, 2] :],
            tables[picked[0, 3] :],
        )
        at_a, at_b = scratch.patterns[picked[1, 0]], scratch.patterns[picked[1, 1]]
        at_c, at_d = scratch.patterns[picked[1, 2]], scratch.patterns[picked[1, 3]]
        line = out[column]
        for row in range(len(line)):
            found_sum = (get(a, at_a[row]) + get(b, at_b[row])) + (get(c, at_c[row]) + get(d, at_d[row]))
            line[row] += total(found_sum * get(row_lanes, row))
