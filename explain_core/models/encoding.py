"""Rows -> features without the cost of the pipeline, for preprocessing that treats each column alone.

Number columns repeat the steps' own arithmetic. Others are looked up in tables that the pipeline filled.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import spans
from ..table_rows import TableRows
from .lineage import Operation

_MOST_CELLS = 4_000_000  # in one pass through the pipeline
_MOST_KEPT_NUMBERS = 64  # a number column with more distinct values than this is not a set of levels

type Encode = Callable[[pd.DataFrame], Floats]


class Piece(NamedTuple):
    """One column's features for some rows."""

    source: int
    features: Ints | slice
    lines: Floats  # (lines, those features)
    places: Ints | None  # (rows,) each row's line; None where there is one line for each row


class Encoder:
    """Through the pipeline itself."""

    def __init__(self, pipeline: Encode, sources: Ints) -> None:
        self._pipeline, self._sources = pipeline, sources

    def __call__(self, given: pd.DataFrame | TableRows) -> Floats:
        """(rows, features), dense float64; NaN is "missing" to the model."""
        return self._pipeline(TableRows.of(given).frame())

    def by_column(self, rows: TableRows) -> Iterator[Piece]:
        """The same, for each column that has features, in any order."""
        encoded = self(rows)
        for source in np.unique(self._sources).tolist():
            own = np.flatnonzero(self._sources == source)
            yield Piece(source, own, encoded[:, own], None)

    def of_column(self, rows: TableRows, features: Ints) -> Floats:
        """Only these features, which all come from one column: (rows, features)."""
        blocks = spans(len(rows), _MOST_CELLS // len(self._sources))
        return np.concatenate([self(rows[span])[:, features] for span in blocks])


@dataclass(frozen=True)
class _Arithmetic:
    """Features that go through the same functions, each with its own arguments."""

    places: Ints | slice  # among the number columns
    features: Ints | slice
    operations: tuple[Operation, ...]


class _Table:
    """The features of some values of one column."""

    def __init__(self, values: pd.Series, features: Floats) -> None:
        self.features = features
        self._places = {_key(value): place for place, value in enumerate(values)}
        self._levels = (
            values.cat.categories if isinstance(values.dtype, pd.CategoricalDtype) else pd.Index([])
        )
        self._level_places = self._find(self._levels)

    def places(self, codes: Ints, distinct: Any) -> Ints:
        """Each row's line of `features`, or -1, from `TableRows.coded`."""
        is_usual = distinct is self._levels or self._levels.equals(distinct)
        return (self._level_places if is_usual else self._find(distinct)).take(codes)

    def _find(self, values: Any) -> Ints:
        return np.array([self._places.get(value, -1) for value in (*values, None)])


class QuickEncoder(Encoder):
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
        super().__init__(pipeline, sources)
        self._finish, self._filler, self._width = finish, sample.iloc[:1], len(sources)
        features_of = defaultdict(list)
        for feature, source in enumerate(sources):
            features_of[sample.columns[source]].append(feature)
        self._owned = {name: (int(sources[own[0]]), _span(own)) for name, own in features_of.items()}
        numbers = [
            name
            for name in sample
            if name in features_of
            and sample[name].dtype.kind in "biuf"
            and arithmetic.keys() >= {*features_of[name]}
        ]
        self._numbers = {name: features_of.pop(name) for name in numbers}
        self._arithmetic, self._groups = arithmetic, _grouped(list(self._numbers.values()), arithmetic)
        self._plain = [
            name for name, own in self._numbers.items() if len(own) == 1 and not arithmetic[own[0]]
        ]
        self._looked_up = list(features_of)
        distinct = {name: _levels(table[name], sample[name]) for name in self._looked_up}
        kept = {
            name: values for name, values in distinct.items() if 0 < len(values) * self._width <= _MOST_CELLS
        }
        self._tables = {
            name: _Table(kept[name], block) for name, block in self._through_pipeline(kept).items()
        }

    def __call__(self, given: pd.DataFrame | TableRows) -> Floats:
        rows = TableRows.of(given)
        features = np.empty((len(rows), self._width))
        if self._groups:
            numbers = rows.numbers(list(self._numbers))
            for group in self._groups:
                features[:, group.features] = self._worked_out(group.operations, numbers[:, group.places])
        for _source, span, table, places in self._look_up(rows, self._looked_up):
            features[:, span] = table[places]
        return features

    def by_column(self, rows: TableRows) -> Iterator[Piece]:
        # Fetched together: Python takes three times as long once the arithmetic has emptied the cache.
        numbers = {name: rows.number(name) for name in self._numbers}
        yield from [
            Piece(*self._owned[name], self._worked_out((), numbers.pop(name))[:, None], None)
            for name in self._plain
        ]
        for name, number in numbers.items():
            lines = [self._worked_out(self._arithmetic[feature], number) for feature in self._numbers[name]]
            block = lines[0][:, None] if len(lines) == 1 else np.column_stack(lines)
            yield Piece(*self._owned[name], block, None)
        yield from self._look_up(rows, self._looked_up)

    def of_column(self, rows: TableRows, features: Ints) -> Floats:
        if not len(features):
            return np.empty((len(rows), 0))
        source = self._sources[features[0]]
        if (name := self._filler.columns[source]) in self._numbers:
            number = rows.number(name)
            return np.column_stack([self._worked_out(self._arithmetic[each], number) for each in features])
        own = np.flatnonzero(self._sources == source)
        blocks, picked = spans(len(rows), _MOST_CELLS // len(own)), np.searchsorted(own, features)
        pieces = (piece for span in blocks for piece in self._look_up(rows[span], [name]))
        return np.concatenate([lines[:, picked][places] for *_owner, lines, places in pieces])

    def _worked_out(self, operations: tuple[Operation, ...], values: Floats) -> Floats:
        with np.errstate(all="ignore"):
            for function, arguments in operations:
                values = function(values, *arguments)
            return self._finish(values)

    def _look_up(self, rows: TableRows, names: Iterable[str]) -> Iterator[Piece]:
        unmet = []
        for name in names:
            table = self._tables.get(name)
            if table is not None and -1 not in (places := table.places(*rows.coded(name))):
                yield Piece(*self._owned[name], table.features, places)
            else:
                unmet.append(name)
        if unmet:
            frame = rows.frame()
            coded = {name: frame[name].array.factorize(use_na_sentinel=False) for name in unmet}
            blocks = self._through_pipeline({name: pd.Series(coded[name][1]) for name in unmet})
            yield from (Piece(*self._owned[name], block, coded[name][0]) for name, block in blocks.items())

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
