"""The values that a proposed change may use, and the pairs of values that never occur together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..blocks import stoppable
from ..columns import Column, stack

CHOICES = 99
_MOST_LEVELS = 20
_BANDS = 5
_RAREST = 0.01  # of the commonest level's count
# Two values that chance would pair this often, and the table never does, do not go together.
_EXPECTED_TOGETHER = 10
_LEVEL_DISTANCE = 0.5


@dataclass(frozen=True, eq=False)
class Choices:
    """Row 0 of `pool` is the case. Each later row holds another value for every column."""

    pool: pd.DataFrame
    distance: (
        Floats  # (pool, columns) the share of the table that lies between; infinite where there is no choice
    )


def plausible_choices(case: pd.DataFrame, table: pd.DataFrame, columns: tuple[Column, ...]) -> Choices:
    """Values like the table's: a number's percentiles from 1 to 99, or the commonest levels."""
    values, distance = {}, np.full((CHOICES + 1, len(columns)), np.inf)
    for place, column in enumerate(stoppable(columns)):
        known, own = table[column.name].dropna(), case[column.name].iloc[0]
        if column.is_category:
            counts = known.value_counts()
            options = pd.Series(counts.index[counts > _RAREST * counts.max()][:_MOST_LEVELS])
            # Of two levels that do as well, the commoner one.
            far = _LEVEL_DISTANCE + np.arange(len(options)) * 1e-6
        else:
            ordered = known.sort_values()
            ranks = np.linspace(0.01, 0.99, CHOICES if len(known) else 0) * (len(known) - 1)
            options = _rounded(column, ordered.iloc[np.round(ranks).astype(int)]).drop_duplicates()
            far = _distances(column.positions(ordered), column.positions(options), column.positions([own])[0])
        other = (
            np.ones(len(options), dtype=bool) if pd.isna(own) else (options.astype(object) != own).to_numpy()
        )
        options = options[other]
        distance[1 : len(options) + 1, place] = far[other]
        filler = options if len(options) else case[column.name]
        values[column.name] = filler.iloc[np.arange(CHOICES) % len(filler)].reset_index(drop=True)
    distance[0] = 0
    return Choices(stack(case, pd.DataFrame(values)), distance)


def _rounded(column: Column, percentiles: pd.Series) -> pd.Series:
    """Fractions with no more digits than their spread calls for. A column of a few set values keeps them."""
    values = percentiles.to_numpy()
    if column.kind != "number" or column.whole or len(np.unique(values)) <= _MOST_LEVELS:
        return percentiles
    spread = values[3 * len(values) // 4] - values[len(values) // 4]
    if not 0 < spread < np.inf:
        return percentiles
    rounded = values.round(-int(np.floor(np.log10(spread / 20))))
    return pd.Series(np.where((column.low <= rounded) & (rounded <= column.high), rounded, values))


def _distances(ordered: Floats, options: Floats, own: float) -> Floats:
    if np.isnan(own) or not len(options):
        return np.full(len(options), _LEVEL_DISTANCE)
    points = np.append(options, own)
    ranks = (np.searchsorted(ordered, points) + np.searchsorted(ordered, points, side="right")) / (
        2 * len(ordered)
    )
    return np.abs(ranks[:-1] - ranks[-1])


class Pairings:
    """Knows, for instance, that no customer without internet has an online backup."""

    def __init__(
        self, pool: pd.DataFrame, table: pd.DataFrame, columns: tuple[Column, ...], places: Ints
    ) -> None:
        self._places = places
        both = stack(pool.iloc[:, places], table)
        bands = np.column_stack([_bands(both.iloc[:, at], columns[place]) for at, place in enumerate(places)])
        bands += np.append(0, (bands.max(axis=0) + 1).cumsum()[:-1])
        self._bands, seen = bands[: len(pool)], bands[len(pool) :]
        members = np.zeros((len(seen), bands.max() + 1), dtype=np.float32)
        np.put_along_axis(members, seen, 1, axis=1)
        sizes = members.sum(axis=0)
        self._never = (members.T @ members == 0) & (np.outer(sizes, sizes) >= _EXPECTED_TOGETHER * len(seen))

    def allows(self, picks: Ints) -> Bools:
        """Whether each changed value goes with the rest. `picks` is (candidates, columns) of pool rows."""
        picks = picks[:, self._places]
        bands = np.take_along_axis(self._bands, picks, axis=0)
        candidates, changed = np.nonzero(picks)
        clashes = self._never[bands[candidates, changed][:, None], bands[candidates]].any(axis=1)
        return np.bincount(candidates[clashes], minlength=len(picks)) == 0


def _bands(values: pd.Series, column: Column) -> Ints:
    if column.is_category:
        common = values.value_counts().index[:_MOST_LEVELS]
        return pd.Index(common, dtype=object).get_indexer(values.astype(object)) + 1
    places = column.positions(values)
    known = places[~np.isnan(places)]
    edges = np.quantile(known, np.arange(1, _BANDS) / _BANDS, method="lower") if len(known) else known
    return np.where(np.isnan(places), _BANDS, np.searchsorted(edges, places))
