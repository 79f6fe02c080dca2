"""Rows -> features without the cost of the pipeline, for preprocessing that treats each column alone.

Number columns repeat the steps' own arithmetic. Others are looked up in tables that the pipeline filled.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import spans
from .lineage import Operation

_MOST_CELLS = 4_000_000  # in one pass through the pipeline
_FEW_COLUMNS = 12  # up to here, taking columns one by one is quicker than pandas' selection
_MOST_KEPT_NUMBERS = 64  # a number column with more distinct values than this is not a set of levels

type Encode = Callable[[pd.DataFrame], Floats]


@dataclass(frozen=True)
class _Arithmetic:
    """Features that go through the same functions, each with its own arguments."""

    places: Ints | slice  # among the number columns
    features: Ints | slice
    operations: tuple[Operation, ...]

    def apply(self, numbers: Floats) -> Floats:
        values = numbers[:, self.places]
        for function, arguments in self.operations:
            values = function(values, *arguments)
        return values


class _Table:
    """The features of some values of one column."""

    def __init__(self, values: pd.Series, features: Floats) -> None:
        self.features = features
        self._places = {_key(value): place for place, value in enumerate(values)}
        self._levels = (
            values.cat.categories if isinstance(values.dtype, pd.CategoricalDtype) else pd.Index([])
        )
        self._level_places = self._find(self._levels)

    def places(self, values: pd.Series) -> Ints:
        """Each value's row of `features`, or -1."""
        array = values.array
        if not isinstance(array, pd.Categorical):
            codes, distinct = array.factorize()
            return self._find(distinct)[codes]
        is_usual = array.categories is self._levels or array.categories.equals(self._levels)
        return (self._level_places if is_usual else self._find(array.categories))[array.codes]

    def _find(self, values: Any) -> Ints:
        return np.array([self._places.get(value, -1) for value in (*values, None)])


class QuickEncoder:
    def __init__(
        self,
        pipeline: Encode,
        table: pd.DataFrame,
        sample: pd.DataFrame,
        sources: Ints,
        arithmetic: Mapping[int, tuple[Operation, ...]],
        finish: Callable[[Floats], Floats],
    ) -> None:
        """`arithmetic` has the features that are known functions of their column. `finish` comes after it."""
        self._pipeline, self._sources, self._finish = pipeline, sources, finish
        self._filler, self._width = sample.iloc[:1], len(sources)
        features_of = defaultdict(list)
        for feature, source in enumerate(sources):
            features_of[sample.columns[source]].append(feature)
        numbers = [
            name
            for name in sample
            if name in features_of
            and sample[name].dtype.kind in "biuf"
            and arithmetic.keys() >= {*features_of[name]}
        ]
        self._numbers = pd.Index(numbers)
        self._arithmetic = _grouped([features_of.pop(name) for name in numbers], arithmetic)
        self._looked_up = {name: _span(features) for name, features in features_of.items()}
        distinct = {name: _levels(table[name], sample[name]) for name in self._looked_up}
        kept = {
            name: values for name, values in distinct.items() if 0 < len(values) * self._width <= _MOST_CELLS
        }
        self._tables = {
            name: _Table(kept[name], block) for name, block in self._through_pipeline(kept).items()
        }

    def __call__(self, rows: pd.DataFrame) -> Floats:
        features = np.empty((len(rows), self._width))
        if self._arithmetic:
            numbers = self._numbers_of(rows)
            with np.errstate(all="ignore"):
                for group in self._arithmetic:
                    features[:, group.features] = self._finish(group.apply(numbers))
        unmet, codes = {}, {}
        for name, span in self._looked_up.items():
            values, table = rows[name], self._tables.get(name)
            if table is not None and (places := table.places(values)).min(initial=0) >= 0:
                features[:, span] = table.features.take(places, axis=0)
            else:
                codes[name], distinct = values.array.factorize(use_na_sentinel=False)
                unmet[name] = pd.Series(distinct)
        for name, block in self._through_pipeline(unmet).items():
            features[:, self._looked_up[name]] = block.take(codes[name], axis=0)
        return features

    def _numbers_of(self, rows: pd.DataFrame) -> Floats:
        if rows.columns.equals(self._numbers):
            return rows.to_numpy(dtype=float)
        if len(self._numbers) > _FEW_COLUMNS:
            return rows[self._numbers].to_numpy(dtype=float)
        return np.array([rows[name].to_numpy(dtype=float) for name in self._numbers]).T

    def _through_pipeline(self, values: Mapping[str, pd.Series]) -> dict[str, Floats]:
        return encode_apart(self._pipeline, self._sources, self._filler, values) if values else {}


def encode_apart(
    encode: Encode, sources: Ints, filler: pd.DataFrame, values: Mapping[str, pd.Series]
) -> dict[str, Floats]:
    """For each column of `values`, its own features: (its values, its features). `filler` is any one row.

    The columns go through `encode` side by side, the short ones repeated.
    """
    arrays = {name: values.get(name, column).array for name, column in filler.items()}
    features = {name: np.flatnonzero(sources == filler.columns.get_loc(name)) for name in values}
    blocks: dict[str, list[Floats]] = defaultdict(list)
    for span in spans(max(map(len, values.values()), default=0), _MOST_CELLS // len(sources)):
        picks = np.arange(span.start, span.stop)
        encoded = encode(pd.DataFrame({name: each.take(picks % len(each)) for name, each in arrays.items()}))
        for name, own in values.items():
            blocks[name].append(encoded[: max(len(own) - span.start, 0), features[name]])
    return {name: np.ascontiguousarray(np.concatenate(parts)) for name, parts in blocks.items()}


def _levels(column: pd.Series, sample: pd.Series) -> pd.Series:
    """The values worth encoding ahead of time."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return pd.Series(column.unique())
    distinct = sample.drop_duplicates()
    return distinct if len(distinct) <= _MOST_KEPT_NUMBERS else distinct.iloc[:0]


def _grouped(
    features_of: Sequence[list[int]], arithmetic: Mapping[int, tuple[Operation, ...]]
) -> list[_Arithmetic]:
    alike = defaultdict(list)
    for place, features in enumerate(features_of):
        for feature in features:
            alike[tuple(function for function, _arguments in arithmetic[feature])].append((feature, place))
    groups = []
    for functions, members in alike.items():
        features, places = map(list, zip(*sorted(members), strict=True))
        operations = tuple(
            (function, tuple(np.array([arithmetic[feature][step][1] for feature in features], dtype=float).T))
            for step, function in enumerate(functions)
        )
        groups.append(_Arithmetic(_span(places), _span(features), operations))
    return groups


def _span(places: list[int]) -> Ints | slice:
    """A slice where that will do, since numpy copies a slice several times faster."""
    is_run = places == list(range(places[0], places[-1] + 1))
    return slice(places[0], places[-1] + 1) if is_run else np.array(places)


def _key(value: Any) -> Any:
    return None if pd.isna(value) else value
