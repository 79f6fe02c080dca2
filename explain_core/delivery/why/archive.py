"""The zip archive and its manifest, and the limits that are checked before anything is unpacked."""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ... import __version__
from ...blocks import check_cancelled
from ...errors import Cancelled, InputError
from ...language import _
from ...reading.access import unreadable
from ..files import atomic_write

SUFFIX = ".why"
FORMAT, VERSION = "whyfor", 1
MANIFEST = "manifest.json"

MAX_BYTES = 8 * 1024**3
MAX_JSON_BYTES = 512 * 1024**2
# We pack at deflate's level 1, which stays under 230 to 1 even on zeros. A bomb needs about 1,000 to 1.
MAX_RATIO = 300
_SMALL_BYTES = 16 * 1024**2
_CHUNK_BYTES = 4 * 1024**2
_ZIP_START = b"PK\x03\x04"


def looks_like_why(path: str | Path) -> bool:
    """By its ending or, whatever it is called, by how it begins. Quick enough for the GUI thread."""
    path = Path(path)
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with path.open("rb") as file:
            start = file.read(128)
    except OSError:
        return False
    return start.startswith(_ZIP_START) and MANIFEST.encode() in start and f'"{FORMAT}"'.encode() in start


class Archive:
    """A file's bytes, held in memory, so that the file can be moved or saved over while it is open."""

    def __init__(self, path: Path) -> None:
        with zipfile.ZipFile(path) as on_disk:
            _check_sizes(on_disk, path.name)
        self._zip = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        self.manifest = self.json(MANIFEST) if MANIFEST in self._zip.namelist() else {}
        if self.manifest.get("format") != FORMAT:
            raise InputError(_not_ours(path.name))
        if self.manifest["version"] > VERSION:
            raise InputError(
                _(
                    "{file} was saved by a newer Whyfor ({theirs}) than this one ({ours}). Update Whyfor "
                    "to open it.",
                    file=path.name,
                    theirs=str(self.manifest.get("saved_by"))[:20],
                    ours=__version__,
                )
            )

    def read(self, name: str) -> bytearray:
        data = bytearray()
        with self._zip.open(name) as member:
            while chunk := member.read(_CHUNK_BYTES):
                data += chunk
                check_cancelled()
        return data

    def json(self, name: str) -> Any:
        return json.loads(self.read(name))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong in the block into one plain message."""
    try:
        with path.open("rb") as file:
            start = file.read(len(_ZIP_START))
    except OSError as error:
        raise unreadable(path, error) from error
    if not _ZIP_START.startswith(start):
        raise InputError(_not_ours(path.name))
    try:
        yield
    except InputError, Cancelled:
        raise
    except MemoryError as error:
        raise InputError(
            _(
                "There is not enough memory to open {file}. Close other programs and try again.",
                file=path.name,
            )
        ) from error
    except Exception as error:  # Damaged bytes surface as nearly any exception.
        raise InputError(
            _(
                "{file} is damaged or cut short. Copy it again, or ask for it to be sent again.",
                file=path.name,
            )
        ) from error


def write_archive(path: Path, manifest: dict[str, Any], members: dict[str, list[Any]]) -> None:
    """`members` gives each name its content, as a list of buffers."""
    head = {"format": FORMAT, "version": VERSION, "saved_by": __version__, **manifest}
    with (
        atomic_write(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
    ):
        # First and not compressed, so that the first bytes tell what the file is.
        zipped.writestr(zipfile.ZipInfo(MANIFEST), json.dumps(head, indent=1))
        for name, buffers in members.items():
            with zipped.open(name, "w", force_zip64=True) as member:
                for buffer in [memoryview(each) for each in buffers]:
                    for start in range(0, len(buffer), _CHUNK_BYTES):
                        check_cancelled()
                        member.write(buffer[start : start + _CHUNK_BYTES])
        _check_sizes(zipped, path.name)  # never write what could not be opened


def _check_sizes(zipped: zipfile.ZipFile, name: str) -> None:
    members = zipped.infolist()
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise InputError(_not_ours(name))
    unpacked = sum(member.file_size for member in members)
    texts = sum(member.file_size for member in members if member.filename.endswith(".json"))
    packed = max(zipped.start_dir, 1)  # where the members end, whatever sizes they claim
    if max(unpacked, packed) > MAX_BYTES or texts > MAX_JSON_BYTES:
        raise InputError(
            _(
                "{file} is too large: a .why file holds at most {limit} GB, of which {text} MB is text. "
                "It has to be saved with fewer rows.",
                file=name,
                limit=MAX_BYTES // 1024**3,
                text=MAX_JSON_BYTES // 1024**2,
            )
        )
    if unpacked > _SMALL_BYTES + MAX_RATIO * packed:
        raise InputError(
            _(
                "{file} is too large once unpacked: {ratio:,} times its own size, which no real .why file "
                "is. "
                "Ask for it to be sent again.",
                file=name,
                ratio=unpacked // packed,
            )
        )


def _not_ours(name: str) -> str:
    return _("{file} is not a file that Whyfor saved. Choose another .why file.", file=name)
