"""Newton's law summed over every pair, eight at a time.

Vectors are held as columns, `x[axis, body]`, with spare massless ones at the end so that eight bodies can
be loaded from any place. This is a second copy of the law, which tests hold to `solar.physics.gravity`.
"""

import math
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import G
from solar.kernels import textbook  # noqa: F401 (it lets kernels call the physics)
from solar.kernels.compiling import inlined, kernel
from solar.kernels.gravity.roots import LEAST_SOFTENING, SHRINK, fused, fused_dot, inverse_cube, inverse_root
from solar.kernels.lanes import WIDTH, Lanes, load, splat, store, total, vector, where_positive
from solar.kernels.vectors import stage_vectors
from solar.physics.gravity import Law, separation
from solar.physics.vectors import Vector


def aligned_zeros(shape: tuple[int, ...]) -> Floats:
    """Starting on a cache line, since a load across two is half as quick."""
    size = math.prod(shape)
    room = np.zeros(size + WIDTH)
    return room[-room.ctypes.data // 8 % WIDTH :][:size].reshape(shape)


def columns(rows: Floats, scale: float = 1.0) -> Floats:
    """An array with a row for each body, turned on its side and padded."""
    padded = aligned_zeros((*rows.shape[1:], (len(rows) + 2 * WIDTH - 2) // WIDTH * WIDTH))
    np.multiply(rows.T, scale, out=padded[..., : len(rows)])
    return padded


class ShrunkLaw(NamedTuple):
    """A `Law` for lengths scaled by SHRINK. Its accelerations are still in SI."""

    size: int
    gm: Floats
    softening_squared: float
    box: float

    @classmethod
    def of(cls, law: Law) -> "ShrunkLaw":
        gm = columns(law.masses, G * SHRINK**2 * (law.sources > 0))
        return cls(law.size, gm, (max(law.softening, LEAST_SOFTENING) * SHRINK) ** 2, law.box * SHRINK)


@inlined
def vector_at(table: Floats, row: int, column: int) -> Vector:
    return vector(table[row, column], table[row + 1, column], table[row + 2, column])


@inlined
def set_vector(table: Floats, row: int, column: int, value: Vector) -> None:
    table[row, column], table[row + 1, column], table[row + 2, column] = value[0], value[1], value[2]


@inlined
def load_vectors(table: Floats, row: int, first: int) -> Vector:
    return vector(load(table, (row, first)), load(table, (row + 1, first)), load(table, (row + 2, first)))


@inlined
def store_vectors(table: Floats, row: int, first: int, value: Vector) -> None:
    for axis in range(3):
        store(table, (row + axis, first), value[axis])


@inlined
def between(law: ShrunkLaw, start: Vector, end: Vector) -> tuple[Vector, Lanes]:
    """The separation, and 1 / r³."""
    offset = separation(start, end, law.box)
    return offset, inverse_cube(fused_dot(offset, offset, law.softening_squared))


@inlined
def inverse_distance(offset: Vector, softening_squared: float) -> Lanes:
    """1 / r; zero for a body's distance from itself."""
    r_squared = fused_dot(offset, offset, 0.0)
    return where_positive(r_squared, inverse_root(r_squared + softening_squared))


@kernel
def attract(law: ShrunkLaw, x: Floats, first: int, stop: int, a: Floats) -> None:
    """Add to `a` the pull between each of the bodies first..stop and every later body, two rows at a time.

    Within its own eight a body just adds up what it feels. Beyond them, each pull serves both bodies.
    """
    gm = law.gm
    for i in range(first, stop, 2):
        one, two, own = splat(vector_at(x, 0, i)), splat(vector_at(x, 0, i + 1)), i // WIDTH * WIDTH
        on_one, on_two = splat(vector(0.0, 0.0, 0.0)), splat(vector(0.0, 0.0, 0.0))
        gm_one, gm_two = 0.0, 0.0
        for j in range(own, law.size, WIDTH):
            others, gm_others = load_vectors(x, 0, j), load(gm, j)
            to_one, strength_one = between(law, one, others)
            to_two, strength_two = between(law, two, others)
            on_one = fused(to_one, strength_one * gm_others, on_one)
            on_two = fused(to_two, strength_two * gm_others, on_two)
            felt = fused(to_one, strength_one * gm_one, load_vectors(a, 0, j))
            store_vectors(a, 0, j, fused(to_two, strength_two * gm_two, felt))
            gm_one, gm_two = -gm[i], -gm[i + 1]
        for axis in range(3):
            a[axis, i] += total(on_one[axis])
            a[axis, i + 1] += total(on_two[axis])


@kernel
def attract_at_stages(law: ShrunkLaw, places: Floats, first: int, stop: int, pulls: Floats) -> None:
    """The same sum at the eight stages of a step, indexed [body, axis, stage]."""
    x, a, gm = stage_vectors(places), stage_vectors(pulls), law.gm
    for i in range(first, stop):
        here, gm_i, on_i = x[i], gm[i], splat(vector(0.0, 0.0, 0.0))
        for j in range(i + 1, law.size):
            offset, strength = between(law, here, x[j])
            on_i, a[j] = fused(offset, strength * gm[j], on_i), fused(offset, strength * -gm_i, a[j])
        a[i] += on_i


@kernel
def pair_depths(law: ShrunkLaw, x: Floats, first: int, stop: int) -> float:
    """Σ GM₁ GM₂ / r over the pairs whose earlier body is in first..stop."""
    found = splat(0.0)
    for i in range(first, stop):
        here, depth = splat(vector_at(x, 0, i)), splat(0.0)
        for j in range(i + 1, law.size, WIDTH):
            offset = separation(here, load_vectors(x, 0, j), law.box)
            depth = fused(load(law.gm, j), inverse_distance(offset, law.softening_squared), depth)
        found += depth * law.gm[i]
    return total(found)
