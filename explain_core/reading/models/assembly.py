"""Puts a file's objects together under the allow-list. The pickle and skops readers both drive it."""

import functools
import inspect
import re
from typing import Any

import numpy as np

from .allowed import INSTANTIATORS, lookup
from .boosters import Prober, is_native, load_boosters
from .checks import check
from .problems import Foreign, IsTable, require
from .saved import SavedModel
from .tokens import Name, Pending, Unused
from .upgrades import upgrade
from .verified import sklearn_version, unverified_name

DEEPEST = 100
# Counted with shared parts written out, so that a small file cannot describe an endless model.
MOST_OBJECTS = 10**8
# Bytes of arrays handled per byte of the file, which could otherwise have one array copied without end.
MOST_GROWTH = 32

_ATOMS = {str, int, float, bool, bytes, type(None)}


class Assembly:
    def __init__(self, file_bytes: int) -> None:
        self._room = MOST_GROWTH * file_bytes + 2**20
        self.prober = Prober()  # the reader closes it
        self._known = functools.cache(lookup)
        self._plain: dict[int, Any] = {}
        # A booster frees its handle when it is collected, so a file's state must not become its attributes.
        self._native_states: dict[int, dict[str, Any]] = {}

    def lookup(self, module: str, name: str) -> Any:
        self.prober.expect(module)
        return self._known(module, name)

    def call(self, name: object, arguments: tuple[Any, ...]) -> Any:
        if not isinstance(name, Name):
            raise Foreign(getattr(name, "__name__", type(name).__name__))
        if name.make is not None:
            return self._charged(name.make(*arguments))
        if name.plain is not None:
            if arguments:
                raise Foreign(f"{name.text}(…)")
            made: Any = object.__new__(name.plain)
            self._plain[id(made)] = made
            return made
        if not INSTANTIATORS.fullmatch(name.text):
            raise Foreign(name.text)
        kind, *rest = arguments
        require(not INSTANTIATORS.fullmatch(kind.text), "a helper makes a helper")
        if name.text.endswith("__newobj__"):
            return self.call(kind, tuple(rest))
        state = rest[1] if len(rest) == 2 else None
        if isinstance(state, tuple):  # A named tuple's fields, or a Cython class's.
            return self.call(kind, state)
        made = self.call(kind, ())
        if isinstance(made, dict) and state:
            made.update(state)
        return made

    def build(self, target: Any, state: Any) -> Any:
        """Give an object its state, and return it or what it has become."""
        if isinstance(target, Pending):
            for part in state.values() if isinstance(state, dict) else ():
                self._charged(part)
            return self._charged(target.finish(state))
        if isinstance(target, Unused | dict) or type(target).__name__.startswith("Cy"):
            return target
        require(
            id(target) in self._plain and type(state) is dict, "state is given to something that takes none"
        )
        if is_native(target):
            self._native_states[id(target)] = state
            return target
        methods = _methods(target.__class__)
        for key in state:
            require(
                type(key) is str and key not in methods and not key.startswith("__"), "a method is replaced"
            )
        vars(target).update(state)
        return target

    def finish(self, content: object, form: str) -> SavedModel:
        """Nothing is trusted before the file ends, as its last instruction can still change a list."""
        if isinstance(content, Unused) and content.name == "DataFrame":
            raise IsTable
        parts: list[Any] = []
        self._walk(content, 0, {}, parts)
        natives = [(part, self._native_states[id(part)]) for part in parts if is_native(part)]
        parts = [part for part in parts if not is_native(part)]
        versions, unverified = load_boosters(natives, self.prober)
        recorded = [str(vars(part)["_sklearn_version"]) for part in parts if "_sklearn_version" in vars(part)]
        if recorded:
            versions["scikit-learn"] = min(recorded, key=sklearn_version)
        for part in parts:
            text = vars(part).pop("_sklearn_version", versions.get("scikit-learn"))
            version = None if text is None else sklearn_version(text)
            doubt = unverified_name(part, version)
            if not upgrade(part, version) or doubt:
                unverified.append(doubt or type(part).__name__)
            check(part)
        return SavedModel(content, form, versions, tuple(dict.fromkeys(unverified)))

    def _charged(self, made: Any) -> Any:
        self._room -= made.nbytes if isinstance(made, np.ndarray) else 0
        require(self._room >= 0, "the same arrays are used over and over")
        return made

    def _walk(self, value: Any, depth: int, sizes: dict[int, int], parts: list[Any]) -> int:
        """Collect the plain objects, inner ones first, and return how many objects the value holds."""
        if id(value) in sizes:
            return sizes[id(value)]
        require(depth < DEEPEST and not isinstance(value, Pending), "an object is unfinished or holds itself")
        if isinstance(value, Name):
            raise Foreign(value.text)
        size = 1
        for child in self._children(value):
            size += 1 if type(child) in _ATOMS else self._walk(child, depth + 1, sizes, parts)
        require(size < MOST_OBJECTS, "the model holds too many objects")
        sizes[id(value)] = size
        if id(value) in self._plain:
            parts.append(value)
        return size

    def _children(self, value: Any) -> Any:
        if id(value) in self._plain:
            return self._native_states.get(id(value), vars(value)).values()
        if isinstance(value, dict):
            return [*value, *value.values()]
        if isinstance(value, list | tuple | set):
            return value
        if isinstance(value, np.ndarray) and value.dtype.hasobject:
            return np.asarray(value).flat
        if isinstance(value, functools.partial):
            return value.keywords.values()
        return ()


@functools.cache
def _methods(kind: type) -> frozenset[str]:
    """Names that an attribute would hide: functions, and the descriptors that make a method optional."""
    members = ((name, inspect.getattr_static(kind, name)) for name in dir(kind))
    return frozenset(
        name
        for name, member in members
        if hasattr(member, "__get__") and not hasattr(member, "__set__") and not re.fullmatch(r"\w+_", name)
    )
