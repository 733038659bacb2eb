"""Three-vectors as tuples, which a kernel keeps in registers."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solar.base.arrays import Floats
from solar.base.compiled import inlined

Vector = tuple[float, float, float]
Axes = tuple[Vector, Vector, Vector]


@inlined
def vector(values: Floats) -> Vector:
    return values[0], values[1], values[2]


@inlined
def row(table: NDArray[Any], index: int) -> tuple[Any, Any, Any]:
    at = np.uint64(index)  # an unsigned index needs no check for counting from the end
    return table[at, 0], table[at, 1], table[at, 2]


@inlined
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inlined
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def times(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@inlined
def moved(start: Vector, step: Vector, share: float) -> Vector:
    return start[0] + share * step[0], start[1] + share * step[1], start[2] + share * step[2]


@inlined
def unit(a: Vector) -> Vector:
    return times(a, 1.0 / math.sqrt(dot(a, a) + 1e-300))


@inlined
def onto(axes: Axes, a: Vector) -> Vector:
    """The parts of `a` along each axis."""
    return dot(axes[0], a), dot(axes[1], a), dot(axes[2], a)


@inlined
def clamp(value: float, low: float, high: float) -> float:
    """NaN comes out as `low`, so the result is always safe as an index."""
    value = value if value > low else low
    return value if value < high else high
