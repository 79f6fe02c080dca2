"""Batches of text cells -> columns. Numbers are parsed as they arrive, so their text is never all held."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import batched

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Floats
from ...language import N_, Message
from .cells import PADDING, folded, mark_of, tidy
from .numbers import NumberTexts, are_plain_decimals, cast, trimmed
from .raw import Expected, RawTable, check_shape, distinct_names, no_rows

type Batch = list[pa.Array]  # one array of text for each column

_SAMPLE = 200


class _Texts:
    def __init__(self) -> None:
        self.chunks: list[pa.Array] = []

    def add(self, texts: pa.Array) -> None:
        self.chunks.append(texts.dictionary_encode())

    def finish(self) -> pd.Categorical:
        whole = pa.chunked_array(self.chunks).unify_dictionaries().combine_chunks()
        return pd.Categorical.from_codes(whole.indices.to_numpy(), pd.Index(whole.dictionary, dtype="str"))


class _Numbers:
    """Whole numbers, or numbers with one decimal sign. Anything else raises ArrowInvalid."""

    def __init__(self, sign: str | None) -> None:
        self.sign = sign
        self.chunks: list[Floats] = []
        self.marks: Counter[str] = Counter()
        self.is_bare = True

    def add(self, texts: pa.Array) -> None:
        if self.is_bare:
            try:
                numbers = self._parse(texts)
                if not np.isnan(numbers).any():
                    self.chunks.append(numbers)
                    return
            except pa.ArrowInvalid:
                self.is_bare = False
        bare, missing = trimmed(texts)
        for each in texts.filter(missing).value_counts().tolist():
            self.marks[mark_of(each["values"])] += each["counts"]
        self.chunks.append(self._parse(pc.if_else(missing, None, bare)))

    def _parse(self, texts: pa.Array) -> Floats:
        if self.sign == ",":
            texts = pc.replace_substring(pc.replace_substring(texts, ".", "!"), ",", ".")
        return cast(texts, pa.float64() if self.sign else pa.int64())

    def finish(self) -> Floats:
        return np.concatenate(self.chunks)


def collect(
    file: str, header: list[str], batches: Callable[[], Iterable[Batch]], expected: Expected
) -> RawTable:
    """`batches` is called again if a column that began as plain numbers turns out to hold something else."""
    names, twins = distinct_names(header)
    check_shape(file, 0, len(names))
    columns: dict[int, _Texts | _Numbers] = {}
    again: dict[int, _Texts] = {}
    rows = empty = 0
    for batch, dropped in _without_empty_rows(batches()):
        empty += dropped
        if len(batch[0]) == 0:
            continue
        is_first, rows = rows == 0, rows + len(batch[0])
        check_shape(file, rows, len(names))
        if is_first:
            for place, name in enumerate(names):
                columns[place] = _begun(batch[place], is_text=folded(name) in expected.texts)
            continue
        for place, column in list(columns.items()):
            try:
                column.add(batch[place])
            except pa.ArrowInvalid:
                del columns[place]
                again[place] = _Texts()
    if rows == 0:
        raise no_rows(file)
    for batch, _dropped in _without_empty_rows(batches() if again else ()):
        for place, texts in again.items():
            texts.add(batch[place])
    columns.update(again)

    table = RawTable(file, {}, twins=twins)
    for place, name in enumerate(names):
        column = columns.pop(place)
        values = pd.Series(column.finish(), name=name, copy=False)
        if isinstance(column, _Numbers):
            table.marks[name] = {mark: count for mark, count in column.marks.items() if mark}
            table.decimals.update(column.sign or ())
        if tidy(header[place]) or folded(name) in expected.names or not _is_empty(values):
            table.columns[name] = values
    pa.default_memory_pool().release_unused()
    if empty:
        table.notes.append(Message(N_("Empty rows were skipped: {count:,}."), {"count": empty}))
    return table


def in_batches(rows: Iterable[list[str]]) -> Iterator[Batch]:
    """Rows of equal length, column by column."""
    for some in batched(rows, 5_000, strict=False):
        yield [pa.array(cells, pa.string()) for cells in zip(*some, strict=True)]


def _begun(texts: pa.Array, *, is_text: bool) -> _Texts | _Numbers:
    """A column that holds its first batch."""
    if not is_text and (numbers := _numbers_like(texts[:_SAMPLE])):
        with suppress(pa.ArrowInvalid):
            numbers.add(texts)
            return numbers
    column = _Texts()
    column.add(texts)
    return column


def _numbers_like(texts: pa.Array) -> _Numbers | None:
    if are_plain_decimals(texts):
        return _Numbers(".")
    sample = NumberTexts.of(texts)
    signs = sample.signs
    if not signs or sample.are_codes or (len(signs) > 1 and sample.punctuated.any()):
        return None
    return _Numbers(signs[0] if len(signs) == 1 else None)


def _without_empty_rows(batches: Iterable[Batch]) -> Iterator[tuple[Batch, int]]:
    for batch in batches:
        empty = np.arange(len(batch[0]))
        for texts in batch:
            cells = texts if len(empty) == len(texts) else texts.take(empty)
            empty = empty[pc.binary_length(pc.utf8_trim(cells, PADDING)).to_numpy() == 0]
            if len(empty) == 0:
                break
        if len(empty):
            kept = np.delete(np.arange(len(batch[0])), empty)
            batch = [texts.take(kept) for texts in batch]
        yield batch, len(empty)


def _is_empty(values: pd.Series) -> bool:
    if isinstance(values.dtype, pd.CategoricalDtype):
        return not any(map(tidy, values.cat.categories))
    return bool(values.isna().all())
