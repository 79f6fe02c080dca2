"""Files that the system will not hand over."""

from pathlib import Path

from ..errors import InputError
from ..language import N_, _


def has_content(path: Path) -> bool:
    try:
        if not path.is_file():  # Opening a pipe would wait for a writer.
            return False
        with path.open("rb") as file:
            return bool(file.read(1))
    except OSError:
        return False


def unreadable(path: Path, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        template = N_("{file} was not found. It may have been moved or deleted: choose it again.")
        return InputError(_(template, file=path))
    # Windows reports a file that Excel holds open as one that we may not read.
    template = N_(
        "{file} could not be read ({reason}). Close it in any other program, "
        "check that you are allowed to open it, and try again."
    )
    return InputError(_(template, file=path.name, reason=error.strerror or type(error).__name__))
