"""Writing files so that a crash or a full disk leaves the earlier one whole."""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import Cancelled, InputError
from ..language import _

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\s\u202a-\u202e\u2066-\u2069\ud800-\udfff]+')
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """An open binary file that takes the place of `path` only if the block ends well."""
    target = Path(path).resolve()
    draft = _draft_in(target.parent)
    try:
        if target.is_dir():
            raise IsADirectoryError
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError
        with draft.open("x+b") as file:
            if target.is_file():
                with suppress(OSError):  # some drives, such as USB sticks, keep no permissions
                    shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(_why_not_saved(target, error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def atomic_folder(path: str | Path) -> Iterator[Path]:
    """An empty folder whose files move into `path` only if the block ends well. Other files there stay."""
    target = Path(path).resolve()
    draft = _draft_in(target if target.is_dir() else target.parent)
    if target.is_file():
        raise InputError(
            _("Cannot make the folder “{name}”: a file has that name. Choose another name.", name=target.name)
        )
    try:
        draft.mkdir()
        yield draft
        if target.is_dir():
            for file in list(draft.iterdir()):
                file.replace(target / file.name)
        else:
            draft.rename(target)
    except OSError as error:
        raise InputError(_why_not_saved(target, error)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def check_destination(path: str | Path, *, folder: bool = False) -> None:
    """Refuse a place that cannot be written to before the slow work, and leave nothing there."""
    with suppress(Cancelled), atomic_folder(path) if folder else atomic_write(path):
        raise Cancelled


def one_line(text: str) -> str:
    """Without line breaks, or the control characters that XML and fonts refuse."""
    return _UNPRINTABLE.sub(" ", text)


def safe_file_name(text: str, most: int = 60) -> str:
    """A name, without its ending, that every system accepts and that cannot leave its folder."""
    name = _FORBIDDEN.sub(" ", text).strip(" .")[:most].rstrip(" .")
    return f"_{name}" if _DEVICE.match(name) else name or "whyfor"


def _draft_in(folder: Path) -> Path:
    return folder / f".whyfor-{secrets.token_hex(6)}.tmp"


def _why_not_saved(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return _(
            "Cannot save “{name}”: the folder {folder} does not exist. Choose another place.",
            name=path.name,
            folder=path.parent,
        )
    if isinstance(error, IsADirectoryError):
        return _("Cannot save “{name}”: a folder has that name. Choose another name.", name=path.name)
    if isinstance(error, PermissionError) and not os.path.lexists(path):
        return _(
            "Cannot save “{name}”: the folder {folder} cannot be written to. Choose another place.",
            name=path.name,
            folder=path.parent,
        )
    if isinstance(error, PermissionError):
        return _(
            "Cannot save “{name}”: it is open in another program, or cannot be written to. Close it there, "
            "or choose another place.",
            name=path.name,
        )
    if error.errno == errno.ENOSPC:
        return _(
            "Cannot save “{name}”: the disk is full. Free some space, or choose another place.",
            name=path.name,
        )
    return _(
        "Cannot save “{name}”: {reason}. Choose another name or place.",
        name=path.name,
        reason=error.strerror or error,
    )
