"""Decodes the Universal Binary JSON that XGBoost writes. Typed arrays come back as views, not copies."""

import struct
from typing import Any

import numpy as np

from .problems import require

_NUMBERS = {ord(mark): struct.Struct(f">{code}") for mark, code in zip("iUIlLdDC", "bBhiqfdb", strict=True)}
_CONSTANTS = {ord("Z"): None, ord("T"): True, ord("F"): False}


def members(data: bytes) -> dict[str, tuple[Any, memoryview]]:
    """Each member of the outermost object: its value, and the bytes that encode it."""
    decoder = _Decoder(data)
    require(decoder.mark() == ord("{"), "not an object")
    found = {}
    for key in decoder.keys():  # noqa: SIM118
        start = decoder.at
        require(key not in found, "a key is repeated")
        found[key] = decoder.value(), memoryview(data)[start : decoder.at]
    return found


class _Decoder:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def mark(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def skips(self, mark: str) -> bool:
        found = self.data[self.at] == ord(mark)
        self.at += found
        return found

    def value(self) -> Any:
        mark = self.mark()
        if mark in _NUMBERS:
            return self.number(mark)
        if mark == ord("S"):
            return self.text()
        if mark == ord("["):
            return self.array()
        if mark == ord("{"):
            return unique([(key, self.value()) for key in self.keys()])
        return _CONSTANTS[mark]

    def keys(self) -> Any:
        while not self.skips("}"):
            yield self.text()

    def number(self, mark: int) -> Any:
        layout = _NUMBERS[mark]
        self.at += layout.size
        return layout.unpack_from(self.data, self.at - layout.size)[0]

    def count(self) -> int:
        count = self.number(self.mark())
        require(type(count) is int and 0 <= count <= len(self.data) - self.at, "a length is past the end")
        return count

    def text(self) -> str:
        size = self.count()
        self.at += size
        return self.data[self.at - size : self.at].decode(errors="surrogateescape")

    def array(self) -> Any:
        if self.skips("$"):
            layout = _NUMBERS[self.mark()]
            require(self.skips("#"), "a typed array has no length")
            count = self.count()
            array = np.frombuffer(self.data, layout.format, count, self.at)
            self.at += array.nbytes
            return array
        if self.skips("#"):
            return [self.value() for _ in range(self.count())]
        items = []
        while not self.skips("]"):
            items.append(self.value())
        return items


def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two parsers may keep different copies of a repeated key, so the one used may go unchecked."""
    made = dict(pairs)
    require(len(made) == len(pairs), "a key is repeated")
    return made
