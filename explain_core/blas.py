"""Keeps BLAS to one thread while blocks have the cores.

Its own threads would only compete with them, and they go on spinning for a tenth of a second after each call.
"""

import functools
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_held = threading.Lock()


@contextmanager
def serial_blas() -> Iterator[None]:
    """The setting is the whole process's, and only the thread that changed it can restore it.

    So one caller holds it at a time, and never a generator, which another thread might finish.
    """
    if not _held.acquire(blocking=False):
        yield
        return
    try:
        with blas_libraries().limit(limits=1):
            yield
    finally:
        _held.release()


@functools.cache
def blas_libraries() -> Any:
    """The search takes many times longer beside a busy thread, so the window makes it ahead of need."""
    import numpy  # noqa: F401  # only what is loaded by now is found
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
