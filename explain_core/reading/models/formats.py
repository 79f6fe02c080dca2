"""Tells a file's format from its first bytes, and unpacks compressed ones. The suffix says nothing."""

import bz2
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from .. import limits
from .problems import TooLarge, require

HEAD_BYTES = 512

_UNPACKERS: dict[bytes, Callable[[], Any]] = {
    rb"\x78[\x01\x5e\x9c\xda]": zlib.decompressobj,
    rb"\x1f\x8b": lambda: zlib.decompressobj(zlib.MAX_WBITS | 16),
    rb"BZh[1-9]": bz2.BZ2Decompressor,
    rb"\xfd7zXZ|\x5d\x00\x00": lzma.LZMADecompressor,
}

_SIGNATURES = {
    "pickle": rb"\x80[\x02-\x05]|[(\]}dlpq\x00-\x1f\d]*(?:[VXSU].{1,80}?)?ccopy_?reg\n_reconstructor\n",
    "xgboost": rb'binf|\{L\x00{7}|(?:\xef\xbb\xbf)?\s*\{\s*"(?:learner|Config|Model|version)"\s*:\s*[{\[]'
    # The oldest binary files have no mark: a base score, five counts, two version numbers, then zeros.
    rb"|.{4}[^\x00].{3}.{4}[\x00\x01]\x00{3}[\x00\x01]\x00{3}[\x00-\x03]\x00{3}.\x00{3}.{8}\x00{100}",
    "lightgbm": rb"(?:\xef\xbb\xbf)?tree\r?\nversion=",
    "catboost": rb"CBM1",
    "onnx": rb"\x08[\x01-\x1f][\x12\x1a\x22\x28\x32\x3a\x42]",
    "zip": rb"PK\x03\x04",
    "hdf5": rb"\x89HDF",
    "lz4": rb"\x04\x22\x4d\x18",
    "pointer": rb"version https://git-lfs",
    "table": rb"PAR1|ARROW1|\xd0\xcf\x11\xe0|\xff\xfe|\xfe\xff"
    rb"|[^\x00-\x08\x0e-\x1f]*[,;\t|\n][^\x00-\x08]*\Z",
}

# A zip archive is known by a member's name.
_ARCHIVES = {
    "schema.json": "skops",
    "workbook.xml": "table",
    "workbook.bin": "table",
    "data.pkl": "network",
    "model.weights.h5": "network",
}

_MODELS = {"pickle", "xgboost", "lightgbm", "catboost", "onnx", "skops", "network", "lz4"}


def looks_like_model(path: Path | str) -> bool:
    """Whether the file starts as a model does, be it one that opens or one that gets a message."""
    try:
        with Path(path).open("rb") as file:
            head = file.read(HEAD_BYTES)
            unpacker = _unpacker(head)
            if unpacker is None:
                return format_of(file) in _MODELS
            # bzip2 gives nothing before the end of its first block.
            return format_of(io.BytesIO(unpacker.decompress(head + file.read(2**20), HEAD_BYTES))) in _MODELS
    except OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile:
        return False


def format_of(file: IO[bytes]) -> str | None:
    file.seek(0)
    head = file.read(HEAD_BYTES)
    found = next((name for name, mark in _SIGNATURES.items() if re.match(mark, head, re.DOTALL)), None)
    if found == "zip":
        members = (member.rpartition("/")[2] for member in zipfile.ZipFile(file).namelist())
        return next((_ARCHIVES[member] for member in members if member in _ARCHIVES), None)
    return "network" if found == "hdf5" else found


def unpacked(file: IO[bytes]) -> IO[bytes]:
    """What is inside a compressed file; any other file as it is."""
    head = file.read(HEAD_BYTES)
    unpacker = _unpacker(head)
    if unpacker is None:
        return file
    data = head + file.read()
    inside = io.BytesIO()
    while not unpacker.eof:
        block = unpacker.decompress(data, 2**26)
        require(block or unpacker.eof, "the compressed stream is cut")
        if inside.tell() + len(block) > limits.MAX_UNPACKED_BYTES:
            raise TooLarge
        inside.write(block)
        # zlib hands back the input that it has not used; the others keep it.
        data = getattr(unpacker, "unconsumed_tail", b"")
    return inside


def _unpacker(head: bytes) -> Any:
    return next((make() for mark, make in _UNPACKERS.items() if re.match(mark, head)), None)
