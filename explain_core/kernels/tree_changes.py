"""A forest's scores when one column takes other values: ICE, permutation importance and what-if.

Rows are routed once. Only under a split on the column can anything change: there the walk splits the *values*
and follows both sides, so each leaf is met once, with the rows that reach it and runs of the values that do.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .compiling import inlined, kernel, signed, unsigned
from .routing import ZERO, Routes, goes_right, partition
from .trees import Trees
from .vectors import LANES, aligned, get, groups_of, put, where, within


class Values(NamedTuple):
    """A column's values, encoded. Sorted values are fastest, since they fall into few runs."""

    column: int
    splits: Ints  # the nodes that split on the column and have no ancestor that does
    line_of: Ints  # each feature's line of `encoded`
    encoded: Floats  # (the column's features, values)
    steady_until: Ints  # the same shape: up to here the feature moves one way, so a split cuts once at most
    most_runs: int


class _Scratch(NamedTuple):
    lists: Ints  # (levels, rows)
    runs: Ints  # (2 * depth + side, most runs, 2)
    stack: Ints  # node, level of `lists`, first, stop, line of `runs`, number of runs
    own: Floats  # (kept scores, rows) what the changed trees give each row as it is


def describe_values(column: int, splits: Ints, line_of: Ints, encoded: Floats, is_category: Bools) -> Values:
    """`is_category` says which lines of `encoded` hold codes, which have no order."""
    count = encoded.shape[1]
    with np.errstate(invalid="ignore"):
        steps = np.diff(encoded)
    rising, falling = steps > 0, steps < 0
    against = np.where(
        rising.sum(axis=1, keepdims=True) >= falling.sum(axis=1, keepdims=True), falling, rising
    )
    special = np.isnan(encoded) + 2 * (np.abs(encoded) <= ZERO)
    breaks = np.ones(encoded.shape, dtype=bool)
    breaks[:, :-1] = (
        against | (special[:, 1:] != special[:, :-1]) | (is_category[:, None] & (rising | falling))
    )
    until = np.minimum.accumulate(np.where(breaks, np.arange(1, count + 1), count)[:, ::-1], axis=1)[:, ::-1]
    return Values(
        column,
        splits,
        line_of,
        np.array(encoded, order="C"),
        until.astype(np.uint32, order="C"),
        int(breaks.sum()),
    )


def for_each_value(
    trees: Trees, features: Floats, routes: Routes, values: Values, scores: list[int]
) -> Floats:
    """The sums of the leaves with every row set to every value: (scores, values, rows)."""
    out = np.zeros((len(scores), values.encoded.shape[1] + 1, features.shape[1]))
    out[:, 0] += _run(trees, features, routes, values, scores, np.zeros((0, 0, LANES)), out)
    _accumulate(out)
    return out[:, :-1]


def for_chosen_values(
    trees: Trees, features: Floats, routes: Routes, values: Values, scores: list[int], chosen: Ints
) -> Floats:
    """The same with each row set to its own `chosen` values, (choices, rows): (scores, choices, rows)."""
    choices, count = chosen.shape
    lanes, out = (
        aligned(count, groups_of(choices) * LANES),
        aligned(len(scores), count, groups_of(choices) * LANES),
    )
    lanes[:, :choices] = chosen.T
    unchanged = _run(trees, features, routes, values, scores, lanes.reshape(count, -1, LANES), out)
    return out.transpose(0, 2, 1)[:, :choices] + unchanged[:, None]


def _run(
    trees: Trees,
    features: Floats,
    routes: Routes,
    values: Values,
    scores: list[int],
    chosen: Floats,
    out: Floats,
) -> Floats:
    """Fill `out` with the changed trees' part. Returns the other trees' part: (scores, rows)."""
    levels, count = trees.deepest + 2, features.shape[1]
    place_of = np.full(len(routes.sums), -1)
    place_of[scores] = np.arange(len(scores))
    most_runs = min(values.most_runs + levels, values.encoded.shape[1]) + 1
    scratch = _Scratch(
        np.empty((levels, count), np.uint16),
        np.empty((2 * levels, most_runs, 2), np.int64),
        np.empty((levels + 1, 6), np.int64),
        np.zeros((len(scores), count)),
    )
    _change(trees, features, routes, values, place_of, chosen, scratch, out)
    return routes.sums[scores] - scratch.own


@kernel
def _change(
    trees: Trees,
    features: Floats,
    routes: Routes,
    values: Values,
    place_of: Ints,
    chosen: Floats,
    scratch: _Scratch,
    out: Floats,
) -> None:
    stack, lists, runs, tree = scratch.stack, scratch.lists, scratch.runs, 0
    runs[0, 0, 0], runs[0, 0, 1] = 0, values.encoded.shape[1]
    for split in values.splits:
        while split >= trees.starts[tree + 1]:
            tree += 1
        first, stop = signed(routes.first[split]), signed(routes.stop[split])
        places = place_of[trees.first_score[tree] : trees.first_score[tree] + trees.value.shape[1]]
        if first == stop or (len(places) == 1 and places[0] < 0):
            continue
        rows, leaves = routes.rows[tree], routes.leaves[tree]
        for at in range(unsigned(first), unsigned(stop)):
            lists[0, at] = rows[at]
        for offset in range(len(places)):
            if places[offset] >= 0:
                own = scratch.own[places[offset]]
                for at in range(unsigned(first), unsigned(stop)):
                    own[rows[at]] += trees.value[leaves[at], offset]
        height = _push(stack, 0, signed(split), 0, first, stop, 0, 1)
        while height:
            height -= 1
            node, level, first, stop = (
                unsigned(stack[height, 0]),
                stack[height, 1],
                stack[height, 2],
                stack[height, 3],
            )
            line, count = stack[height, 4], stack[height, 5]
            left, right = signed(node) + 1, signed(trees.right[node])
            if not right:
                for offset in range(len(places)):
                    if places[offset] >= 0 and trees.value[node, offset] != 0:
                        _add_leaf(
                            lists[level, first:stop],
                            runs[line, :count],
                            trees.value[node, offset],
                            chosen,
                            out[places[offset]],
                        )
            elif trees.column[node] == values.column:
                below = 2 * signed(trees.depth[node]) + 2
                lefts, rights = _split_runs(
                    trees, node, values, runs[line, :count], runs[below], runs[below + 1]
                )
                height = _push(stack, height, right, level, first, stop, below + 1, rights)
                height = _push(stack, height, left, level, first, stop, below, lefts)
            else:
                middle = partition(trees, node, features, lists, level, first, stop)
                height = _push(stack, height, right, level + 1, middle, stop, line, count)
                height = _push(stack, height, left, level + 1, first, middle, line, count)


@inlined
def _push(
    stack: Ints, height: int, node: int, level: int, first: int, stop: int, line: int, count: int
) -> int:
    top = stack[unsigned(height)]
    top[0], top[1], top[2], top[3], top[4], top[5] = node, level, first, stop, line, count
    return height + ((first < stop) & (count > 0))


@inlined
def _split_runs(
    trees: Trees, node: int, values: Values, runs: Ints, lefts: Ints, rights: Ints
) -> tuple[int, int]:
    line = values.line_of[trees.feature[node]]
    encoded, left_count, right_count = values.encoded[line], 0, 0
    for run in range(len(runs)):
        first = runs[run, 0]
        while first < runs[run, 1]:
            stop = min(runs[run, 1], signed(values.steady_until[line, first]))
            right = goes_right(trees, node, encoded[first])
            if goes_right(trees, node, encoded[stop - 1]) != right:
                same, size = first, stop - 1 - first
                while size > 1:
                    half = size >> 1
                    same += half * ((encoded[unsigned(same + half)] > trees.threshold[node]) == right)
                    size -= half
                stop = same + 1
            if right:
                right_count = _append(rights, right_count, first, stop)
            else:
                left_count = _append(lefts, left_count, first, stop)
            first = stop
    return left_count, right_count


@inlined
def _append(runs: Ints, count: int, first: int, stop: int) -> int:
    if count and runs[count - 1, 1] == first:
        runs[count - 1, 1] = stop
        return count
    runs[count, 0], runs[count, 1] = first, stop
    return count + 1


@inlined
def _add_leaf(rows: Ints, runs: Ints, value: float, chosen: Floats, out: Floats) -> None:
    for run in range(len(runs)):
        first, stop = runs[run, 0], runs[run, 1]
        if len(chosen):
            for group in range(chosen.shape[1]):
                for place in range(len(rows)):
                    at = rows[place] * chosen.shape[1] + group
                    put(out, at, get(out, at) + where(within(get(chosen, at), first, stop), value, 0.0))
        else:
            # Differences along the values: a running sum turns them into curves.
            opening, closing = out[first], out[stop]
            for place in range(len(rows)):
                opening[rows[place]] += value
                closing[rows[place]] -= value


@kernel
def _accumulate(out: Floats) -> None:
    for score in range(out.shape[0]):
        for step in range(1, out.shape[1]):
            before, line = out[score, step - 1], out[score, step]
            for row in range(len(line)):
                line[row] += before[row]
