"""A small regression tree whose questions are about the table's own columns, values and levels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..blocks import check_cancelled
from ..columns import Column
from ..scope import Condition

_MOST_LEVELS = 30  # rarer levels move as one: ordering them by their few rows would only fit noise
_FEWEST_ROWS_IN_LEVEL = 5


@dataclass(frozen=True)
class Rule:
    condition: Condition
    negated: bool = False  # values that are present and fail the condition
    or_missing: bool = False

    def holds(self, table: pd.DataFrame) -> Bools:
        values = table[self.condition.column]
        passed, missing = self.condition.holds(values), values.isna().to_numpy()
        return ((~passed & ~missing) if self.negated else passed) | (missing & self.or_missing)

    def __str__(self) -> str:
        column, test, value = self.condition.column, self.condition.test, self.condition.value
        if test in ("missing", "present"):
            return f"{column} {test}"
        if test == "in":
            text = f"{column} {'not in' if self.negated else 'in'} ({', '.join(map(str, value))})"
        else:
            text = f"{column} {test} {value}"
        return f"({text} or missing)" if self.or_missing else text


@dataclass(frozen=True, eq=False)
class Branch:
    rule: Rule | None  # what leads here from the parent
    share: float  # of the fitted rows' weight
    mean: Floats  # (targets,)
    children: tuple[Branch, ...] = ()

    def leaves(self, path: tuple[Rule, ...] = ()) -> Iterator[tuple[tuple[Rule, ...], Branch]]:
        path = (*path, self.rule) if self.rule else path
        if not self.children:
            yield path, self
        for child in self.children:
            yield from child.leaves(path)

    def leaf_of(self, table: pd.DataFrame) -> Ints:
        """Each row's position among `leaves()`."""
        if not self.children:
            return np.zeros(len(table), dtype=int)
        first, second = self.children
        assert first.rule is not None
        offset = sum(1 for _leaf in first.leaves())
        return np.where(first.rule.holds(table), first.leaf_of(table), offset + second.leaf_of(table))


def grow_tree(
    table: pd.DataFrame,
    columns: Sequence[Column],
    targets: Floats,
    weights: Floats,
    *,
    depth: int,
    least_gain: float,
    least_share: float,
) -> Branch:
    """Fit `targets` (rows, targets). A split must lower their summed variance by `least_gain`."""
    from sklearn.tree import DecisionTreeRegressor

    weights = weights / weights.sum()
    fewest = max(round(least_share * len(table)), 1)
    places = [column.positions(table[column.name]) for column in columns]

    def grow(rule: Rule | None, rows: Ints, levels_left: int) -> Branch:
        check_cancelled()
        branch = Branch(rule, float(weights[rows].sum()), np.average(targets[rows], 0, weights[rows]))
        residuals = targets[rows] - branch.mean
        variance = float(weights[rows] @ (residuals**2).sum(axis=1))
        if not (levels_left and columns and len(rows) >= 2 * fewest and variance > least_gain):
            return branch
        leading = residuals @ np.linalg.svd(residuals, full_matrices=False)[2][0]
        ranks = np.column_stack(
            [_ranks(column, place[rows], leading) for column, place in zip(columns, places, strict=True)]
        )
        # The library takes a tiny variance for none, and averages it over the targets.
        scaled = residuals * np.sqrt(targets.shape[1] * branch.share / variance)
        stump = DecisionTreeRegressor(
            max_depth=1, min_samples_leaf=fewest, min_impurity_decrease=least_gain / variance, random_state=0
        ).fit(ranks, scaled, weights[rows] / branch.share)
        if stump.tree_.node_count == 1:
            return branch
        best, left = stump.tree_.feature[0], stump.apply(ranks) == 1
        column = columns[best]
        rules = _rules(column, table[column.name].iloc[rows], ranks[:, best], left)
        sides = zip(rules, (rows[left], rows[~left]), strict=True)
        return replace(branch, children=tuple(grow(*side, levels_left - 1) for side in sides))

    return grow(None, np.flatnonzero(weights > 0), depth)


def _ranks(column: Column, places: Floats, target: Floats) -> Floats:
    """Ranks survive the library's float32, which dates do not. Levels are ranked by their mean target."""
    present = ~np.isnan(places)
    _distinct, codes, counts = np.unique(places[present], return_inverse=True, return_counts=True)
    if column.is_category and len(counts):
        rare = np.ones(len(counts), dtype=bool)
        rare[np.argsort(-counts, kind="stable")[:_MOST_LEVELS]] = False
        rare |= counts < _FEWEST_ROWS_IN_LEVEL
        codes = np.where(rare[codes], len(counts), codes)
        means = np.bincount(codes, target[present]) / np.maximum(np.bincount(codes), 1)
        codes = np.argsort(np.argsort(means))[codes]
    ranks = np.full(len(places), np.nan, dtype=np.float32)
    ranks[present] = codes
    return ranks


def _rules(column: Column, values: pd.Series, ranks: Floats, left: Bools) -> tuple[Rule, Rule]:
    """The rules for the rows that went left and for the others. Any row at all passes just one of them."""
    name, present = column.name, ~np.isnan(ranks)
    sides = values[left & present], values[~left & present]
    if sides[0].empty or sides[1].empty:
        rules = Rule(Condition(name, "present")), Rule(Condition(name, "missing"))
        return rules[::-1] if sides[0].empty else rules
    if column.is_category:
        rules = _level_rules(column, *sides)
    else:
        cut = _round_cut(sides[0].max(), sides[1].min())
        rules = Rule(Condition(name, "<=", cut)), Rule(Condition(name, ">", cut))
    if not column.has_missing:
        return rules
    missing_left = bool(left.mean() >= 0.5 if present.all() else left[~present][0])
    return replace(rules[0], or_missing=missing_left), replace(rules[1], or_missing=not missing_left)


def _level_rules(column: Column, left: pd.Series, right: pd.Series) -> tuple[Rule, Rule]:
    """The side with fewer levels names them. The other takes all the rest, named if they are few."""
    flipped = right.nunique() < left.nunique()
    chosen = set((right if flipped else left).unique().tolist())
    named = Rule(Condition(column.name, "in", tuple(level for level in column.levels if level in chosen)))
    others = tuple(level for level in column.levels if level not in chosen)
    rest = Rule(Condition(column.name, "in", others)) if len(others) <= len(chosen) + 1 else None
    rules = named, rest or replace(named, negated=True)
    return rules[::-1] if flipped else rules


def _round_cut(low: Any, high: Any) -> Any:
    """The roundest number near the middle with `low` <= it < `high`."""
    if isinstance(low, pd.Timestamp):
        return low
    low, high = float(low), float(high)
    if not np.isfinite(high - low):
        return low
    first = -int(np.floor(np.log10(high - low))) - 1
    cuts = (round((low + high) / 2, decimals) for decimals in range(first, first + 2))
    return next((cut for cut in cuts if low <= cut < high), low)
