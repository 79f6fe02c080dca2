"""Finds the column names among the first rows of a file."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from ...errors import InputError
from ...language import N_, Message, _, listed
from .cells import folded, is_number_like, is_word, tidy
from .raw import no_rows

HEAD_ROWS = 200

type Rows = list[list[str]]


@dataclass(frozen=True)
class Header:
    names: list[str]
    end: int  # the position of the first row after it
    notes: list[Message]


def find_header(head: Rows, expected: frozenset[str], file: str) -> Header:
    """The row that holds the `expected` folded names; failing that, the first that is as full as the data."""
    places = [place for place, row in enumerate(head) if _filled(row)]
    rows = [head[place] for place in places]
    if len(rows) < 2:
        raise no_rows(file)
    body = rows[len(rows) // 2 :][-30:]
    full = 0.75 * median_low(map(_filled, body))
    numeric = _numeric_columns(body)

    matches = [len(expected.intersection(map(folded, row))) if expected else 0 for row in rows[:60]]
    at = matches.index(max(matches))
    is_known = matches[at] > 0 and 2 * _filled(rows[at]) >= full
    if not is_known:
        at = next(place for place, row in enumerate(rows) if _filled(row) + (not tidy(row[0])) >= full)
        while at + 2 < len(rows) and _is_labels(rows[at + 1], numeric) and _is_above(rows[at], rows[at + 1]):
            at += 1
        if _is_data(rows[at], numeric):
            raise InputError(
                _(
                    "{file} has no header: its first row holds values ({cells}). "
                    "Add a row of column names at the top.",
                    file=file,
                    cells=" | ".join(rows[at][:3]),
                )
            )

    notes = []
    if at:
        notes.append(Message(N_("Rows above the column names were skipped: {count}."), {"count": at}))
    names = _qualified(rows[at], rows[at - 1]) if at and _filled(rows[at - 1]) > 1 else rows[at]
    if at + 2 < len(rows) and (_is_labels(rows[at + 1], numeric) or _is_dashes(rows[at + 1])):
        at += 1
        template = N_("The row below the column names was skipped, as it holds units or labels: {cells}.")
        notes.append(Message(template, {"cells": listed([cell for cell in rows[at] if tidy(cell)], 4)}))
    return Header(names, places[at] + 1, notes)


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _numeric_columns(body: Rows) -> list[int]:
    votes: Counter[int] = Counter()
    for row in body:
        for place, cell in enumerate(row):
            votes[place] += is_number_like(cell) or -is_word(cell)
    return sorted(place for place, vote in votes.items() if vote > 0)


def _is_labels(row: list[str], numeric: list[int]) -> bool:
    """Whether the row has words where the data has numbers. One stray word in a row of data is not enough."""
    cells = [row[place] for place in numeric if place < len(row)]
    words = sum(map(is_word, cells))
    return not any(map(is_number_like, cells)) and (words > 1 or words == _filled(row) == 1 < len(row))


def _is_dashes(row: list[str]) -> bool:
    """A row of units where there are none, or a rule under the names."""
    return _filled(row) > 1 and not any(tidy(cell).strip("-–—=") for cell in row)


def _is_above(upper: list[str], lower: list[str]) -> bool:
    """Whether `upper` names groups of columns, where otherwise `lower` would hold their units."""
    return len(set(filter(tidy, upper))) < len(set(filter(tidy, lower)))


def _is_data(row: list[str], numeric: list[int]) -> bool:
    cells = [tidy(row[place]) for place in numeric if place < len(row) and tidy(row[place])]
    if not any(map(is_number_like, cells)) or any(map(is_word, cells)):
        return False
    # Columns may well be called 0, 1, 2 or 2019, 2020, 2021.
    is_run = all(map(str.isdecimal, cells)) and all(int(b) - int(a) == 1 for a, b in pairwise(cells))
    return not (is_run and len(cells) > 1)


def _qualified(names: list[str], groups: list[str]) -> list[str]:
    """Blank and repeated names take the name of the group above them."""
    counts, group, qualified = Counter(names), "", []
    for name, above in zip(names, groups + [""] * len(names), strict=False):
        group = tidy(above) or group
        if not tidy(name):
            qualified.append(above)
        else:
            qualified.append(f"{group} {name}" if counts[name] > 1 else name)
    return qualified
