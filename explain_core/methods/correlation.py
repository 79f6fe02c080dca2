"""How strongly columns move together, for any mix of numbers and categories.

Each column becomes a few orthonormal vectors: its ranks, or contrasts between its levels. The squared
products of two columns' vectors then add up to the square of Spearman's correlation or of the correlation
ratio, or to χ²/n, so one matrix product measures every pair.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import check_cancelled, stoppable
from ..columns import Column
from ..scope import Scope
from ..study import Study

STRONG = 0.7
_ROWS = 2_000
_CONTRASTS = 4_000  # shared by the category columns, which bounds the time on a wide table
_MOST_LEVELS = 40
_FEWEST_IN_LEVEL = 5
_FEWEST_SHARED_ROWS = 20


@dataclass(frozen=True, eq=False)
class Associations:
    columns: tuple[str, ...]
    strength: Floats  # (columns, columns) from 0 to 1: |Spearman|, η or Cramér's V, corrected for chance

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            self.strength, index=pd.Index(self.columns, name="column"), columns=list(self.columns)
        )


@dataclass(frozen=True)
class CorrelatedGroups:
    groups: tuple[tuple[str, ...], ...]  # of two or more columns, the tightest group first
    strengths: tuple[float, ...]  # of the weakest pair in each group

    def partners(self, column: str) -> tuple[str, ...]:
        group = next((group for group in self.groups if column in group), ())
        return tuple(name for name in group if name != column)

    def to_frame(self) -> pd.DataFrame:
        lines = [
            (place, name, self.strengths[place]) for place, group in enumerate(self.groups) for name in group
        ]
        return pd.DataFrame(lines, columns=["group", "column", "strength"])


def associations(study: Study) -> Associations:
    """The association of every pair of the model's columns, on a sample of the rows."""
    rows = study.frame(study.positions(Scope(limit=_ROWS)))
    categories = sum(column.is_category for column in study.inputs)
    levels = int(np.clip(_CONTRASTS // max(categories, 1), 2, _MOST_LEVELS))
    bases = [_basis(column, rows[column.name], levels) for column in stoppable(study.inputs)]
    widths = np.array([basis.shape[1] for basis in bases])
    starts = np.cumsum(widths) - widths
    vectors = np.concatenate(bases, axis=1, dtype=np.float32)
    check_cancelled()
    shared = np.add.reduceat(np.add.reduceat(np.square(vectors.T @ vectors), starts), starts, axis=1)

    # A missing number says nothing, so a pair is measured on the rows where both are present.
    present = (rows.notna().to_numpy() | [column.is_category for column in study.inputs]).astype(np.float32)
    overlap = present.T @ present
    coverage = (np.add.reduceat(np.square(vectors), starts, axis=1) / widths).astype(np.float32).T @ present
    chance = np.outer(widths, widths) / np.maximum(overlap - 1, 1)
    room = np.minimum.outer(widths, widths) - chance
    measurable = (overlap >= min(_FEWEST_SHARED_ROWS, len(rows))) & (room > 0)
    beyond_chance = shared / np.maximum(coverage * coverage.T, 1e-9) - chance
    strength = np.sqrt(np.divide(beyond_chance, room, out=np.zeros_like(room), where=measurable).clip(0, 1))
    np.fill_diagonal(strength, 1.0)
    return Associations(tuple(study.columns), strength)


def correlated_groups(study: Study, threshold: float = STRONG) -> CorrelatedGroups:
    """Groups in which every pair of columns is associated at least as strongly as `threshold`."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial.distance import squareform

    names = study.columns
    if len(names) < 2:
        return CorrelatedGroups((), ())
    strength = associations(study).strength
    members = []
    # Clustering holds the GIL for a time that grows with the square, so unlinked columns are kept apart.
    for linked in stoppable(_groups(connected_components(strength >= threshold)[1])):
        tree = linkage(squareform(1 - strength[np.ix_(linked, linked)], checks=False), "complete")
        members += [linked[group] for group in _groups(fcluster(tree, 1 - threshold, "distance"))]
    found = [(float(strength[np.ix_(group, group)].min()), group) for group in members]
    found.sort(key=lambda pair: -pair[0])
    return CorrelatedGroups(
        tuple(tuple(names[place] for place in group) for _weakest, group in found),
        tuple(weakest for weakest, _group in found),
    )


def _groups(labels: Ints) -> list[Ints]:
    """The places of each label that comes more than once."""
    return [np.flatnonzero(labels == label) for label in np.flatnonzero(np.bincount(labels) > 1)]


def _basis(column: Column, values: pd.Series, most_levels: int) -> Floats:
    """Centred, orthonormal vectors, (rows, at least 1). A constant column gives zeros."""
    if column.is_category:
        return _contrasts(values, most_levels)
    ranks = values.rank()
    centred = (ranks - ranks.mean()).fillna(0).to_numpy()
    return (centred / (np.linalg.norm(centred) or 1))[:, None]


def _contrasts(values: pd.Series, most_levels: int) -> Floats:
    """Each common level against all rarer ones. Missing is a level; rare levels are pooled."""
    codes = pd.factorize(values, use_na_sentinel=False)[0]
    counts = np.bincount(codes)
    commonest = np.argsort(-counts, kind="stable")[: most_levels - 1]
    inside = counts[commonest]
    rest = len(codes) - np.cumsum(inside)
    usable = np.minimum(inside, rest) >= _FEWEST_IN_LEVEL
    if not usable.any():
        return np.zeros((len(codes), 1))
    is_level = codes[:, None] == commonest[usable]
    is_rarer = is_level.cumsum(axis=1) == 0
    contrasts = is_level / inside[usable] - is_rarer / rest[usable]
    return contrasts / np.linalg.norm(contrasts, axis=0)
