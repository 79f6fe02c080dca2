"""DataFrames and Parquet files, whose columns already have types."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from .raw import RawTable, check_shape, check_unpacked, damaged, distinct_names, no_rows

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "empty")


def read_frame(frame: pd.DataFrame, name: str) -> RawTable:
    """The frame is left as it is. Its index is ignored: rows are known by their position."""
    check_shape(name, *frame.shape)
    labels = [" ".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in frame.columns]
    columns = [values for _label, values in frame.items()]
    return _table(name, labels, columns)


def read_parquet(path: Path) -> RawTable:
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            details = file.metadata
            check_shape(path.name, details.num_rows, details.num_columns)
            check_unpacked(
                path.name, sum(details.row_group(n).total_byte_size for n in range(details.num_row_groups))
            )
            names = [
                name
                for name in dict.fromkeys(file.schema_arrow.names)
                if not name.startswith("__index_level_")
            ]
            return _table(path.name, names, _parquet_columns(file, names))
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise damaged(path.name) from error


def _parquet_columns(file: Any, names: list[str]) -> Iterator[pd.Series]:
    """One at a time, and without pandas' metadata, which can name types to import."""
    for name in names:
        column = file.read([name]).column(name)
        column.validate(full=True)
        yield column.to_pandas(date_as_object=False)


def _table(name: str, labels: list[str], columns: Iterable[pd.Series]) -> RawTable:
    names, twins = distinct_names(labels)
    plain = {
        each: _plain(values.reset_index(drop=True)).rename(each)
        for each, values in zip(names, columns, strict=True)
    }
    table = RawTable(name, plain, twins=twins, is_typed=True)
    if table.rows == 0:
        raise no_rows(name)
    return table


def _plain(values: pd.Series) -> pd.Series:
    """In a numpy, datetime or category dtype."""
    dtype = values.dtype
    if isinstance(dtype, pd.CategoricalDtype | pd.DatetimeTZDtype):
        return values
    if isinstance(dtype, np.dtype) and dtype.kind in "biufM":
        # A frame made from a matrix has its columns interleaved, which slows every later pass.
        return values if values.to_numpy().flags.contiguous else values.copy()
    if isinstance(dtype, pd.StringDtype):
        return values.astype("str").astype("category")
    values = values.astype(object).where(values.notna(), np.nan)
    kind = pd.api.types.infer_dtype(values)
    if kind in _NUMBERS:
        return values.astype(float) if kind == "decimal" else pd.to_numeric(values)
    if kind == "boolean":
        return values.astype("category" if values.hasnans else bool)
    if kind in ("datetime", "datetime64", "date"):
        return pd.to_datetime(
            values, utc=len({getattr(each, "tzinfo", None) for each in values.dropna()}) > 1
        )
    return values.map(str, na_action="ignore").astype("str").astype("category")
