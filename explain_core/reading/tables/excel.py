"""Excel workbooks."""

import zipfile
from itertools import pairwise
from pathlib import Path

from ...errors import InputError
from ...isolation import run_isolated
from ...language import N_, Message, _, listed
from .. import limits
from .collect import collect, in_batches
from .header import HEAD_ROWS, Rows, find_header
from .question import Question
from .raw import Expected, RawTable, check_shape, check_unpacked
from .sheets import read_sheet


def read_excel(path: Path, expected: Expected, wanted: str | None) -> RawTable:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_unpacked(path.name, sum(member.file_size for member in archive.infolist()))
        sheets, sheet, rows = run_isolated(read_sheet, path, wanted, expected.names, limits.MAX_CELLS)
    except InputError:
        raise
    except Exception as error:
        template = N_(
            "{file} could not be read as an Excel workbook. It may be damaged, protected by a password, "
            "or an archive to unpack first. Save the table again as .xlsx or CSV."
        )
        raise InputError(_(template, file=path.name)) from error
    if sheet is None:
        template = N_("{file} has no sheet “{sheet}”. Choose from {sheets}.")
        raise Question(
            _(template, file=path.name, sheet=wanted, sheets=listed(sheets)), "sheet", tuple(sheets)
        )
    try:
        if rows is None:
            check_shape(path.name, limits.MAX_CELLS + 1, 1)
        table = _table(path.name, rows or [], expected)
    except InputError as error:
        if len(sheets) == 1:
            raise
        other = _(
            "The sheet “{sheet}” was read; the workbook has {sheets}.", sheet=sheet, sheets=listed(sheets)
        )
        raise Question(f"{error} {other}", "sheet", tuple(sheets)) from error
    table.sheets, table.sheet = tuple(sheets), sheet
    if len(sheets) > 1:
        template = N_("The sheet “{sheet}” was read; the workbook has {sheets}.")
        table.notes.insert(0, Message(template, {"sheet": sheet, "sheets": ", ".join(sheets[:8])}))
    return table


def _table(file: str, rows: Rows, expected: Expected) -> RawTable:
    header = find_header(rows[:HEAD_ROWS], expected.names, file)
    body = rows[header.end :]
    filled = _fill_group_labels([row for row in body if any(row)])
    table = collect(file, header.names, lambda: in_batches(body), expected)
    table.notes[:0] = header.notes
    if filled:
        template = N_("Labels written once for a group of rows were filled down in {columns}.")
        table.notes.append(Message(template, {"columns": ", ".join(header.names[:filled])}))
    return table


def _fill_group_labels(rows: Rows) -> int:
    """Fill the leading columns that hold a label only on each group's first row. Returns their count."""
    outer: set[int] = {0}
    for place in range(len(rows[0]) - 1 if rows else 0):
        starts = [number for number, row in enumerate(rows) if row[place]]
        labels = [rows[number][place] for number in starts]
        has_groups = len(starts) > 1 and all(b - a > 1 for a, b in pairwise([*starts, len(rows)]))
        if not (has_groups and outer <= set(starts) and (place > 0 or len(set(labels)) == len(labels))):
            return place
        if any(label.replace(".", "").isdecimal() for label in labels):
            return place
        for above, row in pairwise(rows):
            row[place] = row[place] or above[place]
        outer = set(starts)
    return max(len(rows[0]) - 1, 0) if rows else 0
