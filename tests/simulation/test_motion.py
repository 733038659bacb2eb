"""Faults that users have met in other simulators, with their right values."""

import itertools

import numpy as np
import pytest
from pytest import approx

import solar
from solar import AU, DAY, YEAR
from tests.worlds import CIRCULAR, EARTH_MASS, SUN_MASS, bits, inner, launch, lone_sun, planets, timing


def test_a_slow_launch_gives_the_same_bits_at_every_playback_speed_and_frame_rate():
    results = []
    for speed, frame_rate in itertools.product((10 * DAY, 50 * YEAR), (30, 100)):
        sim = launch(14_892)
        while sim.time < 160 * DAY:
            inner(sim).play(min(speed / frame_rate, 160 * DAY - sim.time), 0.005)
        assert timing(sim, "Earth").period == approx(157.8 * DAY, abs=0.05 * DAY)
        assert timing(sim, "Earth").nearest == approx(0.1429 * AU, abs=1e-4 * AU)
        results.append((bits(sim), timing(sim, "Earth").period))
    assert all(result == results[0] for result in results)


def test_a_near_miss_of_the_sun_comes_back():
    sim = launch(5957)
    sim.advance(140 * DAY)
    assert timing(sim, "Earth").nearest == approx(0.0204 * AU, abs=5e-5 * AU)
    assert timing(sim, "Earth").period == approx(133.1 * DAY, abs=0.05 * DAY)


@pytest.mark.parametrize("gravity", ["sun", "mutual"])
def test_mercury_keeps_its_orbit_for_a_century(gravity):
    sim = planets(gravity=gravity)
    sim.advance(100 * YEAR)
    assert 0.307 * AU < timing(sim, "Mercury").nearest < timing(sim, "Mercury").farthest < 0.467 * AU


def test_the_moon_stays_with_the_earth_for_ten_thousand_days():
    sim = solar.load("sun-earth-moon", date="2000-01-01")
    sim.advance(10_000 * DAY)
    assert sim["Moon"].orbit.primary == "Earth"
    assert 350e6 < timing(sim, "Moon").nearest < timing(sim, "Moon").farthest < 410e6
    assert timing(sim, "Moon").period == approx(27.3217 * DAY, rel=2e-4)


def test_throwing_jupiter_out_leaves_earths_orbit_alone():
    sim = planets(gravity="mutual")
    outward = sim["Jupiter"].position / np.linalg.norm(sim["Jupiter"].position)
    sim.set("Jupiter", velocity=100e3 * outward)
    sim.advance(100 * YEAR)
    assert sim["Earth"].orbit.a == approx(AU, abs=0.005 * AU)
    assert sim["Jupiter"].orbit.period is None


def test_bound_or_escaping_is_known_at_once():
    assert launch(42_000)["Earth"].orbit.bound
    assert not launch(42_200)["Earth"].orbit.bound


def test_a_member_of_a_cloud_is_not_called_escaping_from_one_neighbour():
    sim, random = solar.load("empty"), np.random.default_rng(0)
    sim.add_many(SUN_MASS, 1.0, random.normal(0, AU, (100, 3)), random.normal(0, 3 * CIRCULAR, (100, 3)))
    assert sim.energy() < 0
    assert all(orbit.bound for name in sim.names if (orbit := sim[name].orbit))


def test_a_frame_with_no_time_to_spare_stops_short_and_changes_nothing():
    hurried, calm = launch(), launch()
    assert not inner(hurried).play(1000 * YEAR, 0.0)
    assert 0 < hurried.time < 1000 * YEAR
    calm.advance(hurried.time)
    assert bits(hurried) == bits(calm)


def test_doubling_the_suns_mass_shortens_the_year_to_140_days():
    sim = launch()
    sim.advance(1.3 * YEAR)
    sim.set("Sun", mass=2 * SUN_MASS)
    assert timing(sim, "Earth").period is None
    sim.advance(YEAR)
    assert timing(sim, "Earth").period == approx(140.59 * DAY, abs=0.01 * DAY)


def test_a_planets_mass_changes_its_year_only_under_mutual_gravity():
    def change_in_year(gravity):
        periods = []
        for factor in (1, 10):
            sim = launch(gravity=gravity)
            sim.set("Earth", mass=factor * EARTH_MASS)
            sim.advance(1.1 * YEAR)
            periods.append(timing(sim, "Earth").period)
        return (periods[0] - periods[1]) / DAY

    assert change_in_year("sun") == 0
    assert change_in_year("mutual") == approx(0.02, abs=0.001)


@pytest.mark.parametrize("collisions", ["merge", "bounce", "pass"])
@pytest.mark.parametrize("integrator", ["auto", "euler"])
def test_sliders_at_their_ends_give_no_nan_and_time_still_moves(collisions, integrator):
    for sun_mass, sun_radius, jupiter_mass in itertools.product((1e-6, 1e6), (1e-3, 1e3), (1e-6, 1e9)):
        sim = planets(gravity="mutual", collisions=collisions, integrator=integrator, relativity=True)
        sim.add_meteors([(AU, AU, 0)], [(0, 0, 0)])
        sim.set("Sun", mass=sun_mass * SUN_MASS, radius=sun_radius * sim["Sun"].radius)
        sim.set("Jupiter", mass=jupiter_mass * sim["Jupiter"].mass)
        for _ in range(60):
            inner(sim).play(DAY, 0.0)
        assert sim.time > 0
        assert np.isfinite(
            [*sim.positions.flat, *sim.velocities.flat, *sim.meteor_positions.flat, sim.energy()]
        ).all()


@pytest.mark.parametrize("integrator", ["auto", "verlet"])
class TestMeteors:
    def test_one_dropped_from_rest_is_absorbed_when_it_reaches_the_sun(self, integrator):
        sim = lone_sun(integrator=integrator, step=60)
        sim.add_meteors([(AU, 0, 0)], [(0, 0, 0)])
        sim.advance(64.55 * DAY)
        assert len(sim.meteor_positions) == 1
        sim.advance(0.02 * DAY)
        (event,) = inner(sim).events
        assert (event.kind, event.bodies, len(sim.meteor_positions)) == ("absorbed", ("Sun",), 0)
        assert sim["Sun"].mass == SUN_MASS

    @pytest.mark.parametrize(("aim", "left"), [(0.9, 0), (1.1, 1)])
    def test_a_fast_one_cannot_jump_over_a_planet(self, integrator, aim, left):
        sim = launch(0.0, gravity="off", integrator=integrator, step=DAY)
        sim.add_meteors([(AU + aim * sim["Earth"].radius, -1e10, 0)], [(0, 70e3, 0)])
        sim.advance(5 * DAY)
        assert len(sim.meteor_positions) == left

    def test_they_feel_planets_under_sun_only_gravity(self, integrator):
        sim = launch(integrator=integrator, step=60)
        sim.add_meteors([(AU + 42_164e3, 0, 0)], [(0, CIRCULAR + 3074.7, 0)])
        sim.advance(10 * DAY)
        assert np.linalg.norm(sim.meteor_positions[0] - sim["Earth"].position) == approx(42_164e3, rel=1e-3)

    def test_the_unbound_are_dropped_beyond_the_same_distance_in_every_direction(self, integrator):
        sim, directions = lone_sun(integrator=integrator, step=DAY), np.vstack([np.eye(3), -np.eye(3)])
        sim.add_meteors(0.99e13 * directions, 1e5 * directions)
        sim.add_meteors([(2e13, 0, 0)], [(0, 1e3, 0)])  # far, but bound
        sim.advance(11 * DAY)
        assert len(sim.meteor_positions) == 7
        sim.advance(3 * DAY)
        assert [event.kind for event in inner(sim).events] == ["escape"] * 6
        assert len({event.time for event in inner(sim).events}) == len(sim.meteor_positions) == 1

    def test_a_bigger_system_keeps_them_for_longer(self, integrator):
        sim = lone_sun(integrator=integrator, step=DAY)
        sim.add("Far", mass=1e20, radius=1e3, position=(1e14, 0, 0), velocity=(0, 1e3, 0))
        sim.add_meteors([(0, 1.5e14, 0), (0, 2.5e14, 0)], [(0, 1e5, 0)] * 2)
        sim.advance(2 * DAY)
        assert len(sim.meteor_positions) == 1


def test_euler_cromers_orbit_wobbles_by_half_the_angle_of_a_step():
    sim = launch(integrator="euler-cromer", step=DAY)
    sim.advance(2 * YEAR)
    seen = timing(sim, "Earth")
    assert (seen.farthest - seen.nearest) / (2 * AU) == approx(CIRCULAR * DAY / AU / 2, rel=0.01)


@pytest.mark.parametrize("days", [0, 10, 77, 200])
def test_with_half_the_sun_a_circular_orbit_just_escapes(days):
    sim = launch()
    sim.advance(days * DAY)
    sim.set("Sun", mass=SUN_MASS / 2)
    sim.advance(YEAR)
    orbit = sim["Earth"].orbit
    assert (orbit.bound, orbit.period, orbit.e) == (False, None, approx(1))
