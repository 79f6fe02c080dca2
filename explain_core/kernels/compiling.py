"""How kernels are compiled.

A kernel allocates nothing: its caller passes the scratch arrays. That lets reference counting be switched
off, whose atomic writes on shared arrays would make threads slow each other down. Of the fast-math liberties
only fused multiply-add is taken; the others would break the tests for NaN.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np

from .cache import KernelCache

_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"contract"},
    "_nrt": False,
    "no_cfunc_wrapper": True,
}

# Every kernel that has been imported, by its full name.
KERNELS: dict[str, Any] = {}

# Casts inside a kernel. An unsigned index spares numba its test for negative ones.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Serial, free of the GIL and cached on disk."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    KERNELS[f"{function.__module__}.{function.__qualname__}"] = dispatcher
    return cast(Function, dispatcher)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A piece of a kernel, never called from Python."""
    options = {"forceinline": True, "no_cpython_wrapper": True, **_OPTIONS}
    return cast(Function, numba.njit(**options)(function))
