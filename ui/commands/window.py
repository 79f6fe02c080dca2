"""`whyfor` with no command."""

import gc
import os
import sys
from argparse import Namespace

from explain_core.errors import InputError
from explain_core.language import _

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def has_screen() -> bool:
    """Qt aborts the process where it finds none."""
    return sys.platform != "linux" or any(map(os.environ.get, _DISPLAYS))


def run(asked: Namespace) -> int:
    if not has_screen():
        raise InputError(
            _("There is no screen to open the window on. “whyfor table” and “whyfor export” need none.")
        )
    gc.disable()  # the window collects by itself, and what imports make is never garbage
    from .. import app

    return app.run(asked.files, asked.target, asked.preprocessor, asked.example, asked.language)
