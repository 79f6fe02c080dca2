"""Keeps BLAS to one thread while blocks have the cores.

Its own threads would only compete with them, and they go on spinning for a tenth of a second after each call.
"""

import functools
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@contextmanager
def serial_blas() -> Iterator[None]:
    """The setting is the whole process's, so the first thread in sets it and the last one out restores it."""
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(_libraries().limit(limits=1))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()


@functools.cache
def _libraries() -> Any:
    import numpy  # noqa: F401  # only what is loaded by now is found
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
