import numpy as np
import pytest

from solar.base.constants import AU, DAY, SUN_MASS
from solar.simulation.edits.basic import SetBody
from solar.simulation.simulation import Simulation
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.world import World


@pytest.mark.parametrize("suns", [(1, 1e4), (1e4, 1), (1e4, 1, 1e4, 1)])
def test_the_trees_rough_energy_with_a_heavy_star_is_not_counted_as_drift_without_it(suns):
    """The tree is good to about a part in a thousand of whatever it sums."""
    places = np.random.default_rng(0).normal(0, AU, (1000, 3))
    masses = SUN_MASS * np.append(suns[0], np.full(999, 1e-3))
    bodies = Bodies.of([str(k) for k in range(1000)], masses, 0.0, places, 0 * places)
    sim = Simulation(World().with_settings(gravity="tree", softening=AU / 10).with_bodies(bodies))
    for mass in suns[1:]:
        sim.apply(SetBody(0, mass=mass * SUN_MASS))
        sim.advance(1e-3 * DAY)
    assert sim.energy_drift() < 1e-3 * len(suns)
