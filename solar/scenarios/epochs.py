"""Bringing bodies from the dates that their figures are for, their epochs, to the date that a run starts on.

They move through the real solar system by Solar's own integrator. With every velocity reversed, it runs
backwards.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from solar.base.arrays import Floats
from solar.base.constants import AU, SUN_MASS, YEAR, G
from solar.base.errors import SolarError
from solar.scenarios import ephemeris
from solar.scenarios.known import known_bodies
from solar.scenarios.two_body import coasted
from solar.simulation.simulation import Simulation
from solar.simulation.state.bodies import Bodies, Meteors
from solar.simulation.state.settings import Gravity, Settings
from solar.simulation.state.world import World

MOST_EXACT = 50  # bodies: more than this travel as meteors do
MOST_YEARS = 500_000  # of travel, added up over all the bodies

_GM = G * SUN_MASS
# A smaller orbit than any asteroid's would take a great many steps, and the planets hardly change it.
_SMALLEST_ORBIT = 0.25 * AU
_RULES = Settings(gravity=Gravity.MUTUAL, relativity=True, collisions="pass", boundary=1e30)
# The quickest orbits set the step, so a swarm feels each of these as part of its primary.
_LUMPED = {"Mercury": "Sun", "Moon": "Earth"}
_SWARM_EPOCHS = 8  # a swarm stops at its commonest epochs; the others move to the nearest stop


def brought_to(date: datetime, states: ArrayLike, epochs: ArrayLike, without: Collection[str] = ()) -> Floats:
    """Each body's state on `date`, from its state at its epoch, with the pull of the planets and the Moon.

    States are rows of x, y, z, vx, vy, vz from the Sun, and `epochs` are in seconds after `date`.
    `without` names any of the ephemeris's bodies that must not pull. Outside its years, only the Sun does.
    """
    sun = ephemeris.states_on(date)["Sun"]
    given, epochs = np.array(states, dtype=float).reshape(-1, 6), np.array(epochs, dtype=float).ravel()
    years = range(ephemeris.FIRST_YEAR, ephemeris.LAST_YEAR + 1)
    new_years = np.array([(datetime(year, 1, 1) - date).total_seconds() for year in years])
    starts = np.clip(epochs, new_years[0], new_years[-1] + YEAR * 0.999)
    with np.errstate(all="ignore"):
        inverse_a = 2 / np.linalg.norm(given[:, :3], axis=1) - np.square(given[:, 3:]).sum(axis=1) / _GM
    starts[inverse_a > 1 / _SMALLEST_ORBIT] = 0.0
    if (travel := np.abs(starts).sum() / YEAR) > MOST_YEARS:
        raise SolarError(
            f"Bringing {len(given):,} bodies to {date:%Y-%m-%d} adds up to {travel:,.0f} years of travel, "
            f"and Solar's limit is {MOST_YEARS:,}. Choose a date nearer to their epochs, or fewer bodies."
        )
    swarm = len(given) > MOST_EXACT
    if swarm:
        values, counts = np.unique(starts, return_counts=True)
        stops = np.unique([0.0, *new_years, *values[np.argsort(-counts)[:_SWARM_EPOCHS]]])
        starts = stops[np.searchsorted((stops[:-1] + stops[1:]) / 2, starts)]
    if (moved := starts != epochs).any():
        given[moved] = coasted(given[moved], _GM, (starts - epochs)[moved])
    for side in (-1, 1):
        # The planets are put back on JPL's places each New Year, so that their own error never builds up.
        rests = new_years[(side * new_years > 0) & (side * new_years < (side * starts).max(initial=0))]
        stops = side * np.unique(side * np.array([0.0, *rests, *starts[side * starts > 0]]))[::-1]
        for now, then in pairwise(stops):
            planets = ephemeris.states_on(date + timedelta(seconds=now))
            given[starts == now] += planets["Sun"]
            travelling = side * starts >= side * now
            pulling = {name: state for name, state in planets.items() if name not in without}
            given[travelling] = _advanced(given[travelling], pulling, then - now, swarm)
    given[starts != 0] -= sun
    return given


def _advanced(states: Floats, planets: ephemeris.States, seconds: float, swarm: bool) -> Floats:
    reverse = np.repeat([1.0, np.sign(seconds)], 3)
    masses = {name: known_bodies()[name.casefold()].mass for name in planets}
    for part, whole in _LUMPED.items():
        if swarm and part in planets and whole in planets:
            planets[whole] = np.average([planets[whole], planets.pop(part)], 0, [masses[whole], masses[part]])
            masses[whole] += masses.pop(part)
    pulling, states = np.array(list(planets.values())) * reverse, states * reverse
    bodies = Bodies.of(list(masses), list(masses.values()), 0.0, pulling[:, :3], pulling[:, 3:])
    world = World(_RULES).with_bodies(bodies)
    if swarm:
        world = world.with_meteors(Meteors.of(states[:, :3], states[:, 3:]))
    else:
        names = bodies.free_names("Body", len(states))
        world = world.with_bodies(Bodies.of(names, 0.0, 0.0, states[:, :3], states[:, 3:]))
    simulation = Simulation(world, record=False)
    simulation.advance(abs(seconds))
    moved = simulation.world.meteors if swarm else simulation.bodies.take(slice(len(bodies), None))
    return np.hstack([moved.positions, moved.velocities]) * reverse
