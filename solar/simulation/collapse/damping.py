"""Damping: spells in which every particle is slowed, as gas is when it radiates its heat away."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from solar.simulation import diagnostics
from solar.simulation.collapse.switches import BEAT, Switchable
from solar.simulation.world import Event, World

FREE_SPELL = (7 * BEAT, 10 * BEAT)
DAMPED_SPELL = (1 * BEAT, 2 * BEAT)
LONG_SPELL = 3 * BEAT
DECAY_TIME = 1.3 * BEAT  # in which a speed would fall by a factor of e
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
        due, bodies = min(world.time + _TICK, until), world.bodies
        _, drift = diagnostics.centre_of_mass(bodies)
        slowed = drift + (bodies.velocities - drift) * math.exp((world.time - due) / DECAY_TIME)
        world = replace(world, bodies=replace(bodies, velocities=slowed))
        return world.with_process(self, replace(self, due=due, until=until)), []
