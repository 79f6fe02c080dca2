"""What is shown, and what is logged, when work fails."""

import contextlib
import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs

from explain_core import __version__
from explain_core.errors import InputError
from explain_core.language import _

_log = logging.getLogger("whyfor")


def log_path() -> Path:
    return platformdirs.user_log_path("Whyfor", appauthor=False) / "whyfor.log"


def start_log() -> None:
    with contextlib.suppress(OSError):  # with nowhere to write, faults go to standard error
        log_path().parent.mkdir(parents=True, exist_ok=True)
        # Opened at once, so that a failure to open it is not printed with the fault's own message.
        handler = RotatingFileHandler(log_path(), maxBytes=1 << 20, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter(f"%(asctime)s Whyfor {__version__} %(message)s"))
        _log.addHandler(handler)


def log_unexpected(error: BaseException) -> None:
    """Log where it happened, and its type. Its message is left out, since it may quote the user's data."""
    if not isinstance(error, InputError):
        _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def message_for(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return _("There is not enough memory for this. Use a smaller sample or filter the rows.")
    problem = f"{type(error).__name__}: {str(error)[:300]}"
    return _("Something unexpected went wrong ({problem}).", problem=problem)
