"""Decodes the Universal Binary JSON that XGBoost writes. Typed arrays come back as views, not copies."""

import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from .problems import require

_NUMBERS = {ord(mark): struct.Struct(f">{code}") for mark, code in zip("iUIlLdDC", "bBhiqfdb", strict=True)}
_DTYPES = {mark: np.dtype(layout.format) for mark, layout in _NUMBERS.items()}
_CONSTANTS = {ord("Z"): None, ord("T"): True, ord("F"): False}
_TEXT, _ARRAY, _ARRAY_END, _OBJECT, _OBJECT_END, _TYPE, _COUNT = b"S[]{}$#"


def members(data: bytes) -> dict[str, tuple[Any, memoryview]]:
    """Each member of the outermost object: its value, and the bytes that encode it."""
    require(data[0] == _OBJECT, "not an object")

    def with_its_bytes(data: bytes, start: int) -> tuple[Any, int]:
        value, end = _value(data, start)
        return (value, memoryview(data)[start:end]), end

    return _object(data, 1, with_its_bytes)[0]


def _value(data: bytes, at: int) -> tuple[Any, int]:
    """Like the readers below, this also gives the place where the next thing starts."""
    mark, at = data[at], at + 1
    if mark == _ARRAY:
        return _array(data, at)
    if mark == _TEXT:
        return _text(data, at)
    if mark == _OBJECT:
        return _object(data, at, _value)
    if layout := _NUMBERS.get(mark):
        return layout.unpack_from(data, at)[0], at + layout.size
    return _CONSTANTS[mark], at


def _object(data: bytes, at: int, read: Callable[[bytes, int], tuple[Any, int]]) -> tuple[Any, int]:
    pairs = []
    while data[at] != _OBJECT_END:
        key, at = _text(data, at)
        value, at = read(data, at)
        pairs.append((key, value))
    return unique(pairs), at + 1


def _count(data: bytes, at: int) -> tuple[int, int]:
    layout = _NUMBERS[data[at]]
    (count,), at = layout.unpack_from(data, at + 1), at + 1 + layout.size
    require(type(count) is int and 0 <= count <= len(data) - at, "a length is past the end")
    return count, at


def _text(data: bytes, at: int) -> tuple[str, int]:
    size, at = _count(data, at)
    return data[at : at + size].decode("utf-8", "surrogateescape"), at + size


def _array(data: bytes, at: int) -> tuple[Any, int]:
    if data[at] == _TYPE:
        require(data[at + 2] == _COUNT, "a typed array has no length")
        count, start = _count(data, at + 3)
        array = np.frombuffer(data, _DTYPES[data[at + 1]], count, start)
        return array, start + array.nbytes
    items = []
    if data[at] == _COUNT:
        count, at = _count(data, at + 1)
        for _place in range(count):
            item, at = _value(data, at)
            items.append(item)
        return items, at
    while data[at] != _ARRAY_END:
        item, at = _value(data, at)
        items.append(item)
    return items, at + 1


def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two parsers may keep different copies of a repeated key, so the one used may go unchecked."""
    made = dict(pairs)
    require(len(made) == len(pairs), "a key is repeated")
    return made
