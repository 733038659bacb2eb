"""Asteroids that share a planet's orbit: tadpoles about L4 and L5, a horseshoe round both, and two swarms."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from solar.base.arrays import Floats
from solar.base.constants import JUPITER_MASS, G
from solar.base.errors import SolarError
from solar.scenarios.parameters import Builder, Parameter
from solar.simulation.state.bodies import Bodies, Look, Meteors
from solar.simulation.state.world import World

# Each one's colour, its angle ahead of the planet, and how far outside the orbit it starts, in units of a√μ.
_ASTEROIDS = {
    "Leading tadpole": ((120, 230, 160), 60.0, 0.95),
    "Trailing tadpole": ((255, 190, 100), -60.0, 0.6),
    "Horseshoe": ((255, 130, 200), 180.0, 0.8),
}
_MASS, _RADIUS = 1e18, 60e3  # about those of a large Trojan
_SWARM_ANGLE, _SWARM_WIDTH, _SWARM_TILT = 6.0, 0.3, 0.04  # spreads: degrees, a√μ, radians


def _beside(sun: Floats, mu: float, a: float, gm: float, degrees: ArrayLike, outside: ArrayLike) -> Floats:
    """Rows of position and velocity on nearly circular paths, in the plane of a planet on the x axis."""
    turn = np.exp(1j * np.radians(degrees))
    # The planet's own pull shifts the circle that keeps pace with it: not at all at L4, most at L3.
    shift = -7 / 12 * mu * (np.abs(turn - 1) ** 2 - 1) / 3
    excess = np.multiply(outside, math.sqrt(mu))
    place = a * (1 + shift + excess) * turn
    motion = 1j * math.sqrt(gm / a) * (1 + shift) / np.sqrt(1 + excess) * turn
    return sun + np.column_stack([place.real, place.imag, 0 * excess, motion.real, motion.imag, 0 * excess])


def _build(world: World, values: dict[str, Any], rng: np.random.Generator) -> World:
    """The file's second body is put on a circle round its first, at the same distance, and given the mass."""
    bodies = world.bodies
    if len(bodies) < 2 or not bodies.masses[0] or not (a := math.dist(*bodies.positions[:2])):
        raise SolarError('The "trojans" builder needs a star and then a planet. List them as [[bodies]].')
    total = bodies.masses[0] + values["mass"]
    mu, gm = values["mass"] / total, G * total
    planet = np.array([a, 0.0, 0.0, 0.0, math.sqrt(gm / a), 0.0])
    pair = np.array([-mu * planet, (1 - mu) * planet])
    bodies = bodies.changed([0, 1], positions=pair[:, :3], velocities=pair[:, 3:])
    world = replace(world, bodies=bodies.changed(1, masses=values["mass"]))

    colours, angles, widths = zip(*_ASTEROIDS.values(), strict=True)
    named = _beside(pair[0], mu, a, gm, angles, widths)
    looks = [Look("asteroid", colour=colour) for colour in colours]
    world = world.with_bodies(Bodies.of(list(_ASTEROIDS), _MASS, _RADIUS, named[:, :3], named[:, 3:], looks))

    count = values["swarm"]
    ahead = np.where(np.arange(count) % 2, -1, 1) * rng.normal(62.0, _SWARM_ANGLE, count)
    swarm = _beside(pair[0], mu, a, gm, ahead, rng.normal(0.0, _SWARM_WIDTH, count).clip(-0.9, 0.9))
    swarm[:, [2, 5]] = rng.normal(0.0, _SWARM_TILT, (count, 2)) * planet[[0, 4]]
    return world.with_meteors(Meteors.of(swarm[:, :3], swarm[:, 3:]))


TROJANS = Builder(
    _build,
    (
        Parameter(
            "mass", "Planet's mass", JUPITER_MASS, 0.1 * JUPITER_MASS, 100 * JUPITER_MASS, "mass", log=True
        ),
        Parameter("swarm", "Asteroids in the swarms", 200, 0, 5000),
    ),
)
