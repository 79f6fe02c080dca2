"""A workbook's cells as text. This runs in a child process, since a damaged workbook can abort its parser."""

from pathlib import Path
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .cells import folded

_HEAD_ROWS = 60


def read_sheet(
    path: Path, wanted: str | None, names: frozenset[str], most_cells: int
) -> tuple[list[str], str | None, list[list[str]] | None]:
    """The sheets, the one that was read (None if there is no such sheet), and its rows (None if too many).

    With none `wanted`, it is the first visible sheet that holds the most of the folded `names`.
    """
    with path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    sheets = [each.name for each in sorted(listed, key=lambda each: each.visible != SheetVisibleEnum.Visible)]
    if wanted is not None and wanted not in sheets:
        return sheets, None, []
    candidates = (book.get_sheet_by_name(name) for name in (sheets if wanted is None else [wanted]))
    sheet = max(candidates, key=lambda each: _fit(each, names))
    if sheet.height * sheet.width > most_cells:
        return sheets, sheet.name, None
    return sheets, sheet.name, [[_text(cell) for cell in row] for row in sheet.to_python()]


def _fit(sheet: CalamineSheet, names: frozenset[str]) -> tuple[int, bool]:
    rows = sheet.to_python(nrows=_HEAD_ROWS)
    found = max((len(names.intersection(folded(_text(cell)) for cell in row)) for row in rows), default=0)
    return found, sheet.height > 1


def _text(cell: Any) -> str:
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    # A fourth decimal keeps a true number such as 1.234 from being taken for thousands.
    text = repr(cell)
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
