"""The field at eight bodies, from the near bodies and far cells that a walk of the tree listed.

Sources are taken three at a time, so each part of an offset is indexed [source, body]. A far cell is a point
mass plus the quadrupole term, which corrects for its shape. That small term needs only a rough 1 / r.
"""

from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.kernels.compiling import inlined
from solar.kernels.gravity.direct import Offsets, add_pulls, inverse_distance
from solar.kernels.gravity.roots import (
    QUICK_FACTOR,
    fused,
    fused_dot,
    inverse_root,
    quick_inverse_cube,
    rough_inverse_root,
)
from solar.kernels.lanes import Lanes, splat, vector
from solar.physics.vectors import Vector

GM, XX, YY, ZZ, XY, XZ, YZ = range(3, 10)  # the rows of a table, after x, y and z


class Sources(NamedTuple):
    table: Floats  # a column for each body, or each cell
    listed: Ints  # the columns that count: a multiple of three


@inlined
def _three(sources: Sources, row: int, k: int) -> Vector:
    """Each in every lane. Indices are unsigned, so that numba tests no signs."""
    values, listed = sources.table[row], sources.listed
    first, second, third = np.uint64(listed[k]), np.uint64(listed[k + 1]), np.uint64(listed[k + 2])
    return splat(vector(values[first], values[second], values[third]))


@inlined
def _offsets(sources: Sources, k: int, x: Vector) -> Offsets:
    return _three(sources, 0, k) - x[0], _three(sources, 1, k) - x[1], _three(sources, 2, k) - x[2]


@inlined
def _dot(p: Offsets, q: Offsets) -> Vector:
    return fused(p[2], q[2], fused(p[1], q[1], p[0] * q[0]))


@inlined
def _quadrupole_times(cells: Sources, k: int, d: Offsets) -> Offsets:
    xx, yy, zz = _three(cells, XX, k), _three(cells, YY, k), _three(cells, ZZ, k)
    xy, xz, yz = _three(cells, XY, k), _three(cells, XZ, k), _three(cells, YZ, k)
    return _dot((xx, xy, xz), d), _dot((xy, yy, yz), d), _dot((xz, yz, zz), d)


@inlined
def acceleration(x: Vector, bodies: Sources, cells: Sources, softening_squared: float) -> Vector:
    """Σ GM d / r³, and for each cell 5/2 (d·Qd) d / r⁷ − Qd / r⁵."""
    a = splat(vector(0.0, 0.0, 0.0))
    for k in range(0, len(bodies.listed), 3):
        d = _offsets(bodies, k, x)
        a = add_pulls(d, quick_inverse_cube(fused_dot(d, d, softening_squared)) * _three(bodies, GM, k), a)
    a = a / QUICK_FACTOR
    for k in range(0, len(cells.listed), 3):
        d = _offsets(cells, k, x)
        r_squared = fused_dot(d, d, softening_squared)
        per_r = rough_inverse_root(r_squared)
        q_d, per_r2 = _quadrupole_times(cells, k, d), per_r * per_r
        d_q_d, per_r4 = _dot(q_d, d), per_r2 * per_r2
        gm = _three(cells, GM, k) * fused(r_squared * -1.5, per_r2, 2.5)  # mends the rough 1 / r³
        a = add_pulls(q_d, per_r4 * -per_r, a)
        a = add_pulls(d, fused(d_q_d * 2.5, per_r4, gm) * (per_r2 * per_r), a)
    return a


@inlined
def potential(x: Vector, bodies: Sources, cells: Sources, softening_squared: float) -> Lanes:
    """−Σ GM / r, and for each cell −(d·Qd) / 2r⁵."""
    depth = splat(0.0)
    for k in range(0, len(bodies.listed), 3):
        per_r = inverse_distance(_offsets(bodies, k, x), softening_squared)
        depth = fused_dot(_three(bodies, GM, k), per_r, depth)
    for k in range(0, len(cells.listed), 3):
        d = _offsets(cells, k, x)
        per_r = inverse_root(fused_dot(d, d, softening_squared))
        d_q_d, per_r2 = _dot(_quadrupole_times(cells, k, d), d), per_r * per_r
        depth = fused_dot(fused(d_q_d * 0.5, per_r2 * per_r2, _three(cells, GM, k)), per_r, depth)
    return -depth
