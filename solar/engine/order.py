"""Painter's order: far things first, with no depth buffer.

Spheres are sorted by the length of a tangent from the eye. Every visible point of a sphere is nearer
than that and every hidden point is farther, so the same number also places lines and dots exactly.
"""

import math

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.compiled import inlined
from solar.engine.camera import Lens
from solar.engine.lean import lean_kernel
from solar.engine.records import RING_OUTER, Record, Records
from solar.engine.vectors import Axes, Vector, cross, dot, minus, moved, onto, times, unit, vector

STREAMER_REACH = 1.5  # the longest streamer of a corona, as a multiple of the halo's height


@inlined
def _own_axes(sphere: Record) -> Axes:
    pole, meridian = vector(sphere.pole), vector(sphere.meridian)
    east = cross(pole, meridian)
    if dot(east, east) <= 1e-12 * dot(meridian, meridian):
        east = cross(pole, (0.36, 0.48, 0.8))
    east = unit(east)
    prime = moved(times(cross(east, pole), math.cos(sphere.spin)), east, math.sin(sphere.spin))
    return prime, cross(pole, prime), pole


@inlined
def _span(across: float, ahead: float, radius: float, focal: float, size: float) -> tuple[float, float]:
    """The screen coordinates, along one axis, between which a ball lies."""
    if ahead <= radius:
        return (0.0, size) if ahead > -radius else (-9.0, -9.0)
    tangent = math.sqrt(across * across + ahead * ahead - radius * radius)
    scale = focal / (ahead * ahead - radius * radius)
    middle, half = size / 2 + across * ahead * scale, radius * tangent * scale + 2
    return middle - half, middle + half


@lean_kernel
def place_spheres(spheres: Records, eye: Vector, axes: Axes, lens: Lens) -> None:
    """Work out each sphere's place, size and lighting as the camera sees them."""
    for index in range(len(spheres)):
        sphere = spheres[index]
        centre, radius = vector(sphere.centre), sphere.radius
        seen = onto(axes, minus(centre, eye))
        reach = radius * (RING_OUTER if sphere.rings else 1 + STREAMER_REACH * sphere.halo_height)
        left, right = _span(seen[0], seen[2], reach, lens.focal, lens.width)
        top, bottom = _span(seen[1], seen[2], reach, lens.focal, lens.height)
        sphere.box[0], sphere.box[1], sphere.box[2], sphere.box[3] = left, top, right, bottom
        tangent = dot(seen, seen) - radius * radius
        sphere.depth = tangent if sphere.opacity >= 1 else math.inf
        in_sight = tangent > 0 and right > 0 and left < lens.width and bottom > 0 and top < lens.height
        sphere.pixels = lens.focal * radius / math.sqrt(tangent) if in_sight else 0.0
        own = _own_axes(sphere)
        own_eye = times(onto(own, minus(eye, centre)), 1 / radius)
        light = unit(onto(own, minus(vector(sphere.lamp), centre)))
        for k in range(3):
            sphere.seen[k], sphere.eye[k], sphere.light[k] = seen[k], own_eye[k], light[k]
            sphere.axes[k, 0], sphere.axes[k, 1], sphere.axes[k, 2] = onto(own, axes[k])


@inlined
def layer_at(depths: Floats, squared_distance: float) -> int:
    """How many of the spheres' depths, which run from far to near, lie beyond a point."""
    first, count = 0, len(depths)
    while count > 0:
        half = count >> 1
        beyond = depths[np.uint64(first + half)] > squared_distance
        first += (count - half) * beyond
        count = half
    return first


@lean_kernel
def sort_marks(marks: Records, ordered: Records, starts: Ints) -> None:
    """A counting sort. `starts` comes as zeros, two more than the layers, and gets where each begins."""
    for k in range(len(marks)):
        starts[marks[k].layer + 2] += 1
    for layer in range(2, len(starts)):
        starts[layer] += starts[layer - 1]
    for k in range(len(marks)):
        slot = np.uint64(marks[k].layer + 1)
        ordered[np.uint64(starts[slot])] = marks[k]
        starts[slot] += 1
