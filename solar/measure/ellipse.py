"""The shape of an orbit: its foci, apsides and axes."""

import math
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats
from solar.simulation.state.body_state import BodyState


def periapsis_direction(body: BodyState) -> tuple[Floats, Floats]:
    """Unit vectors from the primary: towards periapsis, and a quarter turn on."""
    outwards, sideways, _ = body.axes
    cos, sin = math.cos(body.anomaly), math.sin(body.anomaly)
    return cos * outwards - sin * sideways, sin * outwards + cos * sideways


@dataclass(frozen=True, eq=False)
class Ellipse:
    a: float
    b: float
    centre: Floats
    major: Floats  # from the centre to periapsis
    minor: Floats
    empty_focus: Floats

    @classmethod
    def of(cls, body: BodyState) -> "Ellipse | None":
        """None unless the orbit is closed."""
        orbit = body.orbit
        if orbit is None or not orbit.bound:
            return None
        along, across = periapsis_direction(body)
        a, b = orbit.a, math.sqrt(orbit.a * orbit.semi_latus_rectum)
        to_centre = -a * orbit.e * along
        return cls(a, b, body.origin + to_centre, a * along, b * across, body.origin + 2 * to_centre)

    @property
    def periapsis(self) -> Floats:
        return self.centre + self.major

    @property
    def apoapsis(self) -> Floats:
        return self.centre - self.major

    def outline(self) -> Floats:
        """Even in eccentric anomaly, so that a narrow ellipse keeps its ends."""
        angle = np.linspace(0, math.tau, 241)[:, np.newaxis]
        return self.centre + np.cos(angle) * self.major + np.sin(angle) * self.minor
