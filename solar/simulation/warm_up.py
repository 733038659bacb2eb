"""Compiling every physics kernel ahead of need, so that no click has to wait for one."""

from collections.abc import Iterator

import numpy as np

from solar.base.constants import AU, EARTH_MASS, HOUR
from solar.physics.gravity import CROWD
from solar.simulation.simulation import Simulation
from solar.simulation.state import diagnostics
from solar.simulation.state.bodies import Bodies, Meteors
from solar.simulation.state.world import World

# The default scene's come first.
_TRIALS = (
    (3, "sun", "auto"),
    (3, "mutual", "verlet"),
    (CROWD + 1, "mutual", "auto"),
    (CROWD + 1, "tree", "rk4"),
)
STAGES = len(_TRIALS)


def warm_up() -> Iterator[None]:
    """Runs a few tiny worlds, and yields after each of the STAGES."""
    for count, gravity, integrator in _TRIALS:
        places = np.random.default_rng(0).normal(0, AU, (count + 1, 3))
        bodies = Bodies.of([str(k) for k in range(count)], EARTH_MASS, 1.0, places[1:], 0 * places[1:])
        world = World().with_settings(gravity=gravity, integrator=integrator).with_bodies(bodies)
        simulation = Simulation(world.with_meteors(Meteors.of(places[:1], places[:1] * 0)))
        simulation.advance(HOUR)
        simulation.meteors_shown()
        diagnostics.accelerations(simulation.world.bodies, simulation.settings)
        diagnostics.field(simulation.bodies, simulation.settings, places[:1])
        yield
