"""Newton's law summed over every pair, eight at a time.

Vectors are held as columns, `x[axis, body]`, with spare massless ones at the end so that eight bodies can
be loaded from any place. This is a second copy of the law, which tests hold to `solar.physics.gravity`.
"""

import numpy as np

from solar.base.arrays import Floats
from solar.kernels import textbook  # noqa: F401 (it lets kernels call the physics)
from solar.kernels.compiling import inlined, kernel
from solar.kernels.lanes import WIDTH, Lanes, load, splat, store, total, vector, where_positive
from solar.kernels.vectors import stage_vectors
from solar.physics.gravity import Law, separation
from solar.physics.vectors import Vector, dot


def columns(rows: Floats) -> Floats:
    """An array with a row for each body, turned on its side and padded."""
    padded = np.zeros((*rows.shape[1:], (len(rows) + 2 * WIDTH - 2) // WIDTH * WIDTH))
    padded[..., : len(rows)] = rows.T
    return padded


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
def inverse_cube(offset: Vector, softening: float) -> Lanes:
    """1 / r³, with one square root and one division."""
    r_squared = dot(offset, offset) + softening * softening
    return 1.0 / (r_squared * np.sqrt(r_squared))


@inlined
def inverse_distance(offset: Vector, softening: float) -> Lanes:
    """1 / r; zero for a body's distance from itself."""
    r_squared = dot(offset, offset)
    return where_positive(r_squared, 1.0 / np.sqrt(r_squared + softening * softening))


@kernel
def attract(law: Law, gm: Floats, x: Floats, first: int, stop: int, a: Floats) -> None:
    """Add to `a` the pull between each of the bodies first..stop and every later body."""
    box, softening = law.box, law.softening
    for i in range(first, stop):
        here, gm_i, on_i = splat(vector_at(x, 0, i)), gm[i], splat(vector(0.0, 0.0, 0.0))
        for j in range(i + 1, law.size, WIDTH):
            offset = separation(here, load_vectors(x, 0, j), box)
            strength = inverse_cube(offset, softening)
            on_i += offset * (strength * load(gm, j))
            store_vectors(a, 0, j, load_vectors(a, 0, j) - offset * (strength * gm_i))
        for axis in range(3):
            a[axis, i] += total(on_i[axis])


@kernel
def attract_at_stages(law: Law, gm: Floats, places: Floats, first: int, stop: int, pulls: Floats) -> None:
    """The same sum at the eight stages of a step, indexed [body, axis, stage]."""
    x, a, box, softening = stage_vectors(places), stage_vectors(pulls), law.box, law.softening
    for i in range(first, stop):
        here, gm_i, on_i = x[i], gm[i], splat(vector(0.0, 0.0, 0.0))
        for j in range(i + 1, law.size):
            offset = separation(here, x[j], box)
            strength = inverse_cube(offset, softening)
            on_i += offset * (strength * gm[j])
            a[j] -= offset * (strength * gm_i)
        a[i] += on_i


@kernel
def pair_depths(law: Law, gm: Floats, x: Floats, first: int, stop: int) -> float:
    """Σ GM₁ GM₂ / r over the pairs whose earlier body is in first..stop."""
    found = splat(0.0)
    for i in range(first, stop):
        here, depth = splat(vector_at(x, 0, i)), splat(0.0)
        for j in range(i + 1, law.size, WIDTH):
            depth += load(gm, j) * inverse_distance(
                separation(here, load_vectors(x, 0, j), law.box), law.softening
            )
        found += depth * gm[i]
    return total(found)
