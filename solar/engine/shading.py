"""Spans to colours. Pixels are shaded in batches, one stage at a time, so that each loop can be vectorised."""

import math
from typing import Any, NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import inlined, shared
from solar.engine.canvas import Canvas, Colours, mixed, strength
from solar.engine.records import RING_INNER, RING_OUTER, Record
from solar.engine.triangles import COVER, LEFT, RIGHT, ROW, START, STEP
from solar.engine.vectors import Vector, clamp, dot, minus, moved, times, unit, vector

SURFACE, RING, HALO = range(3)  # what the spans are a part of
RING_TEXELS = 1024  # across the finest profile; each coarser one follows it, half as long

BATCH = 256
# Where each quantity starts in a batch's floats, and in its whole numbers.
X, Y, Z, W, ALPHA, SUNLIT, U, V, FLOATS = (k * BATCH for k in range(9))
PIXEL, COLOUR, WHOLES = (k * BATCH for k in range(3))


class Paints(NamedTuple):
    texels: Colours  # cube maps; alpha is gloss
    ring: Colours  # colour and opacity, from RING_INNER to RING_OUTER


@inlined
def _point(batch: Floats, i: int) -> Vector:
    return batch[X + i], batch[Y + i], batch[Z + i]


@inlined
def _parts(colour: Any) -> Vector:
    return (
        float(np.int32(colour >> 16 & 255)),
        float(np.int32(colour >> 8 & 255)),
        float(np.int32(colour & 255)),
    )


@inlined
def _whole(colour: Vector) -> int:
    red, green, blue = (
        clamp(colour[0], 0.0, 255.0),
        clamp(colour[1], 0.0, 255.0),
        clamp(colour[2], 0.0, 255.0),
    )
    return np.int32(red) << 16 | np.int32(green) << 8 | np.int32(blue)


@inlined
def _between(a: Any, b: Any, share: int) -> int:
    """Like `mixed`, for all four parts."""
    even = ((a & 0xFF00FF) * (256 - share) + (b & 0xFF00FF) * share) >> 8 & 0xFF00FF
    return even | ((a >> 8 & 0xFF00FF) * (256 - share) + (b >> 8 & 0xFF00FF) * share) & 0xFF00FF00


@inlined
def cube_coordinates(direction: Vector, size: int) -> tuple[float, float]:
    """Column and row in a cube map: six faces one below another, each with a border of one texel."""
    x, y, z = direction
    if (abs(x) >= abs(y)) & (abs(x) >= abs(z)):
        face, out, u, v = 0.0, x, y, z
    elif abs(y) >= abs(z):
        face, out, u, v = 2.0, y, z, x
    else:
        face, out, u, v = 4.0, z, x, y
    face += 1.0 if out < 0 else 0.0
    scale, middle = 0.5 * size / abs(out), 0.5 * size + 0.5
    column, row = clamp(middle + u * scale, 0.0, size + 0.9), clamp(middle + v * scale, 0.0, size + 0.9)
    return column, row + face * (size + 2)


@inlined
def _look_up(batch: Floats, wholes: Colours, count: int, sphere: Record, texels: Colours) -> None:
    """Each pixel's normal, and the texture's colour there, blended from the four nearest texels."""
    size, first = sphere.texture_size, sphere.texture
    for i in range(count):
        normal = unit(times(_point(batch, i), 1 / batch[W + i]))
        batch[X + i], batch[Y + i], batch[Z + i] = normal
        batch[U + i], batch[V + i] = cube_coordinates(normal, size)
        batch[SUNLIT + i] = 1.0
    for i in range(count):
        u, v = int(batch[U + i] * 256), int(batch[V + i] * 256)
        at = first + (v >> 8) * (size + 2) + (u >> 8)
        upper = _between(texels[np.uint64(at)], texels[np.uint64(at + 1)], u & 255)
        lower = _between(texels[np.uint64(at + size + 2)], texels[np.uint64(at + size + 3)], u & 255)
        wholes[COLOUR + i] = _between(upper, lower, v & 255)


@inlined
def _ring_at(ring: Colours, radius: float, texels: int) -> int:
    """The ring's colour and opacity at a radius, in the profile that is `texels` long."""
    place = int(
        256 * clamp((radius - RING_INNER) / (RING_OUTER - RING_INNER) * texels - 0.5, 0.0, texels - 1.01)
    )
    at = 2 * (RING_TEXELS - texels) + (place >> 8)
    return _between(ring[np.uint64(at)], ring[np.uint64(at + 1)], place & 255)


@inlined
def _ring_detail(sphere: Record) -> int:
    """As many texels as the ring has pixels across it."""
    texels, tilt = 16, abs(sphere.eye[2]) / math.sqrt(dot(vector(sphere.eye), vector(sphere.eye)))
    while texels < min(RING_TEXELS, sphere.pixels * (0.25 + tilt)):
        texels *= 2
    return texels


@inlined
def _shade_by_ring(batch: Floats, count: int, sphere: Record, ring: Colours) -> None:
    """Follow the ray to the lamp as far as the ring's plane, and see how much gets through."""
    light, texels = vector(sphere.light), max(16, _ring_detail(sphere) // 2)
    for i in range(count):
        way = -batch[Z + i] / light[2]
        if way > 0:
            crossing = moved(_point(batch, i), light, way)
            opacity = _ring_at(ring, math.sqrt(dot(crossing, crossing)), texels) >> 24
            batch[SUNLIT + i] = 1 - 0.8 / 255 * opacity


@inlined
def _light(batch: Floats, wholes: Colours, count: int, sphere: Record) -> None:
    """Lambert's cosine law, a glint where the surface is glossy, and haze that thickens towards the limb."""
    eye, light, ambient = vector(sphere.eye), vector(sphere.light), sphere.ambient
    tint, air, haze = times(_parts(sphere.tint), 1 / 255), _parts(sphere.halo), strength(sphere.halo) / 256
    for i in range(count):
        normal, texel = _point(batch, i), wholes[COLOUR + i]
        view = unit(minus(eye, normal))
        height, facing = dot(normal, light), clamp(dot(normal, view), 0.0, 1.0)
        day = max(height + 0.04, 0.0)
        day *= 1.42 / (day + 0.38) * batch[SUNLIT + i]  # the screen's response, and a soft day-night line
        glint = max(0.0, 2 * height * facing - dot(light, view)) ** 32 * day * float(np.int32(texel >> 24))
        own, level = _parts(texel), ambient + (1.04 - ambient) * day
        colour = (
            own[0] * tint[0] * level + glint,
            own[1] * tint[1] * level + glint,
            own[2] * tint[2] * level + glint,
        )
        sky = times(air, clamp(0.42 + 1.5 * height, ambient, 1.0))
        wholes[COLOUR + i] = _whole(
            moved(colour, minus(sky, colour), haze * (0.06 + 0.9 * (1 - facing) ** 3))
        )


@inlined
def _shine(batch: Floats, wholes: Colours, count: int, sphere: Record) -> None:
    """A star is dimmer and redder towards its limb, where we see only its cooler, upper layers."""
    eye, tint = vector(sphere.eye), times(_parts(sphere.tint), 1 / 255)
    for i in range(count):
        normal, own = _point(batch, i), _parts(wholes[COLOUR + i])
        facing = clamp(dot(normal, unit(minus(eye, normal))), 0.0, 1.0)
        red, green, blue = own[0] * tint[0], own[1] * tint[1], own[2] * tint[2]
        white = max(red, max(green, blue)) * 0.42 * facing
        colour = red * (1 + 0.1 * facing), green * (0.86 + 0.14 * facing), blue * (0.72 + 0.2 * facing)
        wholes[COLOUR + i] = _whole(moved(colour, (white, white, white), 0.6))


@inlined
def _shade_ring(batch: Floats, wholes: Colours, count: int, sphere: Record, ring: Colours) -> None:
    """Bands of ice, dimmer from the unlit side, and dark where the planet is between them and the lamp."""
    light, texels, blur = vector(sphere.light), _ring_detail(sphere), max(0.012, 1 / sphere.pixels)
    daylight = 1.0 if light[2] * sphere.eye[2] >= 0 else 0.72
    for i in range(count):
        point = times(_point(batch, i), 1 / batch[W + i])
        squared, sunward = dot(point, point), min(0.0, dot(point, light))
        lit = clamp(0.5 + (squared - sunward * sunward - 1) / (4 * blur), 0.0, 1.0)
        texel = _ring_at(ring, math.sqrt(squared), texels)
        wholes[COLOUR + i] = mixed(0, texel, int(256 * (sphere.ambient + (daylight - sphere.ambient) * lit)))
        batch[ALPHA + i] *= (texel >> 24) / 255


@inlined
def _shade_halo(batch: Floats, wholes: Colours, count: int, sphere: Record) -> None:
    """Air or corona: thick and pale at the surface (radius 1), and gone at its top (radius 2)."""
    light, colour, full = vector(sphere.light), _parts(sphere.halo), strength(sphere.halo) / 256
    floor = 1.0 if sphere.luminous else 0.05
    for i in range(count):
        point = times(_point(batch, i), 1 / batch[W + i])
        radius = math.sqrt(dot(point, point))
        depth = clamp(2 - radius, 0.0, 1.0)
        batch[ALPHA + i] *= full * depth**3 * clamp(0.42 + 1.5 * dot(point, light) / radius, floor, 1.0)
        wholes[COLOUR + i] = _whole(moved(colour, minus((255.0, 255.0, 255.0), colour), 0.3 * depth**8))


@shared
def _shade_batch(
    pixels: Colours, batch: Floats, wholes: Colours, count: int, sphere: Record, paints: Paints, part: int
) -> None:
    if part == RING:
        _shade_ring(batch, wholes, count, sphere, paints.ring)
    elif part == HALO:
        _shade_halo(batch, wholes, count, sphere)
    else:
        _look_up(batch, wholes, count, sphere, paints.texels)
        if sphere.rings:
            _shade_by_ring(batch, count, sphere, paints.ring)
        if sphere.luminous:
            _shine(batch, wholes, count, sphere)
        else:
            _light(batch, wholes, count, sphere)
    for i in range(count):
        at = wholes[PIXEL + i]
        pixels[at] = mixed(pixels[at], wholes[COLOUR + i], int(256 * batch[ALPHA + i]))


@shared
def shade_spans(
    canvas: Canvas,
    spans: Floats,
    batch: Floats,
    wholes: Colours,
    sphere: Record,
    paints: Paints,
    part: int,
    opacity: float,
) -> None:
    """Spread the spans into batches of pixels, and shade and paint each batch."""
    filled = np.int64(0)
    for k in range(len(spans)):
        first = int(spans[k, ROW]) * canvas.stride + int(spans[k, LEFT])
        x, y, z, w = spans[k, START], spans[k, START + 1], spans[k, START + 2], spans[k, START + 3]
        dx, dy, dz, dw = spans[k, STEP], spans[k, STEP + 1], spans[k, STEP + 2], spans[k, STEP + 3]
        alpha = spans[k, COVER] * opacity
        for pixel in range(first, first + int(spans[k, RIGHT] - spans[k, LEFT])):
            i = filled & (BATCH - 1)
            batch[X + i], batch[Y + i], batch[Z + i], batch[W + i], batch[ALPHA + i] = x, y, z, w, alpha
            wholes[PIXEL + i] = pixel
            x, y, z, w, filled = x + dx, y + dy, z + dz, w + dw, filled + 1
            if filled == BATCH:
                _shade_batch(canvas.pixels, batch, wholes, filled, sphere, paints, part)
                filled = 0
    _shade_batch(canvas.pixels, batch, wholes, filled, sphere, paints, part)
