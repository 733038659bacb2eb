"""Pins: a dot with a line along its direction, of one length on the screen. There may be tens of thousands.

The smallest, "hairs", take only eight pixels. Unless one is in front of a sphere, it needs no layer: it is
painted before all else, straight from a table.
"""

from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.engine.colours import Colours
from solar.engine.records import PIN, Records
from solar.kernels.compiling import inlined
from solar.kernels.gravity.roots import rough_inverse_root
from solar.kernels.lanes import WIDTH, Lanes, load, splat, store, vector, where_positive
from solar.kernels.raster.blending import prefetch, sprinkle
from solar.kernels.raster.canvas import Canvas, strength
from solar.kernels.raster.marks import Sight, layer_at, put_mark, to_screen
from solar.kernels.raster.vectors import dot, onto, pixel_kernel, read, smaller

HAIR_RADIUS = 0.62  # pixels
_FINE = 8  # binary places to which a hair's table gives pixels
_AHEAD = 8  # hairs
_ON_LINE = np.repeat([0.0, 1.0], 4)  # a hair's first four pixels are round its head


def _head_shares() -> Floats:
    """How much of those four the head covers, for each of 8 x 8 places between their centres."""
    down, across = np.indices((8, 8)).reshape(2, -1, 1) / 8
    squared = (across - [0, 1, 0, 1]) ** 2 + (down - [0, 0, 1, 1]) ** 2
    return np.pad(np.maximum(1 - squared / (HAIR_RADIUS + 0.5) ** 2, 0), [(0, 0), (0, 4)])


_HEAD_SHARES = _head_shares()


@inlined
def _project(sight: Sight, points: Floats, directions: Floats, first: int, length: float) -> Any:
    """x, y, dx and dy on the screen, and the squared distance, which is zero if it is out of view."""
    axes, eye, lens = sight.axes, sight.eye, sight.lens
    xs, ys, zs = (0, first), (1, first), (2, first)
    point = onto(axes, vector(load(points, xs), load(points, ys), load(points, zs)) - splat(read(eye)))
    heading = onto(axes, vector(load(directions, xs), load(directions, ys), load(directions, zs)))
    x, y = to_screen(point, lens)
    dx, dy = heading[0] * point[2] - point[0] * heading[2], heading[1] * point[2] - point[1] * heading[2]
    squared = dx * dx + dy * dy
    scale = where_positive(squared, length * rough_inverse_root(squared))
    outside = np.maximum(np.maximum(-x, x - lens.width), np.maximum(-y, y - lens.height))
    distances = where_positive(point[2] - lens.near, where_positive(length - outside, dot(point, point)))
    return x, y, dx * scale, dy * scale, distances


@inlined
def _clearance(sight: Sight, spheres: Records, x: Lanes, y: Lanes, distances: Lanes, length: float) -> Lanes:
    """Positive where a pin is clear of the picture's edges, and in front of no sphere."""
    clearance = np.minimum(np.minimum(x, sight.lens.width - x), np.minimum(y, sight.lens.height - y)) - (
        length + 2
    )
    for sphere in spheres:
        box = sphere.box
        beside = np.maximum(np.maximum(box[0] - x, x - box[2]), np.maximum(box[1] - y, y - box[3]))
        clearance = np.minimum(clearance, np.maximum(beside, distances - sphere.depth))
    return where_positive(distances, clearance)


@pixel_kernel
def add_pins(
    marks: Records,
    count: int,
    sight: Sight,
    spheres: Records,
    points: Floats,
    directions: Floats,
    heads: Colours,
    shaft: int,
    sizes: tuple[float, float, float],
    hairs: Floats,
) -> int:
    """Points and directions are 3 x n, padded with NaN if n is less than eight. Sizes: radius, length, width.

    Unless `hairs` is empty it gets x, y and a tenth of dx and dy for each hair, and zeros for other pins.
    """
    radius, length, width = sizes
    for start in range(0, points.shape[1], WIDTH):
        first = smaller(start, points.shape[1] - WIDTH)  # the last eight may overlap those before
        x, y, dx, dy, distances = _project(sight, points, directions, first, length)
        if len(hairs):
            clear = _clearance(sight, spheres, x, y, distances, length)
            clear = where_positive((length + 1) * (length + 1) - dx * dx - dy * dy, clear)  # not NaN
            store(hairs, (0, first), where_positive(clear, x * 2**_FINE))
            store(hairs, (1, first), where_positive(clear, y * 2**_FINE))
            store(hairs, (2, first), where_positive(clear, dx * (2**_FINE / 10)))
            store(hairs, (3, first), where_positive(clear, dy * (2**_FINE / 10)))
            distances = distances - where_positive(clear, distances)
        for k in range(start - first, WIDTH if np.max(distances) > 0 else 0):
            if distances[k] > 0:
                ends, head = (
                    (x[k], y[k], x[k] + dx[k], y[k] + dy[k]),
                    heads[smaller(first + k, len(heads) - 1)],
                )
                mark = marks[np.uint64(smaller(count, len(marks) - 1))]
                mark.extra, mark.shaft = width, shaft
                count = put_mark(marks, count, ends, radius, head, layer_at(sight.depths, distances[k]), PIN)
    return count


@inlined
def _place(x: Any, y: Any, stride: int) -> Any:
    return (y >> _FINE) * stride + (x >> _FINE)


@pixel_kernel
def paint_hairs(canvas: Canvas, hairs: Floats, heads: Colours, shaft: int) -> None:
    """On the whole picture. Most of the time goes in waiting for pixels, so they are asked for early."""
    stride, half, on_line = canvas.stride, 1 << _FINE - 1, load(_ON_LINE, 0) * strength(shaft)
    for k in range(hairs.shape[1]):
        soon = np.uint64(smaller(k + _AHEAD, hairs.shape[1] - 1))
        x, y, dy = np.int64(hairs[0, soon]), np.int64(hairs[1, soon]), np.int64(hairs[3, soon])
        for down in (-half, half, 5 * dy, 9 * dy):
            prefetch(canvas.pixels, _place(x, y + down, stride))
        x, y, dx, dy = (
            np.int64(hairs[0, k]),
            np.int64(hairs[1, k]),
            np.int64(hairs[2, k]),
            np.int64(hairs[3, k]),
        )
        if not x:
            continue
        corner, head = _place(x - half, y - half, stride), heads[np.uint64(smaller(k, len(heads) - 1))]
        places = (
            corner,
            corner + 1,
            corner + stride,
            corner + stride + 1,
            _place(x + 3 * dx, y + 3 * dy, stride),
            _place(x + 5 * dx, y + 5 * dy, stride),
            _place(x + 7 * dx, y + 7 * dy, stride),
            _place(x + 9 * dx, y + 9 * dy, stride),
        )
        between = ((y - half) >> (_FINE - 3) & 7) * 8 + ((x - half) >> (_FINE - 3) & 7)
        sprinkle(
            canvas.pixels, places, head, shaft, load(_HEAD_SHARES, (between, 0)) * strength(head) + on_line
        )
