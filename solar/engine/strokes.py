"""Marks to pixels. Each pixel gets the share of the colour that the shape covers, which smooths edges."""

import math

import numpy as np

from solar.base.compiled import inlined, shared
from solar.engine.canvas import Canvas, added, mixed, strength
from solar.engine.records import ARROWHEAD, DASH_PERIOD, DASHED, GLOW, LINE, SPARK, Record, Records
from solar.engine.vectors import clamp

THIN = 2.6  # up to this width, nobody can see that a line's ends are not square


@inlined
def pixels_between(low: float, high: float, first: int, stop: int) -> tuple[int, int]:
    """The range of pixels that an interval touches, kept within `first` to `stop`."""
    return int(clamp(low, first, stop)), int(clamp(high + 1, first, stop))


@inlined
def _upright(mark: Record, canvas: Canvas) -> tuple[tuple[float, ...], tuple[int, ...], tuple[int, ...]]:
    """A line's ends with its longer axis first, and each axis's first pixel, stop and step in memory."""
    x, y, x2, y2 = np.float64(mark.x), np.float64(mark.y), np.float64(mark.x2), np.float64(mark.y2)
    columns, rows = (np.int64(0), canvas.width, np.int64(1)), (canvas.top, canvas.bottom, canvas.stride)
    if abs(x2 - x) >= abs(y2 - y):
        return (x, y, x2, y2), columns, rows
    return (y, x, y2, x2), rows, columns


@inlined
def _thin_line(canvas: Canvas, mark: Record) -> None:
    """Step along the longer axis, and share the line's thickness among the pixels across it."""
    (u, v, u2, v2), along, across = _upright(mark, canvas)
    start, end, slope = min(u, u2), max(u, u2), (v2 - v) / (u2 - u)
    if not end > start:
        return
    thickness = mark.size * math.sqrt(1 + slope * slope)
    pixels, colour, full, taps = canvas.pixels, mark.colour, strength(mark.colour), int(thickness) + 2
    first, stop = pixels_between(start, end, along[0], along[1])
    for i in range(first, stop):
        weight = full * (min(end, i + 1.0) - max(start, i + 0.0))
        low = v + slope * (i + 0.5 - u) - thickness / 2
        nearest = math.floor(low)
        covered, reach = 0.0, nearest + 1 - low
        for j in range(nearest, nearest + taps):
            so_far = min(reach, thickness)
            if across[0] <= j < across[1]:
                at = np.uint64(i * along[2] + j * across[2])
                pixels[at] = mixed(pixels[at], colour, int(weight * (so_far - covered)))
            covered, reach = so_far, reach + 1


@shared
def _wide_line(canvas: Canvas, mark: Record) -> None:
    """Measure each pixel along and across the line: it may be wide, dashed, or taper to a point."""
    (u, v, u2, v2), along, across = _upright(mark, canvas)
    length, half = math.hypot(u2 - u, v2 - v), mark.size / 2
    if not length > 0:
        return
    du, dv = (u2 - u) / length, (v2 - v) / length
    taper = half / length if mark.kind == ARROWHEAD else 0.0
    period, reach = DASH_PERIOD * mark.size, (half + 0.5) / abs(du)
    pixels, colour, full = canvas.pixels, mark.colour, strength(mark.colour)
    first, stop = pixels_between(min(u, u2) - half - 1, max(u, u2) + half + 1, along[0], along[1])
    for i in range(first, stop):
        middle = v + dv / du * (i + 0.5 - u)
        low, high = pixels_between(middle - reach, middle + reach, across[0], across[1])
        for j in range(low, high):
            gone, aside = (i + 0.5 - u) * du + (j + 0.5 - v) * dv, (j + 0.5 - v) * du - (i + 0.5 - u) * dv
            cover = clamp(half - taper * gone + 0.5 - abs(aside), 0.0, 1.0)
            cover *= clamp(gone + 0.5, 0.0, 1.0) - clamp(gone - length + 0.5, 0.0, 1.0)
            if mark.kind == DASHED:
                cover *= clamp(0.3 * period + 0.5 - abs((gone + mark.phase) % period - period / 2), 0.0, 1.0)
            at = np.uint64(i * along[2] + j * across[2])
            pixels[at] = mixed(pixels[at], colour, int(full * cover))


@inlined
def _dot(canvas: Canvas, mark: Record) -> None:
    """A disc. A spark adds its light to what is there; a dot covers it."""
    x, y, outer = np.float64(mark.x), np.float64(mark.y), mark.size + 0.5
    pixels, colour, full = canvas.pixels, mark.colour, strength(mark.colour)
    side, sharpness = int(2 * outer) + 1, 1 / max(2.0 * mark.size, outer * outer if outer < 1.5 else 0.0)
    left, top = math.ceil(x - outer - 0.5), math.ceil(y - outer - 0.5)
    for j in range(max(top, canvas.top), min(top + side, canvas.bottom)):
        room = outer * outer - (j + 0.5 - y) ** 2
        for i in range(max(left, 0), min(left + side, canvas.width)):
            share = int(full * clamp((room - (i + 0.5 - x) ** 2) * sharpness, 0.0, 1.0))
            at = np.uint64(j * canvas.stride + i)
            pixels[at] = (
                added(pixels[at], colour, share) if mark.kind == SPARK else mixed(pixels[at], colour, share)
            )


@shared
def _glow(canvas: Canvas, mark: Record) -> None:
    """A soft light that falls off as the inverse square, and reaches nothing at its radius."""
    x, y, radius = np.float64(mark.x), np.float64(mark.y), np.float64(mark.size)
    colour, full, scale = mark.colour, strength(mark.colour), 1 / (radius * radius)
    top, bottom = pixels_between(y - radius, y + radius, canvas.top, canvas.bottom)
    for j in range(top, bottom):
        rise = (j + 0.5 - y) ** 2
        half = math.sqrt(radius * radius - rise)
        left, right = pixels_between(x - half, x + half, 0, canvas.width)
        line = canvas.pixels[j * canvas.stride + left : j * canvas.stride + right]
        for i in range(len(line)):
            out = min(1.0, ((left + i + 0.5 - x) ** 2 + rise) * scale)
            line[i] = mixed(line[i], colour, np.int32(full * (1 - out) ** 2 / (1 + 36 * out)))


@shared
def paint_marks(canvas: Canvas, marks: Records, first: int, stop: int) -> None:
    for index in range(first, stop):
        mark = marks[np.uint64(index)]
        reach = mark.size + 1
        if (max(mark.y, mark.y2) + reach < canvas.top) | (min(mark.y, mark.y2) - reach > canvas.bottom):
            continue
        if mark.kind == LINE and mark.size <= THIN:
            _thin_line(canvas, mark)
        elif mark.kind <= ARROWHEAD:
            _wide_line(canvas, mark)
        elif mark.kind == GLOW:
            _glow(canvas, mark)
        else:
            _dot(canvas, mark)
