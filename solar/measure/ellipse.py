"""The landmarks of an orbit: its foci, apsides and axes, and how far its periapsis has turned."""

import math
from dataclasses import dataclass

from solar.base.arrays import Floats
from solar.simulation.history.timers import Timing
from solar.simulation.state.subject import Subject, cross

_APSIDES = {"Sun": ("perihelion", "aphelion"), "Earth": ("perigee", "apogee")}


def apsis_names(subject: Subject) -> tuple[str, str]:
    """What the nearest and the farthest point of its orbit are called."""
    return _APSIDES.get(subject.primary.name if subject.primary else "", ("periapsis", "apoapsis"))


def periapsis_direction(subject: Subject) -> tuple[Floats, Floats]:
    """Unit vectors from the primary: towards periapsis, and a quarter turn on."""
    outwards, sideways, _ = subject.axes
    cos, sin = math.cos(subject.anomaly), math.sin(subject.anomaly)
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
    def of(cls, subject: Subject) -> "Ellipse | None":
        """None unless the orbit is closed."""
        orbit = subject.orbit
        if orbit is None or not orbit.bound:
            return None
        along, across = periapsis_direction(subject)
        a, b = orbit.a, math.sqrt(orbit.a * orbit.semi_latus_rectum)
        to_centre = -a * orbit.e * along
        return cls(a, b, subject.origin + to_centre, a * along, b * across, subject.origin + 2 * to_centre)

    @property
    def periapsis(self) -> Floats:
        return self.centre + self.major

    @property
    def apoapsis(self) -> Floats:
        return self.centre - self.major


def periapsis_turn(subject: Subject, timing: Timing) -> tuple[float, float] | None:
    """The angle between the first and the latest closest approach that it made, and the time between them.

    The angle is positive in the sense of the orbit, and is right so long as it is under half a turn.
    """
    if timing.periapses < 2:
        return None
    first, last = timing.first_periapsis[1:], timing.last_periapsis[1:]
    angle = math.atan2(cross(first, last) @ subject.axes[2], first @ last)
    return angle, float(timing.last_periapsis[0] - timing.first_periapsis[0])
