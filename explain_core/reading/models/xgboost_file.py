"""Finds the model in any of XGBoost's forms, and checks the indexes that its native code follows on trust."""

import json
from itertools import pairwise
from typing import Any

import numpy as np

from . import ubjson, xgboost_binary
from .problems import require
from .trees import MOST_FEATURES, check_splits, within

Document = dict[str, Any]

LEVELS_ATTRIBUTE = "whyfor_levels"
MOST_OUTPUTS = 100_000
_INDEXES = ("left_children", "right_children", "parents", "split_indices")
_PER_NODE = (*_INDEXES, "split_conditions", "default_left")


def checked_model(data: bytes) -> tuple[bytes, tuple[int, ...]]:
    """Bytes that today's XGBoost loads, and the version that wrote them.

    A pickle holds the model beside its training configuration, which is left out: it may name a device.
    """
    encoded: bytes | None = None
    if data.startswith(b"{L"):
        members = ubjson.members(data)
        whole = {key: value for key, (value, _span) in members.items()}, data
        document, span = members.get("Model", whole)
        encoded = bytes(span)
    elif (text := data.removeprefix(b"\xef\xbb\xbf").lstrip()).startswith(b"{"):
        document = json.loads(text, object_pairs_hook=ubjson.unique)
        document, encoded = (document["Model"], None) if "Model" in document else (document, text)
    else:
        # Pickles from 1.0 to 1.2 put the binary model after a mark and an offset.
        document = xgboost_binary.document_of(data[22:] if data.startswith(b"CONFIG-offset:") else data)
    learner = document["learner"]
    version = tuple(map(int, document["version"]))
    changed = [version < (3, 4) and _set_aside_cut_levels(learner)]
    changed += [upgrade(learner) for upgrade in _UPGRADES]
    _check(learner)
    if encoded is None or any(changed):
        encoded = json.dumps(document, ensure_ascii=False, default=np.ndarray.tolist).encode()
    return encoded, version


def _forest_of(learner: Document) -> Document:
    booster = learner["gradient_booster"]
    return (booster["gbtree"] if booster["name"] == "dart" else booster)["model"]


def _count_parallel_trees(learner: Document) -> bool:
    """Up to 1.5 the model did not record its trees per round, so a forest would be cut to its first tree."""
    sizes, attributes = _forest_of(learner).get("gbtree_model_param"), learner.get("attributes", {})
    if sizes is None or "num_parallel_tree" in sizes or "best_ntree_limit" not in attributes:
        return False
    parallel = int(attributes["best_ntree_limit"]) // (int(attributes["best_iteration"]) + 1)
    if parallel > 1:
        sizes["num_parallel_tree"] = str(parallel)
    return parallel > 1


def _list_vector_leaves(learner: Document) -> bool:
    """Vector leaves were once kept among the nodes' weights. Today's XGBoost crashes on such trees."""
    trees = _forest_of(learner).get("trees", ())
    old = [
        tree
        for tree in trees
        if int(tree["tree_param"]["size_leaf_vector"]) > 1 and "leaf_weights" not in tree
    ]
    for tree in old:
        leaves = np.asarray(tree["left_children"]) == -1
        tree["leaf_weights"] = (
            np.reshape(tree["base_weights"], (len(leaves), -1))[leaves].ravel().astype(float)
        )
        tree["right_children"] = np.where(leaves, leaves.cumsum() - 1, tree["right_children"])
        for key in ("loss_changes", "sum_hessian"):
            tree.setdefault(key, np.zeros(len(leaves)))
    return bool(old)


def _unsign_level_names(learner: Document) -> bool:
    """Before 3.5 the names of levels were signed bytes, under another key, and were sorted as such."""
    levels = _forest_of(learner).get("cats", {"enc": ()})
    older = [(place, each) for place, each in enumerate(levels["enc"]) if {"offsets", "values"} <= {*each}]
    for place, each in older:
        each["utf8_bytes"] = np.asarray(each.pop("values"), np.int8).view(np.uint8)
        names = [each["utf8_bytes"][start:stop].tobytes() for start, stop in pairwise(each["offsets"])]
        start, stop = levels["feature_segments"][place : place + 2]
        order = levels["sorted_idx"] = list(map(int, levels["sorted_idx"]))
        order[start:stop] = sorted(range(len(names)), key=names.__getitem__)
    return bool(older)


def _set_aside_cut_levels(learner: Document) -> bool:
    """3.1 to 3.3 took a name's characters for its bytes, so a column with any name outside ASCII is garbled.

    XGBoost is left to take plain codes. The other columns' levels, and how many each garbled column had,
    move to an attribute.
    """
    forest = _forest_of(learner)
    columns = forest.get("cats", {}).get("enc", ())
    cut = ["offsets" in each and min(each["values"], default=0) < 0 for each in columns]
    if not any(cut):
        return False
    kept = [
        {"values": [], "count": len(each["offsets"]) - 1} if is_cut else each
        for each, is_cut in zip(columns, cut, strict=True)
    ]
    learner["attributes"][LEVELS_ATTRIBUTE] = json.dumps(kept, default=np.ndarray.tolist)
    del forest["cats"]
    return True


_UPGRADES = (_count_parallel_trees, _list_vector_leaves, _unsign_level_names)


def _check(learner: Document) -> None:
    sizes = learner["learner_model_param"]
    features = int(sizes["num_feature"])
    outputs = max(int(sizes["num_class"]), int(sizes.get("num_target", 1)), 1)
    require(0 < features <= MOST_FEATURES and outputs <= MOST_OUTPUTS, "the model's sizes are out of range")
    require(sizes["base_score"].count(",") + 1 in (1, outputs), "base scores disagree with outputs")
    require(len(learner.get("feature_names", ())) in (0, features), "names disagree with features")
    require(len(learner.get("feature_types", ())) in (0, features), "types disagree with features")
    forest = _forest_of(learner)
    if learner["gradient_booster"]["name"] == "gblinear":
        require(len(forest["weights"]) == (features + 1) * outputs, "weights disagree with features")
        return
    count = int(forest["gbtree_model_param"]["num_trees"])
    require(count == len(forest["trees"]) == len(forest["tree_info"]), "trees are miscounted")
    require(within(forest["tree_info"], outputs), "a tree is for an output that the model lacks")
    require(_are_offsets(forest.get("iteration_indptr", [0, count]), count), "rounds disagree with trees")
    for holder in (learner["gradient_booster"], forest):
        require(len(holder.get("weight_drop", range(count))) == count, "dropout weights disagree with trees")
    if "cats" in forest:
        _check_levels(forest["cats"], features)
    if count:
        _check_nodes(forest["trees"], features)
    for number, tree in enumerate(forest["trees"]):
        require(tree["id"] == number, "trees are out of order")
        _check_leaves_and_categories(tree, outputs)


def _are_offsets(values: Any, end: int) -> bool:
    return values[0] == 0 and values[-1] == end and bool((np.diff(values) >= 0).all())


def _check_levels(levels: Document, features: int) -> None:
    if not len(levels["enc"]):
        return
    bounds, order = levels["feature_segments"], levels["sorted_idx"]
    require(len(levels["enc"]) == features == len(bounds) - 1, "levels disagree with features")
    require(_are_offsets(bounds, len(order)), "levels are out of order")
    for column, start, stop in zip(levels["enc"], bounds[:-1], bounds[1:], strict=True):
        offsets = column.get("offsets")
        values = column["values" if offsets is None else "utf8_bytes"]
        count = len(values) if offsets is None else max(len(offsets) - 1, 0)
        require(count == stop - start and within(order[start:stop], count), "levels are miscounted")
        require(
            offsets is None or not count or _are_offsets(offsets, len(values)), "a level's name is outside"
        )


def _check_nodes(trees: list[Document], features: int) -> None:
    """All the trees at once, since there may be thousands."""
    counts = [int(tree["tree_param"]["num_nodes"]) for tree in trees]
    is_counted = all([len(tree[key]) for tree in trees] == counts for key in _PER_NODE)
    require(is_counted and min(counts) > 0, "nodes are miscounted")
    left, right, parents, feature = (np.concatenate([tree[key] for tree in trees]) for key in _INDEXES)
    size, root = np.repeat(counts, counts), np.repeat(np.cumsum(counts) - counts, counts)
    own, (splits,) = np.arange(len(size)) - root, np.nonzero(left != -1)
    children = np.stack([left[splits], right[splits]])
    require(((children > 0) & (children < size[splits])).all(), "a node's child is outside the tree")
    children = children + root[splits]
    check_splits(children[0], children[1], feature[splits], len(size), features)
    is_inside = within(parents[own > 0], len(size)) and (parents < size)[own > 0].all()
    require(is_inside and (parents[children] == own[splits]).all(), "a node disagrees with its parent")
    # The predictor steps to the left child, or to the node after it.
    has_vectors = np.repeat([int(tree["tree_param"]["size_leaf_vector"]) > 1 for tree in trees], counts)
    require((has_vectors[splits] | (children[1] == children[0] + 1)).all(), "a node's children are apart")


def _check_leaves_and_categories(tree: Document, outputs: int) -> None:
    left, width = np.asarray(tree["left_children"]), int(tree["tree_param"]["size_leaf_vector"])
    if width > 1:
        require(width == outputs and len(tree["base_weights"]) >= width, "leaves disagree with outputs")
        right, leaves = np.asarray(tree["right_children"]), len(tree["leaf_weights"]) // width
        require(within(right[left == -1], leaves), "a leaf's values are outside the tree")
    kinds, count = np.asarray(tree.get("split_type", ())), len(left)
    require(len(kinds) in (0, count), "nodes are miscounted")
    if kinds.any() or len(tree.get("categories_nodes", ())):
        nodes, starts, sizes = (
            np.asarray(tree[f"categories_{key}"]) for key in ("nodes", "segments", "sizes")
        )
        require(
            len(nodes) == len(starts) == len(sizes) and within(nodes, count), "category splits are miscounted"
        )
        (splits,) = np.nonzero(left != -1)
        require(np.isin(splits[kinds[splits] != 0], nodes).all(), "a category split has no categories")
        stop = len(tree["categories"]) + 1
        require(all(within(part, stop) for part in (starts, sizes, starts + sizes)), "categories are outside")
        require(within(tree["categories"], 2**24), "a category is out of range")
