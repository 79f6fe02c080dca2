"""Eight float64 lanes as one numba value, which LLVM maps onto whatever vector registers the machine has.

numba's own loop vectoriser gives up on short loops over arrays that might overlap, and those are the
kernels' inner loops. `get`, `put` and `total` also work on plain numbers, so one kernel serves both widths.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from ..arrays import Floats

LANES = 8
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_INDEX = ir.IntType(32)


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="WhyforVector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_vector = _VectorType()
_primitive: Callable[[Callable[..., Any]], Any] = intrinsic


def aligned(*shape: int) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape)
    memory = np.zeros(size + LANES)
    start = -memory.ctypes.data % 64 // 8
    return memory[start : start + size].reshape(shape)


def groups_of(count: int) -> int:
    """How many vectors hold `count` numbers."""
    return -(-count // LANES)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array, index = signature.args[:2]
    data = context.make_array(array)(context, builder, values[0]).data
    if array.ndim > 1:
        data = builder.bitcast(data, _VECTOR.as_pointer())
    return builder.gep(data, [context.cast(builder, values[1], index, types.intp)])


def _widened(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _vector:
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(_VECTOR(ir.Undefined), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, LANES)([0] * LANES))


@_primitive
def get(typing: Any, array: Any, index: Any) -> Any:
    """Item `index` of a contiguous array: a number if it has one axis, else its `index`th vector."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8)

    return (_vector if array.ndim > 1 else types.float64)(array, index), build


@_primitive
def put(typing: Any, array: Any, index: Any, item: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        value = _widened(context, builder, item, values[2]) if array.ndim > 1 else values[2]
        builder.store(value, _address(context, builder, signature, values), align=8)
        return context.get_dummy_value()

    return types.none(array, index, item), build


@_primitive
def spread(typing: Any, number: Any) -> Any:
    """A number in every lane."""
    return _vector(number), lambda context, builder, _signature, values: _widened(
        context, builder, number, *values
    )


@_primitive
def total(typing: Any, item: Any) -> Any:
    """The sum of the lanes."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        value = values[0]
        if item != _vector:
            return value
        for half in (4, 2, 1):
            low, high = (ir.VectorType(_INDEX, half)(list(range(at, at + half))) for at in (0, half))
            value = builder.fadd(
                builder.shuffle_vector(value, value, low), builder.shuffle_vector(value, value, high)
            )
        return builder.extract_element(value, _INDEX(0))

    return types.float64(item), build


@_primitive
def where(typing: Any, bits: Any, chosen: Any, otherwise: Any) -> Any:
    """Lane i is `chosen` where bit i of `bits` is set."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        byte = context.cast(builder, values[0], bits, types.uint8)
        mask = builder.bitcast(byte, ir.VectorType(ir.IntType(1), LANES))
        sides = (
            _widened(context, builder, *side) for side in zip((chosen, otherwise), values[1:], strict=True)
        )
        return builder.select(mask, *sides)

    return _vector(bits, chosen, otherwise), build


@_primitive
def within(typing: Any, item: Any, low: Any, high: Any) -> Any:
    """The bits of the lanes with low <= value < high."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        above = builder.fcmp_ordered(">=", values[0], _widened(context, builder, low, values[1]))
        below = builder.fcmp_ordered("<", values[0], _widened(context, builder, high, values[2]))
        return builder.bitcast(builder.and_(above, below), ir.IntType(LANES))

    return types.uint8(item, low, high), build


@_primitive
def lowest_bit(typing: Any, word: Any) -> Any:
    """The position of the lowest set bit of a word that is not zero."""
    return word(word), lambda _context, builder, _signature, values: builder.cttz(values[0], ir.IntType(1)(1))


@_primitive
def count_bits(typing: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, values: builder.ctpop(values[0])


def _define(symbol: Any, instruction: str) -> None:
    @_primitive
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            sides = (_widened(context, builder, *side) for side in zip((left, right), values, strict=True))
            return getattr(builder, instruction)(*sides, flags=["contract"])

        return _vector(left, right), build

    @overload(symbol, inline="always")
    def for_vectors(left, right):  # type: ignore[no-untyped-def]  # numba compares these hints with the lambda's
        return (lambda left, right: apply(left, right)) if _vector in (left, right) else None


for _symbol, _instruction in {operator.add: "fadd", operator.sub: "fsub", operator.mul: "fmul"}.items():
    _define(_symbol, _instruction)
