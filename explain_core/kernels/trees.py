"""A forest laid out for the kernels: nodes in depth-first order, each knowing its place on its path."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .compiling import kernel

MISSING_LEFT, ZERO_IS_MISSING, CATEGORY = 1, 2, 4


class Trees(NamedTuple):
    """A node's left child is the next node.

    A path's distinct columns are numbered from the root: its slots.
    """

    starts: Ints  # (trees + 1,)
    first_score: Ints  # (trees,)
    right: Ints  # (nodes,) 0 at a leaf
    end: Ints  # one past the node's last descendant
    depth: Ints
    feature: Ints  # a line of the feature matrix
    column: Ints
    slot: Ints  # of the node's column
    slots: Ints  # how many the node's ancestors use
    earlier: Ints  # 1 + the depth of the nearest ancestor that splits on the same column, or 0
    threshold: Floats
    flags: Ints
    set_offsets: Ints  # (nodes + 1,) into `sets`
    sets: Ints  # the categories that go left, as bits
    share: Floats  # of the parent's training cover
    value: Floats  # (nodes, width)
    deepest: int
    most_slots: int


def lay_out(
    *,
    roots: Ints,
    first_score: Ints,
    left: Ints,
    right: Ints,
    feature: Ints,
    column: Ints,
    threshold: Floats,
    missing_left: Bools,
    zero_is_missing: Bools,
    is_category: Bools,
    category_offsets: Ints,
    categories: Ints,
    cover: Floats,
    value: Floats,
) -> Trees:
    """Arrange a flat forest whose indexes have been validated. `column` is each node's player."""
    count = len(left)
    origin, parent, new_right, end, depth, slot, slots, earlier = np.zeros((8, count), np.uint32)
    starts, stack = np.zeros(len(roots) + 1, np.uint32), np.zeros((count + 1, 2), np.int64)
    roots, left, right, column = (np.array(array, np.int64) for array in (roots, left, right, column))
    _walk(
        roots, left, right, column, stack, starts, origin, parent, new_right, end, depth, slot, slots, earlier
    )
    reached = int(starts[-1])
    origin, parent, new_right, depth, slots = (
        array[:reached] for array in (origin, parent, new_right, depth, slots)
    )
    splits = new_right > 0
    cover = np.asarray(cover, float)[origin]
    # A model's stored covers are rounded, so a share is taken of the two children's own sum.
    siblings = cover[np.minimum(parent + 1, reached - 1)] + cover[new_right[parent]]
    flags = MISSING_LEFT * missing_left + ZERO_IS_MISSING * zero_is_missing + CATEGORY * is_category
    set_offsets, sets = _bit_sets(category_offsets[origin], np.diff(category_offsets)[origin], categories)
    return Trees(
        starts=starts,
        first_score=np.array(first_score, np.uint32),
        right=new_right,
        end=end[:reached],
        depth=depth,
        feature=np.where(splits, feature[origin], 0).astype(np.uint32),
        column=np.where(splits, column[origin], 0).astype(np.uint32),
        slot=slot[:reached],
        slots=slots,
        earlier=earlier[:reached],
        threshold=np.asarray(threshold, float)[origin],
        flags=flags[origin].astype(np.uint8),
        set_offsets=set_offsets,
        sets=sets,
        share=np.where(
            depth == 0, 1.0, np.divide(cover, siblings, out=np.full(reached, 0.5), where=siblings > 0)
        ),
        value=np.ascontiguousarray(np.where(splits[:, None], 0.0, np.asarray(value, float)[origin])),
        deepest=int(depth.max(initial=0)),
        most_slots=int(slots.max(initial=0)),
    )


def _bit_sets(firsts: Ints, counts: Ints, categories: Ints) -> tuple[Ints, Ints]:
    nodes = np.repeat(np.arange(len(counts)), counts)
    codes = np.asarray(categories, np.int64)[
        np.arange(len(nodes)) + (firsts - np.cumsum(counts) + counts)[nodes]
    ]
    sizes = np.zeros(len(counts) + 1, np.uint32)
    np.maximum.at(sizes, nodes + 1, (codes // 8 + 1).astype(np.uint32))
    offsets = np.cumsum(sizes, dtype=np.uint32)
    sets = np.zeros(offsets[-1] + 1, np.uint8)
    np.bitwise_or.at(sets, offsets[nodes] + codes // 8, (1 << codes % 8).astype(np.uint8))
    return offsets, sets


@kernel
def _walk(
    roots: Ints,
    left: Ints,
    right: Ints,
    column: Ints,
    stack: Ints,
    starts: Ints,
    origin: Ints,
    parent: Ints,
    new_right: Ints,
    end: Ints,
    depth: Ints,
    slot: Ints,
    slots: Ints,
    earlier: Ints,
) -> None:
    node = 0
    for tree in range(len(roots)):
        stack[0, 0], stack[0, 1], height = roots[tree], -1, 1
        while height:
            height -= 1
            old, above = stack[height, 0], stack[height, 1]
            origin[node], parent[node], end[node] = old, node if above < 0 else above, node + 1
            if above >= 0:
                depth[node], slots[node] = depth[above] + 1, max(slots[above] + 0, slot[above] + 1)
                new_right[above] = node  # the right child comes last
            if left[old] >= 0:
                slot[node], ancestor = slots[node], node
                while depth[ancestor] > 0 and earlier[node] == 0:
                    ancestor = parent[ancestor]
                    if column[origin[ancestor]] == column[old]:
                        slot[node], earlier[node] = slot[ancestor], depth[ancestor] + 1
                stack[height, 0], stack[height, 1] = right[old], node
                stack[height + 1, 0], stack[height + 1, 1] = left[old], node
                height += 2
            node += 1
        starts[tree + 1] = node
    for index in range(node - 1, -1, -1):
        if new_right[index]:
            end[index] = end[new_right[index]]
