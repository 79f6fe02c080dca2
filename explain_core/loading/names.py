"""Finds a column, or a level, under the ways that people retype it."""

import difflib
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..language import _, listed
from ..reading.tables.cells import folded, tidy
from ..reading.tables.question import Question

type Key = Callable[[Any], Any]  # None where the value has no such form

TRUTHS = {"true": True, "false": False}


def _number(value: Any) -> float | None:
    try:
        number = float(TRUTHS.get(folded(value), value) if isinstance(value, str) else value)
    except ValueError, TypeError, OverflowError:
        return None
    return number if abs(number) < 2**53 else None


NAME_KEYS: tuple[Key, ...] = (str, lambda value: tidy(str(value)), lambda value: folded(str(value)))
LEVEL_KEYS = (*NAME_KEYS, _number)


class Finder:
    """Looks a value up by each key in turn. A key that two of the known values share finds neither."""

    def __init__(self, known: Iterable[Any], keys: Sequence[Key] = LEVEL_KEYS) -> None:
        self._known, self._keys = list(known), keys
        self._indexes: dict[int, dict[Any, Any]] = {}

    def __call__(self, value: Any) -> Any:
        for tier, key in enumerate(self._keys):
            if tier not in self._indexes:
                self._indexes[tier] = self._index(key)
            if (match := self._indexes[tier].get(key(value))) is not None:
                return match
        return None

    def _index(self, key: Key) -> dict[Any, Any]:
        index: dict[Any, Any] = {None: None}
        for each in self._known:
            form = key(each)
            index[form] = None if form in index else each
        return index


def near(name: str, columns: Iterable[str]) -> list[str]:
    spelt = {folded(column): column for column in columns}
    return [spelt[each] for each in difflib.get_close_matches(folded(name), spelt, 2)]


def named_column(name: object, columns: Iterable[str], choice: str) -> str:
    """The column that the user means by `name`, given as this choice."""
    columns = list(columns)
    column: str | None = Finder(columns, NAME_KEYS)(name)
    if column is None:
        offered = listed(near(str(name), columns) or columns)
        message = _("The table has no column “{name}”. Choose from {columns}.", name=name, columns=offered)
        raise Question(message, choice)
    return column
