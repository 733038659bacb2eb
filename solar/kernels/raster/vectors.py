"""The geometry of `lanes`' vectors. These become a few instructions each, with nothing to compile."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from solar.base.arrays import Floats
from solar.kernels.compiling import inlined, kernel
from solar.kernels.lanes import LANES, LANES_VECTOR, VECTOR, ShortType, from_parts, parts_of, teach

Vector = Any  # three numbers, or three lanes
Axes = tuple[Vector, Vector, Vector]

# a·b + c may be one instruction. It makes no arrays, so numba need not count references to them, which
# would cost more than painting a short line.
pixel_kernel = kernel(fastmath={"contract"}, _nrt=False)


def vector(x: Any, y: Any, z: Any) -> Vector:
    return np.array([x, y, z], float)


def row(table: Floats, index: int) -> Vector:
    return table[index, :3]


def read(values: Floats) -> Vector:
    return values[:3]


def dot(a: Vector, b: Vector) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def clamp(value: float, low: float, high: float) -> float:
    """NaN comes out as `low`, so the result is always safe as an index."""
    return min(value, high) if value > low else low


@teach(vector, lambda *kinds: LANES_VECTOR if LANES in kinds else VECTOR, *[types.Type] * 3)
def _vector(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    given = zip(signature.args, values, strict=True)
    return from_parts(
        builder, [parts_of(context, builder, *each, signature.return_type)[0] for each in given]
    )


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
    x, y, z = map(
        builder.fmul,
        *(parts_of(context, builder, *each, wanted) for each in zip(signature.args, values, strict=True)),
    )
    return builder.fadd(builder.fadd(x, y), z)


@teach(clamp, lambda *_: types.float64, *[types.Number] * 3)
def _clamp(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    given = zip(values, signature.args, strict=True)
    value, low, high = (context.cast(builder, *each, types.float64) for each in given)
    value = builder.select(builder.fcmp_ordered(">", value, low), value, low)
    return builder.select(builder.fcmp_ordered("<", value, high), value, high)


@inlined
def cross(a: Vector, b: Vector) -> Vector:
    return vector(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


@inlined
def unit(a: Vector) -> Vector:
    return a * (1.0 / np.sqrt(dot(a, a) + 1e-300))


@inlined
def onto(axes: Axes, a: Vector) -> Vector:
    """The parts of `a` along each axis."""
    return vector(dot(axes[0], a), dot(axes[1], a), dot(axes[2], a))
