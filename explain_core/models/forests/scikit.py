"""scikit-learn's trees."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ..capabilities import Forest
from .assembly import assemble, joined, set_bits

_BIT_SET, _HASHED = 1, 2


def read_trees(
    trees: Sequence[Any],
    scale: float,
    base: Floats,
    features: int,
    first_score: Ints | None = None,
    seen: Sequence[Ints] | None = None,
) -> Forest:
    """`trees` are `tree_` objects. `seen` gives the features of each tree, where it had only some."""
    kind = joined(tree.split_kind for tree in trees)
    left = joined(tree.children_left for tree in trees)
    feature = [tree.feature for tree in trees]
    if seen is not None:
        feature = [np.asarray(own)[np.maximum(used, 0)] for own, used in zip(seen, feature, strict=True)]
    is_category = (kind >= _BIT_SET) & (left >= 0)
    value = joined(tree.value.reshape(tree.node_count, -1) for tree in trees)
    value *= scale
    return assemble(
        sizes=np.array([tree.node_count for tree in trees]),
        left=left,
        right=joined(tree.children_right for tree in trees),
        feature=joined(feature),
        threshold=joined(tree.threshold for tree in trees),
        missing_left=joined(tree.missing_go_to_left for tree in trees),
        value=value,
        cover=joined(tree.weighted_n_node_samples for tree in trees),
        base=base,
        features=features,
        single_precision=True,
        first_score=first_score,
        is_category=is_category,
        members=_members(trees, kind, np.flatnonzero(is_category)) if is_category.any() else None,
    )


def _members(trees: Sequence[Any], kind: Ints, nodes: Ints) -> tuple[Ints, Ints]:
    words = joined(tree._left_cat_bitset for tree in trees)[nodes]
    listed, hashed = kind[nodes] == _BIT_SET, kind[nodes] == _HASHED
    rows, codes = set_bits(words[listed])
    counts = joined(tree._n_categories[np.maximum(tree.feature, 0)] for tree in trees)[nodes[hashed]]
    every_code = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    goes_left = _hash(np.repeat(words[hashed, 0], counts) ^ every_code.astype(np.uint32)) & 1 == 1
    return (
        np.concatenate([nodes[listed][rows], np.repeat(nodes[hashed], counts)[goes_left]]),
        np.concatenate([codes, every_code[goes_left]]),
    )


def _hash(words: Ints) -> Ints:
    """The 32-bit mixer by which extra trees route a category."""
    for shift, factor in ((16, 0x7FEB352D), (15, 0x846CA68B)):
        words = (words ^ (words >> shift)) * np.uint32(factor)
    return words ^ (words >> 16)


def read_histogram_trees(model: Any, order: Ints) -> Forest:
    """`order` gives the feature at each place of the model's own, reordered, array."""
    trees = [tree for iteration in model._predictors for tree in iteration]
    nodes = np.concatenate([tree.nodes for tree in trees])
    sizes = np.array([len(tree.nodes) for tree in trees])
    splits = nodes["is_leaf"] == 0
    left, right = np.where(splits, nodes["left"].astype(np.int64), -1), nodes["right"].astype(np.int64)
    is_category, missing_left = splits & (nodes["is_categorical"] == 1), nodes["missing_go_to_left"] == 1
    members = None
    if is_category.any():
        at = np.flatnonzero(is_category)
        counts = np.array([len(tree.raw_left_cat_bitsets) for tree in trees])
        first = np.repeat(np.cumsum(counts) - counts, sizes)[at]
        words = joined(tree.raw_left_cat_bitsets for tree in trees)[first + nodes["bitset_idx"][at]]
        known, place_of = model._bin_mapper.make_known_categories_bitsets()
        # An unknown code goes where missing values go, and a Forest sends unlisted codes right:
        # turn those nodes round.
        words = np.where(missing_left[at, None], known[place_of[nodes["feature_idx"][at]]] & ~words, words)
        turned = is_category & missing_left
        left, right = np.where(turned, right, left), np.where(turned, left, right)
        missing_left &= ~turned
        rows, codes = set_bits(words)
        members = (at[rows], codes)
    base = np.ravel(model._baseline_prediction)
    return assemble(
        sizes=sizes,
        left=left,
        right=right,
        feature=order[np.where(splits, nodes["feature_idx"], 0)],
        threshold=nodes["num_threshold"],
        missing_left=missing_left,
        value=nodes["value"],
        cover=nodes["count"],
        base=base,
        features=len(order),
        single_precision=False,
        first_score=np.arange(len(trees)) % len(base),
        is_category=is_category,
        members=members,
    )
