"""Tiny worlds that between them call every physics kernel, so that each can be compiled ahead of need."""

import numpy as np

from solar.base.constants import AU, EARTH_MASS, HOUR
from solar.kernels.gravity.density import densest_body
from solar.physics.gravity import CROWD
from solar.simulation.simulation import Simulation
from solar.simulation.state import forces
from solar.simulation.state.bodies import Bodies, Meteors
from solar.simulation.state.world import World


def _run(count: int, meteors: int = 0, **settings: str) -> Simulation:
    places = np.random.default_rng(0).normal(0, AU, (count, 3))
    bodies = Bodies.of([str(k) for k in range(count)], EARTH_MASS, 1.0, places, 0 * places)
    world = World().with_settings(**settings).with_bodies(bodies)
    simulation = Simulation(world.with_meteors(Meteors.of(2 * places[:meteors], 0 * places[:meteors])))
    simulation.advance(HOUR)
    simulation.meteors_shown()
    forces.accelerations(simulation.world.bodies, simulation.settings)
    _ = simulation.recording
    return simulation


def orbits() -> None:
    simulation = _run(3)
    forces.field(simulation.bodies, simulation.settings, np.zeros((1, 3)))


def integrators() -> None:
    _run(3, integrator="verlet")


def meteors() -> None:
    _run(3, meteors=1)
    _run(3, meteors=1, integrator="verlet")


def crowds() -> None:
    _run(CROWD + 1)
    bodies = _run(CROWD + 1, gravity="tree").bodies
    _run(CROWD + 1, integrator="verlet")
    densest_body(bodies.positions, bodies.masses, CROWD, AU, 10 * AU)
