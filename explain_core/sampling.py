"""The seeded sample that slow views use."""

import numpy as np

from .arrays import Ints

SAMPLE_ROWS = 2_000


def stratified_sample(positions: Ints, strata: Ints, size: int, seed: int = 0) -> Ints:
    """`size` of `positions`, in table order, with each stratum in its own proportion."""
    order = np.random.default_rng(seed).permutation(len(positions))
    order = order[np.argsort(strata[order], kind="stable")]
    evenly = ((np.arange(size) + 0.5) * len(order) / size).astype(int)
    return np.sort(positions[order[evenly]])
