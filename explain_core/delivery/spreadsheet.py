"""Tables as CSV and Excel files. Text stays text: a spreadsheet program never runs a cell as a formula."""

import codecs
import datetime
import io
import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..blocks import spans
from ..errors import InputError
from ..language import _
from ..story.chart_numbers import chart_frame
from ..story.charts import Chart
from .files import atomic_write
from .steps import in_steps

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
_ROWS_PER_STEP = 5_000
_WIDEST = 60  # letters in a column; longer text wraps
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NUMBER = re.compile(r"[+-][\d,]*\.?\d+%?")


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    frame: pd.DataFrame  # its index is not written
    heading: tuple[str, ...] = ()  # lines above the table; the first is bold


def chart_sheet(chart: Chart, name: str = "") -> Sheet:
    heading = (chart.title, chart.subtitle, *chart.notes, chart.footnote)
    return Sheet(name or chart.subtitle, chart_frame(chart), tuple(filter(None, heading)))


def defused(frame: pd.DataFrame) -> pd.DataFrame:
    """CSV has no types, so text that a spreadsheet would run gets the apostrophe that marks text."""

    def as_text(value: object) -> object:
        runs = isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value)
        return f"'{value}" if runs else value

    safe = frame.rename(columns=as_text)
    for place, dtype in enumerate(frame.dtypes):
        if dtype.kind in "OU":
            safe.isetitem(place, frame.iloc[:, place].astype(object).map(as_text))
    return safe


def write_csv(frame: pd.DataFrame, path: str | Path) -> None:
    def write(span: slice) -> None:
        text = defused(frame.iloc[span]).to_csv(index=False, header=not span.start, lineterminator="\r\n")
        file.write(text.encode(errors="replace"))

    with atomic_write(path) as file:
        file.write(codecs.BOM_UTF8)  # Excel reads UTF-8 only after a byte order mark
        in_steps(write, spans(max(len(frame), 1), _ROWS_PER_STEP))


def check_fits_excel(rows: int, columns: int, heading: Sequence[str]) -> None:
    if rows + len(heading) + 2 > _MOST_ROWS or columns > _MOST_COLUMNS:
        problem = _(
            "A table of {rows:,} rows and {columns:,} columns is too large for Excel. Save it as CSV.",
            rows=rows,
            columns=columns,
        )
        raise InputError(problem)


def write_text(page: Any, row: int, column: int, text: str, form: Any = None) -> None:
    """Into an XlsxWriter worksheet, never as a formula, a link or markup."""
    if text.startswith("<r>"):  # XlsxWriter would take this for its own markup
        page.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        page.write_string(row, column, text, form)


def write_workbook(sheets: Sequence[Sheet], path: str | Path) -> None:
    import xlsxwriter

    for sheet in sheets:
        check_fits_excel(len(sheet.frame), len(sheet.frame.columns), sheet.heading)
    with atomic_write(path) as file:
        content = io.BytesIO()
        with xlsxwriter.Workbook(content, {"constant_memory": True, "remove_timezone": True}) as book:
            in_steps(lambda sheet: _write_sheet(book, sheet), sheets)
        file.write(content.getbuffer())


def _sheet_name(wanted: str, taken: set[str]) -> str:
    name = " ".join(re.sub(r"[\[\]:*?/\\\x00-\x1f']", " ", wanted).split()) or _("Table")
    choices = itertools.chain([name[:31].strip()], (f"{name[:25]} ({count})" for count in itertools.count(2)))
    return next(choice for choice in choices if choice.lower() not in taken | {"history"})


def _write_sheet(book: Any, sheet: Sheet) -> None:
    page = book.add_worksheet(_sheet_name(sheet.name, {name.lower() for name in book.sheetnames}))
    title = book.add_format({"bold": True, "font_size": 13})
    header = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
    wrapping = book.add_format({"text_wrap": True})
    day, moment = (book.add_format({"num_format": form}) for form in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"))

    def write(row: int, column: int, value: Any, form: Any = None) -> None:
        if isinstance(value, bool | np.bool_):
            page.write_boolean(row, column, bool(value))
        # Excel keeps 15 digits, so a longer whole number, such as an identifier, is written as text.
        elif (
            isinstance(value, Real)
            and math.isfinite(value)
            and (isinstance(value, float) or abs(float(value)) < 1e15)
        ):
            page.write_number(row, column, value, form)
        elif pd.isna(value):
            return
        elif isinstance(value, datetime.datetime) and value.year >= 1900:
            page.write_datetime(row, column, value, moment if value.time() != datetime.time() else day)
        else:
            write_text(page, row, column, str(value), form)

    for row, line in enumerate(sheet.heading):
        write(row, 0, line, book.add_format() if row else title)
    top = len(sheet.heading) + bool(sheet.heading)
    for column, name in enumerate(sheet.frame.columns):
        texts = (value for value in sheet.frame.iloc[:200, column] if not isinstance(value, float))
        # Hangul is twice as wide, and takes two bytes.
        longest = max(len(str(text).encode("cp949", "replace")) for text in (name, *texts))
        page.set_column(
            column, column, min(max(longest + 2, 12), _WIDEST), wrapping if longest > _WIDEST else None
        )
        write(top, column, str(name), header)
    page.freeze_panes(top + 1, 0)

    def write_rows(span: slice) -> None:
        lines = sheet.frame.iloc[span].itertuples(index=False, name=None)
        for row, values in enumerate(lines, top + 1 + span.start):
            for column, value in enumerate(values):
                write(row, column, value)

    in_steps(write_rows, spans(len(sheet.frame), _ROWS_PER_STEP))
