"""Settings of the interpreter itself: first for importing quickly, then for answering quickly."""

import builtins
import functools
import gc
import os
import sys
from collections.abc import Callable
from importlib.util import LazyLoader, find_spec, module_from_spec

_FRAME_SLOTS = 1 << 16
_SWITCH_SECONDS = 0.0003


def roomy[Function: Callable[..., object]](function: Function) -> Function:
    """Gives the calls below this one a stack that is allocated once.

    CPython keeps frames in chunks of 16 KB, and maps and unmaps one each time a call crosses a chunk's end.
    That can double the time of a deep import. A huge frame gets a chunk with as much again to spare.
    """
    function.__code__ = function.__code__.replace(co_stacksize=_FRAME_SLOTS)
    return function


def favour_imports() -> None:
    """PySide hooks every import, and reads each module's source for a `__feature__` that we never use."""
    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)


def let_blas_rest() -> None:
    """Before numpy loads. OpenBLAS's idle threads spin for a tenth of a second, on cores that we need."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")  # as a power of two, in cycles


def put_off_numpy_tools() -> None:
    """SciPy names every part of numpy. These two are a sixth of scikit-learn's import, and go unused."""
    import numpy

    for part in ("f2py", "testing"):
        if (name := f"numpy.{part}") not in sys.modules and (spec := find_spec(name)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[name] = vars(numpy)[part] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])


@functools.cache
def favour_the_window() -> None:
    """Once, before the first workbench: frozen widgets would keep their table for ever."""
    gc.freeze()  # what imports made lives for good, and need not add a pause to each collection
    # The GUI thread waits this long for the GIL at every call from Qt into Python. The default is 5 ms.
    sys.setswitchinterval(_SWITCH_SECONDS)


def is_settled() -> bool:
    """Whether `favour_the_window` has run. `gc.get_freeze_count` would tell too, by visiting every object."""
    return favour_the_window.cache_info().currsize > 0
