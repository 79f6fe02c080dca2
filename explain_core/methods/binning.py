"""Rows gathered by the value of one column."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..columns import Column


@dataclass(frozen=True, eq=False)
class Bins:
    """In the column's order, with the missing value last. Each series has one actual value per bin."""

    members: Ints  # (rows,) each row's bin; -1 for a level that was left out
    middle_rows: Ints  # (bins,) a row that holds each bin's median
    middle: pd.Series
    low: pd.Series
    high: pd.Series

    def total(self, values: Floats | None = None) -> Floats:
        """The sum of `values` (rows,) in each bin, or the number of rows."""
        return np.bincount(self.members + 1, values, len(self.middle) + 1)[1:]

    def mean(self, values: Floats, weights: Floats) -> Floats:
        total = self.total(weights)
        return self.total(values * weights) / np.where(total > 0, total, np.nan)


def bin_rows(column: Column, values: pd.Series, most: int, most_levels: int | None = None) -> Bins:
    """At most `most` bins of about equal size, or the commonest levels. Equal values share a bin."""
    places = column.positions(values)
    present = np.flatnonzero(~np.isnan(places))
    present = present[np.argsort(places[present], kind="stable")]
    counts = np.unique(places[present], return_counts=True)[1]
    if column.is_category:
        kept = np.sort(np.argsort(-counts, kind="stable")[: most_levels or most])
        bin_of_value = np.full(len(counts), -1)
        bin_of_value[kept] = np.arange(len(kept))
    else:
        bin_of_value = _even_runs(counts, most)
    members = np.full(len(values), -1)
    members[present] = np.repeat(bin_of_value, counts)
    present = present[members[present] >= 0]
    _bins, starts, sizes = np.unique(members[present], return_index=True, return_counts=True)
    missing = np.flatnonzero(values.isna())
    members[missing] = len(starts)

    middle, low, high = (
        np.append(present[starts + step], missing[:1]) for step in (sizes // 2, 0, sizes - 1)
    )
    return Bins(members, middle, *(values.iloc[rows].reset_index(drop=True) for rows in (middle, low, high)))


def nearest_points(column: Column, grid: pd.Series, values: pd.Series) -> Ints:
    """For each value, the nearest point of `grid`; -1 for a level or missing value that it lacks."""
    points, places = column.positions(grid), column.positions(values)
    order = np.argsort(points)[: np.count_nonzero(~np.isnan(points))]
    nearest = np.full(len(places), -1)
    if len(order):
        nearest = order[np.searchsorted((points[order][1:] + points[order][:-1]) / 2, places)]
        if column.is_category:
            nearest[points[nearest] != places] = -1
    missing_point = np.flatnonzero(pd.isna(grid))
    nearest[np.asarray(pd.isna(values))] = missing_point[0] if len(missing_point) else -1
    return nearest


def rows_at_points(column: Column, grid: pd.Series, values: pd.Series) -> Ints:
    """How many of `values` lie nearest to each point of `grid`: (grid,)."""
    return np.bincount(nearest_points(column, grid, values) + 1, minlength=len(grid) + 1)[1:]


def _even_runs(counts: Ints, most: int) -> Ints:
    """A bin for each distinct value. A heap, such as 90% zeros, uses up only one of the bins."""
    if len(counts) <= most:
        return np.arange(len(counts))
    share = counts.sum() / most
    for _round in range(most):
        heaps = counts > share
        earlier, share = share, counts[~heaps].sum() / max(most - int(heaps.sum()), 1)
        if share == earlier:
            break
    capped = np.minimum(counts, share)
    middles = np.cumsum(capped) - capped / 2
    return np.unique((middles * most / capped.sum()).astype(int), return_inverse=True)[1]
