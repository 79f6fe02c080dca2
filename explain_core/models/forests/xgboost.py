"""XGBoost's trees, from the dump of a booster."""

from typing import Any

import numpy as np

from ...arrays import Floats
from ..capabilities import Forest
from .assembly import assemble, joined


def read_xgboost(booster: dict[str, Any], base: Floats, features: int) -> Forest:
    """`booster` is the dump's "gradient_booster"."""
    model = booster.get("gbtree", booster)["model"]
    trees = model["trees"]

    def gathered(key: str, dtype: Any) -> Any:
        return joined((tree[key] for tree in trees), dtype)

    sizes = np.array([len(tree["left_children"]) for tree in trees])
    left, right = gathered("left_children", np.int64), gathered("right_children", np.int64)
    condition, missing_left = gathered("split_conditions", np.float32), gathered("default_left", bool)
    is_leaf = left < 0
    value = _leaf_values(trees, sizes, is_leaf, right, condition)
    dropout = booster.get("weight_drop", model.get("weight_drop", ()))
    if len(dropout):
        value *= np.repeat(np.asarray(dropout, dtype=float), sizes)[:, None]
    # The listed categories go right in XGBoost and left in a Forest.
    is_category = (gathered("split_type", np.int8) == 1) & ~is_leaf
    roots = np.repeat(np.cumsum(sizes) - sizes, [len(tree["categories_nodes"]) for tree in trees])
    nodes = np.repeat(roots + gathered("categories_nodes", np.int64), gathered("categories_sizes", np.int64))
    return assemble(
        sizes=sizes,
        left=np.where(is_category, right, left),
        right=np.where(is_category, left, right),
        feature=gathered("split_indices", np.int64),
        threshold=np.nextafter(condition, np.float32(-np.inf)),  # XGBoost's test is a strict <
        missing_left=missing_left ^ is_category,
        value=value,
        cover=gathered("sum_hessian", float),
        base=base,
        features=features,
        single_precision=True,
        first_score=np.asarray(model["tree_info"]),
        is_category=is_category,
        members=(nodes, gathered("categories", np.int64)),
    )


def _leaf_values(trees: list[dict[str, Any]], sizes: Any, is_leaf: Any, right: Any, condition: Any) -> Floats:
    width = int(trees[0]["tree_param"]["size_leaf_vector"])
    if width <= 1:
        return np.where(is_leaf, condition, 0).astype(float)[:, None]
    vectors = joined((tree["leaf_weights"] for tree in trees), float).reshape(-1, width)
    counts = np.array([len(tree["leaf_weights"]) // width for tree in trees])
    value = np.zeros((len(is_leaf), width))
    value[is_leaf] = vectors[(np.repeat(np.cumsum(counts) - counts, sizes) + right)[is_leaf]]
    return value
