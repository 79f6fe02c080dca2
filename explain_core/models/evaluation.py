"""Each structure's raw scores in plain numpy: how a structure is checked before it is offered."""

import numpy as np

from ..arrays import Floats, Ints
from .capabilities import ACTIVATIONS, Additive, Forest, Linear, Network, RadialKernel, Structure, Term


def evaluate(structure: Structure, features: Floats) -> Floats:
    """(rows, features) -> (rows, scores)."""
    match structure:
        case Forest():
            return _forest(structure, features)
        case Linear(weights, intercept):
            return features @ weights + intercept
        case Additive(terms, intercept):
            start = np.tile(intercept, (len(features), 1))
            return sum((term.scores[bins_of(term, features)] for term in terms), start)
        case RadialKernel(support, weights, gamma, intercept):
            distances = (
                (features**2).sum(axis=1)[:, None] - 2 * features @ support.T + (support**2).sum(axis=1)
            )
            return np.exp(-gamma * distances) @ weights + intercept
        case Network(layers):
            for layer in layers:
                features = ACTIVATIONS[layer.activation](features @ layer.weights + layer.bias)
            return features


def bins_of(term: Term, features: Floats) -> tuple[Ints, ...]:
    """Each row's place along each axis of the term."""
    return tuple(term.bins(axis, features[:, feature]) for axis, feature in enumerate(term.features))


def _forest(forest: Forest, features: Floats) -> Floats:
    if forest.single_precision:
        with np.errstate(over="ignore"):
            features = features.astype(np.float32)
    rows, trees, cells = len(features), len(forest.roots), features.ravel()
    span = int(forest.categories.max(initial=0)) + 2
    nodes = np.flatnonzero(forest.is_category)
    listed = np.repeat(nodes, np.diff(forest.category_offsets)[nodes]) * span + forest.categories
    reached, row = np.repeat(forest.roots, rows), np.tile(np.arange(rows), trees)
    children = np.column_stack([forest.right, forest.left])
    moving = np.flatnonzero(forest.left[reached] >= 0)
    while len(moving):
        node = reached[moving]
        x = cells.take(row[moving] * features.shape[1] + forest.feature[node])
        goes_left = x <= forest.threshold[node]
        if len(listed):
            at = np.flatnonzero(forest.is_category[node])
            keys = node[at] * span + np.where(x[at] >= 0, np.minimum(x[at], span - 1), span - 1).astype(
                np.int64
            )
            goes_left[at] = listed[np.minimum(np.searchsorted(listed, keys), len(listed) - 1)] == keys
        at = np.flatnonzero(~(np.abs(x) > 1e-35))
        at = at[np.isnan(x[at]) | forest.zero_is_missing[node[at]]]
        goes_left[at] = forest.missing_left[node[at]]
        reached[moving] = node = children.take(2 * node + goes_left)
        moving = moving[forest.left[node] >= 0]
    leaves = forest.value[reached].reshape(trees, rows, -1)
    scores = np.tile(forest.base, (rows, 1))
    for first in np.unique(forest.first_score):
        scores[:, first : first + leaves.shape[2]] += leaves[forest.first_score == first].sum(axis=0)
    return scores
