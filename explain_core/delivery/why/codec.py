"""Values as JSON, with their arrays in one block of bytes. Decoding builds data and runs nothing."""

import base64
import dataclasses
import datetime
import decimal
import hashlib
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .records import MODULES, record_class

_PLAIN = (type(None), bool, int, str)
_ARRAY_KINDS = "biufMm"
_ALIGNMENT = 16

# A tag -> the type, its text, and the way back from that text.
_AS_TEXT: dict[str, tuple[type, Callable[[Any], str], Callable[[str], Any]]] = {
    "float": (float, repr, float),
    "duration": (datetime.timedelta, lambda value: pd.Timedelta(value).isoformat(), pd.Timedelta),
    "date": (datetime.date, str, datetime.date.fromisoformat),
    "clock": (datetime.time, str, datetime.time.fromisoformat),
    "decimal": (decimal.Decimal, str, decimal.Decimal),
    "bytes": (bytes, lambda value: base64.b64encode(value).decode(), base64.b64decode),
}


class Unstorable(TypeError):
    """A value of a type that the format does not have."""


class Encoder:
    def __init__(self) -> None:
        self.buffers: list[Any] = []
        self._size = 0
        self._places: dict[bytes, int] = {}  # several models share one table, and many results their rows

    def encode(self, value: Any) -> Any:
        if type(value) in _PLAIN or (type(value) is float and math.isfinite(value)):
            return value
        if value is pd.NaT or value is pd.NA:
            return {"$": "NaT" if value is pd.NaT else "NA"}
        match value:
            case np.datetime64() | np.timedelta64():
                return self.encode(pd.Series([value]).iloc[0])
            case np.generic():
                return self.encode(value.item())
            case tuple():
                return self._each(value)
            case list() | range():
                return {"$": "list", "items": self._each(value)}
            case frozenset() | set():
                return {"$": "set", "items": self._each(sorted(value, key=str))}
            case Mapping():
                return {"$": "map", "items": self._each(value.items())}
            case datetime.datetime():
                zone = value.tzinfo and str(pd.DatetimeIndex([value]).dtype)
                return {"$": "time", "text": value.isoformat(), "dtype": zone}
            case pd.Interval():
                return {"$": "interval", "items": self._each([value.left, value.right, value.closed])}
            case pd.Period():
                return {"$": "period", "items": [str(value), value.freqstr]}
            case np.ndarray():
                return self._array(value)
            case pd.Series():
                parts = {"name": self.encode(value.name), "index": self._index(value.index)}
                return {"$": "series", **parts, "values": self._values(value)}
            case pd.DataFrame():
                columns = [[self.encode(name), self._values(values)] for name, values in value.items()]
                return {
                    "$": "table",
                    "rows": len(value),
                    "index": self._index(value.index),
                    "columns": columns,
                }
        for tag, (kind, write, _read) in _AS_TEXT.items():
            if isinstance(value, kind):
                return {"$": tag, "text": write(value)}
        return self.record(value)

    def record(self, value: Any, *left_out: str, name: str | None = None) -> dict[str, Any]:
        name = name or type(value).__name__
        if name not in MODULES or not isinstance(value, record_class(name)):
            raise Unstorable(name)
        names = [each.name for each in dataclasses.fields(value) if each.init and each.name not in left_out]
        return {"$": name, **{field: self.encode(getattr(value, field)) for field in names}}

    def _each(self, values: Any) -> list[Any]:
        return [self.encode(value) for value in values]

    def _array(self, array: np.ndarray) -> dict[str, Any]:
        if array.dtype.kind not in _ARRAY_KINDS:
            return {"$": "objects", "shape": array.shape, "items": self._each(array.ravel().tolist())}
        # The order in memory is kept, since it decides the last digit of a sum.
        by_column = array.ndim > 1 and abs(array.strides[0]) < abs(array.strides[-1])
        data = np.ascontiguousarray(array.T if by_column else array).ravel().view(np.uint8)
        digest = hashlib.sha256(data.data).digest()
        if digest not in self._places:
            self._places[digest] = self._size
            padding = bytes(-len(data) % _ALIGNMENT)
            self.buffers += [data, padding]
            self._size += len(data) + len(padding)
        layout = {"dtype": array.dtype.str, "shape": array.shape, "order": "F" if by_column else "C"}
        return {"$": "array", **layout, "at": self._places[digest]}

    def _index(self, index: pd.Index) -> Any:
        return None if index.equals(pd.RangeIndex(len(index))) else self._values(index)

    def _values(self, values: pd.Series | pd.Index) -> dict[str, Any]:
        dtype = values.dtype
        if isinstance(dtype, pd.CategoricalDtype):
            codes, levels = self._array(pd.Categorical(values).codes), self._values(dtype.categories)
            return {"$": "levels", "codes": codes, "levels": levels, "ordered": bool(dtype.ordered)}
        if isinstance(dtype, pd.DatetimeTZDtype):
            utc = pd.DatetimeIndex(values).tz_convert(None).to_numpy()
            return {"$": "zoned", "dtype": str(dtype), "utc": self._array(utc)}
        if isinstance(dtype, np.dtype):
            return self._array(values.to_numpy())
        return {"$": "typed", "dtype": str(dtype), "items": self._each(values.tolist())}


class Decoder:
    def __init__(self, data: bytearray) -> None:
        self._data = data

    def decode(self, value: Any) -> Any:
        if type(value) is list:
            return tuple(map(self.decode, value))
        if type(value) is not dict:
            return value
        tag, items = value["$"], self.decode(value.get("items"))
        match tag:
            case "NaT" | "NA":
                return getattr(pd, tag)
            case "list":
                return list(items)
            case "set":
                return frozenset(items)
            case "map":
                return dict(items)
            case "time":
                moment = pd.Timestamp(value["text"])
                return moment.tz_convert(_zone(value["dtype"])) if value["dtype"] else moment
            case "interval":
                return pd.Interval(*items)
            case "period":
                return pd.Period(*items)
            case "array":
                return self._array(value)
            case "objects":
                return np.fromiter(items, dtype=object, count=len(items)).reshape(value["shape"])
            case "typed":
                return pd.array(list(items), dtype=str(value["dtype"]))
            case "zoned":
                return pd.DatetimeIndex(self.decode(value["utc"]), tz="UTC").tz_convert(_zone(value["dtype"]))
            case "levels":
                levels = pd.Index(self._series(value["levels"]))
                return pd.Categorical.from_codes(self.decode(value["codes"]), levels, value["ordered"])
            case "series":
                series = self._series(value["values"], self.decode(value["index"]))
                series.name = self.decode(value["name"])
                return series
            case "table":
                return self._table(value)
        return _AS_TEXT[tag][2](value["text"]) if tag in _AS_TEXT else record_class(tag)(**self.fields(value))

    def fields(self, record: dict[str, Any]) -> dict[str, Any]:
        return {name: self.decode(part) for name, part in record.items() if name != "$"}

    def _array(self, value: dict[str, Any]) -> np.ndarray:
        dtype, shape = np.dtype(str(value["dtype"])), value["shape"]
        if dtype.kind not in _ARRAY_KINDS or min(shape, default=0) < 0:
            raise ValueError(dtype)
        return np.frombuffer(self._data, dtype, math.prod(shape), value["at"]).reshape(
            shape, order=value["order"]
        )

    def _series(self, encoded: Any, index: Any = None) -> pd.Series:
        values = self.decode(encoded)
        return pd.Series(values, index, dtype=values.dtype, copy=False)

    def _table(self, value: dict[str, Any]) -> pd.DataFrame:
        columns = {self.decode(name): self._series(values) for name, values in value["columns"]}
        if any(len(column) != value["rows"] for column in columns.values()):
            raise ValueError("columns of different lengths")
        table = pd.DataFrame(columns, copy=False)
        return table if value["index"] is None else table.set_axis(self.decode(value["index"]))


def _zone(dtype: str) -> Any:
    return pd.DatetimeTZDtype.construct_from_string(dtype).tz
