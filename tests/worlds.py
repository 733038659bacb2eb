"""Small worlds with known answers, built through the public interface."""

import math

import numpy as np

import solar
from solar import AU, G

GM_SUN = 1.32712440041279419e20
SUN_MASS, SUN_RADIUS = GM_SUN / G, 6.957e8
EARTH_MASS, EARTH_RADIUS = 3.98600435507e14 / G, 6.371e6
CIRCULAR = math.sqrt(GM_SUN / AU)
ORIGIN = (0, 0, 0)


def lone_sun(gravity="sun", radius=SUN_RADIUS, **settings):
    sim = solar.load("empty", gravity=gravity, **settings)
    sim.add("Sun", mass=SUN_MASS, radius=radius, position=ORIGIN, velocity=ORIGIN)
    return sim


def launch(speed=CIRCULAR, **settings):
    """Earth, thrown sideways at 1 AU round the Sun alone."""
    sim = lone_sun(**settings)
    sim.add("Earth", mass=EARTH_MASS, radius=EARTH_RADIUS, position=(AU, 0, 0), velocity=(0, speed, 0))
    return sim


def planets(**settings):
    return solar.load("solar-system", date="2000-01-01T12:00", **settings)


def inner(sim):
    """What the window drives."""
    return sim._running


def timing(sim, name):
    return inner(sim).timers.of(inner(sim).bodies.id_of(name))


def circling(count, seed=0):
    """Positions and velocities of assorted orbits round the Sun, some of which plunge or escape."""
    random = np.random.default_rng(seed)
    return random.normal(0, AU, (count, 3)), random.normal(0, 0.6 * CIRCULAR, (count, 3))


def bits(sim):
    """The whole state, for comparing exactly."""
    arrays = (
        sim.masses,
        sim.radii,
        sim.positions,
        sim.velocities,
        sim.meteor_positions,
        sim.meteor_velocities,
    )
    return sim.time, sim.names, [array.tobytes() for array in arrays], inner(sim).events
