"""The Shapley weights of a leaf that a row and a background row reach together."""

import functools
from math import lgamma

import numpy as np

from ..arrays import Floats


@functools.cache
def shapley_shares(slots: int) -> Floats:
    """(columns from the row, columns from the background, 2): what each of the former gains, and each of the
    latter loses, as a share of the leaf's value.
    """
    shares = np.zeros((slots + 1, slots + 1, 2))
    for a in range(1, slots + 1):
        for c in range(slots + 1):
            shares[a, c, 0] = np.exp(lgamma(a) + lgamma(c + 1) - lgamma(a + c + 1))
    shares[..., 1] = -shares[..., 0].T
    return shares
