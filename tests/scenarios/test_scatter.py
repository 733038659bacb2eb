import numpy as np
import pytest

from solar.base.errors import SolarError
from solar.files import load_scenario
from solar.scenarios import random_meteors, random_planets
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.world import World
from tests.scenarios.checks import contents, orbit

SCENARIOS = ["solar-system", "sun-earth-moon", "jupiter-moons", "earth-satellites"]


def test_a_seed_repeats_and_another_differs():
    first, again, other = (
        contents(load_scenario("jupiter-moons", planets=3, meteors=9, seed=s).world) for s in (1, 1, 2)
    )
    assert first == again
    assert first[0]["positions"] != other[0]["positions"] and first[1] != other[1]


def test_a_second_click_with_the_same_seed_adds_different_ones():
    world = load_scenario("jupiter-moons").world
    for scatter in (random_meteors, random_meteors, random_planets, random_planets):
        world = scatter(world, 1, 5).apply(world)
    assert len(np.unique(np.vstack([world.bodies.positions, world.meteors.positions]), axis=0)) == 5 + 4
    assert list(world.bodies.names[-2:]) == ["Planet 1", "Planet 2"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_new_planets_circle_the_central_body_and_nothing_collides_at_once(name):
    scenario = load_scenario(name, date="2000-01-01", planets=20, meteors=200)
    world = scenario.world
    orbits = [orbit(world, f"Planet {number}", world.bodies.names[0]) for number in range(1, 21)]
    assert max(conic.e for conic in orbits) < 0.2
    simulation = scenario.start(record=False)
    simulation.advance(min(conic.period for conic in orbits) / 50)
    assert len(simulation.bodies) == len(world.bodies) and simulation.meteor_count == 200


def test_most_meteors_are_bound_and_a_few_are_not():
    meteors = load_scenario(date="2000-01-01", meteors=2000).world.meteors
    energies = (meteors.velocities**2).sum(axis=1) / 2 - 1.32712e20 / np.linalg.norm(
        meteors.positions, axis=1
    )
    assert 0.9 < (energies < 0).mean() < 0.99


@pytest.mark.parametrize("mass", [0.0, 1.0, 1e45])
@pytest.mark.parametrize("radius", [0.0, 1e20])
@pytest.mark.parametrize("count", [0, 1, 2])
def test_they_can_join_any_world_and_start_outside_its_bodies(mass, radius, count):
    zeros = np.zeros((count, 3))
    world = World().with_bodies(Bodies.of(["A", "B"][:count], mass, radius, zeros, zeros))
    places = [random_meteors(world, 50).meteors.positions, random_planets(world, 50).bodies.positions]
    assert np.linalg.norm(np.vstack(places), axis=1).min() > (radius if count else 0)


def test_a_negative_number_of_planets_is_refused():
    with pytest.raises(SolarError, match="cannot be negative"):
        random_planets(load_scenario("solar-system").world, -3)
