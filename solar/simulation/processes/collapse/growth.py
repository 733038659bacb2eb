"""Growth: at each kick the densest particle feeds on its neighbours, as a young star does."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from solar.base.arrays import Floats
from solar.base.vectors import wrapped
from solar.simulation.processes.collapse.core import Core
from solar.simulation.processes.collapse.switches import Switchable
from solar.simulation.state.bodies import Bodies, Look
from solar.simulation.state.world import Event, World

NEIGHBOURS = 16
FACTOR = 1.93  # 1.93⁷ = 100
GROWN = 1.5  # times its first mass, beyond which a particle looks different
GROWN_LOOK = Look("star", colour=(255, 214, 140))
_MOST_GIVEN = 0.9  # of a neighbour's mass
_MOST_NEIGHBOURS = 128
_FULL = 0.5  # of the cloud's mass: it grows no further, so that there is always a cloud


@dataclass(frozen=True)
class Growth(Switchable):
    """It is never due by itself: feedback calls on it."""

    name: ClassVar[str] = "growth"

    def act(self, world: World) -> tuple[World, list[Event]]:
        world = world.with_process(self, replace(self, due=math.inf))
        before, row = world.bodies, _densest(world)
        if not 0 < before.masses[row] < _FULL * before.masses.sum():
            return world, []
        offsets = wrapped(before.positions - before.positions[row], world.settings.box)
        bodies = fed(before, row, np.linalg.norm(offsets, axis=1))
        name, grown = bodies.names[row], bodies.masses[row] / (bodies.real_masses[row] or before.masses[row])
        if grown > GROWN:
            bodies = bodies.changed(row, looks=GROWN_LOOK)
        event = Event(world.time, "growth", (name,), f"{name} has grown to {grown:.1f} times its first mass.")
        return replace(world, bodies=bodies), [event]


def _densest(world: World) -> int:
    """At first, the particle at the heart of the cloud. Once one has grown, no crowd is as dense as it is."""
    masses = world.bodies.masses
    grown = masses > GROWN * world.bodies.real_masses
    return int(np.argmax(masses * grown)) if grown.any() else Core.of(world).densest


def fed(bodies: Bodies, row: int, distances: Floats) -> Bodies:
    """The 16 nearest each give one share of their mass, with its momentum.

    Sixteen cannot keep doubling a particle that outweighs them all, so the next nearest then join in.
    """
    masses, velocities = bodies.masses.copy(), bodies.velocities.copy()
    nearest = np.argsort(distances, kind="stable")
    nearest = nearest[nearest != row][:_MOST_NEIGHBOURS]
    wanted = (FACTOR - 1) * masses[row]
    enough = 1 + int(np.searchsorted(_MOST_GIVEN * masses[nearest].cumsum(), wanted))
    givers = nearest[: max(NEIGHBOURS, enough)]
    gifts = masses[givers] * wanted / max(masses[givers].sum(), wanted / _MOST_GIVEN)
    momentum = masses[row] * velocities[row] + gifts @ velocities[givers]
    masses[givers] -= gifts
    masses[row] += gifts.sum()
    velocities[row] = momentum / masses[row]
    radii = bodies.radii * np.cbrt(
        np.divide(masses, bodies.masses, out=np.ones(len(masses)), where=masses > 0)
    )
    return replace(bodies, masses=masses, radii=radii, velocities=velocities)
