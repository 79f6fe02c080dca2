"""Every word shown to a user passes through here: one gettext catalogue for the core and the window."""

import functools
import string
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from .assets import RESOURCES
from .errors import InputError
from .particles import PARTICLES, particle_for

LANGUAGES = {"en": "English", "ko": "한국어"}

_default = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


def current_language() -> str:
    return _override.get() or _default


def set_language(language: str) -> None:
    """Choose the language of the whole program, on every thread."""
    global _default
    _default = _known(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use another language in this thread for the length of the block."""
    token = _override.set(_known(language))
    try:
        yield
    finally:
        _override.reset(token)


def _(template: str, /, **values: Any) -> str:
    """Translate a template and fill its `{name}` fields. Values are never read as templates."""
    language = current_language()
    if language != "en":
        template = catalogue(language).get(template, template)
    return _FORMATTER.vformat(template, (), values)


def N_(template: str) -> str:
    """Mark a template for the catalogue, to be passed to `_` later."""
    return template


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """As `_`, with `{count}` filled in. Korean has one form, kept under the singular."""
    one_form = count == 1 or current_language() != "en"
    return _(singular if one_form else plural, count=f"{count:,}", **values)


def listed(items: Iterable[object], most: int = 8) -> str:
    """Join items as a sentence would: "a, b and c", or "a, b and 3 more" past `most`."""
    names = [str(item) for item in items]
    if len(names) > most + 1:  # "and 1 more" is no shorter than the name
        return _("{items} and {count} more", items=", ".join(names[:most]), count=len(names) - most)
    if len(names) < 2:
        return "".join(names)
    return _("{items} and {last}", items=", ".join(names[:-1]), last=names[-1])


@dataclass(frozen=True)
class Message:
    """Words kept in a study or a result.

    They are translated when shown, so they outlive a language switch.
    """

    template: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return _(self.template, **self.values)


@functools.cache
def catalogue(language: str) -> dict[str, str]:
    from babel.messages.pofile import read_po

    with (RESOURCES / "translations" / f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string}


def _known(language: str) -> str:
    if language not in LANGUAGES:
        raise InputError(_("Unknown language “{language}”. Choose en or ko.", language=language))
    return language


class _Formatter(string.Formatter):
    """Lets a Korean template write `{name:이/가}` to get the particle that agrees with the value."""

    def get_field(self, field_name: str, args: Any, kwargs: Mapping[str, Any]) -> tuple[Any, str]:
        # Templates can come from a saved file, so a field is a plain name and never an attribute look-up.
        return kwargs[field_name], field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in PARTICLES:
            return f"{value}{particle_for(str(value), format_spec)}"
        return format(value, format_spec)


_FORMATTER = _Formatter()
