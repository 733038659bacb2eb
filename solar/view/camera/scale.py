"""The map from true distance to drawn distance. It keeps directions from its centre, and has an inverse.

A distance r is drawn as k((1 + r/k)ᵖ − 1)/p, where k is the knee. With p = 1 that is r itself, and as p
falls to 0 it becomes k ln(1 + r/k). So sliding p changes smoothly between the true and log scales.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import kernel
from solar.base.lanes import WIDTH, load, splat, sqrt, store
from solar.engine.scene import in_lanes

MOON_SPREAD = 0.4  # on the log scale a moon is this many of its planet's radii farther out, for each factor e


@kernel
def _shrink(points: Floats, centre: Floats, knee: float, power: float) -> None:
    for i in range(len(points)):
        x, y, z = points[i, 0] - centre[0], points[i, 1] - centre[1], points[i, 2] - centre[2]
        reach = math.sqrt(x * x + y * y + z * z) / knee + 1e-7
        log = math.log(1 + reach)
        ratio = (log if power == 0 else (math.exp(power * log) - 1) / power) / reach
        points[i, 0], points[i, 1], points[i, 2] = (
            centre[0] + ratio * x,
            centre[1] + ratio * y,
            centre[2] + ratio * z,
        )


@kernel
def _distances(points: Floats, centre: Floats, least: float) -> Floats:
    found = np.empty(points.shape[1])
    for i in range(0, len(found), WIDTH):
        x, y, z = (
            load(points, (0, i)) - centre[0],
            load(points, (1, i)) - centre[1],
            load(points, (2, i)) - centre[2],
        )
        store(found, i, sqrt(x * x + y * y + z * z) + least)
    return found


@kernel
def _bend(
    points: Floats, directions: Floats, centre: Floats, true: Floats, drawn: Floats, knee: float, power: float
) -> None:
    """In place, for 3 x n arrays. The map stretches by drawn/true sideways, but by its slope outwards."""
    for i in range(0, len(true), WIDTH):
        before, after, along = load(true, i), load(drawn, i), splat(0.0)
        ratio, slope = after / before, (knee + power * after) / (knee + before)
        for axis in range(3):
            along += load(directions, (axis, i)) * (load(points, (axis, i)) - centre[axis])
        squash = along * (slope - ratio) / (before * after)
        for axis in range(3):
            offset = load(points, (axis, i)) - centre[axis]
            store(directions, (axis, i), load(directions, (axis, i)) + squash * offset)
            store(points, (axis, i), centre[axis] + ratio * offset)


@dataclass(frozen=True, eq=False)
class Scale:
    centre: Floats
    knee: float  # m: well inside this distance, the map changes little
    power: float  # 0 for log, 1 for true

    def drawn(self, distance: Any) -> Any:
        if self.power == 1:
            return distance
        log = np.log1p(distance / self.knee)
        return self.knee * (np.expm1(self.power * log) / self.power if self.power else log)

    def true(self, drawn: float) -> float:
        if self.power == 1:
            return drawn
        log = math.log1p(self.power * drawn / self.knee) / self.power if self.power else drawn / self.knee
        return self.knee * math.expm1(min(log, 60.0))

    def shrink(self, points: Floats) -> Floats:
        """Move n x 3 true points, in place, to where they are drawn."""
        if self.power < 1:
            _shrink(points, self.centre, self.knee, self.power)
        return points

    def shrink_with_directions(self, points: Floats, directions: Floats) -> tuple[Floats, Floats]:
        """Directions are bent with the map, so that one aimed at the centre still is.

        The arrays given may be overwritten, and those returned may end in rows of NaN.
        """
        if self.power == 1:
            return points, directions
        places, bent = in_lanes(points), in_lanes(directions)
        true = _distances(places, self.centre, 1e-7 * self.knee)
        _bend(places, bent, self.centre, true, self.drawn(true), self.knee, self.power)
        return places.T, bent.T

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
