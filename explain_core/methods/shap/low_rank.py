"""Pair weights as a short sum of products, so that a table can serve every row."""

from functools import partial

import numpy as np

from ...arrays import Floats
from ...blas import serial_blas
from ...blocks import side_by_side, spans
from .rescaling import CACHED_PAIRS

_TOLERANCE = 2e-9  # of each row's largest weight
_SKETCH_ROWS = 96


@serial_blas()
def factorise(weights: Floats, step: int, most: int) -> tuple[Floats, Floats] | None:
    """(rows, rank) and (background, rank), whose product is `weights`. The rank is chosen from the error.

    None if it would take a rank above `most`.
    """
    count, size = weights.shape
    pieces = [weights[span] for span in spans(count, CACHED_PAIRS // size)]
    sketch = _scaled(weights[:: max(count // _SKETCH_ROWS, 1)])
    for rank in range(step, min(count, size, most + 1), step):
        for _attempt in range(2):
            singular_values, directions = np.linalg.svd(sketch, full_matrices=False)[1:]
            if rank < len(singular_values) and singular_values[rank] > _TOLERANCE * np.sqrt(sketch.size):
                break
            basis = directions[:rank].T
            parts = side_by_side(partial(_projected, basis), pieces)
            left, errors = map(np.concatenate, zip(*parts, strict=True))
            if errors.max() <= _TOLERANCE:
                return left, basis
            sketch = np.concatenate([sketch, _scaled(weights[np.argsort(errors)[-2 * step :]])])
    if min(count, size) > most:
        return None
    return (weights, np.eye(size)) if size <= count else (np.eye(count), weights.T)


def _projected(basis: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The rows' factors, and each row's largest error as a share of its largest weight."""
    left = weights @ basis
    residual = left @ basis.T
    residual -= weights
    return left, np.abs(residual, out=residual).max(axis=1) / _largest(weights)


def _scaled(weights: Floats) -> Floats:
    return weights / _largest(weights)[:, None]


def _largest(weights: Floats) -> Floats:
    return np.maximum(np.abs(weights).max(axis=1), 1e-300)
