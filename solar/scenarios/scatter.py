"""Random meteors and planets that suit the world they join. The same world and seed give the same ones."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import AU, SUN_MASS, G
from solar.scenarios.listed_bodies import ROCK_DENSITY
from solar.scenarios.looks import plain_look
from solar.scenarios.orbit_keys import axes_about
from solar.simulation.edits.basic import AddBodies, AddMeteors, Edit
from solar.simulation.state import forces, limits
from solar.simulation.state.bodies import Bodies, Meteors, sphere_radius
from solar.simulation.state.world import World

_AVOIDED = 64  # newcomers keep clear of this many of the largest bodies
_TRIES = 20


@dataclass(frozen=True)
class _Region:
    """The part of a world where things go on."""

    centre: Floats
    drift: Floats
    axes: Floats  # the last is normal to the plane that most bodies orbit in
    inner: float
    outer: float
    distances: Floats  # of the bodies that pull, ascending
    enclosed: Floats  # the mass out to each of those distances

    def circular_speeds(self, radii: Floats) -> Floats:
        """As if all the mass within each radius were at the centre."""
        within = np.maximum(np.searchsorted(self.distances, radii) - 1, 0)
        return np.sqrt(G * self.enclosed[within] / radii)


def random_meteors(world: World, count: int, seed: int | None = None) -> AddMeteors:
    """Meteors on assorted orbits: most are bound, and a few pass through and leave."""
    limits.check_count(count, limits.MOST_METEORS, "meteors")
    limits.check_count(len(world.meteors) + count, limits.MOST_METEORS, "meteors")
    random, region = _generator(world, seed), _region(world)
    positions, velocities = _scatter(world, region, count, random, tilt=0.25, speeds=(0.55, 1.45), lean=0.3)
    return AddMeteors(Meteors.of(positions, velocities))


def random_planets(world: World, count: int, seed: int | None = None) -> AddBodies:
    """Planets on nearly circular orbits. Together they are too light to upset the bodies already there."""
    limits.check_count(count, limits.MOST_BODIES, "bodies")
    limits.check_count(len(world.bodies) + count, limits.MOST_BODIES, "bodies")
    random, region = _generator(world, seed), _region(world)
    # In the solar system, from about Mercury's mass to three times Earth's; less for each of a crowd.
    masses = region.enclosed[-1] * 10 ** random.uniform(-7, -5, count) * min(1, 100 / max(count, 1))
    radii = np.minimum(sphere_radius(masses / ROCK_DENSITY), 0.01 * region.inner)
    positions, velocities = _scatter(world, region, count, random, tilt=0.04, speeds=(0.96, 1.04), lean=0.03)
    names = world.bodies.free_names("Planet", count)
    return AddBodies(
        Bodies.of(names, masses, radii, positions, velocities, [plain_look("planet", n) for n in names])
    )


SCATTERS: dict[str, Callable[[World, int, int | None], Edit]] = {
    "planets": random_planets,
    "meteors": random_meteors,
}


def _generator(world: World, seed: int | None) -> np.random.Generator:
    """Fresh numbers for each batch, even from one seed: otherwise a second click would repeat the first."""
    return (
        world.random() if seed is None else np.random.default_rng([seed, int(world.random().integers(2**63))])
    )


def _region(world: World) -> _Region:
    bodies, settings = world.bodies, world.settings
    if not bodies.masses.any():
        inner = max(0.5 * AU, 3 * bodies.radii.max(initial=0.0))
        return _Region(
            np.zeros(3), np.zeros(3), np.eye(3), inner, 10 * inner, np.zeros(1), np.full(1, SUN_MASS)
        )
    pulling = forces.pulling_masses(bodies, settings)
    main = int(pulling.argmax())
    if pulling[main] >= 0.9 * pulling.sum():
        centre, drift = bodies.positions[main], bodies.velocities[main]
    else:
        centre, drift = bodies.centre_of_mass()
    offsets = bodies.positions - centre
    distances = np.linalg.norm(offsets, axis=1)
    surface = bodies.radii[main] + distances[main]
    others = distances[distances > 0]
    if not others.size:
        others = np.array([100, 500]) * (surface or AU / 200)
    inner, outer = np.quantile(others, [0.1, 0.9])
    if len(bodies) < 10 and pulling[main] < 0.9 * pulling.sum():  # orbits last only well outside a few equals
        inner = outer = 4 * others.max()
    inner = max(0.8 * inner, 1.5 * min(surface, 2 * bodies.radii[main]))
    outer = max(1.2 * outer, 3 * inner)
    if settings.box:
        outer = min(outer, 0.45 * settings.box)
        inner = min(inner, outer / 3)
    spin = bodies.masses @ np.cross(offsets, bodies.velocities - drift)
    axes = axes_about(spin / np.linalg.norm(spin)) if np.linalg.norm(spin) > 0 else np.eye(3)
    order = np.argsort(distances)
    return _Region(centre, drift, axes, inner, outer, distances[order], np.cumsum(pulling[order]))


def _scatter(
    world: World,
    region: _Region,
    count: int,
    random: np.random.Generator,
    *,
    tilt: float,
    speeds: tuple[float, float],
    lean: float,
) -> tuple[Floats, Floats]:
    """`tilt` and `lean` (of the velocity, from sideways) are spreads in radians; `speeds` are × circular."""
    radii, outward = np.empty(count), np.empty((count, 3))
    unplaced, obstacles = np.arange(count), _obstacles(world.bodies, region.centre)
    for _ in range(_TRIES):
        size = len(unplaced)
        radii[unplaced] = region.inner * (region.outer / region.inner) ** random.random(size)
        angle, height = random.uniform(0, math.tau, size), random.normal(0, tilt, size)
        flat = np.cos(height)
        outward[unplaced] = (
            np.column_stack([flat * np.cos(angle), flat * np.sin(angle), np.sin(height)]) @ region.axes
        )
        unplaced = unplaced[_too_close(radii[unplaced, None] * outward[unplaced], *obstacles)]
        if not len(unplaced):
            break
    along = np.cross(region.axes[2], outward)
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    heading = along + random.normal(0, lean, (count, 1)) * outward
    heading += random.normal(0, tilt, (count, 1)) * np.cross(outward, along)
    heading /= np.linalg.norm(heading, axis=1, keepdims=True)
    speed = np.minimum(
        region.circular_speeds(radii) * random.uniform(*speeds, count), limits.LARGEST["speed"][0] / 3
    )
    return region.centre + radii[:, None] * outward, region.drift + speed[:, None] * heading


def _obstacles(bodies: Bodies, centre: Floats) -> tuple[Floats, Floats]:
    """Where the largest bodies are, and how far to keep from each: off its surface and its Hill sphere."""
    rows = np.argsort(-bodies.radii)[:_AVOIDED]
    places, shares = bodies.positions[rows] - centre, bodies.masses[rows] / (bodies.masses.sum() or 1.0)
    return places, np.maximum(1.4 * bodies.radii[rows], np.linalg.norm(places, axis=1) * np.cbrt(shares / 3))


def _too_close(offsets: Floats, obstacles: Floats, clearances: Floats) -> np.ndarray:
    close = np.zeros(len(offsets), dtype=bool)
    for place, reach in zip(obstacles, clearances, strict=True):
        gaps = offsets - place
        close |= np.einsum("ij,ij->i", gaps, gaps) < reach**2
    return close
