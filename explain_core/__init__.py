"""Explains tabular machine-learning models. Start with `load`; docs/python.md is the reference."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:
    # The window imports this package and must appear before pandas loads, so calls load on first use.
    def __getattr__(name: str) -> Any:
        if name == "__all__":
            return __dir__()
        if (
            name.isidentifier()
            and name[0] != "_"
            and not find_spec(f"{__name__}.{name}")
            and name in __dir__()
        ):
            return globals().setdefault(name, getattr(import_module(".api", __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return import_module(".api", __name__).__all__
