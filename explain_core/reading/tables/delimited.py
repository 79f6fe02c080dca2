"""CSV, TSV and their kin."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.csv

from ...errors import InputError
from ...language import N_, Message, _
from .cells import folded, is_number_like, tidy
from .collect import Batch, collect, in_batches
from .header import HEAD_ROWS, find_header
from .question import Question
from .raw import Expected, RawTable, check_shape, damaged

ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
SEPARATORS = [",", ";", "\t", "|"]
_BLOCK = 2**21


def read_delimited(path: Path, expected: Expected, encoding: str | None) -> RawTable:
    encoding = _known(encoding) if encoding else _encoding_of(path, expected)
    try:
        table = _DelimitedFile(path, encoding or "utf-8", expected).read()
    except UnicodeError as error:
        template = N_("{file} is not {encoding} text. Choose its encoding, or save it again as UTF-8.")
        raise Question(_(template, file=path.name, encoding=encoding or "utf-8"), "encoding") from error
    except (csv.Error, pa.ArrowException) as error:
        raise damaged(path.name) from error
    table.encoding = encoding
    if encoding and not encoding.startswith("utf"):
        template = N_("The text was read as {encoding}. If names look garbled, choose another encoding.")
        table.notes.append(Message(template, {"encoding": encoding}))
    return table


def _known(encoding: str) -> str:
    try:
        "".encode(encoding)
        return codecs.lookup(encoding).name
    except LookupError as error:
        template = N_("“{encoding}” is not an encoding. Choose one such as utf-8, cp949 or cp1252.")
        raise Question(_(template, encoding=encoding), "encoding") from error


def _encoding_of(path: Path, expected: Expected) -> str | None:
    """None for plain ASCII. Of the encodings that fit, the one that spells the model's words wins."""
    with path.open("rb") as file:
        while (block := file.read(_BLOCK) + file.readline(_BLOCK)) and block.isascii():
            pass
        if block.startswith(codecs.BOM_UTF16_LE):
            block += file.read(len(block) % 2)
    if not block:
        return None
    from charset_normalizer import from_bytes

    matches = from_bytes(block, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    best = max(matches, key=lambda match: sum(word in str(match) for word in expected.words), default=None)
    return "utf-8" if best is None else _known(best.encoding)


class _DelimitedFile:
    def __init__(self, path: Path, encoding: str, expected: Expected) -> None:
        self.path, self.encoding, self.expected = path, encoding, expected
        self.asides: dict[int, str] = {}  # by line: a lone remark, such as a footnote
        with self._open() as file:
            start = file.read(_BLOCK // 8)
            if start.count("\n") <= 2 * HEAD_ROWS:
                start += file.read(4 * _BLOCK - len(start))
            found = re.finditer(
                r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+\Z", start[: _BLOCK // 8] if "\0\0" in start else start
            )
            lines = [line[0] for line in islice(found, 2 * HEAD_ROWS + 1)]
            lines = lines[: 2 * HEAD_ROWS] if len(start) < 4 * _BLOCK else lines[:-1][: 2 * HEAD_ROWS]
        if not lines or len(re.findall("[\0-\x08]", start[:2000])) > len(start[:2000]) / 10:
            template = N_(
                "{file} is not a table that Whyfor knows. It opens CSV, TSV, Excel and Parquet files."
            )
            raise InputError(_(template, file=path.name))
        self.separator = _separator_of(lines, expected)
        # Arrow takes a quote for a quote only straight after the separator.
        self.has_spaced_quotes = any(f'{self.separator} "' in line for line in lines)
        reader = self._rows(lines)
        head = [(row, reader.line_num) for row in islice(reader, HEAD_ROWS)]
        check_shape(path.name, 0, max(len(row) for row, _line in head))
        self.header = find_header([row for row, _line in head], expected.names, path.name)
        self.skipped_lines = head[self.header.end - 1][1]
        self.names = _fitted(self.header.names, [row for row, _line in head[self.header.end :]])

    def read(self) -> RawTable:
        gather = partial(collect, self.path.name, self.names, expected=self.expected)
        try:
            table = gather(self._uneven_batches if self.has_spaced_quotes else self._even_batches)
        except pa.ArrowInvalid:
            self.asides.clear()
            table = gather(self._uneven_batches)
        table.separator = self.separator
        table.notes[:0] = self.header.notes
        if remarks := [text for text in self.asides.values() if text]:
            template = N_("Lines that hold only a remark, such as “{text}”, were skipped: {count:,}.")
            table.notes.append(Message(template, {"text": remarks[0][:40], "count": len(remarks)}))
        return table

    def _open(self) -> Any:
        return self.path.open(encoding="utf-8-sig" if self.encoding == "utf-8" else self.encoding, newline="")

    def _rows(self, lines: Any) -> Any:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=self.has_spaced_quotes)

    def _is_aside(self, cells: int, text: str, line: int) -> bool:
        if cells > 1 or "\n" in text or is_number_like(text):
            return False
        self.asides[line] = tidy(text)
        return True

    def _even_batches(self) -> Iterator[Batch]:
        """Fast, for rows that all have the same number of cells."""
        places = [str(place) for place in range(len(self.names))]
        reading = pyarrow.csv.ReadOptions(
            use_threads=False,
            block_size=_BLOCK,
            skip_rows=self.skipped_lines,
            column_names=places,
            encoding=self.encoding,
        )
        parsing = pyarrow.csv.ParseOptions(
            delimiter=self.separator,
            newlines_in_values=True,
            invalid_row_handler=lambda row: (
                "skip" if self._is_aside(row.actual_columns, row.text, row.number) else "error"
            ),
        )
        as_text = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(places, pa.string()))
        with (
            pa.OSFile(str(self.path)) as file,
            pyarrow.csv.open_csv(file, reading, parsing, as_text) as reader,
        ):
            for batch in reader:
                if len(batch) and self._swallows_rows(batch.columns[-1][-1].as_py()):
                    raise pa.ArrowInvalid("a quote is not closed")
                yield batch.columns

    def _uneven_batches(self) -> Iterator[Batch]:
        return in_batches(self._evened_rows())

    def _evened_rows(self) -> Iterator[list[str]]:
        """Rows may differ only by empty cells at their end. Any other difference would shift values."""
        width = len(self.names)
        least = max((place + 1 for place, name in enumerate(self.header.names) if tidy(name)), default=width)
        with self._open() as file:
            reader = self._rows(islice(file, self.skipped_lines, None))
            line = self.skipped_lines + 1
            for row in reader:
                if row and self._swallows_rows(row[-1]):
                    template = N_(
                        "A quotation mark on line {line} of {file} is never closed. Mend that line."
                    )
                    raise InputError(_(template, line=line, file=self.path.name))
                if len(row) >= least and not any(map(tidy, row[width:])):
                    yield (row + [""] * width)[:width]
                elif any(map(tidy, row)) and not self._is_aside(len(row), row[0], line):
                    raise InputError(
                        _(
                            "Line {line} of {file} has {count} cells, but there are {width} columns: "
                            "“{text}”. "
                            "Mend that line, and put quotes around any value that holds the separator.",
                            line=line,
                            file=self.path.name,
                            count=len(row),
                            width=least,
                            text=self.separator.join(row)[:80],
                        )
                    )
                line = self.skipped_lines + reader.line_num + 1

    def _swallows_rows(self, cell: str) -> bool:
        later = [line for line in cell.splitlines()[1:] if line]
        return bool(later) and all(line.count(self.separator) >= len(self.names) - 1 > 0 for line in later)


def _separator_of(lines: list[str], expected: Expected) -> str:
    """The separator that lays the model's names bare; failing that, the one that CleverCSV finds."""
    if stated := re.match(r'"?sep=(.)"?\s*$', lines[0]):
        return stated[1] if stated[1] in SEPARATORS else ","
    present = [each for each in SEPARATORS if any(each in line for line in lines)]
    if len(present) < 2:
        return present[0] if present else ","
    for line in lines[:30] if expected.names else ():
        for each in present:
            if sum(folded(cell).strip('"') in expected.names for cell in line.split(each)) > 1:
                return each

    from clevercsv import Detector

    some = lines[: max(3, min(60, 20_000 // max(map(len, lines))))]
    dialect = Detector().detect("".join(some).replace("\0", ""), delimiters=present)
    return dialect.delimiter if dialect is not None and dialect.delimiter in present else present[0]


def _fitted(names: list[str], rows: list[list[str]]) -> list[str]:
    """As many names as the rows have cells."""
    rows = [row for row in rows if len(row) > 1]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else len(names)
    if width <= len(names):
        return names if any(map(tidy, names[width:])) else names[:width]
    if not any(tidy(cell) for row in rows for cell in row[len(names) :]):
        return names + [""] * (width - len(names))
    # R writes no name above its row names.
    has_row_names = all(len(row) == len(names) + 1 for row in rows) and (
        [row[0] for row in rows] == [str(number + 1) for number in range(len(rows))]
    )
    return ["", *names] if has_row_names else names
