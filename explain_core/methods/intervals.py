"""Weighted averages with 95% intervals, for many groups at once."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints

_Z = 1.959964


@dataclass(frozen=True, eq=False)
class Estimates:
    """One entry for each group. A group with no weight has NaN."""

    value: Floats
    low: Floats
    high: Floats

    def at(self, group: int) -> tuple[float, float, float]:
        return float(self.value[group]), float(self.low[group]), float(self.high[group])


def shares(flags: Bools, weights: Floats, groups: Ints | None = None, count: int = 1) -> Estimates:
    """The share of true flags, with Wilson's interval, which stays wide for a few rows that all agree."""
    share, size = _averages(flags, weights, groups, count)
    pull = _Z**2 / size
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimates(share, np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1))


def means(values: Floats, weights: Floats, groups: Ints | None = None, count: int = 1) -> Estimates:
    """The mean, with Student's interval. One row gives no interval."""
    groups = np.zeros(len(values), dtype=np.intp) if groups is None else groups
    mean, size = _averages(values, weights, groups, count)
    variance = _averages((values - mean[groups]) ** 2, weights, groups, count)[0]
    freedom = np.where(size > 1.5, size - 1, np.nan)
    # Student's t from its series in 1 / freedom, so that the first chart does not wait for scipy.
    t = _Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3 + 1.59 / freedom**4
    reach = t * np.sqrt(variance / freedom)
    return Estimates(mean, mean - reach, mean + reach)


def _averages(values: Floats, weights: Floats, groups: Ints | None, count: int) -> tuple[Floats, Floats]:
    """Each group's mean, and the number of unweighted rows that would be as precise (Kish)."""
    groups = np.zeros(len(values), dtype=np.intp) if groups is None else groups
    total, weighted, squared = (
        np.bincount(groups, terms, count) for terms in (weights, weights * values, weights**2)
    )
    total = np.where(total > 0, total, np.nan)
    return weighted / total, total**2 / squared
