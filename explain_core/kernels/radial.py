"""Exact SHAP for an RBF kernel, which is a product over columns.

For one support vector and one pair of rows, a column's Shapley value is its change of factor times the
integral over t of the other columns' factors, each taken a share t of the way. That is a polynomial, so
quadrature is exact.
"""

import numpy as np

from ..arrays import Floats
from .compiling import kernel
from .quadrature import gauss_legendre
from .vectors import LANES, aligned, get, groups_of, put, spread, total


def radial_shap(factors: Floats, background_factors: Floats, coefficients: Floats, weights: Floats) -> Floats:
    """Factors (rows, columns, vectors), `coefficients` (vectors,), `weights` (rows, background).

    Returns (rows, columns).
    """
    count, columns, _ = factors.shape
    out = np.zeros((count, columns))
    nodes, node_weights = gauss_legendre((columns + 3) // 4 * 2)  # an even count, as they go in twos
    own, other, scale = map(_in_lanes, (factors, background_factors, coefficients[None, None]))
    scratch = aligned(5, columns, LANES)
    _explain(own, other, scale, np.array(weights, order="C"), nodes, node_weights, scratch, out)
    return out


def _in_lanes(factors: Floats) -> Floats:
    """(rows, columns, vectors) -> (groups, rows, columns, lanes), padded with zeros."""
    *shape, vectors = factors.shape
    padded = np.zeros((*shape, groups_of(vectors) * LANES))
    padded[..., :vectors] = factors
    out = aligned(groups_of(vectors), *shape, LANES)
    out[:] = padded.reshape(*shape, -1, LANES).transpose(2, 0, 1, 3)
    return out


@kernel
def _explain(
    factors: Floats,
    background: Floats,
    coefficients: Floats,
    weights: Floats,
    nodes: Floats,
    node_weights: Floats,
    scratch: Floats,
    out: Floats,
) -> None:
    changes, leading, leading_2, others, sums = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4]
    columns = out.shape[1]
    for group in range(len(factors)):
        for row in range(len(out)):
            own = factors[group, row]
            for other in range(background.shape[1]):
                base = background[group, other]
                for column in range(columns):
                    put(changes, column, get(own, column) - get(base, column))
                    put(others, column, 0.0)
                # Two nodes share each load and store, and neither waits on the other's chain of products.
                for step in range(0, len(nodes), 2):
                    t, t_2 = nodes[step], nodes[step + 1]
                    product = spread(node_weights[step] * weights[row, other])
                    product_2 = spread(node_weights[step + 1] * weights[row, other])
                    for column in range(columns):
                        start, change = get(base, column), get(changes, column)
                        put(leading, column, product)
                        put(leading_2, column, product_2)
                        product, product_2 = (
                            product * (start + change * t),
                            product_2 * (start + change * t_2),
                        )
                    product, product_2 = spread(1.0), spread(1.0)
                    for column in range(columns - 1, -1, -1):
                        start, change = get(base, column), get(changes, column)
                        both = get(others, column) + get(leading, column) * product
                        put(others, column, both + get(leading_2, column) * product_2)
                        product, product_2 = (
                            product * (start + change * t),
                            product_2 * (start + change * t_2),
                        )
                for column in range(columns):
                    put(sums, column, get(sums, column) + get(others, column) * get(changes, column))
            for column in range(columns):
                out[row, column] += total(get(sums, column) * get(coefficients, group))
                put(sums, column, 0.0)
