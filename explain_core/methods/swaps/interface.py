"""Rows and values are prepared apart, so that one block of rows serves many columns."""

from typing import Any, Protocol

from ...arrays import Floats, Ints
from ...table_rows import TableRows


class Swaps(Protocol):
    def block_rows(self, values_per_row: int) -> int: ...

    def rows(self, given: TableRows) -> Any: ...

    def values(self, place: int, donors: TableRows) -> Any:
        """The values that the column at `place` has in the rows `donors`, best in ascending order."""

    def raw(self, rows: Any, values: Any, scores: list[int], chosen: Ints | None = None) -> Floats:
        """(scores, values, rows): each row with every value, or with its own `chosen`, (choices, rows)."""
