"""An octree in flat arrays: space cut into eighths, and those again, until each holds a few points."""

from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.compiled import kernel

LEAF = 16  # points in a cell that is not cut further
_DEEPEST = 48  # points that share a cell this deep are as good as coincident


class Octree(NamedTuple):
    """Cells in depth-first order, so a walk needs no stack: go to the next cell to open one, or skip."""

    order: Ints  # the points, listed cell by cell
    first: Ints  # a cell holds order[first:stop]
    stop: Ints
    skip: Ints  # the next cell that is not inside this one; for a leaf, simply the next
    cubes: Floats  # centre x, y, z, and side


@kernel
def build(x: Floats, count: int) -> Octree:
    """The tree over the first `count` columns of `x`."""
    order, scratch, octants = np.arange(count), np.empty(count, np.int64), np.empty(count, np.int64)
    cx, cy, cz, side = _bounding_cube(x, count)
    waiting = [(0, count, 0, cx, cy, cz, side)]
    cells = waiting[:0]
    ends = np.empty(8, np.int64)
    while waiting:
        cell = waiting.pop()
        cells.append(cell)
        first, stop, depth, cx, cy, cz, side = cell
        if stop - first <= LEAF or depth == _DEEPEST:
            continue
        for k in range(first, stop):
            point = order[k]
            octants[k] = (x[0, point] > cx) + 2 * (x[1, point] > cy) + 4 * (x[2, point] > cz)
        _sort_by_octant(order, octants, first, stop, scratch, ends)
        for octant in range(7, -1, -1):
            begin = ends[octant - 1] if octant else first
            if ends[octant] > begin:
                dx, dy, dz = (octant & 1) - 0.5, (octant >> 1 & 1) - 0.5, (octant >> 2) - 0.5
                half = side / 2
                waiting.append(
                    (begin, ends[octant], depth + 1, cx + dx * half, cy + dy * half, cz + dz * half, half)
                )
    return _flattened(order, cells)


@kernel
def _bounding_cube(x: Floats, count: int) -> tuple[float, float, float, float]:
    middle, side = np.empty(3), 0.0
    for axis in range(3):
        low, high = np.inf, -np.inf
        for point in range(count):
            low, high = min(low, x[axis, point]), max(high, x[axis, point])
        middle[axis], side = (low + high) / 2, max(side, high - low)
    return middle[0], middle[1], middle[2], side


@kernel
def _sort_by_octant(order: Ints, octants: Ints, first: int, stop: int, scratch: Ints, ends: Ints) -> None:
    """A counting sort of order[first:stop], which leaves in `ends` where each octant stops."""
    ends.fill(0)
    for k in range(first, stop):
        ends[octants[k]] += 1
    place = first
    for octant in range(8):
        ends[octant], place = place, place + ends[octant]
    for k in range(first, stop):
        scratch[ends[octants[k]]] = order[k]
        ends[octants[k]] += 1
    for k in range(first, stop):
        order[k] = scratch[k]


@kernel
def _flattened(order: Ints, cells: list[tuple[int, int, int, float, float, float, float]]) -> Octree:
    count = len(cells)
    first, stop, skip = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count, np.int64)
    cubes = np.empty((count, 4))
    for c in range(count - 1, -1, -1):
        first[c], stop[c], _, cubes[c, 0], cubes[c, 1], cubes[c, 2], cubes[c, 3] = cells[c]
        after = c + 1
        while after < count and first[after] < stop[c]:
            after = skip[after]
        skip[c] = after
    return Octree(order, first, stop, skip, cubes)
