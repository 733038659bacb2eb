"""A cold, slowly turning cloud in a periodic box."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from solar.base.constants import SUN_MASS, SUN_RADIUS, G
from solar.base.errors import SolarError
from solar.scenarios.builders.shapes import numbered
from solar.scenarios.parameters import Builder, Parameter
from solar.simulation.bodies import Bodies, Look
from solar.simulation.collapse import Core, Damping, Feedback, Growth
from solar.simulation.world import World

CLOUD_MASS = 800 * SUN_MASS
_FILLS = 0.6  # of the width of the box: one that was full would have no middle to fall towards
_LOOK = Look("asteroid", colour=(150, 200, 255))


def build(world: World, values: dict[str, Any], random: np.random.Generator) -> World:
    count, box = values["particles"], world.settings.box
    if not box:
        raise SolarError('The collapsing cloud needs a periodic box. Give its side, like box = "2 pc".')
    directions = random.normal(size=(count, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    radius = _FILLS * box / 2
    positions = radius * np.cbrt(random.random((count, 1))) * directions
    # Inside an even ball every circular orbit takes the same time.
    angular_speed = math.sqrt(G * CLOUD_MASS / radius**3)
    velocities = values["spin"] * angular_speed * np.cross([0, 0, 1], positions)
    velocities -= velocities.mean(axis=0)
    cloud = Bodies.of(numbered("Clump", count), CLOUD_MASS / count, SUN_RADIUS, positions, velocities, _LOOK)
    world = world.with_bodies(cloud)
    Core.of(world)  # compiled now, and not in the middle of play
    for process in (Damping(math.inf), Feedback(math.inf), Growth(math.inf)):
        world = replace(world.with_process(None, process.started(world)), turn=world.turn + 1)
    return world


COLLAPSE = Builder(
    build,
    (
        Parameter("particles", "Particles", 800, 100, 3000, log=True),
        Parameter("spin", "Speed, × circular", 0.7, 0.0, 0.95),
    ),
)
