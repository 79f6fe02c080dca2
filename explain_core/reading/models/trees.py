"""Checks tree arrays and makes scikit-learn's native trees, whose code walks them unchecked."""

from typing import Any

import numpy as np

from .arrays import records
from .problems import require
from .tokens import Pending

# More inputs than a hashed text model has; it bounds what a forged count can allocate.
MOST_FEATURES = 2**26


def within(values: Any, stop: int, start: int = 0) -> bool:
    values = np.asarray(values)
    return values.size == 0 or bool(
        values.dtype.kind in "iub" and start <= values.min() and values.max() < stop
    )


def check_splits(left: np.ndarray, right: np.ndarray, feature: np.ndarray, nodes: int, features: int) -> None:
    """The arrays have one entry per split. With one parent each and none for the root, every walk ends."""
    children = np.concatenate([left, right])
    require(nodes > 0 and within(children, nodes, 1), "a node's child is outside the tree")
    require(children.size == 0 or np.bincount(children).max() == 1, "a node has two parents")
    require(within(feature, features), "a split names a feature that the model lacks")


def decision_tree(
    features: int, classes: np.ndarray, outputs: int, levels: np.ndarray | None = None
) -> Pending:
    from sklearn.tree._tree import NODE_DTYPE, Tree

    def finish(state: dict[str, Any]) -> Any:
        require(0 < features <= MOST_FEATURES and classes.shape == (outputs,), "a tree's sizes disagree")
        require(
            classes.min() > 0 and (levels is None or levels.shape == (features,)), "a tree's sizes disagree"
        )
        # The tree takes a copy. Left in the state, the arrays would live until the file ends.
        nodes = records(state.pop("nodes"), NODE_DTYPE)
        left, right = nodes["left_child"], nodes["right_child"]
        (splits,) = np.nonzero(left != -1)
        check_splits(left[splits], right[splits], nodes["feature"][splits], len(nodes), features)
        in_order = (np.minimum(left, right)[splits] > splits).all() and 2 * len(splits) + 1 == len(nodes)
        require(in_order and (right[left == -1] == -1).all(), "a tree's nodes are out of order")
        tree = Tree(features, classes, outputs, np.full(features, -1, np.intp) if levels is None else levels)
        values = np.ascontiguousarray(state.pop("values"))
        tree.__setstate__({"max_depth": 0, "node_count": len(nodes), "nodes": nodes, "values": values})
        tree.max_depth = tree.compute_node_depths().max() - 1
        return tree

    return Pending(finish)


def distance(class_name: str) -> Pending:
    from sklearn.metrics import _dist_metrics

    kind = getattr(_dist_metrics, class_name if class_name[-2:] in ("32", "64") else f"{class_name}64")

    def finish(state: tuple[Any, ...]) -> Any:
        metric = kind.__new__(kind)
        power, weights, matrix = state[:3]
        # Up to 1.0 a Minkowski metric had no weights, and one zero stood in their place.
        unweighted = class_name.startswith("Minkowski") and not weights.any()
        metric.__setstate__((power, weights[:0] if unweighted else weights, matrix))
        return metric

    return Pending(finish)


def neighbour_tree(class_name: str) -> Pending:
    from sklearn import neighbors

    kind = getattr(neighbors, class_name)

    def finish(state: tuple[Any, ...]) -> Any:
        points, order, nodes, bounds = state[:4]
        metric, weights = state[11:13]
        count, width = points.shape
        require(order.shape == (count,) and within(order, count), "a neighbour is outside the data")
        require(nodes.shape == (state[6],) and len(nodes) > 0, "a neighbour tree has the wrong size")
        require(bounds.shape == (2 if class_name == "KDTree" else 1, len(nodes), width), "bounds disagree")
        spans = within(nodes["idx_start"], count + 1) and within(nodes["idx_end"], count + 1)
        require(
            spans and within(2 * np.flatnonzero(nodes["is_leaf"] == 0) + 2, len(nodes)), "a node is outside"
        )
        require(np.bincount(order, minlength=count).all(), "a neighbour is listed twice")
        leaves = nodes[nodes["is_leaf"] != 0]
        require(np.abs(leaves["idx_end"] - leaves["idx_start"]).sum() == count, "leaves overlap")
        require(weights is None or weights.shape == (count,), "weights disagree with the data")
        _check_metric(metric, width)
        tree = kind.__new__(kind)
        tree.__setstate__(state)
        return tree

    return Pending(finish)


def _check_metric(metric: Any, width: int) -> None:
    name = type(metric).__name__
    _power, vector, matrix = metric.__getstate__()
    weighted = name.startswith("SEuclidean") or (name.startswith("Minkowski") and len(vector))
    require(not weighted or len(vector) == width, "a metric's weights disagree with the data")
    require(
        not name.startswith("Mahalanobis") or matrix.shape == (width, width), "a metric has the wrong size"
    )
    require(not name.startswith("Haversine") or width == 2, "a metric needs two columns")
