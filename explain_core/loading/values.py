"""Gives a table's columns their types, and keeps count of every cell that changes on the way."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError
from ..language import N_, Message, _
from ..reading.tables.cells import MISSING_MARKS, MISSING_WORDS, folded, mark_of, tidy
from ..reading.tables.dates import date_readings
from ..reading.tables.numbers import NumberTexts
from ..reading.tables.question import Question
from ..reading.tables.raw import RawTable
from .findings import Findings
from .levels import first_row, holds_text, match_levels, recoded, shown_levels, texts_of
from .names import TRUTHS
from .notes import blanked_notes, some
from .recipe import Choices

_SAMPLE = 200
_BLANKS = MISSING_WORDS | {"None"}  # what pandas reads as missing, and so what a model never saw as text


class HoldsText(InputError):
    """A column holds words throughout, where numbers are wanted."""


class Typist:
    """Each reading of a column is kept in `typed`. The raw table is left as it is."""

    def __init__(self, raw: RawTable, choices: Choices, found: Findings) -> None:
        if choices.decimal not in (None, ".", ",") or choices.date_order not in (None, "dmy", "mdy", "ymd"):
            raise InputError(_("The decimal sign is “.” or “,”, and the order of dates is dmy, mdy or ymd."))
        self.raw, self._choices, self._found = raw, choices, found
        self.typed: dict[str, pd.Series] = {}
        self._blanked = {name: Counter(marks) for name, marks in raw.marks.items()}
        self.remarks: list[Message] = []
        self._parsed: list[str] = []

    def table(self, *, strict: bool = False) -> dict[str, pd.Series]:
        """Every column, in table order. Unless `strict`, one that can be read in two ways stays text."""
        for name in self.raw.columns:
            if name not in self.typed:
                try:
                    self.anything(name)
                except Question:
                    if strict:
                        raise
                    self.text(name)
        return {name: self.typed[name] for name in self.raw.columns}

    def notes(self) -> list[Message]:
        template = N_("Numbers written with separators or as text were read in {columns}.")
        parsed = [Message(template, {"columns": some(self._parsed)})] if self._parsed else []
        return [*self.raw.notes, *parsed, *blanked_notes(self._blanked), *self.remarks]

    def numbers(self, name: str) -> pd.Series:
        values = self.raw.columns[name]
        if holds_text(values):
            values = values.cat.remove_unused_categories()
            truths = self._truths(name, values)
            values = self._parse(name, values) if truths is None else truths
        marker = self._choices.missing
        if marker is not None and values.dtype.kind in "iuf" and (marked := values == marker).any():
            self._blanked.setdefault(name, Counter())[f"{marker:g}"] = int(marked.sum())
            values = values.mask(marked)
        return self._keep(name, values)

    def levels(self, name: str, known: Sequence[Any]) -> tuple[pd.Series, dict[Any, Any]]:
        """The column in the `known` levels, tidied, and the way back to them where that changed one."""
        values = self.raw.columns[name].astype("category")
        matches, shown = match_levels(values.cat.categories, known), shown_levels(known)
        levels = [
            shown[match] if match is not None else _unmatched(cell)
            for cell, match in zip(values.cat.categories.tolist(), matches, strict=True)
        ]
        self._count_blanks(name, values, pd.isna(np.array(levels, dtype=object)))
        spelling = {level: own for own, level in shown.items() if level != own}
        return self._keep(name, recoded(values, levels, sort=not self.raw.is_typed)), spelling

    def as_written(self, name: str) -> tuple[pd.Series, dict[Any, Any]]:
        """For a model that does not say what it wants: what pandas would have given it in training."""
        values = self.raw.columns[name]
        if not holds_text(values) or self.raw.is_typed:
            return self._keep(name, values), {}
        if self._are_numbers(values, codes=True) or self._truths(name, values) is not None:
            return self.numbers(name), {}
        cells = [cell for cell in values.cat.categories if cell not in _BLANKS]
        return self.levels(name, cells)

    def pandas_levels(self, name: str) -> tuple[Any, ...]:
        """The levels of `astype("category")`, in the order of their codes."""
        values = self.raw.columns[name]
        if self.raw.is_typed and values.dtype == "category":
            return tuple(values.cat.categories.tolist())
        values, spelling = self.as_written(name)
        return tuple(sorted(spelling.get(level, level) for level in values.dropna().unique().tolist()))

    def text(self, name: str) -> pd.Series:
        values = self.raw.columns[name]
        texts = texts_of(values)
        blank = texts.isin(MISSING_WORDS)
        self._count_blanks(name, values, blank)
        return self._keep(name, recoded(values, texts.where(~blank), sort=not self.raw.is_typed))

    def anything(self, name: str) -> pd.Series:
        """By its own cells: numbers, true and false, dates, or else text."""
        values = self.raw.columns[name]
        if not holds_text(values) or self._are_numbers(values) or self._truths(name, values) is not None:
            return self.numbers(name)
        dates = self.dates(name)
        return self.text(name) if dates is None else dates

    def dates(self, name: str) -> pd.Series | None:
        values = self.raw.columns[name]
        if not holds_text(values):
            return self._keep(name, values) if values.dtype.kind == "M" else None
        readings = date_readings(texts_of(values))
        if not readings:
            return None
        order = next(iter(readings))
        if len(readings) > 1:
            self._found.open_choices.add("date_order")
            order = self._choices.date_order or ""
            if order not in readings:
                first, second, *_rest = readings.values()
                cell = values.cat.categories[np.argmax((first != second) & first.notna())]
                template = N_(
                    "The dates in {column}, such as “{cell}”, can be read in two ways. Choose their order."
                )
                raise Question(_(template, column=name, cell=cell), "date_order")
        self._count_blanks(name, values, readings[order].isna())
        dates = readings[order].array.take(values.cat.codes.to_numpy(), allow_fill=True)
        return self._keep(name, pd.Series(dates))

    def _keep(self, name: str, values: pd.Series) -> pd.Series:
        self.typed[name] = values.rename(name)
        return self.typed[name]

    def _count_blanks(self, name: str, values: pd.Series, blank: Any) -> None:
        if blank.any():
            counts = values.value_counts(sort=False)[blank]
            marks: Counter[str] = Counter()
            for cell, count in zip(counts.index, counts.tolist(), strict=True):
                marks[mark_of(str(cell))] += count
            self._blanked[name] = +Counter({mark: count for mark, count in marks.items() if mark})

    def _truths(self, name: str, values: pd.Series) -> pd.Series | None:
        if len(values.cat.categories) > 12:
            return None
        texts = texts_of(values)
        truths = np.array([TRUTHS.get(folded(text), np.nan) for text in texts] + [np.nan])
        blank = texts.isin(MISSING_MARKS)
        if blank.all() or (np.isnan(truths[:-1]) & ~blank).any():
            return None
        self._count_blanks(name, values, blank)
        cells = pd.Series(truths[values.cat.codes.to_numpy()])
        return cells if cells.hasnans else cells.astype(bool)

    def _are_numbers(self, values: pd.Series, *, codes: bool = False) -> bool:
        if not _number_texts(values, _SAMPLE).signs:
            return False
        texts = _number_texts(values)
        if not texts.signs or texts.missing.all() or (texts.are_codes and not codes):
            return False
        # Plain digits that a DataFrame holds as text are text on purpose.
        return not self.raw.is_typed or bool(texts.punctuated.any() or texts.missing.any())

    def _parse(self, name: str, values: pd.Series) -> pd.Series:
        texts = _number_texts(values)
        if not texts.signs:
            raise _not_numbers(name, values, texts)
        numbers = texts.values(self._sign(name, values, texts))
        self._count_blanks(name, values, texts.missing)
        if self.raw.is_typed or texts.has_commas:
            self._parsed.append(name)
        codes = values.cat.codes.to_numpy()
        return pd.Series(np.append(numbers, np.nan)[codes] if values.hasnans else numbers[codes])

    def _sign(self, name: str, values: pd.Series, texts: NumberTexts) -> str:
        if len(texts.signs) == 1 or not texts.punctuated.any():
            return texts.signs[0]
        if texts.has_commas or self.raw.separator != ",":
            self._found.open_choices.add("decimal")
        if self._choices.decimal:
            return self._choices.decimal
        if len(self._signs_elsewhere) == 1:
            return next(iter(self._signs_elsewhere))
        # Where commas are decimal signs, columns are parted by semicolons or tabs.
        is_plain = self.raw.separator in (",", None) or (self.raw.separator != ";" and not texts.has_commas)
        if is_plain and not self._signs_elsewhere:
            return "."
        template = N_(
            "In {column}, “{cell}” may have a decimal sign or a thousands separator. Choose the decimal sign."
        )
        self._found.open_choices.add("decimal")
        raise Question(
            _(template, column=name, cell=values.cat.categories[texts.punctuated.argmax()]), "decimal"
        )

    @cached_property
    def _signs_elsewhere(self) -> set[str]:
        columns = (each for each in self.raw.columns.values() if holds_text(each))
        signs = (_number_texts(each, 50 * _SAMPLE).signs for each in columns)
        return self.raw.decimals | {each[0] for each in signs if len(each) == 1}


def _number_texts(values: pd.Series, most: int | None = None) -> NumberTexts:
    return NumberTexts.of(pa.array(values.cat.categories[:most].to_numpy(dtype=object), pa.string()))


def _unmatched(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return None if tidy(cell) in MISSING_MARKS else tidy(cell)


def _not_numbers(name: str, values: pd.Series, texts: NumberTexts) -> InputError:
    counts = values.value_counts(sort=False).to_numpy()
    fits = max(texts.fits.values(), key=lambda each: counts[each].sum())
    row = first_row(values, ~fits)
    if not (fits & ~texts.missing).any():
        template = N_("{column} holds text such as “{cell}”, where numbers are needed.")
        return HoldsText(_(template, column=name, cell=values.iloc[row]))
    template = N_(
        "{column} must hold numbers, but row {row} has “{cell}” (cells like it: {count:,}). "
        "Correct those cells, or leave them empty."
    )
    return InputError(
        _(template, column=name, row=row, cell=values.iloc[row][:60], count=counts[~fits].sum())
    )
