"""Reads pickle, joblib and data-only dill files.

Python's unpickler calls whatever a file names. This one only decodes the instructions, and hands every name,
call and state to an `Assembly`.
"""

import io
import math
import pickletools
import re
from collections.abc import Callable
from typing import IO, Any

from . import arrays
from .allowed import check_key
from .assembly import Assembly
from .problems import Foreign, require
from .saved import SavedModel
from .tokens import Name, Pending, Unused

_LITERAL = re.compile(r"(SHORT_)?(BIN)?(INT|LONG|FLOAT|STRING|UNICODE|BYTEARRAY)\d?|SHORT_BINBYTES")
_LITERALS = {each.name for each in pickletools.opcodes if _LITERAL.fullmatch(each.name)}
_GATHERING = {"TUPLE", "LIST", "DICT", "FROZENSET", "APPENDS", "SETITEMS", "ADDITEMS", "POP_MARK"}
_FRESH: dict[str, Callable[[], object]] = {
    "NONE": lambda: None,
    "NEWTRUE": lambda: True,
    "NEWFALSE": lambda: False,
    "EMPTY_TUPLE": tuple,
    "EMPTY_LIST": list,
    "EMPTY_DICT": dict,
    "EMPTY_SET": set,
}
# dill and cloudpickle save a function or class with its code. The position of its name among their arguments:
_CODE_MAKERS = {"_create_function": 2, "_create_type": 1, "_make_skeleton_class": 1}


def read_pickle(file: IO[bytes]) -> SavedModel:
    reader = _Reader(_Stream(file))
    with reader.assembly.prober:
        content = reader.load()
        if reader.first_code is not None:
            raise Foreign(reader.first_code)
        return reader.assembly.finish(content, reader.form)


class _Stream:
    """A file whose reads never set aside more memory than it has bytes, whatever length it states."""

    def __init__(self, file: IO[bytes]) -> None:
        self.size = file.seek(0, io.SEEK_END)
        file.seek(0)
        self._read, self.readline = file.read, file.readline

    def read(self, count: int) -> bytes:
        require(count <= self.size, "a length is past the end")
        return self._read(count)


class _Reader:
    def __init__(self, file: Any) -> None:
        self.file = file
        self.assembly = Assembly(file.size)
        self.form = "pickle"
        self.first_code: str | None = None

    def load(self) -> Any:
        """Read one pickle. joblib puts an array of objects in another, in the middle of the first."""
        stack: list[Any] = []
        outer: list[list[Any]] = []
        memo: dict[Any, Any] = {}
        slots: dict[Pending, Any] = {}
        argument: Any
        for instruction, argument, _position in pickletools.genops(self.file):
            code = instruction.name
            if code in ("MEMOIZE", "BINPUT", "LONG_BINPUT", "PUT"):
                slot = len(memo) if argument is None else argument
                memo[slot] = stack[-1]
                if type(stack[-1]) is Pending:
                    slots[stack[-1]] = slot
            elif code in ("BINGET", "LONG_BINGET", "GET"):
                stack.append(memo[argument])
            elif code in _LITERALS:
                stack.append(argument)
            elif code in _FRESH:
                stack.append(_FRESH[code]())
            elif code == "MARK":
                outer.append(stack)
                stack = []
            elif code in ("BINBYTES", "BINBYTES8"):
                stack.append(bytearray(argument))  # An array can then use it in place.
            elif code in _GATHERING:
                items, stack = stack, outer.pop()
                _gather(code, items, stack)
            elif code == "BUILD":
                state, target = stack.pop(), stack.pop()
                stack.append(self.assembly.build(target, state))
                # joblib never refers to an array twice, so the memo need not keep it alive.
                if type(target) is Pending and target in slots and target.finish != self._joblib_array:
                    memo[slots.pop(target)] = stack[-1]
            else:
                self._step(code, argument, stack)
        return stack.pop()

    def _step(self, code: str, argument: Any, stack: list[Any]) -> None:
        match code:
            case "TUPLE1" | "TUPLE2" | "TUPLE3":
                stack.append(tuple(_take(stack, int(code[-1]))))
            case "REDUCE" | "NEWOBJ":
                name, arguments = _take(stack, 2)
                require(type(arguments) is tuple, "a call has no arguments")
                stack.append(Unused() if isinstance(name, Unused) else self.assembly.call(name, arguments))
            case "STACK_GLOBAL":
                stack.append(self._named(*_take(stack, 2)))
            case "GLOBAL":
                stack.append(self._named(*argument.split(" ", 1)))
            case "APPEND":
                _gather("APPENDS", _take(stack, 1), stack)
            case "SETITEM":
                _gather("SETITEMS", _take(stack, 2), stack)
            case "POP":
                stack.pop()
            case "INST":
                raise Foreign(argument.replace(" ", "."))
            case _:
                require(
                    code in ("PROTO", "FRAME", "STOP", "READONLY_BUFFER"), f"unexpected instruction {code}"
                )

    def _named(self, module: str, name: str) -> Any:
        require(type(module) is str and type(name) is str, "a name is not text")
        if module.endswith("joblib.numpy_pickle") and name == "NumpyArrayWrapper":
            self.form = "joblib"
            return Name(name, make=lambda: Pending(self._joblib_array))
        try:
            return self.assembly.lookup(module, name)
        except Foreign as refusal:
            if self.first_code is None and not module.startswith(("dill.", "cloudpickle")):
                # Refused once it is called or kept. A search's own scoring function is neither.
                return Name(str(refusal))
            # The file is refused whatever follows. It is read on only as far as the name of the user's code.
            self.first_code = self.first_code or str(refusal)
            return Name(name, make=lambda *arguments: _refuse_code(name, arguments))

    def _joblib_array(self, state: dict[str, Any]) -> Any:
        kind, shape = state["dtype"], state["shape"]
        if kind.hasobject:
            return self.load()
        if state.get("numpy_array_alignment_bytes") is not None:
            self.file.read(self.file.read(1)[0])
        require(
            len(shape) <= 64 and all(type(side) is int and side >= 0 for side in shape),
            "a shape is not whole",
        )
        return arrays.from_buffer(
            self.file.read(math.prod(shape) * kind.itemsize), kind, shape, state["order"]
        )


def _refuse_code(maker: str, arguments: tuple[Any, ...]) -> Unused:
    if maker in _CODE_MAKERS and isinstance(name := arguments[_CODE_MAKERS[maker]], str):
        raise Foreign(name)
    if maker == "_function_setstate":  # cloudpickle names a function only after making it.
        raise Foreign(arguments[1][1]["__name__"])
    return Unused()


def _take(stack: list[Any], count: int) -> list[Any]:
    return [stack.pop() for _ in range(count)][::-1]


def _gather(code: str, items: list[Any], stack: list[Any]) -> None:
    """Make a container of the items, or add them to the one on the stack. Nothing else can be changed."""
    if code == "TUPLE":
        stack.append(tuple(items))
    elif code == "LIST":
        stack.append(items)
    elif code == "FROZENSET":
        stack.append({check_key(item) for item in items})
    elif code == "DICT":
        stack.append({})
        _gather("SETITEMS", items, stack)
    elif code == "POP_MARK" or isinstance(stack[-1], Unused):
        pass
    elif code == "APPENDS":
        list.extend(stack[-1], items)
    elif code == "ADDITEMS":
        set.update(stack[-1], map(check_key, items))
    else:
        dict.update(stack[-1], zip(map(check_key, items[::2]), items[1::2], strict=True))
