"""Pair weights as a short sum of products, so that a table can serve every row."""

import numpy as np

from ...arrays import Floats

_TOLERANCE = 2e-9  # of each row's largest weight
_SKETCH_ROWS = 96


def factorise(weights: Floats, step: int, most: int) -> tuple[Floats, Floats] | None:
    """(rows, rank) and (background, rank), whose product is `weights`. The rank is chosen from the error.

    None if it would take a rank above `most`.
    """
    count, size = weights.shape
    scale = np.maximum(np.abs(weights).max(axis=1, keepdims=True), 1e-300)
    scaled = weights / scale
    sketch = scaled[:: max(count // _SKETCH_ROWS, 1)]
    for rank in range(step, min(count, size, most + 1), step):
        for _attempt in range(2):
            singular_values, directions = np.linalg.svd(sketch, full_matrices=False)[1:]
            if rank < len(singular_values) and singular_values[rank] > _TOLERANCE * np.sqrt(sketch.size):
                break
            basis = directions[:rank].T
            left = scaled @ basis
            residual = left @ basis.T
            residual -= scaled
            errors = np.abs(residual, out=residual).max(axis=1)
            if errors.max() <= _TOLERANCE:
                return left * scale, basis
            sketch = np.concatenate([sketch, scaled[np.argsort(errors)[-2 * step :]]])
    if min(count, size) > most:
        return None
    return (weights, np.eye(size)) if size <= count else (np.eye(count), weights.T)
