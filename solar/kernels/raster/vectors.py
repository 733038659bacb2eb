"""The geometry of `lanes`' vectors. What is taught here is a few instructions, with nothing to compile."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from solar.base.arrays import Floats
from solar.kernels.compiling import inlined, kernel
from solar.kernels.lanes import LANES, LANES_VECTOR, VECTOR, ShortType, from_parts, parts_of, teach, vector

Vector = Any  # three numbers, or three lanes

# a·b + c may be one instruction. It makes no arrays, so numba need not count references to them, which
# would cost more than painting a short line.
pixel_kernel = kernel(fastmath={"contract"}, _nrt=False)


def row(table: Floats, index: int) -> Vector:
    return table[index, :3]


def read(values: Floats) -> Vector:
    return values[:3]


def dot(a: Vector, b: Vector) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def smaller(a: Any, b: Any) -> Any:
    """Of two numbers; `b` if either is NaN. numba would compile `min` afresh for each kind of number."""
    return a if a < b else b


def larger(a: Any, b: Any) -> Any:
    return a if a > b else b


@teach(row, lambda table, _: VECTOR if table.layout == "C" else None, types.Array, types.Integer)
@teach(read, lambda values: VECTOR if values.layout == "C" else None, types.Array)
def _row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    start = array.data
    if len(values) == 2:
        start = builder.gep(start, [builder.mul(values[1], builder.extract_value(array.shape, 1))])
    return from_parts(builder, [builder.load(builder.gep(start, [ir.IntType(32)(k)])) for k in range(3)])


@teach(dot, lambda a, b: LANES if LANES_VECTOR in (a, b) else types.float64, ShortType, ShortType)
def _dot(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    wanted = LANES_VECTOR if signature.return_type == LANES else VECTOR
    a, b = (parts_of(context, builder, *each, wanted) for each in zip(signature.args, values, strict=True))
    x, y, z = map(builder.fmul, a, b)
    return builder.fadd(builder.fadd(x, y), z)


def _teach_choice(function: Any, comparison: str) -> None:
    def result(*kinds: Any) -> Any:
        return types.int64 if all(isinstance(kind, types.Integer) for kind in kinds) else types.float64

    @teach(function, result, types.Number, types.Number)
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = signature.return_type
        a, b = (context.cast(builder, *each, kind) for each in zip(values, signature.args, strict=True))
        compare = builder.icmp_signed if kind == types.int64 else builder.fcmp_ordered
        return builder.select(compare(comparison, a, b), a, b)


_teach_choice(smaller, "<")
_teach_choice(larger, ">")


@inlined
def clamp(value: float, low: float, high: float) -> float:
    """NaN comes out as `low`, so the result is always safe as an index."""
    return smaller(larger(value, low), high)


@inlined
def cross(a: Vector, b: Vector) -> Vector:
    return vector(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


@inlined
def unit(a: Vector) -> Vector:
    return a * (1.0 / np.sqrt(dot(a, a) + 1e-300))


@inlined
def onto(axes: Floats, a: Vector) -> Vector:
    """The parts of `a` along each axis."""
    return vector(dot(row(axes, 0), a), dot(row(axes, 1), a), dot(row(axes, 2), a))
