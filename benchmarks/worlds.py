"""The seeded worlds that are measured, made through the public API."""

from typing import Any

import numpy as np

import solar
from solar.base.arrays import Floats
from solar.base.constants import HOUR, SUN_MASS

DATE = "2000-01-01T12:00"


def circling(count: int) -> tuple[Floats, Floats]:
    """Positions and velocities of near-circular orbits round the Sun, from 0.4 to 30 AU."""
    random = np.random.default_rng(1)
    r, angle = solar.AU * np.exp(random.uniform(-1, 3.4, count)), random.uniform(0, 2 * np.pi, count)
    outward = np.column_stack([np.cos(angle), np.sin(angle), random.normal(0, 0.02, count)])
    ahead = np.column_stack([-np.sin(angle), np.cos(angle), np.zeros(count)])
    return r[:, None] * outward, np.sqrt(solar.G * SUN_MASS / r)[:, None] * ahead


def planets(**settings: Any) -> Any:
    return solar.load("solar-system", date=DATE, gravity="mutual", **settings)


def planets_with_meteors(count: int, **settings: Any) -> Any:
    sim = planets(**settings)
    sim.add_meteors(*circling(count))
    return sim


def cluster(count: int, gravity: str, **settings: Any) -> Any:
    """A ball of small bodies, thinning outwards, under Verlet. Collisions are searched for, as by default."""
    random = np.random.default_rng(2)
    sim = solar.load("empty", gravity=gravity, integrator="verlet", step=HOUR, **settings)
    sim.add_many(1e24, 1e3, random.normal(0, solar.AU, (count, 3)), random.normal(0, 1e3, (count, 3)))
    return sim
