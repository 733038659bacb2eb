"""The ellipse's card: the orbit's measurements."""

import math

from solar.base.constants import YEAR
from solar.base.readings import Reading, formula
from solar.instruments.card import Card, short
from solar.instruments.ellipse.measurement import apsis_names, periapsis_turn
from solar.measure.ellipse import Ellipse
from solar.simulation.state.body_state import BodyState
from solar.ui.form import Form

_LEAST_ECCENTRIC = 1e-4  # rounder than this, the direction of periapsis means little


class EllipseCard(Card):
    title, icon, reads_orbit = "Orbit shape", "ellipse", True
    tip = "The orbit's foci, apsides and axes: Kepler's first law"

    def readings(self) -> list[Reading]:
        subject = self.moment.subject
        if not (subject and subject.primary and (orbit := subject.orbit)):
            return []

        def length(label: str, value: float, measure: str, of: str = "distance") -> Reading:
            return Reading(label, value, "length", depends_on=of, bodies=(subject.name,), measure=measure)

        r1 = "" if subject.height is None else formula("distance", subject.name, subject.primary.name)
        both, a, e = (formula(one, subject.name) for one in ("focal_sum", "orbit_size", "eccentricity"))
        found = [length(f"r₁, to {short(subject.centre_name)}", subject.distance, r1)]
        if ellipse := Ellipse.of(subject):
            second = math.dist(subject.position, ellipse.empty_focus)
            found += [
                length("r₂, to the empty focus", second, r1 and f"{both} - {r1}"),
                length("r₁ + r₂", subject.distance + second, both, "semi-major axis"),
                length("Semi-major axis, a", ellipse.a, a, "semi-major axis"),
                length("Semi-minor axis, b", ellipse.b, f"{a} * (1 - {e}^2)^0.5", "semi-major axis"),
            ]
        found.append(Reading("Eccentricity, e", round(orbit.e, 9), "eccentricity", measure=e))
        for name, apsis in zip(apsis_names(subject), ("periapsis", "apoapsis"), strict=True):
            if (distance := getattr(orbit, apsis)) and distance > 1e-9 * subject.distance:
                speed = math.hypot(*orbit.angular_momentum) / distance
                found.append(length(name.capitalize(), distance, formula(apsis, subject.name)))
                found.append(Reading(f"Speed at {name}", speed, "speed"))
        return found + self._turn(subject)

    def _turn(self, subject: BodyState) -> list[Reading]:
        timing, orbit = self.run.sim.timers.of(subject.id), subject.orbit
        turn = periapsis_turn(subject, timing) if timing and orbit and orbit.e > _LEAST_ECCENTRIC else None
        if turn is None:
            return []
        angle, time = turn
        tip = f"Between its first and latest closest approach, {self.instruments.show(time, 'time')} apart"
        in_a_century = f'{formula("precession", subject.name)} * "100 yr"'
        rounded = [
            math.radians(round(math.degrees(a) * 3600, 3) / 3600) for a in (angle, angle * 100 * YEAR / time)
        ]
        return [
            Reading(f"{apsis_names(subject)[0].capitalize()} has turned", rounded[0], "angle", tip, "″"),
            Reading("Turn in a century", rounded[1], "angle", tip, "″", measure=in_a_century),
        ]

    def build(self, form: Form) -> None:
        if not (subject := self.orbiting(form)):
            return
        if subject.orbit is None:
            form.hint("With nothing pulling on it, its path is a straight line.")
        elif subject.time_to_impact is not None:
            form.hint(f"It will hit {short(subject.centre_name)} before it has gone round.")
        elif not subject.orbit.bound:
            form.hint("It is escaping, so its path is open and has no far end.")
        self.show(form, self.readings())
