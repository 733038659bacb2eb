"""A rocket burn: a change of velocity, made at once or spread over a time, now or later."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from solar.base.arrays import Floats
from solar.base.errors import SolarError, unknown
from solar.base.units import format_quantity
from solar.simulation.edits.basic import Change, Edit, SetBody
from solar.simulation.state import limits
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.world import Event, Process, World

DIRECTIONS = ("forwards", "backwards", "outwards", "inwards", "north", "south")
MOST_BURNS = 20  # under way or waiting
_KICKS_PER_RADIAN = 32  # of the orbit: the path's error falls as the square of this
_FEWEST_KICKS, _MOST_KICKS = 16, 4000


def heading(state: BodyState, direction: str) -> Floats:
    """A unit vector, relative to the body's primary. Zero for "forwards" on a body at rest."""
    outwards, _, normal = state.axes
    forwards = state.motion / state.speed if state.speed else np.zeros(3)
    north = normal if normal[2] >= 0 else -normal
    return (forwards, -forwards, outwards, -outwards, north, -north)[DIRECTIONS.index(direction)]


@dataclass(frozen=True)
class Thrust(Process):
    """A steady push, given as equal kicks at the middles of equal intervals."""

    name: ClassVar[str] = "burn"
    body: int
    direction: str
    kick: float  # m/s
    interval: float
    kicks_left: int

    def act(self, world: World) -> tuple[World, list[Event]]:
        if not world.bodies.has(self.body) or self.direction not in DIRECTIONS:
            return world.with_process(self, None), []
        state = BodyState.of(world.bodies, world.settings, self.body)
        if not state.held:
            velocity = state.velocity + self.kick * heading(state, self.direction)
            world = replace(world, bodies=world.bodies.changed(state.row, velocities=velocity))
        if self.kicks_left > 1:
            rest = replace(self, due=self.due + self.interval, kicks_left=self.kicks_left - 1)
            return world.with_process(self, rest), []
        ended = Event(world.time, "burn", (state.name,), f"{state.name} has finished its burn.")
        return world.with_process(self, None), [ended]


def burns_of(world: World, body: int) -> list[Thrust]:
    return [process for process in world.processes if isinstance(process, Thrust) and process.body == body]


@dataclass(frozen=True)
class Burn(Edit):
    body: int
    delta_v: float  # m/s
    direction: str = "forwards"
    duration: float = 0.0  # s; 0 is a single kick
    delay: float = 0.0  # s until it starts

    def apply(self, world: World) -> World:
        state = BodyState.of(world.bodies, world.settings, self.body)
        self._check(state)
        velocity = state.velocity + self.delta_v * heading(state, self.direction)
        kicked = SetBody(self.body, velocity=velocity).apply(world)  # refuses one faster than light
        if not (self.duration or self.delay):
            return kicked
        running = sum(isinstance(process, Thrust) for process in world.processes)
        limits.check_count(running + 1, MOST_BURNS, "burns")
        return world.with_process(None, self._thrust(state, world.time))

    def _check(self, state: BodyState) -> None:
        if self.direction not in DIRECTIONS:
            raise unknown("direction", self.direction, DIRECTIONS)
        if not limits.scalars(self.delta_v, 1, "speed")[0]:
            raise SolarError("A burn needs a change of speed. Give one above zero.")
        if not all(0 <= time <= limits.LONGEST_TIME for time in (self.duration, self.delay)):
            raise SolarError(f"A burn's times must be from 0 to {limits.LONGEST_TIME:.0e} s.")
        if state.held:
            raise SolarError(f"{state.name} is pinned, so a burn cannot move it. Choose another body.")
        if not heading(state, self.direction).any():
            raise SolarError(f"{state.name} is at rest, so it has no {self.direction}. Burn outwards.")

    def _thrust(self, state: BodyState, now: float) -> Thrust:
        turned = self.duration * state.speed / state.distance if state.distance else 0.0
        wanted = min(max(_KICKS_PER_RADIAN * turned, _FEWEST_KICKS), _MOST_KICKS)
        kicks = math.ceil(wanted) if self.duration else 1
        interval = self.duration / kicks
        due = now + self.delay + interval / 2
        return Thrust(due, self.body, self.direction, self.delta_v / kicks, interval, kicks)

    def describe(self, before: World, after: World) -> Change:
        name = before.bodies.name_of(self.body)
        action = f"Burn for {name}, {format_quantity(self.delta_v, 'speed')} {self.direction}"
        action += f" over {format_quantity(self.duration, 'time')}" if self.duration else ""
        action += f", starting in {format_quantity(self.delay, 'time')}" if self.delay else ""
        return Change(before.time, action, (name,))


@dataclass(frozen=True)
class StopBurns(Edit):
    body: int

    def apply(self, world: World) -> World:
        for thrust in burns_of(world, self.body):
            world = world.with_process(thrust, None)
        return world

    def describe(self, before: World, after: World) -> Change:
        name = before.bodies.name_of(self.body)
        return Change(before.time, f"Stopped {name}'s burn", (name,))
