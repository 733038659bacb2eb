import numpy as np
import pytest
from pytest import approx

from solar.base.constants import DAY, YEAR
from solar.measure import newton
from solar.scenarios.known import PLANETS
from solar.simulation.edits.basic import Configure, SetBody
from solar.simulation.edits.scaling import ScaleBody
from tests.runs import Trip, circles


def test_circular_earth_has_the_textbook_acceleration_and_force():
    [earth] = newton.trials(circles({"Earth": 1}, masses=5.972e24).run())
    assert (earth.acceleration, earth.force) == approx((5.930e-3, 3.542e22), rel=2e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {"gravity": "sun"},
        {"gravity": "mutual"},
        {"gravity": "tree"},
        {"gravity": "off"},
        {"gravity": "mutual", "softening": "0.2 AU"},
        {"gravity": "mutual", "relativity": True},
        *({"integrator": name, "step": "1 d"} for name in ("euler", "euler-cromer", "verlet", "rk4")),
    ],
    ids=str,
)
def test_force_equals_ma_for_every_planet(settings):
    trials = newton.trials(Trip(**settings).after(30 * DAY).run())
    assert {trial.name for trial in trials} >= set(PLANETS)
    assert max(trial.difference for trial in trials) < 0.01


def test_under_mutual_gravity_the_other_pulls_are_needed():
    moon = next(trial for trial in newton.trials(Trip("sun-earth-moon").run()) if trial.name == "Moon")
    assert moon.attractor == "Earth"
    assert np.hypot(moon.others_along, moon.others_across) > 1.5 * moon.main_pull  # the Sun pulls harder
    assert moon.difference < 0.01


def test_each_moment_lies_wholly_on_one_side_of_an_edit_or_merge():
    trip = circles({"Earth": 1, "Doomed": 2}).after(10 * DAY).edit(ScaleBody, "Sun", "mass", 2)
    trip.edit(SetBody, "Doomed", speed=0.0).after(10 * DAY).simulation.apply(Configure({"gravity": "mutual"}))
    trials = newton.trials(trip.after(YEAR).run())
    earth = [trial for trial in trials if trial.name == "Earth"]
    assert [trial.attractor_mass / earth[0].attractor_mass for trial in earth] == approx([1, 2, 2, 2])
    assert [trial.name for trial in trials].count("Doomed") == 3
    assert max(trial.difference for trial in trials) < 0.01


def test_a_wrong_force_law_fails(wrong_force_law):
    mercury = newton.trials(Trip().run())[0]
    assert mercury.difference > 0.1


def test_a_body_of_no_mass_is_tested_and_a_pinned_one_is_not():
    trip = circles({"Dust": 1, "Nailed": 2}, masses=0.0).edit(SetBody, "Nailed", pinned=True)
    [dust] = newton.trials(trip.run())
    assert (dust.name, dust.force) == ("Dust", approx(5.930e-3, rel=1e-4))


def test_the_interval_shrinks_to_suit_an_orbit_of_microseconds():
    trip = circles({"Close": 1e-8}, collisions="pass", softening=1.0)
    [close] = newton.trials(trip.run())
    assert close.interval < 1e-8
    assert close.difference < 0.01
