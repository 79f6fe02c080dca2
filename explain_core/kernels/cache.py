"""Where compiled kernels are kept between runs.

numba's own cache watches only the file that defines a kernel, and so misses an edit to a helper that is
inlined from another. This one is stamped with every source in the package. It also reads the kernels that a
bundle ships. It builds on numba's private classes, which is why pyproject.toml caps numba's version.
"""

import contextlib
import functools
import hashlib
import os
import string
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs
from llvmlite.binding import get_host_cpu_features
from numba.core import caching, config

_PACKAGE = Path(__file__).parent
SHIPPED = _PACKAGE / "compiled"

GENERIC = "generic"
_V3 = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse4.2 xsave"
# The processors that an x86 bundle has kernels for, the fastest first, and what each must be able to do.
CPU_LEVELS = {
    "x86-64-v4": f"{_V3} avx512f avx512bw avx512cd avx512dq avx512vl",
    "x86-64-v3": _V3,
    GENERIC: "",
}


def best_level(features: dict[str, bool]) -> str:
    return next(level for level, needs in CPU_LEVELS.items() if all(map(features.get, needs.split())))


def compile_for(level: str) -> None:
    """Takes effect only before the first kernel is defined."""
    os.environ.update(NUMBA_CPU_NAME=level, NUMBA_CPU_FEATURES="")
    config.reload_config()


@functools.cache
def _stamp() -> str:
    sources = sorted(_PACKAGE.rglob("*.py"), key=Path.as_posix)
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


@functools.cache
def _folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen) / _stamp()
    beside = _PACKAGE / "__pycache__"
    # A bundle is never written to: that would break its signature. On Windows, only trying tells.
    if not hasattr(sys, "frozen"):
        with contextlib.suppress(OSError):
            beside.mkdir(exist_ok=True)
            probe = beside / f"{os.getpid()}-{threading.get_ident()}.tmp"  # two threads may ask at once
            probe.touch()
            probe.unlink()
            return beside
    return platformdirs.user_cache_path("Whyfor", appauthor=False) / "kernels" / _stamp()


class _Locator(caching._CacheLocator):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._line = function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> _Locator:
        return cls(py_func)

    def get_cache_path(self) -> str:
        return str(_folder())

    def get_source_stamp(self) -> str:
        return _stamp()

    def get_disambiguator(self) -> str:
        return str(self._line)


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes: list[Any] = [_Locator]  # noqa: RUF012


class KernelCache(caching.FunctionCache):
    _impl_class = _Storage

    def _load_overload(self, sig: Any, target_context: Any) -> Any:
        shipped = caching.IndexDataCacheFile(str(SHIPPED / _stamp()), self._impl.filename_base, _stamp())
        if data := shipped.load(self._index_key(sig, target_context.codegen())):
            return self._impl.rebuild(target_context, data)
        with contextlib.suppress(OSError):  # a cache that cannot be read is an empty one
            return super()._load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # with nowhere to write, the next run compiles again
            super().save_overload(sig, data)

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        # On macOS the triple ends in the system's version, which would tie a bundle to the Mac that built it.
        sig, (triple, *processor), code = super()._index_key(sig, codegen)
        return sig, triple.rstrip(f"{string.digits}."), *processor, code


if SHIPPED.is_dir():
    compile_for(os.environ.get("NUMBA_CPU_NAME") or best_level(get_host_cpu_features()))
