"""Undisturbed motion: from one edit, collision or act of a process to the next."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import LIGHT_SPEED
from solar.physics import contacts, fixed_step, gauss, timescale
from solar.physics.forces import accelerate
from solar.physics.gravity import CROWD, DIRECT, columns
from solar.physics.track import Track, states
from solar.simulation.state import diagnostics
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.world import World

Contact = tuple[float, int, int]  # the time, and two rows

_CORE = 1e-3  # of the radii: centres that pass this close are carried across each other
_MOST_LEG_BYTES = 4e6
_HEAVY_PAIRS = 2e7  # a step of this many pulls outlasts a frame
_GAUSS_PULLS_PER_STEP = 60  # eight stages, about seven times over
_TREE_PULLS_PER_BODY = 2000


@dataclass(frozen=True, eq=False)
class Cursor:
    """Where the integrator stands, in its own layout."""

    time: float
    x: Floats
    v: Floats
    a: Floats | None = None  # kept by the fixed-step methods

    @classmethod
    def at_start_of(cls, world: World) -> "Cursor":
        return cls(world.time, columns(world.bodies.positions), columns(world.bodies.velocities))

    def as_rows(self, count: int) -> tuple[Floats, Floats, Floats | None]:
        return (
            self.x[:, :count].T.copy(),
            self.v[:, :count].T.copy(),
            None if self.a is None else self.a[:, :count].T.copy(),
        )

    @classmethod
    def from_rows(cls, time: float, x: Floats, v: Floats, a: Floats | None) -> "Cursor":
        return cls(time, columns(x), columns(v), None if a is None else columns(a))


@dataclass(frozen=True, eq=False)
class Leg:
    """Some steps in a row. How the steps are grouped into legs makes no difference to them."""

    track: Track
    after: Cursor
    end: float  # the time up to which the track holds good
    contacts: list[Contact]  # to be resolved at `end`


class Motion:
    """Moves the bodies of a world by its settings."""

    def __init__(self, world: World, step: float | None, jammed: bool = False) -> None:
        """`step` is for the fixed-step methods. `jammed` means that collisions are holding time still."""
        self.world, self.step, self._jammed = world, step, jammed
        self.law = diagnostics.law(world.bodies, world.settings)
        integrator = world.settings.integrator
        # The tree's forces are rough to a part in a thousand, which a high order cannot repay.
        self.by_gauss = integrator == "auto" and self.law.theta == DIRECT
        self.method = fixed_step.METHODS.index("verlet" if integrator == "auto" else integrator)
        self._in_python = self.law.sources > CROWD

    @property
    def heavy(self) -> bool:
        per_body = self.law.sources / 2 if self.law.theta == DIRECT else _TREE_PULLS_PER_BODY
        return self.law.size * per_body * (_GAUSS_PULLS_PER_STEP if self.by_gauss else 1) > _HEAVY_PAIRS

    def leg(self, start: Cursor, until: float, most_steps: int) -> Leg:
        """Steps from `start` until `until` is passed, bodies touch, or `most_steps` are taken."""
        terms = gauss.TERMS if self.by_gauss else fixed_step.TERMS
        room = int(_MOST_LEG_BYTES / (24 * terms * max(1, self.law.size)))
        track = Track.blank(max(1, min(most_steps, room)), self.law.size, terms)
        count, after = (self._gauss_steps if self.by_gauss else self._fixed_steps)(start, until, track)
        track = track.part(0, count)
        rule = self._contact_rule
        if rule is None:
            return Leg(track, after, after.time, [])
        if self._jammed and start.time == self.world.time:
            rule = rule._replace(earliest=contacts.RECOVERY)
        step, found = contacts.search(track, rule)
        if not found:
            return Leg(track, after, after.time, [])
        # The run stops at the first contact. But a crowd on short steps finishes one, then takes them all.
        finishes_step = self.law.size > CROWD and not self.by_gauss
        end = float(track.starts[step] + track.lengths[step]) if finishes_step else found[0][0]
        return Leg(track.part(0, step + 1), after, end, [contact for contact in found if contact[0] <= end])

    def _gauss_steps(self, start: Cursor, until: float, track: Track) -> tuple[int, Cursor]:
        x, v = start.x.copy(), start.v.copy()
        integrate = gauss.integrate if self._in_python else gauss.integrate_compiled
        count, time = integrate(self.law, start.time, x, v, until, math.inf, track)
        return count, Cursor(time, x, v)

    def _fixed_steps(self, start: Cursor, until: float, track: Track) -> tuple[int, Cursor]:
        a = accelerate(self.law, start.x, start.v, 0.0) if start.a is None else start.a
        if self.step is None:
            h, track = timescale.crowd_step_for(self.law, start.x, a), track.part(0, 1)
        else:
            h = self.step
        integrate = fixed_step.integrate if self._in_python else fixed_step.integrate_compiled
        count, time, state = integrate(
            self.method, self.law, start.time, (start.x, start.v, a), h, until, track
        )
        return count, Cursor(time, *state)

    @cached_property
    def _contact_rule(self) -> contacts.Rule | None:
        bodies, settings = self.world.bodies, self.world.settings
        horizons = 2 * self.law.gm[: len(bodies)] / LIGHT_SPEED**2  # the least size that a mass can have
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
            state = states(track, np.arange(self.law.size), np.array([time]))[0]
            positions, velocities = state[:, :3].copy(), state[:, 3:].copy()
        return self.world.bodies.moved_to(wrapped(positions, self.law.box), velocities)

    def _side_step(self, step: Track, time: float) -> tuple[Floats, Floats]:
        """A step of its own from the start of `step` to `time`: exact, where the polynomial is only close."""
        x, v = columns(step.terms[0, :, :, 0]), columns(step.terms[0, :, :, 1] / step.lengths[0])
        spare = Track.blank(1, self.law.size, gauss.TERMS)
        gauss.integrate_compiled(self.law, float(step.starts[0]), x, v, time, time, spare)
        return x[:, : self.law.size].T.copy(), v[:, : self.law.size].T.copy()


def wrapped(positions: Floats, box: float) -> Floats:
    return positions - box * np.round(positions / box) if box else positions
