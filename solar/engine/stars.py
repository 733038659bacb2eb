"""The stars behind the scene. They are random, but crowd towards the real Milky Way."""

import math
from functools import cache

import numpy as np

from solar.base.arrays import Floats
from solar.engine.camera import Lens
from solar.engine.colours import Colours, packed
from solar.engine.records import SPARK, Records, new_marks

STARS = 42_000


def _direction(longitude: float, latitude: float) -> Floats:
    a, b = math.radians(longitude), math.radians(latitude)
    return np.array([math.cos(b) * math.cos(a), math.cos(b) * math.sin(a), math.sin(b)])


_CENTRE, _POLE = _direction(266.84, -5.54), _direction(180.02, 29.81)  # the Galaxy's, in ecliptic degrees
GALACTIC_AXES = np.array([_CENTRE, np.cross(_POLE, _CENTRE), _POLE])


def on_sphere(longitude: Floats, height: Floats) -> Floats:
    level = np.sqrt(1 - height**2)
    return np.array([level * np.cos(longitude), level * np.sin(longitude), height])


@cache
def _stars() -> tuple[Floats, Colours, Floats]:
    """Directions (3 x n), colours and radii. Faint stars far outnumber bright ones."""
    random = np.random.default_rng(1543)
    in_band = random.random(STARS) < 0.35
    height = np.where(in_band, random.normal(0, 0.13, STARS), random.uniform(-1, 1, STARS))
    directions = on_sphere(random.uniform(0, math.tau, STARS), np.clip(height, -1, 1))
    light = np.minimum(1.0, 0.095 * random.uniform(1e-3, 1, STARS) ** -0.52)
    warmth = random.beta(2, 2, (STARS, 1))
    colours = packed((1 - warmth) * (160, 195, 255) + warmth * (255, 222, 180), 0.85 * light)
    return directions, colours, 0.55 + 0.45 * light**2


def star_marks(lens: Lens, axes: Floats) -> Records:
    """The stars in view of a camera with these axes."""
    directions, colours, radii = _stars()
    to_camera = axes @ GALACTIC_AXES.T
    widest = math.atan(math.hypot(lens.width + 8, lens.height + 8) / 2 / lens.focal)
    seen = np.flatnonzero(to_camera[2] @ directions > math.cos(widest))
    in_camera = to_camera @ directions.take(seen, axis=1)
    x, y = lens.focal * in_camera[:2] / in_camera[2]
    inside = (np.abs(x) < lens.width / 2 + 3) & (np.abs(y) < lens.height / 2 + 3)
    seen, on_screen = seen[inside], np.array([x[inside] + lens.width / 2, y[inside] + lens.height / 2]).T
    zoom = lens.focal / 1500  # in a small picture they crowd together, so they are dimmed
    opacities = ((colours[seen] >> 24) * min(1.0, zoom)).astype(np.uint32)
    dimmed = opacities << 24 | colours[seen] & 0xFFFFFF
    return new_marks(on_screen, on_screen, dimmed, radii[seen] * max(1.0, math.sqrt(zoom)), SPARK, 0)
