"""The colour of each pixel of a sphere, its ring and its halo. Every number here is eight pixels' worth.

Points are in the sphere's own space, where its radius is 1 and its pole is z. Colours run from 0 to 255.
"""

import math
from typing import NamedTuple

from solar.base.compiled import inlined
from solar.base.lanes import Lanes, absolute, larger, rounded, smaller, splat, sqrt, where_positive
from solar.engine.blending import fetch
from solar.engine.canvas import Colours, strength
from solar.engine.records import RING_INNER, RING_OUTER, Record
from solar.engine.strokes import saturated
from solar.engine.vectors import Vector, dot, minus, moved, times, vector

RING_TEXELS = 1024  # across the finest profile; each coarser one follows it, half as long
Three = tuple[Lanes, Lanes, Lanes]
Four = tuple[Lanes, Lanes, Lanes, Lanes]


class Paints(NamedTuple):
    texels: Colours  # cube maps; alpha is gloss
    ring: Colours  # colour and opacity, from RING_INNER to RING_OUTER


@inlined
def _parts(colour: int) -> Vector:
    return float(colour >> 16 & 255), float(colour >> 8 & 255), float(colour & 255)


@inlined
def unit_lanes(a: Three) -> Three:
    return times(a, 1.0 / sqrt(dot(a, a)))


@inlined
def _either(test: Lanes, if_positive: Lanes, otherwise: Lanes) -> Lanes:
    return otherwise + where_positive(test, if_positive - otherwise)


@inlined
def _between(a: Four, b: Four, share: Lanes) -> Four:
    red, green, blue = moved(a[:3], minus(b[:3], a[:3]), share)
    return red, green, blue, a[3] + share * (b[3] - a[3])


@inlined
def _split(place: Lanes, most: float) -> tuple[Lanes, Lanes]:
    """A texel's number and how far past it a place is. Even NaN gives a number that is safe to read."""
    place = smaller(larger(place, 0.0), most)
    whole = rounded(place - 0.499999)
    return whole, place - whole


@inlined
def find_texel(normal: Three, sphere: Record) -> Three:
    """A texel's index, and how far across and down from it the direction is.

    A cube map is six faces, one below another, each with a border of one texel.
    """
    (x, y, z), size = normal, float(sphere.texture_size)
    y_leads, z_leads = absolute(y) - absolute(x), absolute(z) - larger(absolute(x), absolute(y))
    out = _either(z_leads, z, _either(y_leads, y, x))
    u, v = _either(z_leads, x, _either(y_leads, z, y)), _either(z_leads, y, _either(y_leads, x, z))
    face = larger(where_positive(z_leads, 4.0), where_positive(y_leads, 2.0)) + where_positive(0.0 - out, 1.0)
    scale, middle = 0.5 * size / absolute(out), 0.5 * size + 0.5
    (column, across), (row, down) = (
        _split(middle + u * scale, size + 0.9),
        _split(middle + v * scale, size + 0.9),
    )
    return (face * (size + 2) + row) * (size + 2) + column + float(sphere.texture), across, down


@inlined
def read_texture(place: Three, sphere: Record, texels: Colours) -> Four:
    """A blend of the four nearest texels."""
    (at, across, down), size = place, float(sphere.texture_size)
    upper = _between(fetch(texels, at), fetch(texels, at + 1.0), across)
    lower = _between(fetch(texels, at + (size + 2)), fetch(texels, at + (size + 3)), across)
    return _between(upper, lower, down)


@inlined
def ring_detail(sphere: Record) -> float:
    """As many texels as the ring has pixels across it."""
    texels, tilt = 16.0, abs(sphere.eye[2]) / math.sqrt(dot(vector(sphere.eye), vector(sphere.eye)))
    while texels < min(RING_TEXELS, sphere.pixels * (0.25 + tilt)):
        texels *= 2
    return texels


@inlined
def _ring_at(ring: Colours, radius: Lanes, texels: float) -> Four:
    at, share = _split((radius - RING_INNER) * (texels / (RING_OUTER - RING_INNER)) - 0.5, texels - 1.01)
    at = at + 2 * (RING_TEXELS - texels)
    return _between(fetch(ring, at), fetch(ring, at + 1.0), share)


@inlined
def _through_ring(point: Three, light: Vector, ring: Colours, detail: float) -> Lanes:
    """Follow the ray to the lamp as far as the ring's plane, and see how much light gets through."""
    way = point[2] * (-1 / light[2])
    crossing = moved(point, light, way)
    return 1.0 - where_positive(way, 0.8 / 255 * _ring_at(ring, sqrt(dot(crossing, crossing)), detail)[3])


@inlined
def _shine(own: Three, facing: Lanes, sphere: Record) -> Four:
    """A star is white-hot in the middle. Towards its limb we see only its cooler, redder, upper layers."""
    peak = larger(own[0], larger(own[1], own[2]))
    cool = own[0] * 1.05, own[1] * (0.8 + 0.2 * facing), own[2] * (0.6 + 0.4 * facing)
    whiteness = (0.9 - 1.5 * sphere.ambient) * sphere.opacity  # against a pale sky, it must keep its colour
    red, green, blue = moved(cool, minus((peak * 1.08, peak * 1.04, peak), cool), whiteness * facing * facing)
    slant = 1.0 - facing  # a see-through one is a shell, thickest at its edge
    return red, green, blue, smaller(sphere.opacity * (1.0 + 2.5 * slant * slant * slant), 1.0)


@inlined
def shade_surface(normal: Three, texel: Four, sphere: Record, ring: Colours, detail: float) -> Four:
    """Lambert's cosine law, a glint where the surface is glossy, and haze that thickens towards the limb."""
    light, ambient = vector(sphere.light), sphere.ambient
    (red, green, blue, gloss), tint = texel, times(_parts(sphere.tint), 1 / 255)
    own, view = (
        (red * tint[0], green * tint[1], blue * tint[2]),
        unit_lanes(minus(vector(sphere.eye), normal)),
    )
    height, facing = dot(normal, light), saturated(dot(normal, view))
    if sphere.luminous:
        return _shine(own, facing, sphere)
    day = larger(height + 0.04, 0.0)
    day = day * 1.42 / (day + 0.38)  # the screen's response, and a soft line between day and night
    if sphere.rings:
        day = day * _through_ring(normal, light, ring, max(16.0, detail / 2))
    glint = larger(2.0 * height * facing - dot(light, view), 0.0)  # how nearly the lamp is mirrored
    for _ in range(5):
        glint = glint * glint
    glint = glint * day * gloss
    colour = moved((glint, glint, glint), own, ambient + (1.0 - 0.7 * ambient) * day)
    sky = times(_parts(sphere.halo), larger(smaller(0.42 + 1.5 * height, 1.0), ambient))
    slant = 1.0 - facing
    haze = strength(sphere.halo) / 256 * (0.06 + 0.9 * slant * slant * slant)
    red, green, blue = moved(colour, minus(sky, colour), haze)
    return red, green, blue, splat(sphere.opacity)


@inlined
def shade_ring(point: Three, sphere: Record, ring: Colours, detail: float) -> Four:
    """Bands of ice, dimmer from the unlit side, and dark where the planet is between them and the lamp."""
    light, blur = vector(sphere.light), max(0.012, 1 / sphere.pixels)
    daylight = 1.0 if light[2] * sphere.eye[2] >= 0 or sphere.pixels < 30 else 0.75
    squared, sunward = dot(point, point), smaller(dot(point, light), 0.0)
    lit = saturated(0.5 + (squared - sunward * sunward - 1.0) * (0.25 / blur))
    red, green, blue, alpha = _ring_at(ring, sqrt(squared), detail)
    level = sphere.ambient + (daylight - sphere.ambient) * lit
    return red * level, green * level, blue * level, alpha * (1 / 255)


@inlined
def shade_halo(point: Three, sphere: Record) -> Four:
    """Air or corona: thick and pale at the surface (radius 1), and gone at its top (radius 2)."""
    radius, colour = sqrt(dot(point, point)), _parts(sphere.halo)
    depth = saturated(2.0 - radius)
    thickness = depth * depth * depth
    lit = larger(
        smaller(0.42 + 1.5 * dot(point, vector(sphere.light)) / radius, 1.0), 1.0 if sphere.luminous else 0.05
    )
    red, green, blue = moved(
        colour, minus((255.0, 255.0, 255.0), colour), 0.3 * thickness * thickness * thickness
    )
    return red, green, blue, thickness * lit * (strength(sphere.halo) / 256)
