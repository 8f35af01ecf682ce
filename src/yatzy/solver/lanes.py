"""A vector of single-precision numbers as a Numba value, with the few operations a turn needs.

They are plain LLVM vectors, which the compiler maps to whatever the processor has.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 16

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _operation(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a function that writes LLVM instructions callable from compiled code."""

    def define(write: Callable[..., Any]) -> Callable[..., Any]:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            return write(builder, *values)

        def binary(_context: Any, first: Any, second: Any) -> Any:
            return result(first, second), generate

        def ternary(_context: Any, first: Any, second: Any, third: Any) -> Any:
            return result(first, second, third), generate

        return intrinsic(ternary if result is types.void else binary)  # type: ignore[no-any-return]

    return define


def _address(builder: Any, registers: Any, number: Any) -> Any:
    vectors = builder.bitcast(registers, _VECTOR.as_pointer())
    return builder.gep(vectors, [builder.zext(number, ir.IntType(64))], inbounds=True)


def _in_every_lane(builder: Any, number: Any) -> Any:
    first = builder.insert_element(
        _VECTOR(ir.Undefined), builder.uitofp(number, ir.FloatType()), ir.IntType(32)(0)
    )
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


@_operation(_LANES)
def load(builder: Any, registers: Any, number: Any) -> Any:
    """A row of a contiguous float32 array that is `LANES` wide."""
    return builder.load(_address(builder, registers, number), align=4)


@_operation(types.void)
def store(builder: Any, registers: Any, number: Any, lanes: Any) -> None:
    builder.store(lanes, _address(builder, registers, number), align=4)


@_operation(_LANES)
def add(builder: Any, first: Any, second: Any) -> Any:
    return builder.fadd(first, second)


@_operation(_LANES)
def larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


@_operation(_LANES)
def plus(builder: Any, lanes: Any, whole_number: Any) -> Any:
    return builder.fadd(lanes, _in_every_lane(builder, whole_number))


@_operation(_LANES)
def divided(builder: Any, lanes: Any, whole_number: Any) -> Any:
    """True division: multiplying by a rounded sixth would push every mean the same way."""
    return builder.fdiv(lanes, _in_every_lane(builder, whole_number))
