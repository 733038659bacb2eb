"""Changing a body's motion by typing: its speed, its place, its orbit, or a burn."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from solar.app.features import Tab
from solar.base.errors import SolarError
from solar.base.readings import Reading
from solar.base.units import format_quantity
from solar.instruments.card import Card, direction_choice, labelled_choice, offer_mutual_gravity
from solar.instruments.lab import Lab
from solar.physics.orbits import Conic
from solar.simulation.edits import steering
from solar.simulation.edits.basic import Edit, SetBody
from solar.simulation.processes.burn import Burn, StopBurns, burns_of
from solar.simulation.state.body_state import BodyState
from solar.ui.form import Form

_PAGES = {"launch": "Launch", "orbit": "Orbit", "burn": "Burn", "components": "x y z"}
_TIPS = {
    "distance": "From the centre of {}. Type a value, or a multiple such as x2.",
    "speed": "Relative to {}. Type a value, or a multiple such as x0.9.",
    "direction": "Above the horizontal: 0° is sideways, 90° is straight up, and 180° is the other way round",
    "a": "The semi-major axis. The eccentricity is kept.",
    "e": "The eccentricity. The semi-major axis is kept.",
    "period": "This changes a",
    "nearest": "This changes e",
}
_STARTS = {"now": "Now", "nearest": "At its nearest", "farthest": "At its farthest", "later": "After a wait"}


def _orbit(subject: BodyState) -> Conic:
    if subject.orbit is None or not subject.orbit.bound:
        raise SolarError(f"{subject.name} is not on an ellipse. Make its orbit circular first.")
    return subject.orbit


def _with_period(subject: BodyState, period: float) -> SetBody:
    """Kepler's third law, backwards: a = ∛(GM T² / 4π²)."""
    if not 0 < period < 1e30:
        raise SolarError("A period must be more than zero, and under 1e30 s.")
    orbit = _orbit(subject)
    return steering.on_orbit(subject, (orbit.gm * (period / math.tau) ** 2) ** (1 / 3), orbit.e)


def _with_periapsis(subject: BodyState, nearest: float) -> SetBody:
    a = _orbit(subject).a
    if not 0 < nearest <= a * (1 + 1e-4):
        raise SolarError(
            f"The nearest distance runs from zero to a, which is {format_quantity(a, 'length')}."
        )
    return steering.on_orbit(subject, a, max(0.0, 1 - nearest / a))


def _with_component(vector: str, axis: int, subject: BodyState, value: float) -> SetBody:
    """`vector` is "position" or "velocity", and `value` is relative to what it orbits."""
    whole, relative = (
        (subject.position, subject.offset) if vector == "position" else (subject.velocity, subject.motion)
    )
    changed = whole.copy()
    changed[axis] += value - relative[axis]
    values: dict[str, Any] = {vector: changed}
    return SetBody(subject.id, **values)


class SteerCard(Card):
    """Its boxes are at the foot of the Body tab, and in the Measure tab too only if a file asks for that."""

    title, reads_orbit = "Steer", True
    button_in = "elsewhere"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.page = "launch"
        self.delta_v, self.direction, self.duration = 1000.0, "forwards", 0.0
        self.start, self.wait = "now", 0.0

    def tabs(self) -> list[Tab]:
        return [Tab("body", "Body", "planet", self._build_section)]

    def _build_section(self, form: Form) -> None:
        subject = None if self.run.selected is None else self.moment.subject
        in_lesson = bool(self.run.scenario.lesson)
        if subject and not subject.held and form.section("steering", "Change its motion", opened=in_lesson):
            self.build(form)

    def _edit(self, subject: BodyState, make: Callable[..., Edit]) -> Callable[..., None]:
        """Made from the body as it is by then, since time may have run on after the panel was drawn."""
        return lambda *typed: self.run.apply(make(self.run.state_of(subject.id), *typed))

    def build(self, form: Form) -> None:
        if (subject := self.moment.subject) is None:
            return
        if subject.held and subject.settings.gravity.pins_first_body and subject.row == 0:
            offer_mutual_gravity(
                form, self.run, f"{subject.name} is pinned while it is the only body that pulls."
            )
            return
        if subject.held:
            form.hint(f"{subject.name} is pinned. Unpin it to set it moving.")
            return
        form.choice("steer", "Steer by", _PAGES, self.page, partial(setattr, self, "page"), caption=False)
        pages = {
            "launch": self._launch,
            "orbit": self._ellipse,
            "burn": self._burn,
            "components": self._components,
        }
        pages[self.page](form, subject)
        if self.page in ("launch", "orbit"):
            circularise = self._edit(subject, steering.circularised)
            form.button(
                "make-circular", "Make circular", circularise, "orbit", "give it the speed for a circle, here"
            )

    def _box(
        self, form: Form, subject: BodyState, id: str, reading: Reading, make: Callable[..., Edit]
    ) -> None:
        """To type a new value in. It is blank if a lesson hides the present one."""
        label, value, dimension = reading.label, reading.value, reading.dimension
        unit = reading.unit or self.instruments.unit_for(value, dimension)
        tip = _TIPS.get(id, "").format(subject.centre_name)
        blank = self.run.hidden.hides(reading.depends_on, subject.name)
        form.quantity(id, label, value, self._edit(subject, make), dimension, unit, tip=tip, blank=blank)

    def _launch(self, form: Form, subject: BodyState) -> None:
        box, unit = partial(self._box, form, subject), None if subject.speed else "km/s"
        distance = Reading("Set distance", subject.distance, "length", depends_on="distance")
        box("distance", distance, steering.at_distance)
        speed = Reading("Set speed", subject.speed, "speed", unit=unit, depends_on="speed")
        box("speed", speed, lambda now, typed: steering.launched(now, typed, now.climb))
        climb = Reading("Set direction", math.radians(round(math.degrees(subject.climb), 2)), "angle")
        box("direction", climb, lambda now, typed: steering.launched(now, now.speed, typed))

    def _ellipse(self, form: Form, subject: BodyState) -> None:
        box, orbit = partial(self._box, form, subject), subject.orbit
        if not (orbit and orbit.period):
            form.hint("It is not on an ellipse. Make it circular, and then type a and e.")
            return
        a = Reading("Set a", orbit.a, "length", depends_on="semi-major axis")
        box("a", a, lambda now, typed: steering.on_orbit(now, typed, _orbit(now).e))
        e = Reading("Set e", orbit.e, "eccentricity", depends_on="eccentricity")
        box("e", e, lambda now, typed: steering.on_orbit(now, _orbit(now).a, typed))
        if not self.run.hidden.hides("period", subject.name):
            box("period", Reading("Set period", orbit.period, "time"), _with_period)
        if not self.run.hidden.hides("distance", subject.name):
            box("nearest", Reading("Set nearest", orbit.periapsis, "length"), _with_periapsis)

    def _components(self, form: Form, subject: BodyState) -> None:
        box, unit = partial(self._box, form, subject), self.instruments.unit_for(subject.distance, "length")
        for axis, name in enumerate("xyz"):
            place = Reading(name, subject.offset[axis], "length", unit=unit, depends_on="distance")
            box(f"position/{name}", place, partial(_with_component, "position", axis))
        for axis, name in enumerate("xyz"):
            speed = Reading(f"v{name}", subject.motion[axis], "speed", unit="km/s", depends_on="speed")
            box(f"velocity/{name}", speed, partial(_with_component, "velocity", axis))
        if subject.primary:
            form.hint(f"Relative to {subject.centre_name}.")

    def _set(self, name: str, value: float) -> None:
        if value < 0:
            raise SolarError("This cannot be negative. To slow down, burn backwards.")
        setattr(self, name, value)

    def _delay(self, subject: BodyState) -> float:
        """A long burn at an apsis is centred on it."""
        if self.start in ("now", "later"):
            return self.wait * (self.start == "later")
        if (time := subject.time_to_apsis(self.start == "farthest")) is None:
            raise SolarError("Only an ellipse has a nearest and a farthest point. Start the burn now.")
        return max(0.0, time - self.duration / 2)

    def _fire(self, subject: BodyState) -> Burn:
        return Burn(subject.id, self.delta_v, self.direction, self.duration, self._delay(subject))

    def _burn(self, form: Form, subject: BodyState) -> None:
        change = partial(self._set, "delta_v")
        form.quantity("change-speed", "Change of speed", self.delta_v, change, "speed", "km/s", tip="Δv")
        direction_choice(form, self.direction, partial(setattr, self, "direction"))
        tip = "How long the engine fires. Zero is a single kick."
        form.quantity("lasting", "Lasting", self.duration, partial(self._set, "duration"), "time", tip=tip)
        labelled_choice(form, "starting", "Starting", _STARTS, self.start, partial(setattr, self, "start"))
        if self.start == "later":
            form.quantity("wait", "Wait", self.wait, partial(self._set, "wait"), "time")
        form.button("fire", "Fire", self._edit(subject, self._fire), look="primary")
        sim = self.run.sim
        if burns := burns_of(sim.world_without_meteors, subject.id):
            left = format_quantity(sum(burn.kick * burn.kicks_left for burn in burns), "speed")
            ends = max(burn.due + burn.interval * (burn.kicks_left - 1) for burn in burns) - sim.time
            text = f"{left} is still to come, within {format_quantity(ends, 'time')}."
            form.note(
                text, link=("stop-burn", "Stop the burn", partial(self.run.apply, StopBurns(subject.id)))
            )
