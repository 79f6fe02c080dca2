"""Which rows are held out. Rows that belong together share a unit, and a unit is never divided."""

import math

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints


def duplicate_units(rows: pd.DataFrame) -> Ints:
    """One number for each set of equal rows.

    Where the columns allow fewer combinations than there are rows, equal rows are bound to occur and are no
    copies. Holding them out together would hide whole kinds of case from the model.
    """
    if math.prod(values.nunique(dropna=False) for _name, values in rows.items()) < len(rows):
        return np.arange(len(rows))
    return pd.factorize(pd.util.hash_pandas_object(rows, index=False))[0]


def group_units(groups: pd.Series, duplicates: Ints) -> Ints:
    """A unit for each group, joined with any other group that holds a copy of one of its rows."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    codes, first_group = pd.factorize(groups)[0], len(groups)
    known = codes >= 0
    links = (np.ones(known.sum()), (duplicates[known], first_group + codes[known]))
    graph = coo_array(links, shape=(2 * first_group, 2 * first_group))
    return connected_components(graph, directed=False)[1][duplicates]


def random_split(units: Ints, strata: Ints, share: float, seed: int) -> Bools:
    """About `share` of each stratum. Every stratum keeps at least one unit for training."""
    _numbers, firsts, members, sizes = np.unique(units, True, True, True)
    order = np.random.default_rng(seed).permutation(len(sizes))
    by_stratum = pd.Series(sizes[order]).groupby(strata[firsts][order])
    reached, total = by_stratum.cumsum().to_numpy(), by_stratum.transform("sum").to_numpy()
    can_go = reached < total
    chosen = can_go & (reached - sizes[order] / 2 <= share * total)
    if not chosen.any():
        chosen = can_go & (np.cumsum(can_go) == 1)
    return np.isin(members, order[chosen])


def time_split(times: Floats, duplicates: Ints, share: float) -> Bools:
    """About the latest `share`. Equal times stay together, and a row with no time is trained on."""
    earliest = pd.Series(times).groupby(duplicates).transform("min").to_numpy()
    moments, counts = np.unique(earliest[~np.isnan(earliest)], return_counts=True)
    if len(moments) < 2:
        return np.zeros(len(times), dtype=bool)
    from_then_on = (counts.sum() - np.cumsum(counts))[:-1]
    return earliest >= moments[1 + np.abs(from_then_on - share * len(times)).argmin()]


def folds(units: Ints, times: Floats | None, count: int, seed: int) -> list[tuple[Bools, Bools]]:
    """(fitted, scored) for cross-validation. With times, each fold is scored on rows after its own."""
    if times is None:
        fold = np.random.default_rng(seed).permutation(units.max() + 1)[units] % count
        return [(fold != number, fold == number) for number in range(count)]
    cuts = np.nanquantile(times, np.arange(1, count + 1) / (count + 1))
    period = np.searchsorted(cuts, np.nan_to_num(times, nan=-np.inf))
    return [(period < number, period == number) for number in range(1, count + 1)]
