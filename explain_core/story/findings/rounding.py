"""Rounding error is no finding: a column that the model ignores must come out as exactly zero."""

import numpy as np

from ...arrays import Floats
from ...methods.shap import ShapValues


def without_rounding(effects: Floats, base: float) -> Floats:
    """Effects (..., columns), with zero for those lost in the digits of `base` or of the largest effect."""
    sizes = np.abs(effects)
    noise = np.maximum(1e-9 * sizes.max(axis=-1, keepdims=True), 1e-12 * abs(base))
    return np.where(sizes > noise, effects, 0.0)


def mean_sizes(shap: ShapValues) -> Floats:
    return without_rounding(shap.mean_size, shap.base)
