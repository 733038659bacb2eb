import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import solar
from solar import AU, DAY, SolarError
from solar.simulation.edits.basic import Configure
from tests.worlds import CIRCULAR, EARTH_MASS, EARTH_RADIUS, GM_SUN, ORIGIN, bits, inner, launch, planets

NAN = float("nan")


def test_a_body_has_its_figures_and_its_orbit():
    earth = launch()["earth"]
    assert earth.density == approx(5513, abs=1)
    assert (earth.orbit.a, earth.orbit.period, earth.orbit.primary) == (
        approx(AU),
        approx(365.2569 * DAY),
        "Sun",
    )
    assert launch()["Sun"].orbit is None
    assert launch().energy() == approx(-GM_SUN * EARTH_MASS / (2 * AU))


@pytest.mark.parametrize(
    ("values", "mass", "radius"),
    [
        ({"mass": 8 * EARTH_MASS}, 8, 1),
        ({"radius": "12742 km"}, 8, 2),
        ({"density": 2 * EARTH_MASS / (4 / 3 * math.pi * EARTH_RADIUS**3)}, 2, 1),
        ({"mass": "8 Mearth", "density": EARTH_MASS / (4 / 3 * math.pi * EARTH_RADIUS**3)}, 8, 2),
        ({"mass": EARTH_MASS, "radius": 3 * EARTH_RADIUS}, 1, 3),
    ],
)
def test_mass_radius_and_density_stay_consistent(values, mass, radius):
    sim = launch()
    sim.set("Earth", **values)
    assert (sim["Earth"].mass / EARTH_MASS, sim["Earth"].radius / EARTH_RADIUS) == approx((mass, radius))


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda sim: sim.set("Erth", mass=1), 'Did you mean "Earth"'),
        (lambda sim: sim.set("Earth", mass=-1), "negative"),
        (lambda sim: sim.set("Earth", mass=NAN), "finite"),
        (lambda sim: sim.set("Earth", mass="3 km"), "not a unit of mass"),
        (lambda sim: sim.set("Earth", mass=1e24, radius=0), "zero"),
        (lambda sim: sim.set("Earth", radius=1e23), "too large"),
        (lambda sim: sim.set("Earth", mass=1, radius=1, density=1), "two of them"),
        (lambda sim: sim.set("Earth", colour=1), "Unknown quantity"),
        (lambda sim: sim.set("Earth", mass=1, position=(1, 2)), "three numbers"),
        (lambda sim: sim.set("Earth", velocity=(4e8, 0, 0)), "too large"),
        (lambda sim: sim.set("Sun", velocity=(1, 0, 0)), "mutual gravity"),
        (lambda sim: sim.add("EARTH", mass=1, radius=1, position=ORIGIN, velocity=ORIGIN), "already"),
        (lambda sim: sim.add(" ", mass=1, radius=1, position=ORIGIN, velocity=ORIGIN), "needs a name"),
        (lambda sim: sim.add_many([1, 2, 3], 1, np.ones((2, 3)), np.ones((2, 3))), "one mass for each"),
        (lambda sim: sim.add_many(1, 1, np.ones((100_000, 3)), np.ones((100_000, 3))), "limit is 100,000"),
        (lambda sim: sim.add_meteors(np.ones((1_000_001, 3)), np.ones((1, 3))), "limit is 1,000,000"),
        (lambda sim: sim.add_meteors([(NAN, 0, 0)], [ORIGIN]), "NaN"),
        (lambda sim: sim.remove("Vulcan"), "Unknown body"),
        (lambda sim: sim.advance(-1), "Rewind"),
        (lambda sim: sim.advance(math.inf), "finite"),
        (lambda sim: solar.load(gravty="sun"), 'Did you mean "gravity"'),
        (lambda sim: solar.load(gravity="strong"), "Choose from: sun, mutual"),
        (lambda sim: solar.load(step=0), "Give a value from"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_the_run_as_it_was(attempt, cause):
    sim, untouched = launch(), launch()
    sim.advance(DAY)
    with pytest.raises(SolarError, match=cause):
        attempt(sim)
    sim.advance(DAY)
    untouched.advance(2 * DAY)
    assert bits(sim) == bits(untouched)


def test_the_arrays_are_read_only_and_a_callers_own_are_copied():
    sim, places = launch(), np.array([(2 * AU, 0, 0)])
    sim.add_meteors(places, [(0, 1e4, 0)])
    places[:] = 0
    assert sim.meteor_positions[0, 0] == 2 * AU
    sim.advance(DAY)
    for name in ("masses", "radii", "positions", "velocities", "meteor_positions", "meteor_velocities"):
        assert not getattr(sim, name).flags.writeable


def test_an_empty_world_runs():
    sim = solar.load("empty")
    sim.add_meteors([ORIGIN], [(1, 0, 0)])
    sim.advance(DAY)
    assert (sim.names, sim.energy(), sim.positions.shape) == ([], 0, (0, 3))
    assert_allclose(sim.meteor_positions, [(DAY, 0, 0)])


def test_without_the_sun_the_earth_flies_off_at_a_tangent():
    sim = launch()
    sim.remove("Sun")
    sim.advance(30 * DAY)
    assert_allclose(sim["Earth"].position, (AU, CIRCULAR * 30 * DAY, 0))


def test_pinning_a_moving_sun_changes_no_orbit():
    sim = planets(gravity="mutual")
    relative = sim.velocities - sim.velocities[0]
    inner(sim).apply(Configure({"gravity": "sun"}))
    assert_allclose(sim.velocities, relative)


def test_a_scenario_file_can_turn_recording_off(tmp_path):
    (tmp_path / "light.toml").write_text('format = 1\nbase = "halley"\nrecord = false', encoding="utf-8")
    sim = solar.load(tmp_path / "light.toml")
    sim.advance(solar.DAY)
    with pytest.raises(solar.SolarError, match="keeps no history"):
        sim.rewind(0)
