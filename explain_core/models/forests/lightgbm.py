"""LightGBM's trees, from the text form of a booster."""

import re
from collections import defaultdict
from typing import Any

import numpy as np

from ...arrays import Ints
from ..capabilities import Forest
from .assembly import assemble, set_bits

_CATEGORY_BIT, _DEFAULT_LEFT_BIT = 1, 2
_NO_MISSING, _ZERO_MISSING = 0, 1


def read_lightgbm(text: str, scores: int, features: int, scale: float) -> Forest | None:
    lines: dict[str, list[str]] = defaultdict(list)
    for key, numbers in re.findall(
        r"^(\w+)=(.*)$", text[text.index("\nTree=") : text.index("\nend of trees")], re.M
    ):
        lines[key].append(numbers)
    if "1" in lines["is_linear"]:
        return None

    def gathered(key: str, dtype: Any = np.int64) -> Any:
        numbers = " ".join(lines[key]).strip()
        return np.fromstring(numbers, dtype=dtype, sep=" ") if numbers else np.zeros(0, dtype)

    # LightGBM numbers splits and leaves apart. Here each tree's splits come first, then its leaves.
    leaves = gathered("num_leaves")
    sizes, splits = 2 * leaves - 1, leaves - 1
    is_split = np.arange(sizes.sum()) < np.repeat(np.cumsum(sizes) - leaves, sizes)

    def by_node(at_splits: Any, at_leaves: Any = 0) -> Any:
        nodes = np.empty(len(is_split), dtype=at_splits.dtype)
        nodes[is_split], nodes[~is_split] = at_splits, at_leaves
        return nodes

    def children(key: str) -> Ints:
        child = gathered(key)
        return by_node(np.where(child < 0, np.repeat(splits, splits) + ~child, child), -1)

    decision, threshold = gathered("decision_type"), gathered("threshold", float)
    is_category, missing_type = decision & _CATEGORY_BIT > 0, decision >> 2 & 3
    # A node with no rule for missing values reads NaN as zero.
    missing_left = np.where(missing_type == _NO_MISSING, threshold >= 0, decision & _DEFAULT_LEFT_BIT > 0)
    lines["leaf_count"] = [counts or "1" for counts in lines["leaf_count"]]
    members = None
    if is_category.any():
        lengths = [
            np.diff(np.fromstring(bounds, dtype=np.int64, sep=" ")) for bounds in lines["cat_boundaries"]
        ]
        members = _members(
            np.flatnonzero(by_node(is_category)), np.concatenate(lengths), gathered("cat_threshold")
        )
    return assemble(
        sizes=sizes,
        left=children("left_child"),
        right=children("right_child"),
        feature=by_node(gathered("split_feature")),
        threshold=by_node(threshold),
        missing_left=by_node(missing_left & ~is_category),
        value=by_node(np.zeros(splits.sum()), gathered("leaf_value", float) * scale),
        cover=by_node(gathered("internal_count", float), gathered("leaf_count", float)),
        base=np.zeros(scores),
        features=features,
        single_precision=False,
        first_score=np.arange(len(sizes)) % scores,
        zero_is_missing=by_node((missing_type == _ZERO_MISSING) & ~is_category),
        is_category=by_node(is_category),
        members=members,
    )


def _members(nodes: Ints, lengths: Ints, words: Ints) -> tuple[Ints, Ints]:
    """Each category node has a run of `lengths` 32-bit words, in the order of the nodes."""
    word, bit = set_bits(words[:, None])
    place_in_run = word - np.repeat(np.cumsum(lengths) - lengths, lengths)[word]
    return np.repeat(nodes, lengths)[word], 32 * place_in_run + bit
