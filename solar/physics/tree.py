"""Barnes-Hut gravity: a far cell of bodies pulls as one, so the cost grows as n log n.

The tree is walked once for each group of neighbours, and the list that the walk makes is then
summed for eight of them at a time.
"""

from typing import Any

import numpy as np

from solar.base import lanes
from solar.base.arrays import Floats, Ints
from solar.base.compiled import inlined, kernel, on_all_cores
from solar.base.lanes import WIDTH, Lanes
from solar.physics import octree
from solar.physics.gravity import Law, inverse_distance, load_vector
from solar.physics.octree import Octree

_GROUP = 128  # bodies that share a walk
_TASKS = 16


def field(law: Law, x: Floats) -> Floats:
    """At every body: the acceleration in rows 0 to 2, and the potential in row 3."""
    tree = octree.build(x, law.size)
    points, moments, groups = _summarise(tree, x, law.gm)
    found = np.zeros((4, x.shape[1]))

    def work(share: Ints) -> None:
        _sum_for_groups(tree, points, moments, share, law.theta, law.softening_squared, found)

    on_all_cores(work, np.array_split(groups, _TASKS))
    return found


@kernel
def _summarise(tree: Octree, x: Floats, gm: Floats) -> tuple[Floats, Floats, Ints]:
    """The bodies in the tree's order (x, y, z, GM), each cell's moments, and the cells that are groups."""
    points = np.zeros((4, x.shape[1]))
    for k, body in enumerate(tree.order):
        points[0, k], points[1, k], points[2, k], points[3, k] = x[0, body], x[1, body], x[2, body], gm[body]
    moments = np.empty((len(tree.first), 10))
    groups, count, cell = np.empty(len(moments), np.int64), 0, 0
    for c in range(len(moments)):
        _find_moments(points, tree.first[c], tree.stop[c], moments[c])
    while cell < len(moments):
        if tree.stop[cell] - tree.first[cell] <= _GROUP or tree.skip[cell] == cell + 1:
            groups[count], count, cell = cell, count + 1, tree.skip[cell]
        else:
            cell += 1
    return points, moments, groups[:count]


@inlined
def _find_moments(points: Floats, first: int, stop: int, out: Floats) -> None:
    """Centre of mass, GM, and the second moments about that centre: xx, yy, zz, xy, xz, yz."""
    ox, oy, oz = points[0, first], points[1, first], points[2, first]  # a nearby origin keeps precision
    gm = x = y = z = xx = yy = zz = xy = xz = yz = 0.0
    for k in range(first, stop):
        m, dx, dy, dz = points[3, k], points[0, k] - ox, points[1, k] - oy, points[2, k] - oz
        gm, x, y, z = gm + m, x + m * dx, y + m * dy, z + m * dz
        xx, yy, zz = xx + m * dx * dx, yy + m * dy * dy, zz + m * dz * dz
        xy, xz, yz = xy + m * dx * dy, xz + m * dx * dz, yz + m * dy * dz
    cx, cy, cz = (x / gm, y / gm, z / gm) if gm > 0 else (0.0, 0.0, 0.0)
    out[0], out[1], out[2], out[3] = ox + cx, oy + cy, oz + cz, gm
    out[4], out[5], out[6] = xx - x * cx, yy - y * cy, zz - z * cz
    out[7], out[8], out[9] = xy - x * cy, xz - x * cz, yz - y * cz


@kernel
def _walk(
    tree: Octree, points: Floats, moments: Floats, group: int, theta: float, far: Ints, near: Ints
) -> Any:
    """List the cells that are far from all the group (size / distance < θ), and the other bodies."""
    first, stop = tree.first[group], tree.stop[group]
    low, high = np.full(3, np.inf), np.full(3, -np.inf)
    for axis in range(3):
        for k in range(first, stop):
            low[axis], high[axis] = min(low[axis], points[axis, k]), max(high[axis], points[axis, k])
    far_count = near_count = cell = 0
    while cell < len(moments):
        distance_squared = 0.0
        for axis in range(3):
            distance_squared += (
                max(0.0, low[axis] - moments[cell, axis], moments[cell, axis] - high[axis]) ** 2
            )
        apart = tree.first[cell] >= stop or tree.stop[cell] <= first
        if apart and tree.cubes[cell, 3] ** 2 < theta**2 * distance_squared:
            far[far_count], far_count, cell = cell, far_count + 1, tree.skip[cell]
            continue
        if tree.skip[cell] == cell + 1:
            for k in range(tree.first[cell], tree.stop[cell]):
                near[near_count], near_count = k, near_count + 1
        cell += 1
    return far_count, near_count


@inlined
def _cell_pull(m: Floats, c: Any, dx: Lanes, dy: Lanes, dz: Lanes, softening_squared: float) -> Any:
    """A point mass plus the quadrupole term, which corrects for the cell's shape."""
    per_r = 1.0 / lanes.sqrt(softening_squared + dx * dx + dy * dy + dz * dz)
    ux, uy, uz, per_r2 = dx * per_r, dy * per_r, dz * per_r, per_r * per_r
    sx = m[c, 4] * ux + m[c, 7] * uy + m[c, 8] * uz
    sy = m[c, 7] * ux + m[c, 5] * uy + m[c, 9] * uz
    sz = m[c, 8] * ux + m[c, 9] * uy + m[c, 6] * uz
    along, trace = sx * ux + sy * uy + sz * uz, m[c, 4] + m[c, 5] + m[c, 6]
    radial = (m[c, 3] + (7.5 * along - 1.5 * trace) * per_r2) * per_r2
    skew = -3.0 * per_r2 * per_r2
    depth = (m[c, 3] + (1.5 * along - 0.5 * trace) * per_r2) * per_r
    return radial * ux + skew * sx, radial * uy + skew * sy, radial * uz + skew * sz, depth


@kernel
def _sum_for_groups(
    tree: Octree, points: Floats, moments: Floats, groups: Ints, theta: float, softening: float, out: Floats
) -> None:
    far, near = np.empty(len(moments), np.int64), np.empty(len(tree.order), np.int64)
    for group in groups:
        far_count, near_count = _walk(tree, points, moments, group, theta, far, near)
        for first in range(tree.first[group], tree.stop[group], WIDTH):
            x, y, z = load_vector(points, first)
            ax = ay = az = depth = lanes.splat(0.0)
            for k in range(far_count):
                c = np.uint64(far[k])  # unsigned, so numba does not test for a negative index
                pull = _cell_pull(
                    moments, c, moments[c, 0] - x, moments[c, 1] - y, moments[c, 2] - z, softening
                )
                ax, ay, az, depth = ax + pull[0], ay + pull[1], az + pull[2], depth + pull[3]
            for k in range(near_count):
                j = np.uint64(near[k])
                dx, dy, dz = points[0, j] - x, points[1, j] - y, points[2, j] - z
                per_r = inverse_distance(dx, dy, dz, softening)
                well = points[3, j] * per_r
                strength = well * per_r * per_r
                ax, ay, az, depth = ax + strength * dx, ay + strength * dy, az + strength * dz, depth + well
            for k in range(min(WIDTH, tree.stop[group] - first)):
                body = tree.order[first + k]
                out[0, body], out[1, body], out[2, body] = (
                    lanes.lane(ax, k),
                    lanes.lane(ay, k),
                    lanes.lane(az, k),
                )
                out[3, body] = -lanes.lane(depth, k)
