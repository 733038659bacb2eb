"""Damping: spells in which every particle is slowed, as gas is when it radiates its heat away."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from solar.base.arrays import Floats
from solar.simulation.processes.collapse.core import Core
from solar.simulation.processes.collapse.switches import BEAT, Switchable
from solar.simulation.state.world import Event, World

FREE_SPELL = (7 * BEAT, 10 * BEAT)
DAMPED_SPELL = (1 * BEAT, 2 * BEAT)
LONG_SPELL = 3 * BEAT
DECAY_TIME = 0.6 * BEAT  # in which a speed would fall by a factor of e
SPIN_DECAY_TIME = 5 * BEAT  # the same, for motion round the core
_TICK = 0.1 * BEAT


@dataclass(frozen=True)
class Damping(Switchable):
    name: ClassVar[str] = "damping"
    until: float | None = None  # the end of the spell under way; None while gravity is free

    @property
    def active(self) -> bool:
        return self.until is not None

    def started(self, world: World) -> Self:
        return replace(self, on=True, until=None, due=world.time + world.random().uniform(*FREE_SPELL))

    def stopped(self) -> Self:
        return replace(super().stopped(), until=None)

    def prolonged(self, start: float) -> Self:
        """With a long spell from `start`."""
        return replace(self, due=start, until=start + LONG_SPELL)

    def act(self, world: World) -> tuple[World, list[Event]]:
        until = self.until or world.time + world.random().uniform(*DAMPED_SPELL)
        if world.time >= until:
            return world.with_process(self, self.started(world)), []
        due = min(world.time + _TICK, until)
        if len(world.bodies) and world.settings.box:
            world = replace(world, bodies=replace(world.bodies, velocities=slowed(world, due - world.time)))
        return world.with_process(self, replace(self, due=due, until=until)), []


def slowed(world: World, duration: float) -> Floats:
    """The velocities after so much damping. Gas keeps most of its spin as it cools, and so makes a disc."""
    bodies = world.bodies
    _, drift = bodies.centre_of_mass()
    motion, around = bodies.velocities - drift, np.cross([0, 0, 1], Core.of(world).offsets)
    around /= np.maximum(np.linalg.norm(around, axis=1, keepdims=True), 1.0)
    spin = around * np.sum(motion * around, axis=1, keepdims=True)
    motion = spin * math.exp(-duration / SPIN_DECAY_TIME) + (motion - spin) * math.exp(-duration / DECAY_TIME)
    _, stray = replace(bodies, velocities=motion).centre_of_mass()
    return drift + motion - stray
