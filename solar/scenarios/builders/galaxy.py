"""A disc of stars that all pull on one another, round a heavy bulge."""

import math
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import PARSEC, SUN_MASS
from solar.scenarios.builders.shapes import circling, numbered
from solar.scenarios.parameters import Builder, Parameter
from solar.simulation.state import forces
from solar.simulation.state.bodies import Bodies, Look
from solar.simulation.state.world import World

MASS = 1e11 * SUN_MASS
TREE_FROM = 4000  # bodies: a step of 2,000 is quicker summed directly, and one of 10,000 by the tree
_SCALE_LENGTH = 4e3 * PARSEC  # over which the disc's surface density falls by a factor of e
_INNER, _OUTER = 0.4, 3.8  # in scale lengths
_BULGE_RADIUS = 1200 * PARSEC
_THICKNESS = 150 * PARSEC
_UNREST = 0.04  # random speeds, as a share of the circular speed
_RINGS = 30  # over which the inward pull is averaged
_SHADES = 12
_CENTRE_COLOUR, _EDGE_COLOUR = np.array([255, 214, 150]), np.array([120, 170, 255])


def build(world: World, values: dict[str, Any], random: np.random.Generator) -> World:
    count, share = values["stars"], values["disc_share"]
    radii, angles = _exponential_radii(count, random), random.uniform(0, math.tau, count)
    positions, along = circling(radii, angles, np.ones(count))
    positions[:, 2] = random.normal(0, _THICKNESS, count)
    bulge_look = Look("star", colour=(255, 226, 170))
    bulge = Bodies.of(["Bulge"], (1 - share) * MASS, _BULGE_RADIUS, np.zeros(3), np.zeros(3), bulge_look)
    disc = Bodies.of(
        numbered("Cluster", count), share * MASS / count, 10 * PARSEC, positions, 0 * along, _looks(radii)
    )
    pulls = forces.accelerations(bulge.joined(disc), world.settings)[1:]
    speeds = _circular_speeds(radii, -np.sum(pulls[:, :2] * positions[:, :2], axis=1))
    velocities = speeds[:, None] * (along + random.normal(0, _UNREST, (count, 3)))
    return world.with_bodies(bulge.joined(disc.changed(slice(None), velocities=velocities)))


def _exponential_radii(count: int, random: np.random.Generator) -> Floats:
    """Ascending. An exponential disc has 1 − (1 + x) e⁻ˣ of its mass within x scale lengths."""
    x = np.linspace(_INNER, _OUTER, 200)
    within = 1 - (1 + x) * np.exp(-x)
    return _SCALE_LENGTH * np.interp(np.sort(random.uniform(within[0], within[-1], count)), within, x)


def _circular_speeds(radii: Floats, pull_times_radius: Floats) -> Floats:
    """v² = r g, with g the pull that the stars really feel, averaged round each ring."""
    ring_radii, squares = (
        [ring.mean() for ring in np.array_split(column, _RINGS)] for column in (radii, pull_times_radius)
    )
    return np.sqrt(np.interp(radii, ring_radii, squares).clip(min=0))


def _looks(radii: Floats) -> list[Look]:
    """Gold in the middle and blue at the rim, so that mixing shows."""
    colours = np.linspace(_CENTRE_COLOUR, _EDGE_COLOUR, _SHADES).round().astype(int).tolist()
    shades = [Look("asteroid", colour=(red, green, blue)) for red, green, blue in colours]
    return [shades[k * _SHADES // len(radii)] for k in range(len(radii))]


GALAXY = Builder(
    build,
    (
        Parameter("stars", "Star clusters", 10_000, 500, 99_000, log=True),
        Parameter("disc_share", "Disc's share of the mass", 0.25, 0.02, 0.95),
    ),
    settings=lambda values: {"gravity": "tree" if values["stars"] > TREE_FROM else "mutual"},
)
