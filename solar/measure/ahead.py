"""A copy of the world for an instrument to run ahead."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from solar.simulation.simulation import Simulation
from solar.simulation.state.world import World
from solar.sky.forecast import Forecast

PATIENCE = 15.0  # s of real time that one look ahead may take
MOST_PULLING = 40  # of a crowd, only the most massive are copied


def copy_to_run(world: World, keep: Iterable[int]) -> Simulation:
    """With the bodies whose ids are in `keep`. Its `recent_track` holds what it has run through."""
    bodies = world.bodies
    if len(bodies) > MOST_PULLING:
        rows = np.unique([0, *bodies.heaviest(MOST_PULLING), *map(bodies.row_of, keep)])
        world = replace(world, bodies=bodies.take(rows), processes=())
    return Forecast(world).run
