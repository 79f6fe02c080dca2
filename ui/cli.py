"""The `whyfor` command. It imports only what the chosen command needs."""

import multiprocessing
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from explain_core.errors import InputError
from explain_core.language import set_language

from .commands.arguments import parse
from .interpreter import let_blas_rest, put_off_numpy_tools, roomy
from .workers.failures import log_unexpected, message_for, start_log

BAD_INPUT, FAULT, INTERRUPTED = 2, 1, 130


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    multiprocessing.freeze_support()
    try:
        with warnings.catch_warnings():
            # What the libraries warn of is either handled or said in a note of our own.
            warnings.simplefilter("ignore")
            return _run(parse(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if not isinstance(error, InputError):
            start_log()
            log_unexpected(error)
        print(f"whyfor: {message_for(error)}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else FAULT


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # a windowed program on Windows has none
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if reconfigure := getattr(getattr(sys, name), "reconfigure", None):
            reconfigure(encoding="utf-8", errors="backslashreplace")


@roomy
def _run(asked: Namespace) -> int:
    set_language(asked.language or "en")
    let_blas_rest()
    if asked.command != "window":
        put_off_numpy_tools()
    return int(import_module(f".commands.{asked.command}", __package__).run(asked))
