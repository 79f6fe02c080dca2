"""Compiles every kernel, or loads it from the disk cache, before a user waits for it."""

import numpy as np

from ..blocks import check_cancelled
from .link_slopes import coupled_slopes
from .radial import radial_shap
from .routing import empty_routes, route
from .shap_case import add_case_shap, background_sides
from .shap_pairs import add_pair_shap
from .shap_quadrature import add_quadrature_shap
from .shap_tables import add_table_shap
from .sweeping import build_ladders, sweep
from .tree_changes import describe_values, for_each_value
from .tree_means import cover_means
from .tree_moves import after_moving
from .trees import Trees, lay_out
from .vectors import LANES


def warm_up() -> None:
    """Run each kernel on one tiny tree, the most used first."""
    trees, rows, one, span = _stump(), np.zeros((1, 2)), np.zeros(1, np.uint32), slice(0, 1)
    routes, out, both = empty_routes(trees, 2, 1), np.zeros((1, 2)), np.zeros((1, 4))
    steps = (
        lambda: route(trees, span, rows, routes),
        lambda: sweep(trees, build_ladders(trees), 1, rows),
        lambda: add_table_shap(trees, span, 0, 1, both, np.ones((2, LANES)), np.ones((2, LANES)), out),
        lambda: add_table_shap(trees, span, 0, 1, both, np.ones(2), np.ones(2), out),
        lambda: add_case_shap(trees, 0, np.zeros(1), background_sides(trees, rows), np.ones(2), np.zeros(1)),
        lambda: add_pair_shap(trees, span, 0, 0, rows, rows, np.ones((1, 2)), out),
        lambda: for_each_value(trees, rows, routes, describe_values(0, one, one, rows, one > 0), [0]),
        lambda: after_moving(trees, rows, routes, 0, rows),
        lambda: coupled_slopes(rows, rows, 0, True, 1.0),
        lambda: add_quadrature_shap(trees, span, 0, rows, 1.0, out),
        lambda: cover_means(trees, 1),
        lambda: radial_shap(np.ones((1, 1, 1)), np.ones((1, 1, 1)), np.ones(1), np.ones((1, 1))),
    )
    for step in steps:
        check_cancelled()
        step()


def _stump() -> Trees:
    zeros, no = np.zeros(3, int), np.zeros(3, bool)
    return lay_out(
        roots=zeros[:1],
        first_score=zeros[:1],
        left=np.array([1, -1, -1]),
        right=np.array([2, -1, -1]),
        feature=zeros,
        column=zeros,
        threshold=np.zeros(3),
        missing_left=no,
        zero_is_missing=no,
        is_category=no,
        category_offsets=np.zeros(4, int),
        categories=zeros[:0],
        cover=np.ones(3),
        value=np.ones((3, 1)),
    )
