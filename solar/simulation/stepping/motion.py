"""Undisturbed motion: from one edit, collision or act of a process to the next."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solar.base.arrays import Floats
from solar.base.vectors import wrapped
from solar.kernels import edited, textbook
from solar.kernels.gravity.crowd import Crowd
from solar.kernels.meteors.surroundings import Surroundings
from solar.kernels.textbook import own_copy
from solar.physics import contacts, gauss, integrators
from solar.physics.gravity import CROWD, DIRECT
from solar.physics.relativity import horizon_radius
from solar.physics.track import Track
from solar.simulation.state import forces
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.world import Event, World
from solar.simulation.stepping import clock
from solar.simulation.stepping.step_size import crowd_step

Contact = tuple[float, int, int]  # the time, and two rows

_CORE = 1e-3  # of the radii: centres that pass this close are carried across each other
_MOST_LEG_BYTES = 4e6
_HEAVY_PAIRS = 2e7  # a step of this many pulls outlasts a frame
_GAUSS_PULLS_PER_STEP = 60  # eight stages, about seven times over
_TREE_PULLS_PER_BODY = 2000
_STEP_WORK, _PULL_WORK = 1e-6, 1e-9  # for `runner.limited`
_PULLS_TO_MOVE = 12  # as much work as moving one body


@dataclass(frozen=True, eq=False)
class Cursor:
    """Where the integrator stands."""

    time: float
    x: Floats
    v: Floats
    a: Floats | None = None  # kept by the fixed-step methods

    @classmethod
    def at_start_of(cls, world: World) -> "Cursor":
        return cls(world.time, world.bodies.positions, world.bodies.velocities)


@dataclass(frozen=True, eq=False)
class Leg:
    """Some steps in a row. How the steps are grouped into legs makes no difference to them."""

    track: Track
    after: Cursor
    end: float  # the time up to which the track holds good
    contacts: list[Contact]  # to be resolved at `end`

    @cached_property
    def overrun(self) -> Event | None:
        return clock.first_overrun(self.track)


class Motion:
    """Moves the bodies of a world by its settings."""

    def __init__(self, world: World, step: float | None, stalled: bool = False) -> None:
        """`step` is for the fixed-step methods. `stalled` means that collisions are holding time still."""
        self.world, self.step, self._stalled = world, step, stalled
        self.law = forces.law(world.bodies, world.settings)
        integrator = world.settings.integrator
        # The tree's forces are rough to a part in a thousand, which a high order cannot repay.
        self.by_gauss = integrator == "auto" and self.law.theta == DIRECT
        self.method = integrators.METHODS.index("verlet" if integrator == "auto" else integrator)
        self._crowd = Crowd(self.law) if self.law.sources > CROWD else None

    @cached_property
    def surroundings(self) -> Surroundings:
        """For meteors."""
        return Surroundings.of(self.law, self.world.bodies.radii, self.world.settings.boundary)

    @property
    def heavy(self) -> bool:
        return self._pulls(0) > _HEAVY_PAIRS

    @cached_property
    def step_work(self) -> float:
        return _STEP_WORK + _PULL_WORK * self._pulls(_PULLS_TO_MOVE)

    def _pulls(self, extra: float) -> float:
        """In one step, with so many more for each body."""
        per_body = self.law.sources / 2 if self.law.theta == DIRECT else _TREE_PULLS_PER_BODY
        return self.law.size * (per_body + extra) * (_GAUSS_PULLS_PER_STEP if self.by_gauss else 1)

    def leg(self, start: Cursor, until: float, most_steps: int) -> Leg:
        """Steps from `start` until `until` is passed, bodies touch, or `most_steps` are taken."""
        terms = gauss.TERMS if self.by_gauss else integrators.TERMS
        room = int(_MOST_LEG_BYTES / (24 * terms * max(1, self.law.size)))
        track = Track.blank(max(1, min(most_steps, room)), self.law.size, terms)
        count, after = (self._gauss_steps if self.by_gauss else self._fixed_steps)(start, until, track)
        edited.check_numbers(after.v)
        track = track.part(0, count)
        rule = self._contact_rule
        if rule is None:
            return Leg(track, after, after.time, [])
        if self._stalled and start.time == self.world.time:
            rule = rule._replace(earliest=contacts.RECOVERY)
        step, found = textbook.find_contacts(track, rule)
        if not found:
            return Leg(track, after, after.time, [])
        # The run stops at the first contact. But a crowd on short steps finishes one, then takes them all.
        finishes_step = self.law.size > CROWD and not self.by_gauss
        end = float(track.starts[step] + track.lengths[step]) if finishes_step else found[0][0]
        return Leg(track.part(0, step + 1), after, end, [contact for contact in found if contact[0] <= end])

    def _gauss_steps(self, start: Cursor, until: float, track: Track) -> tuple[int, Cursor]:
        x, v = own_copy(start.x), own_copy(start.v)
        if self._crowd:
            count, time = 1, self._crowd.gauss_step(start.time, x, v, track)
        else:
            count, time = textbook.gauss_steps(self.law, start.time, x, v, until, math.inf, track)
        return count, Cursor(time, x, v)

    def _fixed_steps(self, start: Cursor, until: float, track: Track) -> tuple[int, Cursor]:
        a = forces.accelerations_under(self.law, start.x, start.v) if start.a is None else start.a
        if self.step is None:
            h, track = crowd_step(self.law, start.x, a), track.part(0, 1)
        else:
            h = self.step
        state = own_copy(start.x), own_copy(start.v), own_copy(a)
        if self._crowd:
            count, time = self._crowd.fixed_steps(self.method, start.time, state, h, until, track)
        else:
            count, time = textbook.fixed_steps(self.method, self.law, start.time, state, h, until, track)
        return count, Cursor(time, *state)

    @cached_property
    def _contact_rule(self) -> contacts.Rule | None:
        bodies, settings = self.world.bodies, self.world.settings
        horizons = horizon_radius(bodies.masses)  # the least size that a mass can have
        if settings.collisions != "pass":
            reach = np.where(bodies.radii > 0, bodies.radii, horizons)
            return contacts.Rule(reach, len(bodies), settings.collisions == "bounce", 0.0)
        if self.by_gauss and self.law.sources and not settings.softening:
            return contacts.Rule(np.maximum(_CORE * bodies.radii, horizons), self.law.sources, True, 0.0)
        return None

    def bodies_at(self, leg: Leg, time: float) -> Bodies:
        step = leg.track.step_at(time)
        track = leg.track.part(step, step + 1)
        if self.by_gauss and self.law.size <= CROWD:
            positions, velocities = self._side_step(track, time)
        else:
            state = textbook.states(track, np.arange(self.law.size), np.array([time]))[0]
            positions, velocities = state[:, :3].copy(), state[:, 3:].copy()
        return self.world.bodies.moved_to(wrapped(positions, self.law.box), velocities)

    def _side_step(self, step: Track, time: float) -> tuple[Floats, Floats]:
        """A step of its own from the start of `step` to `time`: exact, where the polynomial is only close."""
        x, v = step.terms[0, :, 0].copy(), step.terms[0, :, 1] / step.lengths[0]
        spare = Track.blank(1, self.law.size, gauss.TERMS)
        textbook.gauss_steps(self.law, float(step.starts[0]), x, v, time, time, spare)
        return x, v
