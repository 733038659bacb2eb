"""Barnes-Hut gravity: a far cell of bodies pulls as one, so the cost grows as n log n.

The tree is walked once for each group of neighbours, and `tree_sums` then sums the lists that the walk makes.
"""

from typing import Any

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.kernels.compiling import inlined, kernel
from solar.kernels.gravity import octree, tree_sums
from solar.kernels.gravity.direct import PaddedLaw, load_vectors, set_vector, vector_at
from solar.kernels.gravity.octree import Octree
from solar.kernels.gravity.tree_sums import Sources
from solar.kernels.lanes import WIDTH, vector
from solar.kernels.threads import on_all_cores
from solar.physics.vectors import Vector, dot

_GROUP = 128  # bodies that share a walk
_TASKS = 16
_SIZE = 10  # after a cell's moments: the longest side of the box round its bodies


def accelerations(law: PaddedLaw, theta: float, x: Floats) -> Floats:
    """As columns, like `x`."""
    return _at_every_body(law, theta, x, 3)


def potentials(law: PaddedLaw, theta: float, x: Floats) -> Floats:
    return _at_every_body(law, theta, x, 1)[0]


def _at_every_body(law: PaddedLaw, theta: float, x: Floats, rows: int) -> Floats:
    tree = octree.build(x[:, : law.size].T)
    points, moments, groups = summary(tree, law.gm, x)
    found = np.zeros((rows, x.shape[1]))

    def work(share: Ints) -> None:
        far, near = np.empty(len(moments) + 2, np.int64), np.empty(law.size + octree.LEAF, np.int64)
        _sum_for_groups(law, theta, tree, points, moments, share, far, near, found)

    on_all_cores(work, np.array_split(groups, _TASKS))
    return found


def summary(tree: Octree, gm: Floats, x: Floats) -> tuple[Floats, Floats, Ints]:
    """The bodies in the tree's order (x, y, z, GM), each cell's moments, and the cells that are groups.

    The last of the bodies, and of the cells, is a spare with no mass.
    """
    points, moments = np.zeros((4, x.shape[1])), np.zeros((len(tree.first) + 1, _SIZE + 1))
    groups = np.empty(len(moments), np.int64)
    return points, moments, groups[: _summarise(tree, gm, x, points, moments, groups)]


@kernel
def _summarise(tree: Octree, gm: Floats, x: Floats, points: Floats, moments: Floats, groups: Ints) -> int:
    for k in range(len(tree.order)):
        set_vector(points, 0, k, vector_at(x, 0, tree.order[k]))
        points[3, k] = gm[tree.order[k]]
    for cell in range(len(tree.first)):
        _find_moments(points, tree.first[cell], tree.stop[cell], moments[cell])
        low, high = _box_round(points, tree.first[cell], tree.stop[cell])
        moments[cell, _SIZE] = max(high[0] - low[0], high[1] - low[1], high[2] - low[2])
    count = cell = 0
    while cell < len(tree.first):
        if tree.stop[cell] - tree.first[cell] <= _GROUP or tree.skip[cell] == cell + 1:
            groups[count], count, cell = cell, count + 1, tree.skip[cell]
        else:
            cell += 1
    return count


@inlined
def _box_round(points: Floats, first: int, stop: int) -> tuple[Vector, Vector]:
    low = high = vector_at(points, 0, first)
    for k in range(first, stop):
        low, high = np.minimum(low, vector_at(points, 0, k)), np.maximum(high, vector_at(points, 0, k))
    return low, high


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
    low, high = _box_round(points, first, stop)
    far_count = near_count = cell = 0
    while cell < len(tree.first):
        centre, size = vector(moments[cell, 0], moments[cell, 1], moments[cell, 2]), moments[cell, _SIZE]
        gap = np.maximum(np.maximum(low - centre, centre - high), 0.0)
        apart = tree.first[cell] >= stop or tree.stop[cell] <= first
        if apart and size * size < theta * theta * dot(gap, gap):
            far[far_count], far_count, cell = cell, far_count + 1, tree.skip[cell]
            continue
        if tree.skip[cell] == cell + 1:
            begin, count = tree.first[cell], tree.stop[cell] - tree.first[cell]
            for k in range(max(count, octree.LEAF)):  # a loop of a steady length is quicker than a short one
                near[np.uint64(near_count + k)] = begin + k
            near_count += count
        cell += 1
    return far_count, near_count


@inlined
def _in_threes(listed: Ints, count: int, spare: int) -> Ints:
    listed[count] = listed[count + 1] = spare
    return listed[: (count + 2) // 3 * 3]


@kernel
def _sum_for_groups(
    law: PaddedLaw,
    theta: float,
    tree: Octree,
    points: Floats,
    moments: Floats,
    groups: Ints,
    far: Ints,
    near: Ints,
    out: Floats,
) -> None:
    """`out` has three rows for accelerations, or one for potentials."""
    for group in groups:
        far_count, near_count = walk(tree, points, moments, group, theta, far, near)
        cells = Sources(moments.T, _in_threes(far, far_count, len(moments) - 1))
        bodies = Sources(points, _in_threes(near, near_count, points.shape[1] - 1))
        for first in range(tree.first[group], tree.stop[group], WIDTH):
            x, count = load_vectors(points, 0, first), min(WIDTH, tree.stop[group] - first)
            if len(out) == 3:
                a = tree_sums.acceleration(x, bodies, cells, law.softening_squared)
                for k in range(count):
                    set_vector(out, 0, tree.order[first + k], a[:, k])
            else:
                potential = tree_sums.potential(x, bodies, cells, law.softening_squared)
                for k in range(count):
                    out[0, tree.order[first + k]] = potential[k]
