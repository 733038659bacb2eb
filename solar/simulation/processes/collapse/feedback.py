"""Feedback: a cloud that has grown too dense is blown outward, as gas is by the stars that it makes."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import G
from solar.simulation.processes.collapse.core import Core
from solar.simulation.processes.collapse.damping import Damping
from solar.simulation.processes.collapse.growth import Growth
from solar.simulation.processes.collapse.switches import BEAT, Switchable, find
from solar.simulation.state import forces
from solar.simulation.state.world import Event, World

TRIGGER = (0.08, 0.16)  # the core's radius, as a share of the box
REST = (6 * BEAT, 8 * BEAT)
MOST_BOOST = 6.0
IN_A_ROW = 3  # so many kicks bring a long damping
_ROW_GAP = 16 * BEAT  # a longer wait than this ends a row
_STRENGTH = 1.4  # the unboosted kick at the centre, in units of √(GM / box)
_DECAY_LENGTH = 1.0  # of the core's radius
_LOOSENING = 0.55  # the share of the cloud's binding energy that a kick aims to supply
_WATCH = 0.25 * BEAT
_BLAST = 0.5 * BEAT  # the third kick has this long to spread before it is damped


@dataclass(frozen=True)
class Feedback(Switchable):
    name: ClassVar[str] = "feedback"
    trigger: float = TRIGGER[1]
    kicks: int = 0
    row: int = 0  # kicks in the present row
    last_kick: float = 0.0

    def started(self, world: World) -> Self:
        random = world.random()
        due = max(world.time, self.last_kick + random.uniform(*REST))
        return replace(self, on=True, due=due, trigger=random.uniform(*TRIGGER))

    def act(self, world: World) -> tuple[World, list[Event]]:
        box, bodies = world.settings.box, world.bodies
        core = Core.of(world) if box and bodies.masses.any() else None
        if core is None or not 0 < core.radius < self.trigger * box:
            return world.with_process(self, replace(self, due=world.time + _WATCH)), []
        row = self.row + 1 if world.time - self.last_kick < _ROW_GAP else 1
        later = replace(self, kicks=self.kicks + 1, row=row % IN_A_ROW, last_kick=world.time)
        world = replace(world, bodies=replace(bodies, velocities=bodies.velocities + kicks(world, core)))
        world = world.with_process(self, later.started(world))
        if growth := find(world, Growth):
            world = world.with_process(growth, replace(growth, due=world.time))
        if row == IN_A_ROW and (damping := find(world, Damping)):
            world = world.with_process(damping, damping.prolonged(world.time + _BLAST))
        return world, [Event(world.time, "kick", (), f"Kick {later.kicks}: the core blows outward.")]


def kicks(world: World, core: Core) -> Floats:
    """Each particle's change of velocity: nothing beyond the core's radius, and no momentum in all."""
    bodies, gm = world.bodies, G * world.bodies.masses.sum()
    inside = core.distances <= core.radius
    sizes = _STRENGTH * math.sqrt(gm / world.settings.box) * inside
    sizes *= np.exp(-core.distances / (_DECAY_LENGTH * core.radius))
    sizes /= 1 + np.sum(bodies.velocities**2, axis=1) / (2 * gm / core.radius)  # weaker near escape speed
    grown = bodies.masses > bodies.real_masses
    sizes[grown] *= bodies.real_masses[grown] / bodies.masses[grown]  # the same push moves it less
    changes = core.offsets * (sizes / np.maximum(core.distances, 1.0))[:, None]
    changes[inside] -= bodies.masses @ changes / (bodies.masses[inside].sum() or 1.0)
    return changes * _boost(world, changes)


def _boost(world: World, changes: Floats) -> float:
    """The tighter the cloud, the harder the kick: enough to loosen it, without blowing it away."""
    masses = world.bodies.masses
    wanted = _LOOSENING * max(0.0, -forces.system_energy(world.bodies, world.settings).total)
    unboosted = masses @ np.sum(changes**2, axis=1) / 2
    return float(np.clip(math.sqrt(wanted / unboosted), 1.0, MOST_BOOST)) if unboosted else 1.0
