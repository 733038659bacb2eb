"""Barnes-Hut gravity: a far cell of bodies pulls as one, so the cost grows as n log n.

The tree is walked once for each group of neighbours, and the list that the walk makes is then
summed for eight of them at a time.
"""

from typing import Any

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.kernels.compiling import inlined, kernel
from solar.kernels.gravity import octree
from solar.kernels.gravity.direct import ShrunkLaw, inverse_distance, load_vectors, set_vector, vector_at
from solar.kernels.gravity.octree import Octree
from solar.kernels.gravity.roots import fused, fused_dot, rough_inverse_root
from solar.kernels.lanes import WIDTH, Lanes, splat, vector
from solar.kernels.threads import on_all_cores
from solar.physics.vectors import Vector, dot

_GROUP = 128  # bodies that share a walk
_TASKS = 16


def field(law: ShrunkLaw, theta: float, x: Floats) -> Floats:
    """At every body: the acceleration in rows 0 to 2, and the potential, shrunk as lengths are, in row 3."""
    tree = octree.build(x[:, : law.size].T)
    points, moments, groups = summary(tree, law.gm, x)
    found = np.zeros((4, x.shape[1]))

    def work(share: Ints) -> None:
        far, near = np.empty(len(moments), np.int64), np.empty(law.size, np.int64)
        _sum_for_groups(law, theta, tree, points, moments, share, far, near, found)

    on_all_cores(work, np.array_split(groups, _TASKS))
    return found


def summary(tree: Octree, gm: Floats, x: Floats) -> tuple[Floats, Floats, Ints]:
    """The bodies in the tree's order (x, y, z, GM), each cell's moments, and the cells that are groups."""
    points, moments = np.zeros((4, x.shape[1])), np.empty((len(tree.first), 10))
    groups = np.empty(len(moments), np.int64)
    return points, moments, groups[: _summarise(tree, gm, x, points, moments, groups)]


@kernel
def _summarise(tree: Octree, gm: Floats, x: Floats, points: Floats, moments: Floats, groups: Ints) -> int:
    for k in range(len(tree.order)):
        set_vector(points, 0, k, vector_at(x, 0, tree.order[k]))
        points[3, k] = gm[tree.order[k]]
    for cell in range(len(moments)):
        _find_moments(points, tree.first[cell], tree.stop[cell], moments[cell])
    count = cell = 0
    while cell < len(moments):
        if tree.stop[cell] - tree.first[cell] <= _GROUP or tree.skip[cell] == cell + 1:
            groups[count], count, cell = cell, count + 1, tree.skip[cell]
        else:
            cell += 1
    return count


@inlined
def _find_moments(points: Floats, first: int, stop: int, out: Floats) -> None:
    """Centre of mass, GM, and the quadrupole about that centre: xx, yy, zz, xy, xz, yz."""
    ox, oy, oz = points[0, first], points[1, first], points[2, first]  # a nearby origin keeps precision
    gm = x = y = z = xx = yy = zz = xy = xz = yz = 0.0
    for k in range(first, stop):
        m, dx, dy, dz = points[3, k], points[0, k] - ox, points[1, k] - oy, points[2, k] - oz
        gm, x, y, z = gm + m, x + m * dx, y + m * dy, z + m * dz
        xx, yy, zz = xx + m * dx * dx, yy + m * dy * dy, zz + m * dz * dz
        xy, xz, yz = xy + m * dx * dy, xz + m * dx * dz, yz + m * dy * dz
    cx, cy, cz = (x / gm, y / gm, z / gm) if gm > 0 else (0.0, 0.0, 0.0)
    out[0], out[1], out[2], out[3] = ox + cx, oy + cy, oz + cz, gm
    xx, yy, zz = xx - x * cx, yy - y * cy, zz - z * cz
    trace = xx + yy + zz
    out[4], out[5], out[6] = 3 * xx - trace, 3 * yy - trace, 3 * zz - trace
    out[7], out[8], out[9] = 3 * (xy - x * cy), 3 * (xz - x * cz), 3 * (yz - y * cz)


@inlined
def walk(
    tree: Octree, points: Floats, moments: Floats, group: int, theta: float, far: Ints, near: Ints
) -> Any:
    """List the cells that are far from all the group (size / distance < θ), and the other bodies."""
    first, stop = tree.first[group], tree.stop[group]
    low = high = vector_at(points, 0, first)
    for k in range(first, stop):
        low, high = np.minimum(low, vector_at(points, 0, k)), np.maximum(high, vector_at(points, 0, k))
    far_count = near_count = cell = 0
    while cell < len(moments):
        centre, side = vector(moments[cell, 0], moments[cell, 1], moments[cell, 2]), tree.cubes[cell, 3]
        gap = np.maximum(np.maximum(low - centre, centre - high), 0.0)
        apart = tree.first[cell] >= stop or tree.stop[cell] <= first
        if apart and side * side < theta * theta * dot(gap, gap):
            far[far_count], far_count, cell = cell, far_count + 1, tree.skip[cell]
            continue
        if tree.skip[cell] == cell + 1:
            for k in range(tree.first[cell], tree.stop[cell]):
                near[near_count], near_count = k, near_count + 1
        cell += 1
    return far_count, near_count


@inlined
def _towards_cell(m: Floats, c: Any, x: Vector, softening: float) -> tuple[Vector, Lanes]:
    """The offset, and 1 / r to seven figures, which is far finer than the tree's own error."""
    offset = splat(vector(m[c, 0], m[c, 1], m[c, 2])) - x
    return offset, rough_inverse_root(fused_dot(offset, offset, softening))


@inlined
def _cell_pull(m: Floats, c: Any, offset: Vector, per_r: Lanes, a: Vector, depth: Lanes) -> Any:
    """Add a cell to a and −V: a point mass plus the quadrupole term, which corrects for its shape."""
    u, per_r2 = offset * per_r, per_r * per_r
    skew = vector(
        fused(m[c, 4], u[0], fused(m[c, 7], u[1], m[c, 8] * u[2])),
        fused(m[c, 7], u[0], fused(m[c, 5], u[1], m[c, 9] * u[2])),
        fused(m[c, 8], u[0], fused(m[c, 9], u[1], m[c, 6] * u[2])),
    )
    along = fused(skew[0], u[0], fused(skew[1], u[1], skew[2] * u[2])) * per_r2
    a = fused(fused(u, fused(along, 2.5, m[c, 3]), skew * -per_r2), per_r2, a)
    return a, fused(fused(along, 0.5, m[c, 3]), per_r, depth)


@kernel
def _sum_for_groups(
    law: ShrunkLaw,
    theta: float,
    tree: Octree,
    points: Floats,
    moments: Floats,
    groups: Ints,
    far: Ints,
    near: Ints,
    out: Floats,
) -> None:
    softening = law.softening_squared
    for group in groups:
        far_count, near_count = walk(tree, points, moments, group, theta, far, near)
        for first in range(tree.first[group], tree.stop[group], WIDTH):
            x, a, depth = load_vectors(points, 0, first), splat(vector(0.0, 0.0, 0.0)), splat(0.0)
            # Each root is begun a turn early, as it is slow. Indices are unsigned, so numba tests no signs.
            far[far_count] = 0
            offset, per_r = _towards_cell(moments, np.uint64(far[0]), x, softening)
            for k in range(far_count):
                following = _towards_cell(moments, np.uint64(far[k + 1]), x, softening)
                a, depth = _cell_pull(moments, np.uint64(far[k]), offset, per_r, a, depth)
                offset, per_r = following
            for k in range(near_count):
                j = np.uint64(near[k])
                offset = splat(vector(points[0, j], points[1, j], points[2, j])) - x
                per_r = inverse_distance(offset, softening)
                well = points[3, j] * per_r
                a, depth = fused(offset, well * per_r * per_r, a), depth + well
            for k in range(WIDTH):
                if first + k < tree.stop[group]:
                    set_vector(out, 0, tree.order[first + k], a[:, k])
                    out[3, tree.order[first + k]] = -depth[k]
