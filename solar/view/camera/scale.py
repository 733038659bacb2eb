"""The map from true distance to drawn distance. It keeps directions from its centre, and has an inverse.

A distance r is drawn as k((1 + r/k)ᵖ − 1)/p, where k is the knee. With p = 1 that is r itself, and as p
falls to 0 it becomes k ln(1 + r/k). So sliding p changes smoothly between the true and log scales.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.kernels.compiling import when_ready

MOON_SPREAD = 0.4  # on the log scale a moon is this many of its planet's radii farther out, for each factor e


def _measure_at_once(points: Floats, centre: Floats, least: float, distances: Floats) -> None:
    x, y, z = (points - centre).T
    distances[:] = np.sqrt(x * x + y * y + z * z) + least


@when_ready(until_then=_measure_at_once, _nrt=False)
def _measure(points: Floats, centre: Floats, least: float, distances: Floats) -> None:
    x0, y0, z0 = centre[0], centre[1], centre[2]
    for i in range(len(points)):
        x, y, z = points[i, 0] - x0, points[i, 1] - y0, points[i, 2] - z0
        distances[i] = math.sqrt(x * x + y * y + z * z) + least


def _stretch_at_once(points: Floats, centre: Floats, ratios: Floats) -> None:
    points[:] = centre + (points - centre) * ratios[:, None]


@when_ready(until_then=_stretch_at_once, _nrt=False)
def _stretch(points: Floats, centre: Floats, ratios: Floats) -> None:
    for axis in range(3):
        middle = centre[axis]
        for i in range(len(points)):
            points[i, axis] = middle + (points[i, axis] - middle) * ratios[i]


@when_ready(_nrt=False)
def _bend(
    directions: Floats,
    points: Floats,
    centre: Floats,
    true: Floats,
    ratios: Floats,
    knee: float,
    power: float,
) -> None:
    """The map stretches by drawn/true sideways, but by its slope outwards."""
    x0, y0, z0 = centre[0], centre[1], centre[2]
    for i in range(len(points)):
        x, y, z = points[i, 0] - x0, points[i, 1] - y0, points[i, 2] - z0
        dx, dy, dz = directions[i, 0], directions[i, 1], directions[i, 2]
        r, drawn = true[i], true[i] * ratios[i]
        excess = knee + power * drawn - ratios[i] * (knee + r)  # (slope − ratio) × (knee + r)
        squash = (dx * x + dy * y + dz * z) * excess / ((knee + r) * r * drawn)
        directions[i, 0], directions[i, 1], directions[i, 2] = (
            dx + squash * x,
            dy + squash * y,
            dz + squash * z,
        )


@dataclass(frozen=True, eq=False)
class Scale:
    centre: Floats
    knee: float  # m: well inside this distance, the map changes little
    power: float  # 0 for log, 1 for true

    def drawn(self, distance: Any) -> Any:
        if self.power == 1:
            return distance
        functions = math if isinstance(distance, float) else np  # NumPy is slow to start on one number
        log = functions.log1p(distance / self.knee)
        return self.knee * (functions.expm1(self.power * log) / self.power if self.power else log)

    def true(self, drawn: float) -> float:
        if self.power == 1:
            return drawn
        log = math.log1p(self.power * drawn / self.knee) / self.power if self.power else drawn / self.knee
        return self.knee * math.expm1(min(log, 60.0))

    def _distances_and_ratios(self, points: Floats) -> tuple[Floats, Floats]:
        _measure(points, self.centre, 1e-7 * self.knee, true := np.empty(len(points)))
        return true, self.drawn(true) / true

    def shrink(self, points: Floats) -> Floats:
        """Move n x 3 true points, in place, to where they are drawn."""
        if self.power < 1:
            _stretch(points, self.centre, self._distances_and_ratios(points)[1])
        return points

    def shrink_with_directions(self, points: Floats, directions: Floats) -> tuple[Floats, Floats]:
        """Directions are bent with the map, so that one aimed at the centre still is.

        Both are changed in place if they are stored column by column, which is quickest.
        """
        if self.power < 1:
            points, directions = np.asfortranarray(points), np.asfortranarray(directions)
            true, ratios = self._distances_and_ratios(points)
            _bend(directions, points, self.centre, true, ratios, float(self.knee), float(self.power))
            _stretch(points, self.centre, ratios)
        return points, directions

    def expand(self, point: Floats) -> Floats:
        offset = point - self.centre
        drawn = math.hypot(*offset)
        return self.centre + offset * (self.true(drawn) / drawn if drawn else 1.0)

    def shrink_about_planet(self, offsets: Floats, radius: Any, drawn_radius: Any) -> Floats:
        """A moon's offsets from its planet. The planet's surface goes to its drawn surface."""
        if self.power == 1:
            return offsets
        heights = np.sqrt(np.einsum("ij,ij->i", offsets, offsets)) / radius + 1e-300
        drawn = np.minimum(heights, 1 + MOON_SPREAD * np.log(np.maximum(heights, 1)))
        return offsets * ((drawn * drawn_radius / (heights * radius)) ** (1 - self.power))[:, None]

    def expand_about_planet(self, offset: Floats, radius: float, drawn_radius: float) -> Floats:
        """Exact at either end of a change of scale."""
        drawn = math.hypot(*offset) / drawn_radius
        if self.power > 0.5 or not drawn:
            return offset
        heights = drawn if drawn < 1 else math.exp(min((drawn - 1) / MOON_SPREAD, 60.0))
        return offset * (heights * radius / (drawn * drawn_radius))
