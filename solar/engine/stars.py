"""The real stars that the naked eye can see, from the table in data/stars."""

import csv
import math
from functools import cache
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.base.paths import DATA
from solar.engine.camera import Lens
from solar.engine.colours import Colours, faded, packed
from solar.engine.records import SPARK, Records, new_marks

# B − V, and the red, green and blue that it is drawn in: from hot and blue to cool and orange.
_TINTS = np.array([(-0.3, 160, 190, 255), (0.3, 240, 243, 255), (0.8, 255, 236, 200), (1.8, 255, 176, 112)])
_SEEN_FROM_SPACE = 7.6  # the magnitude at which a star would fade from the picture


def on_sphere(longitude: Floats, height: Floats) -> Floats:
    level = np.sqrt(1 - height**2)
    return np.array([level * np.cos(longitude), level * np.sin(longitude), height])


def _axes(first: tuple[float, float], pole: tuple[float, float]) -> Floats:
    """As rows, from the ecliptic longitudes and latitudes of two of them, in degrees."""
    longitudes, latitudes = np.radians([first, pole]).T
    x, z = on_sphere(longitudes, np.sin(latitudes)).T
    return np.array([x, np.cross(z, x), z])


GALACTIC_AXES = _axes((266.84, -5.54), (180.02, 29.81))
_EQUATORIAL_AXES = _axes((0.0, 0.0), (90.0, 66.5607))


class StarTable(NamedTuple):
    """The brightest first."""

    directions: Floats  # n x 3, on the equator and equinox of J2000
    magnitudes: Floats
    colours: Colours
    letters: tuple[str, ...]  # such as "Alp Ori"; most have none


@cache
def catalogue() -> StarTable:
    with (DATA / "stars" / "stars.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    *numbers, letters = zip(*rows, strict=True)
    hours, declinations, magnitudes, warmths = np.array(numbers, float)
    directions = on_sphere(np.radians(15 * hours), np.sin(np.radians(declinations))).T
    tints = np.column_stack([np.interp(warmths, _TINTS[:, 0], part) for part in _TINTS.T[1:]])
    return StarTable(directions, magnitudes, packed(tints), letters)


def sparks(pixels: Floats, colours: Colours, above_limit: Floats, scale: float) -> Records:
    """Points of light, each so many magnitudes brighter than the faintest that can be seen."""
    radii = scale * np.minimum(0.55 + 0.042 * above_limit**2, 1.5 + 0.2 * above_limit)
    return new_marks(pixels, pixels, faded(colours, 0.1 + 0.3 * above_limit), radii, SPARK, 0)


def star_marks(lens: Lens, axes: Floats) -> Records:
    """The stars in view of a camera with these axes."""
    stars, to_camera = catalogue(), axes @ _EQUATORIAL_AXES.T
    widest = math.atan(math.hypot(lens.width + 8, lens.height + 8) / 2 / lens.focal)
    seen = np.flatnonzero(stars.directions @ to_camera[2] > math.cos(widest))
    in_camera, middle = stars.directions[seen] @ to_camera.T, np.array([lens.width, lens.height]) / 2
    offsets = lens.focal * in_camera[:, :2] / in_camera[:, 2:]
    inside = (np.abs(offsets) < middle + 3).all(axis=1)
    seen, scale = seen[inside], max(1.0, math.sqrt(lens.focal / 1500))
    brightness = np.minimum(0.8 * (_SEEN_FROM_SPACE - stars.magnitudes[seen]), 4.5)  # or it looks like a body
    return sparks(offsets[inside] + middle, stars.colours[seen], brightness, scale)
