"""Gauss-Legendre quadrature on [0, 1]."""

import functools

import numpy as np

from ..arrays import Floats


@functools.cache
def gauss_legendre(count: int) -> tuple[Floats, Floats]:
    """Nodes and weights that integrate polynomials below degree 2 * count exactly."""
    nodes, weights = np.polynomial.legendre.leggauss(count)
    return (nodes + 1) / 2, weights / 2


@functools.cache
def rules_up_to(count: int) -> tuple[Floats, Floats]:
    """Line q holds the rule of q nodes: nodes and weights, each (count + 1, count)."""
    nodes, weights = np.full((count + 1, count), 0.5), np.zeros((count + 1, count))
    for size in range(1, count + 1):
        nodes[size, :size], weights[size, :size] = gauss_legendre(size)
    return nodes, weights
