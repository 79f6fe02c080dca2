"""Path-dependent tree SHAP for deep paths, by Gauss-Legendre quadrature (arXiv 2605.04497).

A column with a share z of the cover staying on the path contributes the factor z + t(1 - z) where the row
stays on it too, and z(1 - t) where it does not. One walk carries the product down and the leaves' sum up.

A split with a constant side takes that value as its own, and the other side keeps only the difference. So of
two sibling leaves one is never visited, nor is a leaf whose sibling is a split.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .compiling import inlined, kernel, signed, unsigned
from .deep_leaves import as_bits, mark_wanted, wanted_scratch
from .quadrature import rules_up_to
from .routing import mark_right
from .trees import Trees
from .vectors import LANES, aligned, get, groups_of, put, spread, where

MOST_ROWS = 128


class _Scratch(NamedTuple):
    """Level d describes the edge into the node at depth d. Rows come in groups of eight."""

    wanted: Ints
    path: Ints  # (depth,) nodes
    right: Ints  # (depth, rows)
    right_words: Ints  # the same memory, a group at a time
    staying: Ints  # (depth, groups) bits of the rows still on the path for the edge's column
    cover: Floats  # (depth,) z for that column
    taken: Floats  # (depth,) the value that the splits above have taken as their own
    factors: Floats  # (depth, 5, nodes): three ratios to the column's last factor, and two credits
    products: Floats  # (depth, groups * nodes, lanes)
    sums: Floats
    nodes: Floats
    weights: Floats


def add_quadrature_shap(
    trees: Trees, span: slice, score: int, bits: int, rows: Floats, sign: float, out: Floats
) -> None:
    """Add to `out`, (columns, rows), the leaves under splits that have at least `bits` slots above."""
    count, levels, most_nodes = rows.shape[1], trees.deepest + 2, trees.most_slots // 2 + 1
    groups = groups_of(count)
    padded, result = np.zeros((len(rows), groups * LANES)), aligned(len(out), groups, LANES)
    padded[:, :count] = rows
    right = np.zeros((levels, groups * LANES), np.uint8)
    scratch = _Scratch(
        wanted_scratch(trees),
        np.empty(levels, np.int64),
        right,
        right.view(np.uint64),
        np.full((levels, groups), 255, np.uint8),
        np.ones(levels),
        np.zeros(levels),
        np.empty((levels, 5, most_nodes)),
        aligned(levels, groups * most_nodes, LANES),
        aligned(levels, groups * most_nodes, LANES),
        *rules_up_to(most_nodes),
    )
    scratch.products[0] = sign
    _explain(trees, span.start, span.stop, score, bits, padded, scratch, result)
    out += result.reshape(len(out), -1)[:, :count]


@kernel
def _explain(
    trees: Trees,
    first_tree: int,
    stop_tree: int,
    score: int,
    bits: int,
    rows: Floats,
    scratch: _Scratch,
    out: Floats,
) -> None:
    for tree in range(first_tree, stop_tree):
        if not mark_wanted(trees, tree, score, bits, scratch.wanted):
            continue
        root, stop = signed(trees.starts[tree]), signed(trees.starts[tree + 1])
        rule, offset = 1, score - trees.first_score[tree]
        for each in range(root, stop):
            rule = max(rule, (trees.slots[each] + 1) // 2)
        node, open_splits = root, 0
        while True:
            depth = signed(trees.depth[node]) if node < stop else 1
            while open_splits > max(depth, 1):
                open_splits -= 1
                _ascend(trees, open_splits, rule, False, 0.0, scratch, out)
            if node == stop:
                break
            if not scratch.wanted[node - root]:
                node = signed(trees.end[node])
                continue
            scratch.path[depth] = node
            if depth:
                _weigh_edge(trees, node, depth, rule, scratch)
            if trees.right[node]:
                open_splits = depth + 1
                mark_right(trees, node, rows, scratch.right[depth])
                _take_constant_side(trees, node, root, offset, depth, scratch)
                if depth:
                    _descend(trees, depth, rule, scratch)
            else:
                _ascend(
                    trees, depth, rule, True, trees.value[node, offset] - scratch.taken[depth], scratch, out
                )
            node += 1


@inlined
def _take_constant_side(
    trees: Trees, node: int, root: int, offset: int, depth: int, scratch: _Scratch
) -> None:
    """A side that is not wanted counts as a constant zero."""
    left, right, wanted = node + 1, signed(trees.right[node]), scratch.wanted
    taken = scratch.taken[depth]
    if not (wanted[left - root] and wanted[right - root]):
        taken = 0.0
    elif not (trees.right[left] and trees.right[right]):
        leaf = right if trees.right[left] else left
        taken, wanted[leaf - root] = trees.value[leaf, offset], 0
    scratch.taken[depth + 1] = taken


@inlined
def _weigh_edge(trees: Trees, node: int, depth: int, rule: int, scratch: _Scratch) -> None:
    parent = scratch.path[depth - 1]
    last, share = trees.earlier[parent], trees.share[node]
    before = scratch.cover[last]
    after = scratch.cover[depth] = before * share
    flip = unsigned(255 * (node == parent + 1))
    for group in range(scratch.staying.shape[1]):
        passing = as_bits(scratch.right_words[depth - 1, group]) ^ flip
        scratch.staying[depth, group] = scratch.staying[last, group] & passing
    factors = scratch.factors[depth]
    for step in range(rule):
        t, weight = scratch.nodes[rule, step], scratch.weights[rule, step]
        old, new = before + t * (1 - before), after + t * (1 - after)
        inverse = 1 / (old * new * (1 - t))
        over_old, over_new, over_rest = inverse * new * (1 - t), inverse * old * (1 - t), inverse * old * new
        factors[0, step], factors[1, step], factors[2, step] = (
            new * over_old,
            after * (1 - t) * over_old,
            share,
        )
        # The edge replaces the column's last factor, so it earns the new credit less the last one.
        factors[3, step] = weight * ((1 - after) * over_new - (1 - before) * over_old)
        factors[4, step] = weight * (-over_rest - (1 - before) * over_old)


@inlined
def _descend(trees: Trees, depth: int, rule: int, scratch: _Scratch) -> None:
    factors, last = scratch.factors[depth], trees.earlier[scratch.path[depth - 1]]
    above, products, sums = scratch.products[depth - 1], scratch.products[depth], scratch.sums[depth]
    own = scratch.taken[depth + 1] - scratch.taken[depth]
    for group in range(scratch.staying.shape[1]):
        stays, stayed = scratch.staying[depth, group], scratch.staying[last, group]
        for step in range(rule):
            ratio = where(stays, factors[0, step], where(stayed, factors[1, step], factors[2, step]))
            product = get(above, group * rule + step) * ratio
            put(products, group * rule + step, product)
            put(sums, group * rule + step, product * own)


@inlined
def _ascend(
    trees: Trees, depth: int, rule: int, is_leaf: bool, value: float, scratch: _Scratch, out: Floats
) -> None:
    parent, factors = scratch.path[depth - 1], scratch.factors[depth]
    last, line, above = trees.earlier[parent], out[trees.column[parent]], scratch.sums[depth - 1]
    source = scratch.products[depth - 1] if is_leaf else scratch.sums[depth]
    for group in range(scratch.staying.shape[1]):
        stays, stayed = scratch.staying[depth, group], scratch.staying[last, group]
        credit = spread(0.0)
        for step in range(rule):
            below = get(source, group * rule + step)
            if is_leaf:
                below = (
                    below
                    * value
                    * where(stays, factors[0, step], where(stayed, factors[1, step], factors[2, step]))
                )
            put(above, group * rule + step, get(above, group * rule + step) + below)
            credit = credit + below * where(stays, factors[3, step], factors[4, step])
        put(line, group, get(line, group) + where(stayed, credit, 0.0))
