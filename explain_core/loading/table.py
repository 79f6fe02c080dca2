"""Opens a table, with or without a model to say what it means."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..language import Message
from ..memo import Memo
from ..reading.access import has_content
from ..reading.tables.cells import folded, tidy
from ..reading.tables.raw import Expected, RawTable
from ..reading.tables.reader import read_table
from .findings import Findings
from .parts import path_of
from .recipe import Choices
from .values import Typist

PREVIEW_ROWS = 30


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame  # in the dtypes of a study's table
    notes: tuple[Message, ...]
    path: Path | None


def expecting(names: Iterable[str], levels: dict[str, Iterable[Any]]) -> Expected:
    names = list(names)
    texts = {name: [each for each in known if isinstance(each, str)] for name, known in levels.items()}
    words = [*names, *(level for known in texts.values() for level in known[:20])]
    return Expected(
        frozenset(map(folded, names)),
        frozenset(folded(name) for name, known in texts.items() if known),
        frozenset([tidy(word) for word in words if not word.isascii()][:200]),
    )


def stamp(path: Path) -> tuple[Any, ...]:
    """Changes when the file does."""
    return (path, path.stat().st_mtime_ns, path.stat().st_size) if has_content(path) else (path,)


def open_table(
    data: Any, expected: Expected, choices: Choices, found: Findings, kept: Memo | None = None
) -> Typist:
    """`kept` spares reading a file again when only other choices change."""

    def read() -> RawTable:
        return read_table(data, expected, choices.encoding, choices.sheet)

    path = path_of(data)
    if path is None or kept is None:
        raw = read()
    else:
        raw = kept.get(("table", stamp(path), expected, choices.encoding, choices.sheet), read)
    found.rows, found.sheets, found.sheet, found.encoding = raw.rows, raw.sheets, raw.sheet, raw.encoding
    found.head = pd.DataFrame({name: values[:PREVIEW_ROWS] for name, values in raw.columns.items()})
    return Typist(raw, choices, found)


def table_alone(data: Any, choices: Choices, found: Findings, kept: Memo | None = None) -> Table:
    expected = expecting([str(choices.target)] if choices.target else [], {})
    typist = open_table(data, replace(expected, words=frozenset()), choices, found, kept)
    frame = pd.DataFrame(typist.table(strict=True), copy=False)
    path = path_of(data)
    return Table(path.stem if path else typist.raw.name, frame, tuple(typist.notes()), path)
