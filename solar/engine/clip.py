"""Lines and dots from world space to marks on the screen: transform, clip, project, and find the layer.

Each kernel writes from `marks[count]` on and returns the new count. Marks past the end are counted but
lost, so that the caller can make room and try again.
"""

import math
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import inlined, shared
from solar.base.lanes import WIDTH, absolute, lane, larger, load, splat, sqrt, where_positive
from solar.engine.camera import Lens, to_screen
from solar.engine.canvas import Colours
from solar.engine.lean import lean_kernel
from solar.engine.order import layer_at
from solar.engine.records import DASH_PERIOD, DASHED, GLOW, PIN, Records
from solar.engine.vectors import Axes, Vector, clamp, dot, minus, moved, onto, row

MARGIN = 12.0  # pixels kept beyond each edge, so that a line's end never shows
MOST_BLOCKERS = 12
_NOWHERE = (math.nan, math.nan, math.nan)


class Sight(NamedTuple):
    """The camera, and the spheres that it sees."""

    eye: Vector
    axes: Axes
    lens: Lens
    depths: Floats  # of all the spheres, far to near
    blockers: Floats  # the largest spheres, a row each: centre in camera space, radius, screen box
    cuts: Floats  # working space, 2 + 4 * MOST_BLOCKERS long


@inlined
def _in_view(point: Vector, lens: Lens, margin: float) -> bool:
    ahead = point[2]
    wide, high = (lens.width / 2 + margin) * ahead, (lens.height / 2 + margin) * ahead
    return (ahead >= lens.near) & (abs(point[0]) * lens.focal <= wide) & (abs(point[1]) * lens.focal <= high)


@shared
def clip_line(a: Vector, b: Vector, lens: Lens) -> tuple[Vector, Vector]:
    """The part of a line that is inside the near plane and the four sides of the view; NaN if none is."""
    backwards = dot(a, a) > dot(b, b)
    if backwards:  # measured from the far end, the near end would be lost in rounding
        a, b = b, a
    step = minus(b, a)
    wide, high = lens.width / 2 + MARGIN, lens.height / 2 + MARGIN
    focal = lens.focal
    normals = (
        (0.0, 0.0, 1.0),
        (focal, 0.0, wide),
        (-focal, 0.0, wide),
        (0.0, focal, high),
        (0.0, -focal, high),
    )
    enter, leave = 0.0, 1.0
    for side in range(5):
        inside, rate = dot(normals[side], a) - (lens.near if side == 0 else 0.0), dot(normals[side], step)
        if rate > 0:
            enter = max(enter, -inside / rate)
        elif rate < 0:
            leave = min(leave, -inside / rate)
        elif not inside >= 0:
            return _NOWHERE, _NOWHERE
    a, b = moved(a, step, enter), moved(a, step, leave)
    if not (enter < leave and a[2] > 0 and b[2] > 0):
        return _NOWHERE, _NOWHERE
    return (b, a) if backwards else (a, b)


@inlined
def _put(
    marks: Records, count: int, ends: tuple[float, ...], size: float, colour: int, layer: int, kind: int
) -> int:
    mark = marks[np.uint64(min(count, len(marks) - 1))]
    mark.x, mark.y, mark.x2, mark.y2 = ends
    mark.size, mark.colour, mark.layer, mark.kind = size, colour, layer, kind
    return count + 1


@inlined
def _crossings(a: Vector, step: Vector, centre: Vector, squared_radius: float) -> tuple[float, float]:
    """The shares of `step` at which a line enters and leaves a ball, held between 0 and 1."""
    length = dot(step, step)
    closest = dot(minus(centre, a), step) / length
    miss = minus(moved(a, step, closest), centre)
    half = math.sqrt((squared_radius - dot(miss, miss)) / length)  # NaN for a miss, which clamps to 0
    return clamp(closest - half, 0.0, 1.0), clamp(closest + half, 0.0, 1.0)


@inlined
def _inside(point: Vector, blockers: Floats) -> bool:
    inside = False
    for k in range(len(blockers)):
        offset = minus(point, row(blockers, k))
        inside |= dot(offset, offset) < blockers[k, 3] ** 2
    return inside


@inlined
def _find_cuts(a: Vector, b: Vector, ends: tuple[float, ...], blockers: Floats, cuts: Floats) -> int:
    """Where a line goes into a large sphere, or from behind one to in front: sorted shares, from 0 to 1."""
    left, right = min(ends[0], ends[2]), max(ends[0], ends[2])
    top, bottom = min(ends[1], ends[3]), max(ends[1], ends[3])
    cuts[0], cuts[1], found = 0.0, 1.0, 2
    for k in range(len(blockers)):
        beside = (right < blockers[k, 4]) | (left > blockers[k, 6])
        if beside | (bottom < blockers[k, 5]) | (top > blockers[k, 7]):
            continue
        centre, squared_radius, step = row(blockers, k), blockers[k, 3] ** 2, minus(b, a)
        tangent = dot(centre, centre) - squared_radius
        for cut in _crossings(a, step, centre, squared_radius) + _crossings(
            a, step, (0.0, 0.0, 0.0), tangent
        ):
            place = found
            while cuts[place - 1] > cut:
                cuts[place] = cuts[place - 1]
                place -= 1
            cuts[place] = cut
            found += 1
    return found


@lean_kernel
def add_path(
    marks: Records, count: int, sight: Sight, points: Floats, colours: Colours, width: float, kind: int
) -> int:
    """Join each point to the next. A row of NaN breaks the path. Colours are one a point, or one for all."""
    eye, axes, lens, depths, blockers, cuts = sight
    following, travelled = _NOWHERE, 0.0
    for index in range(len(points)):
        a, following = following, onto(axes, minus(row(points, index), eye))
        b, colour = following, colours[min(index, len(colours) - 1)]
        if math.isnan(a[2] + b[2]):
            continue
        if not (_in_view(a, lens, MARGIN) & _in_view(b, lens, MARGIN)):
            a, b = clip_line(a, b, lens)
            if math.isnan(a[2]):
                continue
        ends, step = to_screen(a, lens) + to_screen(b, lens), minus(b, a)
        found = _find_cuts(a, b, ends, blockers, cuts)
        for piece in range(found - 1):
            middle = moved(a, step, (cuts[piece] + cuts[piece + 1]) / 2)
            if found > 2:
                if cuts[piece] == cuts[piece + 1] or _inside(middle, blockers):
                    continue
                start, end = moved(a, step, cuts[piece]), moved(a, step, cuts[piece + 1])
                ends = to_screen(start, lens) + to_screen(end, lens)
            count = _put(marks, count, ends, width, colour, layer_at(depths, dot(middle, middle)), kind)
            if kind == DASHED:
                marks[min(count, len(marks)) - 1].extra = travelled
                travelled = (travelled + math.hypot(ends[2] - ends[0], ends[3] - ends[1])) % (
                    DASH_PERIOD * width
                )
    return count


@lean_kernel
def add_dots(
    marks: Records, count: int, sight: Sight, points: Floats, colours: Colours, radii: Floats, kind: int
) -> int:
    """A dot of so many pixels at each point. A glow goes beneath everything."""
    eye, axes, lens, depths, _, _ = sight
    for index in range(len(points)):
        point, radius = onto(axes, minus(row(points, index), eye)), radii[min(index, len(radii) - 1)]
        if _in_view(point, lens, radius + 1):
            layer = 0 if kind == GLOW else layer_at(depths, dot(point, point))
            centre, colour = to_screen(point, lens), colours[min(index, len(colours) - 1)]
            count = _put(marks, count, centre + centre, radius, colour, layer, kind)
    return count


@inlined
def _eight(columns: Floats, first: int) -> Vector:
    return load(columns, (0, first)), load(columns, (1, first)), load(columns, (2, first))


@lean_kernel
def add_pins(
    marks: Records,
    count: int,
    sight: Sight,
    points: Floats,
    directions: Floats,
    heads: Colours,
    shaft: int,
    sizes: Vector,
) -> int:
    """A dot with a line along its direction, of one length on the screen. Sizes: radius, length, width.

    Points and directions are 3 x n, padded with NaN to a whole number of lanes.
    """
    eye, axes, lens, depths, _, _ = sight
    radius, length, width = sizes
    for first in range(0, points.shape[1], WIDTH):
        point = onto(axes, minus(_eight(points, first), eye))
        heading, (x, y) = onto(axes, _eight(directions, first)), to_screen(point, lens)
        dx, dy = heading[0] * point[2] - point[0] * heading[2], heading[1] * point[2] - point[1] * heading[2]
        squared = dx * dx + dy * dy
        scale = where_positive(squared, length / sqrt(squared))
        outside = larger(
            absolute(x - lens.width / 2) - lens.width / 2, absolute(y - lens.height / 2) - lens.height / 2
        )
        distances = where_positive(point[2] - lens.near, where_positive(length - outside, dot(point, point)))
        tip_x, tip_y, layers = x + dx * scale, y + dy * scale, splat(0.0)
        for depth in depths:
            layers += where_positive(depth - distances, 1.0)
        for k in range(WIDTH):
            distance, head = lane(distances, k), heads[min(first + k, len(heads) - 1)]
            if distance > 0:
                ends = lane(x, k), lane(y, k), lane(tip_x, k), lane(tip_y, k)
                mark = marks[np.uint64(min(count, len(marks) - 1))]
                mark.extra, mark.shaft = width, shaft
                count = _put(marks, count, ends, radius, head, int(lane(layers, k)), PIN)
    return count
