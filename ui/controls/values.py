"""Entering one value of a column."""

import math
import re
from datetime import datetime
from typing import Any

import pandas as pd
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QToolTip, QWidget

from explain_core.errors import InputError
from explain_core.language import _
from explain_core.story.numbers import number
from explain_core.story.words import Words

from .chooser import Chooser
from .labels import tip
from .slider import Slider, round_step

_DAY = 86_400.0
# "1,5" could be one and a half or fifteen, so a comma is taken only where it groups thousands.
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def parse_number(text: str) -> float:
    plain = text.strip().replace("−", "-")
    try:
        value = float(plain.replace(",", "") if _GROUPED.fullmatch(plain) else plain)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(_("“{text}” is not a number. Write it like 1234.5.", text=text))
    return value


def parse_value(text: str, cells: pd.Series) -> Any:
    """A number or a date, as the column `cells` holds them. Nothing typed is a missing value: None."""
    if not text.strip():
        return None
    if not pd.api.types.is_datetime64_any_dtype(cells):
        return parse_number(text)
    try:
        date = pd.Timestamp(datetime.fromisoformat(text.strip()))
        return date.tz_convert(cells.dt.tz) if date.tz else date.tz_localize(cells.dt.tz)
    except ValueError:
        raise InputError(_("“{text}” is not a date. Write it like 2024-03-31.", text=text)) from None


def entry_text(value: Any) -> str:
    """A value as it would be typed."""
    if pd.isna(value):
        return ""
    if isinstance(value, pd.Timestamp):
        return str(value.tz_localize(None)).removesuffix(" 00:00:00")
    return number(float(str(value)), 12, grouped=False)  # through text, so a float32 shows no noise


class Entry(QLineEdit):
    """Announces its text once the user has changed it, and explains what cannot be read."""

    entered = Signal(object)

    def __init__(self, name: str, blank: str, cells: pd.Series | None = None) -> None:
        super().__init__(placeholderText=blank, alignment=Qt.AlignmentFlag.AlignRight)
        self._cells = pd.Series(dtype=float) if cells is None else cells
        self._shown = ""
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("2024-03-31") + 20)
        self.editingFinished.connect(self._read)

    def show_value(self, value: Any) -> None:
        # Setting the same value again would wipe what is being typed, or the selection that Tab made.
        if (text := entry_text(value)) != self._shown:
            self._shown = text
            self.setText(text)
            self.setCursorPosition(0)

    def _read(self) -> None:
        if self.text() == self._shown:
            return
        try:
            value = parse_value(self.text(), self._cells)
        except InputError as error:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tip(str(error)))
            self.setText(self._shown)
            return
        self._shown = self.text()
        self.entered.emit(value)


class ValueEditor(QWidget):
    """A list for a category; a slider over the column's range, and an exact entry, for a number or a date."""

    edited = Signal(object)  # None is missing

    def __init__(self, words: Words, column: str) -> None:
        super().__init__()
        self._column = described = words.study.column(column)
        self._cells = words.study.table[column]
        self.chooser: Chooser | None = None
        self.slider: Slider | None = None
        self.entry: Entry | None = None
        name = words.name_with_unit(column)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        if described.is_category:
            self.chooser = Chooser(name, widest=6)
            self.chooser.set_choices([*words.levels(column), (None, _("missing"))])
            self.chooser.chosen.connect(self.edited)
            row.addWidget(self.chooser, 1)
            return
        if described.high > described.low:
            self.slider = Slider(name, described.low, described.high, self._step())
            self.slider.moved.connect(self._slide)
            row.addWidget(self.slider, 1)
        else:
            row.addStretch()
        self.entry = Entry(name, _("missing"), self._cells)
        self.entry.setToolTip(_("Type any value, or leave it empty for a missing value."))
        self.entry.entered.connect(self.edited)
        row.addWidget(self.entry)

    def show_value(self, value: Any) -> None:
        missing = pd.isna(value)
        if self.chooser:
            self.chooser.show_value(None if missing else value)
        if self.entry:
            self.entry.show_value(value)
        if self.slider:
            self.slider.show_number(self._column.low if missing else self._column.positions([value])[0])

    def _step(self) -> float:
        span = self._column.high - self._column.low
        if self._column.kind != "date":
            return round_step(span, 1.0 if self._column.whole else 0.0)
        unit = _DAY if span >= 7 * _DAY else 60.0
        return unit * round_step(span / unit, 1.0)

    def _slide(self, position: float) -> None:
        if self._column.kind == "date":
            self.edited.emit(pd.Timestamp(round(position), unit="s", tz="UTC").tz_convert(self._cells.dt.tz))
        else:
            self.edited.emit(position)
