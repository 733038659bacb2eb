"""The backdrop: random stars, and a glowing band along the real Milky Way. It is redrawn when it turns."""

import math
from functools import cache
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import inlined
from solar.base.lanes import WIDTH, load, where_positive
from solar.engine.blending import brighten
from solar.engine.camera import Lens
from solar.engine.canvas import Canvas, Colours, packed
from solar.engine.lean import ZERO, lean_kernel
from solar.engine.noise import fractal
from solar.engine.records import SPARK
from solar.engine.strokes import eight_from, paint_disc
from solar.engine.text import RGB
from solar.engine.vectors import Axes, clamp, onto, row, unit

STARS = 42_000
MAP_WIDTH, MAP_HEIGHT = 512, 128  # longitude, by the sine of latitude from -0.6 to 0.6
_BAND = 0.6
_GLOW = 0x9CA8FF
_GRAIN = np.arange(2 * WIDTH) * 5 % WIDTH / WIDTH


def _direction(longitude: float, latitude: float) -> Floats:
    a, b = math.radians(longitude), math.radians(latitude)
    return np.array([math.cos(b) * math.cos(a), math.cos(b) * math.sin(a), math.sin(b)])


_CENTRE, _POLE = _direction(266.84, -5.54), _direction(180.02, 29.81)  # the Galaxy's, in ecliptic degrees
GALACTIC_AXES = np.array([_CENTRE, np.cross(_POLE, _CENTRE), _POLE])


def _on_sphere(longitude: Floats, height: Floats) -> Floats:
    level = np.sqrt(1 - height**2)
    return np.array([level * np.cos(longitude), level * np.sin(longitude), height])


@cache
def _milky_way() -> Floats:
    """Brightness from 0 to 1: a band that swells towards the centre, clouded, with lanes of dust."""
    grid = np.meshgrid(np.linspace(-np.pi, np.pi, MAP_WIDTH), np.linspace(-_BAND, _BAND, MAP_HEIGHT))
    longitude, height = grid[0].ravel(), grid[1].ravel()
    points, bulge = _on_sphere(longitude, height), np.exp(-((longitude / 0.7) ** 2))
    clouds, dust = fractal(points * 4, 5, 0.62, 1), fractal(points * [[6], [6], [11]], 4, 0.6, 9)
    band = np.exp(-((height / (0.15 + 0.06 * bulge)) ** 2)) * (0.55 + 0.3 * bulge) * (1 + 0.45 * clouds)
    lanes = np.exp(-(((height + 0.035 * dust) / 0.045) ** 2)) * np.clip(0.5 + 0.6 * dust, 0, 0.85)
    return np.clip(band * (1 - lanes), 0, 1).reshape(MAP_HEIGHT, MAP_WIDTH)


@cache
def _stars() -> tuple[Floats, Colours, Floats]:
    """Directions, colours and radii. Faint stars far outnumber bright ones, and crowd towards the band."""
    random = np.random.default_rng(1543)
    height = np.where(
        random.random(STARS) < 0.35, random.normal(0, 0.13, STARS), random.uniform(-1, 1, STARS)
    )
    directions = _on_sphere(random.uniform(0, math.tau, STARS), np.clip(height, -1, 1)).T.copy()
    light = np.minimum(1.0, 0.095 * random.uniform(1e-3, 1, STARS) ** -0.52)
    warmth = random.beta(2, 2, (STARS, 1))
    colours = packed((1 - warmth) * (160, 195, 255) + warmth * (255, 222, 180), 0.85 * light)
    return directions, colours, 0.55 + 0.45 * light**2


@inlined
def _brightness(glow: Floats, axes: Axes, x: float, y: float, focal: float) -> float:
    ray = unit(onto(axes, (x, y, focal)))
    if abs(ray[2]) >= _BAND:
        return 0.0
    u = clamp((math.atan2(ray[1], ray[0]) / math.tau + 0.5) * (MAP_WIDTH - 1), 0.0, MAP_WIDTH - 1.001)
    v = clamp((ray[2] / _BAND + 1) / 2 * (MAP_HEIGHT - 1), 0.0, MAP_HEIGHT - 1.001)
    i, j = int(u), int(v)
    upper = glow[j, i] + (u - i) * (glow[j, i + 1] - glow[j, i])
    lower = glow[j + 1, i] + (u - i) * (glow[j + 1, i + 1] - glow[j + 1, i])
    return upper + (v - j) * (lower - upper)


@lean_kernel
def _paint_glow(canvas: Canvas, lens: Lens, axes: Axes, glow: Floats, corners: Floats) -> None:
    """Look the band up on a coarse grid, and blend between. A fine grain hides the steps in brightness."""
    cell = WIDTH * max(2, int(lens.focal / 900))
    for top in range((canvas.top // cell - 1) * cell, canvas.bottom, cell):
        for k in range(canvas.width // cell + 2):
            below = _brightness(
                glow, axes, k * cell - lens.width / 2, top + cell - lens.height / 2, lens.focal
            )
            corners[0, k], corners[1, k] = corners[1, k], below
        for j in range(max(top, canvas.top), min(top + cell, canvas.bottom)):
            down, grain = (j - top) / cell, load(_GRAIN, 3 * j & 7)
            for k in range(-(-canvas.width // cell)):
                left = corners[0, k] + down * (corners[1, k] - corners[0, k])
                right = corners[0, k + 1] + down * (corners[1, k + 1] - corners[0, k + 1])
                for column in range(
                    k * cell, min(k * cell + cell, canvas.width) if left + right > 0.004 else 0, WIDTH
                ):
                    first, centres, wanted = eight_from(column, canvas.width)
                    light = left + (centres - k * cell) * ((right - left) / cell)
                    brighten(
                        canvas.pixels,
                        j * canvas.stride + first,
                        _GLOW,
                        where_positive(wanted, 30.0 * light + grain),
                    )


@lean_kernel
def _paint_stars(canvas: Canvas, lens: Lens, axes: Axes, stars: tuple[Floats, Colours, Floats]) -> None:
    directions, colours, radii = stars
    zoom = lens.focal / 1500  # in a small picture they crowd together, so they are dimmed
    for k in range(len(radii)):
        x, y, z = onto(axes, row(directions, k))
        if abs(y) * lens.focal > z * lens.height:
            continue
        x, y = lens.width / 2 + lens.focal * x / z, lens.height / 2 + lens.focal * y / z
        radius = radii[k] * max(1.0, math.sqrt(zoom))
        colour = np.uint32(int((colours[k] >> 24) * min(1.0, zoom)) << 24 | colours[k] & 0xFFFFFF)
        paint_disc(canvas, x, y, radius, colour, ZERO + SPARK)


def _rows(canvas: Canvas) -> Colours:
    shape, strides = (canvas.bottom - canvas.top, canvas.width), (4 * canvas.stride, 4)
    return np.ndarray(shape, np.uint32, canvas.pixels, 4 * canvas.top * canvas.stride, strides)


class Sky:
    def __init__(self) -> None:
        self._pixels = np.zeros(0, np.uint32)
        self._view: tuple = ()
        self._stale = True

    def aim(self, lens: Lens, axes: Floats | None, colour: RGB, milky_way: bool) -> None:
        """`axes` are the camera's, against the stars; with None, the backdrop is plain."""
        turned = None if axes is None else tuple(map(tuple, (axes @ GALACTIC_AXES.T).tolist()))
        view = (lens._replace(near=0.0), turned, int(packed(colour)[0]), milky_way)
        self._stale, self._view = view != self._view, view
        if turned and len(self._pixels) != (count := int(max(lens.width, WIDTH) * lens.height)):
            self._pixels = np.zeros(count, np.uint32)
            _milky_way(), _stars()  # made once here, not by each thread

    def paint(self, band: Canvas) -> None:
        lens, axes, colour, milky_way = self._view
        if axes is None:
            _rows(band)[:] = colour
            return
        kept = band._replace(pixels=self._pixels, stride=band.width)
        if self._stale:
            _rows(kept)[:] = colour
            if milky_way:
                inverse: Any = tuple(zip(*axes, strict=True))
                _paint_glow(kept, lens, inverse, _milky_way(), np.zeros((2, band.width + 2)))
            _paint_stars(kept, lens, axes, _stars())
        _rows(band)[:] = _rows(kept)
