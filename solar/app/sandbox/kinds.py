"""The six kinds of body. Each is only a range of mass and a look: all obey the same law."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import EARTH_MASS, JUPITER_MASS, LIGHT_SPEED, SUN_MASS, SUN_RADIUS, G
from solar.scenarios import random_planets
from solar.scenarios.looks import plain_look
from solar.simulation import diagnostics
from solar.simulation.bodies import Bodies, sphere_volume
from solar.simulation.edits import AddBodies
from solar.simulation.world import World

SCATTERED = 50


@dataclass(frozen=True)
class Kind:
    label: str
    look: str  # one of bodies.KINDS
    lightest: float
    heaviest: float
    unit: str  # to show its mass in
    radius_of: Callable[[Floats], Floats]

    @property
    def usual_mass(self) -> float:
        return math.sqrt(self.lightest * self.heaviest)

    def bodies(self, among: Bodies, masses: Floats, inflation: float, x: Floats, v: Floats) -> Bodies:
        names = among.free_names(self.label, len(masses))
        looks = [plain_look(self.look, name) for name in names]
        return Bodies.of(names, masses, inflation * self.radius_of(masses), x, v, looks)


def _of_density(density: float) -> Callable[[Floats], Floats]:
    return lambda masses: np.cbrt(masses / density / sphere_volume(1.0))


def _main_sequence_radius(masses: Floats) -> Floats:
    return SUN_RADIUS * (masses / SUN_MASS) ** 0.8


def _horizon(masses: Floats) -> Floats:
    return 2 * G * masses / LIGHT_SPEED**2


KINDS = (
    Kind("Asteroid", "asteroid", 1e15, 1e21, "kg", _of_density(2000)),
    Kind("Moon", "moon", 1e21, 1e23, "kg", _of_density(3000)),
    Kind("Planet", "planet", 0.1 * EARTH_MASS, 10 * EARTH_MASS, "Mearth", _of_density(5500)),
    Kind("Gas giant", "gas-giant", 0.1 * JUPITER_MASS, 10 * JUPITER_MASS, "Mjup", _of_density(1300)),
    Kind("Star", "star", 0.1 * SUN_MASS, 10 * SUN_MASS, "Msun", _main_sequence_radius),
    Kind("Black hole", "black-hole", 3 * SUN_MASS, 30 * SUN_MASS, "Msun", _horizon),
)


def scattered(world: World, kind: Kind, inflation: float) -> AddBodies:
    """Fifty of a kind, of assorted masses, going round whatever is there already."""
    places = random_planets(world, SCATTERED).bodies
    masses = kind.lightest * (kind.heaviest / kind.lightest) ** world.random().random(SCATTERED)
    centre, drift = diagnostics.centre_of_mass(world.bodies)
    distances = np.linalg.norm(places.positions - centre, axis=1)
    # Heavy newcomers also go round those of their own number that are farther in.
    inside = (distances[:, None] > distances) @ masses
    faster = np.sqrt(1 + inside / (world.bodies.masses.sum() or SUN_MASS))
    velocities = drift + (places.velocities - drift) * faster[:, None]
    return AddBodies(kind.bodies(world.bodies, masses, inflation, places.positions, velocities))
