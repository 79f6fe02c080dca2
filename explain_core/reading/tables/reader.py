"""Opens a table of any supported format, or says why it cannot. The content decides the format."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...errors import InputError
from ...language import N_, _
from .. import limits
from ..access import unreadable
from ..models import looks_like_model
from .delimited import read_delimited
from .excel import read_excel
from .frames import read_frame, read_parquet
from .raw import Expected, RawTable
from .totals import drop_totals

_NOTHING_EXPECTED = Expected()


def read_table(
    source: Any, expected: Expected = _NOTHING_EXPECTED, encoding: str | None = None, sheet: str | None = None
) -> RawTable:
    """`source` is a path, a DataFrame, a 2-D array, or anything with `to_pandas`."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            return _read_file(path, expected, encoding, sheet)
        except OSError as error:
            raise unreadable(path, error) from error
    if isinstance(source, np.ndarray) and source.ndim == 2:
        source = pd.DataFrame(source)
    elif hasattr(source, "to_pandas"):
        source = source.to_pandas()
    if not isinstance(source, pd.DataFrame):
        template = N_(
            "A {kind} is not a table. Give the model first, then a DataFrame or the path of a table."
        )
        raise InputError(_(template, kind=type(source).__name__))
    return read_frame(source, _("The table"))


def _read_file(path: Path, expected: Expected, encoding: str | None, sheet: str | None) -> RawTable:
    size = path.stat().st_size
    if not path.is_file():
        raise InputError(_("{file} is not a file. Choose a CSV, TSV, Excel or Parquet file.", file=path.name))
    if size == 0:
        raise InputError(_("{file} is empty. Save or copy the table again.", file=path.name))
    if size > limits.MAX_TABLE_BYTES:
        template = N_("{file} is larger than {limit} GB, the limit for a table. Save a sample of its rows.")
        raise InputError(_(template, file=path.name, limit=limits.MAX_TABLE_BYTES // 1024**3))
    if looks_like_model(path):
        template = N_("{file} is a model or a pickle, not a table. Choose a CSV, TSV, Excel or Parquet file.")
        raise InputError(_(template, file=path.name))
    with path.open("rb") as file:
        start = file.read(8)
    if start.startswith(b"PAR1\x15"):
        return read_parquet(path)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return drop_totals(read_excel(path, expected, sheet))
    if start.startswith((b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")):
        raise InputError(_("{file} is compressed. Unpack it, and open the table inside.", file=path.name))
    return drop_totals(read_delimited(path, expected, encoding))
