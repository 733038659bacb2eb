"""An octree in flat arrays: space cut into eighths, and those again, until each holds a few points."""

from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.kernels.compiling import inlined, when_ready

LEAF = 16  # points in a cell that is not cut further
_DEEPEST = 48  # points that share a cell this deep are as good as coincident


class Octree(NamedTuple):
    """Cells in depth-first order, so a walk needs no stack: go to the next cell to open one, or skip."""

    order: Ints  # the points, listed cell by cell
    first: Ints  # a cell holds order[first:stop]
    stop: Ints
    skip: Ints  # the next cell that is not inside this one; for a leaf, simply the next
    cubes: Floats  # centre x, y, z, and side


def build(positions: Floats) -> Octree:
    x, count = np.array(positions.T, order="C"), len(positions)
    low, high = x.min(axis=1), x.max(axis=1)
    room = count // 2 + 8 * _DEEPEST
    while True:
        first, stop, skip = np.empty((3, room), np.int64)
        tree = Octree(np.arange(count), first, stop, skip, np.empty((room, 4)))
        waiting, cubes = np.zeros((8 * _DEEPEST, 3), np.int64), np.empty((8 * _DEEPEST, 4))
        waiting[0, 1], cubes[0] = count, (*(low + high) / 2, (high - low).max())
        if cells := _divide(x, tree, waiting, cubes, np.empty((2, count), np.int64), np.empty(8, np.int64)):
            return Octree(tree.order, first[:cells], stop[:cells], skip[:cells], tree.cubes[:cells])
        room *= 4


@when_ready
def _divide(x: Floats, tree: Octree, waiting: Ints, cubes: Floats, scratch: Ints, ends: Ints) -> int:
    """Returns the number of cells, or 0 if the tree has no room for them.

    `waiting` (first, stop, depth) and `cubes` are a stack of the cells still to be listed.
    """
    top = cells = 0
    while top >= 0:
        if cells == len(tree.first):
            return 0
        first, stop, depth = waiting[top, 0], waiting[top, 1], waiting[top, 2]
        tree.first[cells], tree.stop[cells], cube = first, stop, tree.cubes[cells]
        for part in range(4):
            cube[part] = cubes[top, part]
        top, cells = top - 1, cells + 1
        if stop - first <= LEAF or depth == _DEEPEST:
            continue
        _sort_by_octant(x, cube, tree.order, first, stop, scratch, ends)
        for octant in range(7, -1, -1):
            begin = ends[octant - 1] if octant else first
            if ends[octant] > begin:
                top += 1
                waiting[top, 0], waiting[top, 1], waiting[top, 2] = begin, ends[octant], depth + 1
                cubes[top, 3] = cube[3] / 2
                for axis in range(3):
                    cubes[top, axis] = cube[axis] + ((octant >> axis & 1) - 0.5) * cubes[top, 3]
    for cell in range(cells - 1, -1, -1):
        after = cell + 1
        while after < cells and tree.first[after] < tree.stop[cell]:
            after = tree.skip[after]
        tree.skip[cell] = after
    return cells


@inlined
def _sort_by_octant(
    x: Floats, cube: Floats, order: Ints, first: int, stop: int, scratch: Ints, ends: Ints
) -> None:
    """A counting sort of order[first:stop], which leaves in `ends` where each octant stops."""
    octants, unsorted = scratch[0], scratch[1]
    for octant in range(8):
        ends[octant] = 0
    for k in range(first, stop):
        point = unsorted[k] = order[k]
        octants[k] = (x[0, point] > cube[0]) + 2 * (x[1, point] > cube[1]) + 4 * (x[2, point] > cube[2])
        ends[octants[k]] += 1
    place = first
    for octant in range(8):
        ends[octant], place = place, place + ends[octant]
    for k in range(first, stop):
        order[ends[octants[k]]] = unsorted[k]
        ends[octants[k]] += 1
