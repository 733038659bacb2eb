import math

import pytest
from pytest import approx

from solar import AU, SolarError
from solar.files import load_scenario
from solar.scenarios.by_name import Newcomer, addable
from solar.scenarios.known import known_body
from tests.scenarios.checks import orbit, row, state


def with_added(world, *names):
    for name in names:
        world = Newcomer.found(known_body(name), world).added_to(world).apply(world)
    return world


def test_ceres_is_on_the_orbit_that_jpl_gives_for_another_date():
    world = with_added(load_scenario(date="2022-06-10").world, "Ceres")
    # From Horizons, for that day.
    assert state(world, "Ceres")[:3] / AU == approx([-0.83547266, 2.45513246, 0.23148622], abs=2e-4)


def test_pluto_and_the_moon_are_where_the_full_solar_system_has_them():
    world = with_added(load_scenario(date="2030-01-01").world, "Pluto", "Moon")
    full = load_scenario("solar-system-full", date="2030-01-01").world
    for name in ("Pluto", "Moon", "Earth"):
        assert state(world, name) == approx(state(full, name), rel=1e-6)
    assert world.settings.gravity == "mutual"


@pytest.mark.parametrize("known", [k for k in addable() if k.look.kind == "moon"], ids=lambda k: k.name)
def test_each_moon_goes_round_in_its_published_day_and_leaves_its_planets_path_alone(known):
    before = with_added(load_scenario(date="2030-01-01", gravity="mutual").world, "Pluto")
    world = with_added(before, known.name)
    assert orbit(world, known.name, known.primary).period == approx(known.look.spin.day, rel=0.02)
    pair = world.bodies.take([row(world, known.primary), row(world, known.name)])
    assert math.dist(pair.centre_of_mass()[1], before.bodies.velocities[row(before, known.primary)]) < 1e-9
    if known.primary != "Earth":
        assert pair.masses.sum() == approx(known_body(known.primary).mass, rel=1e-12)


def test_only_a_dated_world_has_real_places_and_most_moons_never_do():
    dated, undated = load_scenario(date="2026-01-01").world, load_scenario("lesson-01-gravity-off").world
    real = [known.name for known in addable() if known.name != "Charon" and Newcomer.found(known, dated).real]
    assert sorted(real) == ["Ceres", "Eris", "Haumea", "Makemake", "Moon", "Pluto"]
    assert "only typical" in Newcomer.found(known_body("Eris"), undated).remark
    assert math.hypot(*state(with_added(dated, "Eris"), "Eris")[:3]) == approx(95.5 * AU, rel=0.003)
    with pytest.raises(SolarError, match="Add that first"):
        with_added(dated, "Charon")
