"""ICE curves gathered into a few typical shapes, each with the rule that picks out its rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..models.card import Label, Unit
from ..scope import Rows
from ..study import Study
from .binning import rows_at_points
from .partial_dependence import PartialDependence, partial_dependence
from .reuse import reuse, row_weights
from .rules import Rule, grow_tree

_DIRECTIONS = 4  # principal components of the curves that are kept
_LEAST_SHARE = 0.05  # of the rows, in a group
_LEAST_GAIN = 0.08  # of all the movement in the curves, for a split
_LEAST_SIZE = 0.02  # of the predictions' standard deviation, for a split
_FITTED_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class IceClusters:
    """Groups run from the largest down. One group means that the curves share a shape."""

    column: str
    values: pd.Series  # (grid,)
    averages: Floats  # (groups, grid)
    rules: tuple[tuple[Rule, ...], ...]  # each is empty where no simple rule separates the shapes
    shares: Floats  # (groups,)
    members: Ints  # (rows,) each row's group
    rows: Ints
    variety: float  # how far the curves stray from their average shape, as a share of all their movement
    compared_in: Unit

    def to_frame(self) -> pd.DataFrame:
        groups, points = self.averages.shape
        return pd.DataFrame(
            {
                "group": np.repeat(np.arange(groups), points),
                "rule": np.repeat([" & ".join(map(str, rules)) for rules in self.rules], points),
                "share": np.repeat(self.shares, points),
                "value": self.values.array.take(np.tile(np.arange(points), groups)),
                "average": self.averages.ravel(),
            }
        )


def ice_clusters(
    study: Study,
    column: str,
    grid: int = 100,
    rows: Rows = None,
    unit: Unit = "response",
    label: Label | None = None,
) -> IceClusters:
    """Shapes are compared before the link, which bends even an additive model's curves."""
    shown = reuse(study, partial_dependence, rows, column=column, grid=grid, unit=unit, label=label)
    compared, compared_in = shown, unit
    if study.card.raw_unit and unit != "raw":
        compared, compared_in = partial_dependence(study, column, grid, rows, "raw", label), "raw"
    weights = row_weights(study, shown.rows)
    members, rules, variety = _cluster(study, compared, weights / weights.sum())
    shares = np.bincount(members, weights, len(rules)) / weights.sum()
    order = np.argsort(-shares, kind="stable")
    members = np.argsort(order)[members]
    averages = [np.average(shown.ice, 0, weights * (members == group)) for group in range(len(order))]
    return IceClusters(
        column,
        pd.Series(shown.values),
        np.array(averages),
        tuple(rules[group] for group in order),
        shares[order],
        members,
        shown.rows,
        variety,
        compared_in,
    )


def _cluster(
    study: Study, curves: PartialDependence, weights: Floats
) -> tuple[Ints, list[tuple[Rule, ...]], float]:
    table, grid = study.frame(curves.rows), pd.Series(curves.values)
    # A point of the grid counts by the rows near it, so that a sparse tail makes no group.
    mass = rows_at_points(study.column(curves.column), grid, table[curves.column]) + 1e-9
    mass = mass / mass.sum()
    centred = (curves.ice - (curves.ice @ mass)[:, None]) * np.sqrt(mass)
    strays = centred - weights @ centred
    movement, straying = float(weights @ (centred**2).sum(axis=1)), float(weights @ (strays**2).sum(axis=1))
    noise = max(_LEAST_SIZE * curves.ice.std(), 1e-6 * np.abs(curves.ice).max()) ** 2
    least_gain = max(_LEAST_GAIN * movement, noise)
    if straying <= least_gain:
        return np.zeros(len(table), dtype=int), [()], straying / movement if movement > noise else 0.0

    shapes = strays @ np.linalg.eigh(strays.T @ strays)[1][:, -_DIRECTIONS:]
    fitted = np.random.default_rng(0).permutation(len(table))[: _FITTED_CELLS // len(study.inputs)]
    others = [other for other in study.inputs if other.name != curves.column]
    tree = grow_tree(
        table.iloc[fitted],
        others,
        shapes[fitted],
        weights[fitted],
        depth=2,
        least_gain=float(least_gain),
        least_share=_LEAST_SHARE,
    )
    members, rules = tree.leaf_of(table), [path for path, _leaf in tree.leaves()]
    # Two shapes that plainly differ may be split by no short rule, as when they turn on a product of columns.
    halves = _two_shapes(shapes, fitted, weights)
    halves_gain = _gain(shapes, halves, weights)
    distinct = halves_gain > max(0.6 * straying, 3 * least_gain)
    if distinct and _gain(shapes, members, weights) < halves_gain / 4:
        members, rules = halves, [(), ()]
    return members, rules, straying / movement


def _two_shapes(shapes: Floats, fitted: Ints, weights: Floats) -> Ints:
    from sklearn.cluster import KMeans

    halves = (
        KMeans(2, n_init=3, random_state=0).fit(shapes[fitted], sample_weight=weights[fitted]).predict(shapes)
    )
    return halves if _LEAST_SHARE <= weights @ halves <= 1 - _LEAST_SHARE else np.zeros_like(halves)


def _gain(shapes: Floats, members: Ints, weights: Floats) -> float:
    """The variance between the groups' mean shapes. `shapes` has mean zero."""
    inside = (weights * (members == group) for group in np.unique(members))
    return sum(float(((part @ shapes) ** 2).sum() / part.sum()) for part in inside if part.any())
