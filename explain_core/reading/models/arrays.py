"""Makes numpy and scipy objects from saved state through public constructors.

numpy's own unpickling trusts the state: a forged dtype turns bytes into pointers.
"""

import math
import re
from typing import Any

import numpy as np

from .problems import require
from .tokens import Pending


def dtype(code: str, *_flags: object) -> Pending:
    require(re.fullmatch(r"[biufcOSUVMm]\d{0,9}", code), "unknown dtype")

    def finish(state: tuple[Any, ...]) -> np.dtype:
        order, block, names, fields, size = state[1:6]
        if code[0] == "O":
            return np.dtype(object)
        if code[0] in "Mm":
            unit, step = state[8][1][:2]
            return np.dtype(f"{order}{code}[{int(step)}{unit.decode()}]".replace("[1generic]", ""))
        if block is None and names is None:
            return np.dtype(order + code)
        formats, offsets = ([fields[name][part] for name in names or ()] for part in (0, 1))
        layout: Any = block or {"names": names, "formats": formats, "offsets": offsets, "itemsize": size}
        made = np.dtype(layout)
        require(not made.hasobject, "records hold objects")
        return made

    return Pending(finish)


def from_buffer(
    data: bytes, kind: np.dtype, shape: tuple[int, ...], order: Any = "C", axes: Any = None
) -> np.ndarray:
    require(isinstance(data, bytes | bytearray) and isinstance(kind, np.dtype), "an array has no data")
    # Copying the bytes is many times faster than copying records, such as a tree's nodes, field by field.
    flat = np.frombuffer(bytearray(data) if isinstance(data, bytes) else data, kind)
    array = flat.reshape(shape).transpose(axes) if order == "K" else flat.reshape(shape, order=order)
    # Copied only if it is not yet aligned and in this machine's byte order.
    return np.require(array, kind.newbyteorder("="), ["ALIGNED"])


def of_objects(items: list[Any], shape: tuple[int, ...]) -> np.ndarray:
    require(type(items) is list and len(items) == math.prod(shape), "an array has the wrong length")
    return np.fromiter(items, object, len(items)).reshape(shape)


def from_state(state: tuple[Any, ...]) -> np.ndarray:
    shape, kind, fortran, data = state[1:5]
    return (
        of_objects(data, shape) if kind.hasobject else from_buffer(data, kind, shape, "F" if fortran else "C")
    )


def array(*_prototype: object) -> Pending:
    return Pending(from_state)


def masked_array(*_prototype: object) -> Pending:
    def finish(state: tuple[Any, ...]) -> np.ndarray:
        mask = from_state((1, state[1], np.dtype(bool), state[3], state[5]))
        return np.ma.MaskedArray(from_state(state), mask)

    return Pending(finish)


def scalar(kind: np.dtype, data: bytes) -> Any:
    return kind.type() if kind.itemsize == 0 else from_buffer(data, kind, ())[()]


def records(saved: np.ndarray, kind: np.dtype) -> np.ndarray:
    """Copy field by field into today's record type. Fields added since are zero."""
    require(saved.ndim == 1, "records are not a vector")
    if saved.dtype == kind:
        return np.ascontiguousarray(saved)
    made = np.zeros(len(saved), kind)
    for field in saved.dtype.names or ():
        made[field] = saved[field]
    return made


def sparse(class_name: str, state: dict[str, Any]) -> Any:
    import scipy.sparse

    made = getattr(scipy.sparse, class_name)
    shape = tuple(state.get("_shape") or state["shape"])
    if class_name.startswith("dia"):
        return made((state["data"], state["offsets"]), shape=shape)
    if class_name.startswith("coo"):
        places = state["coords"] if "coords" in state else (state["row"], state["col"])
        return made((state["data"], tuple(places)), shape=shape)
    matrix = made((state["data"], state["indices"], state["indptr"]), shape=shape, copy=True)
    matrix.check_format(full_check=True)
    require((np.diff(matrix.indptr) >= 0).all(), "a sparse matrix is out of order")
    return matrix


def spline(*_arguments: object) -> Pending:
    from scipy.interpolate import BSpline

    def finish(state: Any) -> Any:
        if isinstance(state, tuple):  # scipy 1.18 wraps an inner spline, which has been made already.
            return state[0]
        if state.get("_delegate_to") is not None:
            return state["_delegate_to"]
        knots, weights = (state[key] if key in state else state[f"_{key}"] for key in "tc")
        return BSpline(knots, weights, state["k"], state["extrapolate"])

    return Pending(finish)
