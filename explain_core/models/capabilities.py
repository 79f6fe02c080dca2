"""The structures that a model may offer to the fast paths. Each gives raw scores from the features."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from .links import Link

ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "identity": np.asarray,
    "relu": lambda values: np.maximum(values, 0),
    "tanh": np.tanh,
    "logistic": Link("sigmoid").own_response,
}


@dataclass(frozen=True, eq=False)
class Forest:
    """All trees in one set of arrays, with one entry per node. Raw scores are `base` plus all leaves.

    A feature's value x is first rounded to float32 if `single_precision`. Then, at a node:
    1. if x is NaN, or `zero_is_missing` and |x| <= 1e-35, the row goes left where `missing_left`;
    2. else at a category node it goes left where x >= 0 and int(x) is one of the node's `categories`;
    3. else it goes left where x <= `threshold`.
    Averaging, learning rates and dropout weights are already in `value`. Unreachable nodes are ignored.
    """

    roots: Ints  # (trees,)
    first_score: Ints  # (trees,) a tree's leaves add to scores first_score .. first_score + width - 1
    left: Ints  # (nodes,) positions in these arrays; -1 at a leaf
    right: Ints
    feature: Ints
    threshold: Floats
    missing_left: Bools
    zero_is_missing: Bools
    is_category: Bools
    category_offsets: Ints  # (nodes + 1,) into `categories`
    categories: Ints  # ascending within a node
    value: Floats  # (nodes, width)
    cover: Floats  # (nodes,) the training weight that reached the node
    base: Floats  # (scores,)
    single_precision: bool


@dataclass(frozen=True, eq=False)
class Linear:
    weights: Floats  # (features, scores)
    intercept: Floats  # (scores,)


@dataclass(frozen=True, eq=False)
class Term:
    """A look-up table over one or more features.

    Along each axis bin 0 is NaN, and any other x is in bin 1 + searchsorted(cuts, x, side="right"). A
    category feature is encoded as a code and cut between the codes.
    """

    features: tuple[int, ...]
    cuts: tuple[Floats, ...]
    scores: Floats  # (len(cuts) + 2 for each axis..., scores)
    spread: Floats | None  # the standard deviation of `scores` over the model's bags
    counts: Floats  # the training weight in each bin: `scores` without its last axis

    def bins(self, axis: int, values: Floats) -> Ints:
        return bin_of(self.cuts[axis], values)


def bin_of(cuts: Floats, values: Floats) -> Ints:
    return np.where(np.isnan(values), 0, 1 + np.searchsorted(cuts, values, side="right"))


@dataclass(frozen=True, eq=False)
class Additive:
    terms: tuple[Term, ...]
    intercept: Floats  # (scores,)


@dataclass(frozen=True, eq=False)
class RadialKernel:
    """intercept + the sum over support vectors s of weights[s] * exp(-gamma * |x - s|²)."""

    support: Floats  # (vectors, features)
    weights: Floats  # (vectors, scores)
    gamma: float
    intercept: Floats  # (scores,)


@dataclass(frozen=True, eq=False)
class Layer:
    weights: Floats  # (inputs, units)
    bias: Floats  # (units,)
    activation: Literal["identity", "relu", "tanh", "logistic"]


@dataclass(frozen=True, eq=False)
class Network:
    layers: tuple[Layer, ...]  # the last one gives the raw scores


type Structure = Forest | Linear | Additive | RadialKernel | Network
