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


@when_ready(_nrt=False)
def _bend(
    offsets: Floats, directions: Floats, true: Floats, drawn: Floats, knee: float, power: float
) -> None:
    """In place, for 3 x n arrays. The map stretches by drawn/true sideways, but by its slope outwards."""
    for i in range(len(true)):
        x, y, z = offsets[0, i], offsets[1, i], offsets[2, i]
        dx, dy, dz = directions[0, i], directions[1, i], directions[2, i]
        ratio, slope = drawn[i] / true[i], (knee + power * drawn[i]) / (knee + true[i])
        squash = (dx * x + dy * y + dz * z) * (slope - ratio) / (true[i] * drawn[i])
        dx, dy, dz = dx + squash * x, dy + squash * y, dz + squash * z
        directions[0, i], directions[1, i], directions[2, i] = dx, dy, dz
        offsets[0, i], offsets[1, i], offsets[2, i] = ratio * x, ratio * y, ratio * z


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

    def _offsets(self, points: Floats) -> tuple[Floats, Floats]:
        """From the centre, and their lengths. They are 3 x n, since NumPy is quicker along long rows."""
        offsets = np.subtract(points.T, self.centre[:, None], order="C")
        return offsets, np.sqrt(np.einsum("ij,ij->j", offsets, offsets)) + 1e-7 * self.knee

    def shrink(self, points: Floats) -> Floats:
        """Move n x 3 true points, in place, to where they are drawn."""
        if self.power < 1:
            offsets, true = self._offsets(points)
            offsets *= self.drawn(true) / true
            np.add(offsets, self.centre[:, None], out=points.T)
        return points

    def shrink_with_directions(self, points: Floats, directions: Floats) -> tuple[Floats, Floats]:
        """Directions are bent with the map, so that one aimed at the centre still is."""
        if self.power == 1:
            return points, directions
        (offsets, true), bent = self._offsets(points), np.array(directions.T, float, order="C")
        _bend(offsets, bent, true, self.drawn(true), float(self.knee), float(self.power))
        offsets += self.centre[:, None]
        return offsets.T, bent.T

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
