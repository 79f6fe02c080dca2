"""CatBoost's symmetric trees over number features, from its JSON form."""

from typing import Any

import numpy as np

from ..capabilities import Forest
from .assembly import assemble, joined


def read_catboost(dump: dict[str, Any], features: int) -> Forest | None:
    if "oblivious_trees" not in dump:
        return None
    scale, bias = dump["scale_and_bias"]
    described = dump["features_info"]["float_features"]
    trees = [_unfolded(tree) for tree in dump["oblivious_trees"]]
    left, feature, border, value, cover = (joined(parts) for parts in zip(*trees, strict=True))
    return assemble(
        sizes=np.array([len(tree[0]) for tree in trees]),
        left=left,
        right=left + 1,
        feature=np.array([each["flat_feature_index"] for each in described])[feature],
        threshold=border.astype(np.float32),
        missing_left=np.array([each["nan_value_treatment"] != "AsTrue" for each in described])[feature],
        value=value * scale,
        cover=cover,
        base=np.broadcast_to(bias, value.shape[1]).copy(),
        features=features,
        single_precision=True,
    )


def _unfolded(tree: dict[str, Any]) -> tuple[Any, ...]:
    """A full binary tree, level by level. The root is the last split: a leaf number's highest bit."""
    splits = (tree["splits"] or [])[::-1]
    leaves = 2 ** len(splits)
    widths = 2 ** np.arange(len(splits) + 1)
    values = np.reshape(tree["leaf_values"], (leaves, -1))
    weights = np.asarray(tree["leaf_weights"], dtype=float)
    return (
        np.concatenate([2 * np.arange(leaves - 1) + 1, np.full(leaves, -1)]),
        np.repeat([split["float_feature_index"] for split in splits] + [0], widths),
        np.repeat([split["border"] for split in splits] + [0.0], widths),
        np.vstack([np.zeros((leaves - 1, values.shape[1])), values]),
        np.concatenate([weights.reshape(width, -1).sum(axis=1) for width in widths]),
    )
