"""A cold, slowly turning cloud in a periodic box."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import SUN_MASS, SUN_RADIUS, G
from solar.base.errors import SolarError
from solar.scenarios.builders.shapes import numbered
from solar.scenarios.parameters import Builder, Parameter
from solar.simulation.processes.collapse import Core, Damping, Feedback, Growth
from solar.simulation.state.bodies import Bodies, Look
from solar.simulation.state.world import World

CLOUD_MASS = 800 * SUN_MASS
_FILLS = 0.6  # of the width of the box: one that was full would have no middle to fall towards
_DISORDER = 0.8  # in the axes of the particles' orbits, which lean towards z
_LOOK = Look("asteroid", colour=(150, 200, 255))


def build(world: World, values: dict[str, Any], random: np.random.Generator) -> World:
    count, box = values["particles"], world.settings.box
    if not box:
        raise SolarError('The collapsing cloud needs a periodic box. Give its side, like box = "2 pc".')
    radius = _FILLS * box / 2
    distances, outward = radius * np.cbrt(random.random((count, 1))), _unit(random.normal(size=(count, 3)))
    sideways = _unit(np.cross(random.normal([0, 0, 1], _DISORDER, (count, 3)), outward))
    circular = distances * math.sqrt(G * CLOUD_MASS / radius**3)  # inside an even ball
    positions, velocities = distances * outward, values["speed"] * circular * sideways
    velocities -= velocities.mean(axis=0)
    cloud = Bodies.of(numbered("Clump", count), CLOUD_MASS / count, SUN_RADIUS, positions, velocities, _LOOK)
    world = world.with_bodies(cloud)
    Core.of(world)  # compiled now, and not in the middle of play
    for process in (Damping(math.inf), Feedback(math.inf), Growth(math.inf)):
        world = replace(world.with_process(None, process.started(world)), turn=world.turn + 1)
    return world


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


COLLAPSE = Builder(
    build,
    (
        Parameter("particles", "Particles", 800, 100, 3000, log=True),
        Parameter("speed", "Speed, × circular", 0.8, 0.0, 0.95),
    ),
)
