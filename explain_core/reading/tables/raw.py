"""A table as read, before the model's needs settle what its text means."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from ...errors import InputError
from ...language import Message, _
from .. import limits
from .cells import tidy

UNNAMED = "Unnamed: {}"  # pandas' name for such a column, which models get trained with


@dataclass(frozen=True)
class Expected:
    """What the model knows, which settles what a file means."""

    names: frozenset[str] = frozenset()  # folded
    # The folded names of columns that hold text, though it may look like numbers.
    texts: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()  # names and levels that only the right encoding spells


@dataclass
class RawTable:
    """Each column has a numpy or datetime dtype, or is a category of the cells as they were written."""

    name: str
    columns: dict[str, pd.Series]
    notes: list[Message] = field(default_factory=list)
    # A repeated name as renamed -> the first of that name.
    twins: dict[str, str] = field(default_factory=dict)
    # Column -> a mark read as missing -> its cells.
    marks: dict[str, dict[str, int]] = field(default_factory=dict)
    decimals: set[str] = field(default_factory=set)  # the decimal signs that some column shows beyond doubt
    separator: str | None = None
    encoding: str | None = None  # None where the text is not read from bytes, or is plain ASCII
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    is_typed: bool = False  # from a DataFrame or Parquet, where text is text on purpose

    @property
    def rows(self) -> int:
        return len(next(iter(self.columns.values()), ()))


def distinct_names(header: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """A name for each column, and which of them are repeats. Blanks and repeats are named as pandas does."""
    wanted = [tidy(name) or UNNAMED.format(place) for place, name in enumerate(header)]
    taken, repeats = set(wanted), dict.fromkeys(wanted, -1)
    names, twins = [], {}
    for first in wanted:
        name = first
        repeats[first] += 1
        if repeats[first]:
            while (name := f"{first}.{repeats[first]}") in taken:
                repeats[first] += 1
            taken.add(name)
            twins[name] = first
        names.append(name)
    return names, twins


def check_shape(name: str, rows: int, columns: int) -> None:
    if rows > limits.MAX_ROWS or columns > limits.MAX_COLUMNS or rows * columns > limits.MAX_CELLS:
        raise InputError(
            _(
                "{file} is past the limit for a table: {rows:,} rows, {columns:,} columns or {cells:,} "
                "cells. "
                "Save a sample of its rows, or only the columns in use.",
                file=name,
                rows=limits.MAX_ROWS,
                columns=limits.MAX_COLUMNS,
                cells=limits.MAX_CELLS,
            )
        )


def check_unpacked(name: str, size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            _(
                "{file} unpacks to more than {limit} GB, the limit for a table. Save a sample of its rows.",
                file=name,
                limit=limits.MAX_UNPACKED_BYTES // 1024**3,
            )
        )


def no_rows(name: str) -> InputError:
    return InputError(_("{file} has no rows of data. Choose a table with at least one row.", file=name))


def damaged(name: str) -> InputError:
    return InputError(_("{file} is damaged or cut short. Save or copy the table again.", file=name))
