"""What stands in for a file's classes and functions while it is read. None of them can be called."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Name:
    """A plain class, which is made empty; a name with a `make` of ours; or, with neither, a refused name."""

    text: str
    plain: type | None = None
    make: Callable[..., Any] | None = None


@dataclass(frozen=True, eq=False)
class Pending:
    """An object that is made whole, once, from the state that follows it in the file."""

    finish: Callable[[Any], Any]


@dataclass(frozen=True, eq=False)
class Unused:
    """Stands for what only training needs, such as a random generator. Its class is never loaded."""

    name: str = ""


SAMPLER = Unused("sampler")
