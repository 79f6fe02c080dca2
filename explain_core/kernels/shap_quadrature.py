"""Path-dependent tree SHAP, by Gauss-Legendre quadrature (arXiv 2605.04497).

A Shapley value is an integral over t of a game in which each column is known with chance t. In that game a
split is a weighted mean of its two sides. Let z be the share of the cover that the splits above on the same
column let through, f = z + t(1 - z), and a the left side's share of the split's own cover. A row's `lean` is
1 - a if it goes left, -a if it goes right, and 0 if one of those splits above has already sent it elsewhere.
Then the left side weighs a + lean·t/f, and the column earns lean·z/f² times the chance of reaching the split
times the gap between its sides. One walk carries the chances down and the means up.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .compiling import inlined, kernel, signed, unsigned
from .deep_leaves import mark_wanted, wanted_scratch
from .quadrature import rules_up_to
from .routing import mark_right
from .trees import Trees
from .vectors import LANES, aligned, get, groups_of, put, spread

MOST_ROWS = 64


class _Scratch(NamedTuple):
    """Level d describes the open split at depth d. Rows come in groups of eight."""

    wanted: Ints
    path: Ints  # (depth,) nodes
    right: Floats  # (depth, rows) 1 where the row goes right
    right_groups: Floats  # the same memory: (depth, groups, lanes)
    staying: Floats  # (depth, groups, lanes) 1 where the row is on the path for the parent's column
    cover: Floats  # (depth,) z for the parent's column, with the parent
    leans: Floats  # (depth, groups, lanes)
    factors: Floats  # (depth, 2, nodes): t/f, and z/f² times the node's weight
    chances: Floats  # (depth, groups * nodes, lanes)
    means: Floats  # (depth, side, groups * nodes, lanes)
    nodes: Floats
    weights: Floats


def add_quadrature_shap(
    trees: Trees, span: slice, score: int, rows: Floats, sign: float, out: Floats
) -> None:
    """Add to `out`, (columns, rows). `rows` is a feature matrix."""
    count, levels, most_nodes = rows.shape[1], trees.deepest + 2, trees.most_slots // 2 + 1
    groups = groups_of(count)
    padded, result = np.zeros((len(rows), groups * LANES)), aligned(len(out), groups, LANES)
    padded[:, :count] = rows
    right, staying, leans = aligned(3, levels, groups, LANES)
    scratch = _Scratch(
        wanted_scratch(trees),
        np.empty(levels, np.int64),
        right.reshape(levels, -1),
        right,
        staying,
        np.ones(levels),
        leans,
        np.empty((levels, 2, most_nodes)),
        aligned(levels, groups * most_nodes, LANES),
        aligned(levels, 2, groups * most_nodes, LANES),
        *rules_up_to(most_nodes),
    )
    staying[0], scratch.chances[0] = 1.0, sign
    _explain(trees, span.start, span.stop, score, padded, scratch, result)
    out += result.reshape(len(out), -1)[:, :count]


@kernel
def _explain(
    trees: Trees, first_tree: int, stop_tree: int, score: int, rows: Floats, scratch: _Scratch, out: Floats
) -> None:
    for tree in range(first_tree, stop_tree):
        if not mark_wanted(trees, tree, score, 0, scratch.wanted):
            continue
        root, stop = signed(trees.starts[tree]), signed(trees.starts[tree + 1])
        rule, offset = 1, score - trees.first_score[tree]
        for each in range(root, stop):
            rule = max(rule, (trees.slots[each] + 1) // 2)
        node, open_splits = root, 0
        while True:
            depth = signed(trees.depth[node]) if node < stop else 0
            while open_splits > depth:
                open_splits -= 1
                split = scratch.path[open_splits]
                # A side that the walk left out is a constant: a leaf, or a split with only zeros below.
                left = _is_walked(trees, split + 1, root, scratch)
                right = _is_walked(trees, trees.right[split], root, scratch)
                # Each call is compiled for its own constants, which keeps the tests out of the inner loop.
                if left and right:
                    _ascend(trees, open_splits, offset, rule, True, True, scratch, out)
                elif left:
                    _ascend(trees, open_splits, offset, rule, True, False, scratch, out)
                elif right:
                    _ascend(trees, open_splits, offset, rule, False, True, scratch, out)
                else:
                    _ascend(trees, open_splits, offset, rule, False, False, scratch, out)
            if node == stop:
                break
            if not _is_walked(trees, node, root, scratch):
                node = signed(trees.end[node])
                continue
            scratch.path[depth], open_splits = node, depth + 1
            if depth:
                _descend(trees, node, depth, rule, scratch)
            _weigh(trees, node, depth, rule, rows, scratch)
            node += 1


@inlined
def _is_walked(trees: Trees, node: int, root: int, scratch: _Scratch) -> bool:
    return (trees.right[unsigned(node)] != 0) & (scratch.wanted[unsigned(node - root)] != 0)


@inlined
def _descend(trees: Trees, node: int, depth: int, rule: int, scratch: _Scratch) -> None:
    here, above = unsigned(depth), unsigned(depth - 1)
    parent = unsigned(scratch.path[above])
    last, share, is_left = trees.earlier[parent], trees.share[unsigned(node)], node == signed(parent) + 1
    sign, pulls = 1.0 if is_left else -1.0, scratch.factors[above, 0]
    scratch.cover[here] = scratch.cover[last] * share
    before, chances = scratch.chances[above], scratch.chances[here]
    for group in range(scratch.staying.shape[1]):
        follows = is_left - get(scratch.right_groups[above], group) * sign
        put(scratch.staying[here], group, get(scratch.staying[last], group) * follows)
        lean = get(scratch.leans[above], group) * sign
        for step in range(rule):
            at = group * rule + step
            put(chances, at, get(before, at) * (lean * get(pulls, step) + share))


@inlined
def _weigh(trees: Trees, node: int, depth: int, rule: int, rows: Floats, scratch: _Scratch) -> None:
    split, here = unsigned(node), unsigned(depth)
    last, right_share = trees.earlier[split], trees.share[trees.right[split]]
    mark_right(trees, split, rows, scratch.right[here])
    for group in range(scratch.staying.shape[1]):
        lean = get(scratch.staying[last], group) * (right_share - get(scratch.right_groups[here], group))
        put(scratch.leans[here], group, lean)
    z, nodes, weights = scratch.cover[last], scratch.nodes[rule], scratch.weights[rule]
    for step in range(unsigned(rule)):
        inverse = 1 / (z + nodes[step] * (1 - z))
        scratch.factors[here, 0, step] = nodes[step] * inverse
        scratch.factors[here, 1, step] = weights[step] * z * inverse * inverse


@inlined
def _ascend(
    trees: Trees,
    depth: int,
    offset: int,
    rule: int,
    left_walked: bool,
    right_walked: bool,
    scratch: _Scratch,
    out: Floats,
) -> None:
    here, one = unsigned(depth), unsigned(1)
    split = unsigned(scratch.path[here])
    left_value, right_value = trees.value[split + one, offset], trees.value[trees.right[split], offset]
    share, line, chances = trees.share[split + one], out[trees.column[split]], scratch.chances[here]
    lefts, rights = scratch.means[here + one, 0], scratch.means[here + one, 1]
    means = scratch.means[here, unsigned(depth > 0 and scratch.path[depth - 1] + 1 != signed(split))]
    pulls, gains = scratch.factors[here, 0], scratch.factors[here, 1]
    for group in range(scratch.staying.shape[1]):
        lean, earned = get(scratch.leans[here], group), spread(0.0)
        for step in range(rule):
            at = group * rule + step
            right = get(rights, at) if right_walked else spread(right_value)
            gap = (get(lefts, at) if left_walked else spread(left_value)) - right
            put(means, at, right + gap * (lean * get(pulls, step) + share))
            earned = earned + get(chances, at) * (gap * get(gains, step))
        put(line, group, get(line, group) + earned * lean)
