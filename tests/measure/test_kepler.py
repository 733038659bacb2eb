import pytest
from pytest import approx

from solar.base.constants import AU, DAY, YEAR
from solar.measure import kepler
from solar.scenarios.known import PLANETS
from solar.simulation.edits.scaling import ScaleBody
from tests.runs import Trip, circles


def test_the_timed_planets_weigh_the_sun():
    survey = kepler.survey(Trip().after(2 * YEAR).run())
    assert [orbit.name for orbit in survey.fitted] == list(PLANETS)
    assert survey.fit.gradient == approx(2.975e-19, rel=2e-4, abs=0)
    assert survey.fit.slope == approx(1.5, abs=1e-6)
    assert survey.fit.mass == approx(1.32712e20 / 6.6743e-11, rel=1e-5)


def test_a_is_the_semi_major_axis_and_not_the_mean_distance():
    mercury = kepler.survey(Trip().after(YEAR).run()).fitted[0]
    assert (mercury.a, mercury.period) == approx((57.909e9, 87.969 * DAY), rel=2e-5)


def test_only_unfinished_orbits_are_timed_on_a_copy_and_the_run_is_untouched():
    trip = Trip().after(2 * YEAR)
    before = trip.simulation.bodies.positions
    assert [o.name for o in kepler.survey(trip.run()).fitted if o.ahead] == list(PLANETS[4:])
    assert trip.simulation.time == 2 * YEAR
    assert (trip.simulation.bodies.positions == before).all()


def test_after_an_edit_the_old_period_is_forgotten():
    trip = circles({"Earth": 1}).after(1.5 * YEAR).edit(ScaleBody, "Sun", "mass", 2)
    [earth] = kepler.survey(trip.run()).fitted
    assert earth.ahead
    assert (earth.period, earth.a) == approx((140.59 * DAY, 2 / 3 * AU), rel=1e-4)


def test_a_wrong_force_law_shows_because_periods_are_timed(wrong_force_law):
    assert abs(kepler.survey(Trip().run()).fit.slope - 1.5) > 1e-4


def test_a_moon_is_timed_about_its_planet_and_kept_out_of_the_fit():
    survey = kepler.survey(Trip("sun-earth-moon").after(YEAR).run())
    [moon] = survey.others
    assert (survey.primary, moon.primary) == ("Sun", "Earth")
    assert moon.period == approx(27.32 * DAY, rel=2e-3)


@pytest.mark.parametrize(("factor", "why"), [(1.5, "escaping"), (0.01, "will collide first")])
def test_a_body_that_cannot_be_timed_is_named_with_the_reason(factor, why):
    survey = kepler.survey(circles({"Lost": 1, "Kept": 2}).edit(ScaleBody, "Lost", "speed", factor).run())
    assert survey.untimed == {"Lost": why}
    assert [orbit.name for orbit in survey.fitted] == ["Kept"]


@pytest.mark.parametrize("distance", [1e6, 1e9], ids=["a billion years", "longer than any run"])
def test_running_ahead_gives_up_on_a_very_long_orbit(distance):
    survey = kepler.survey(circles({"Near": 0.1, "Far": distance}, gravity="mutual").run())
    assert survey.untimed == {"Far": "too long to time"}


def test_an_orbit_that_euler_has_spoiled_is_pointed_out():
    trip = circles({"Inner": 0.3, "B": 5, "C": 6, "D": 7}, integrator="euler", step="1 d").after(3 * YEAR)
    assert kepler.survey(trip.run()).strays == ["Inner"]
