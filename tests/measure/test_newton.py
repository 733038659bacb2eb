import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import solar
from solar.base.constants import AU, DAY, SUN_MASS, YEAR, G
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
        {"gravity": "off"},
        {"gravity": "mutual", "softening": "0.2 AU"},
        {"gravity": "mutual", "relativity": True},
        *({"integrator": name} for name in ("verlet", "rk4")),
    ],
    ids=str,
)
def test_force_equals_ma_for_every_planet(settings):
    trials = newton.trials(Trip(**settings).after(30 * DAY).run())
    assert {trial.name for trial in trials} >= set(PLANETS)
    assert max(trial.difference for trial in trials) < 0.01


def test_a_coarse_euler_run_shows_its_own_error():
    trip = circles({"Earth": 1}, integrator="euler", step="30 d")
    first, *_, last = newton.trials(trip.after(5 * YEAR).run())
    # Euler moves along the tangent by x = ωh radii. The cubic drawn between its ends is x²/8 further out
    # than the chord, halfway.
    x = 30 * DAY * (G * SUN_MASS / AU**3) ** 0.5
    assert first.difference == approx(100 * ((1 + x**2 / 8) ** 2 + x**2 / 4 - 1), rel=1e-9)
    assert (first.interval, last.interval) == (30 * DAY, 30 * DAY)
    assert last.distance > 5 * AU


@pytest.mark.parametrize(
    "settings", [{}, {"integrator": "euler", "step": "3 d"}, {"gravity": "tree"}], ids=str
)
def test_the_velocities_are_those_that_the_run_had_at_those_times(settings):
    trials = [t for t in newton.trials(Trip(**settings).after(100 * DAY).run()) if t.name == "Mercury"]
    again = Trip(**settings).simulation
    assert len(trials) >= 12
    for trial in trials:
        for side, velocity in ((-0.5, trial.before), (0.5, trial.after)):
            again.advance(max(0.0, trial.time + side * trial.interval - again.time))
            assert again.bodies.velocities[1] == approx(velocity, abs=1e-4)


@given(st.lists(st.floats(0.01, 40), min_size=1, max_size=8), st.sampled_from(["auto", "euler"]))
def test_the_rows_do_not_depend_on_how_the_run_was_watched(days, integrator):
    watched, unwatched = (circles({"Earth": 1}, integrator=integrator, step="7 d") for _ in range(2))
    for duration in days:
        watched.after(duration * DAY).run()
    unwatched.after(watched.simulation.time)
    ours, theirs = ([(t.time, t.acceleration) for t in newton.trials(x.run())] for x in (watched, unwatched))
    assert ours == theirs


def test_a_step_that_an_edit_cut_short_is_not_a_row():
    trip = circles({"Earth": 1}, integrator="euler", step="30 d").after(40 * DAY)
    trials = newton.trials(trip.edit(ScaleBody, "Sun", "mass", 2).run())
    assert [(trial.time / DAY, trial.attractor_mass / SUN_MASS) for trial in trials] == [(15, 1), (55, 2)]


def test_a_saved_run_keeps_its_rows(tmp_path):
    sim = solar.load("solar-system", integrator="euler", step="30 d")
    sim.advance(5 * YEAR)
    sim.save(tmp_path / "run.solar")
    opened = Trip(str(tmp_path / "run.solar"))
    assert len([trial for trial in newton.trials(opened.run()) if trial.name == "Earth"]) == 15


def test_a_crowd_that_all_pull_is_tested_on_its_next_step():
    planets = {f"P{number}": 1 + number / 100 for number in range(300)}
    trials = newton.trials(circles(planets, gravity="mutual").after(DAY).run())
    assert min(trial.time for trial in trials) > DAY
    assert max(trial.difference for trial in trials) < 0.01


def test_a_drag_is_one_change_of_mass_and_one_that_is_put_back_is_none():
    trip = (
        circles({"Earth": 1}).edit(ScaleBody, "Earth", "mass", 1000).edit(ScaleBody, "Earth", "mass", 0.001)
    )
    for factor in (1.5, 2.5, 2):
        trip.after(DAY).simulation.apply(SetBody(0, mass=factor * SUN_MASS), gesture=1)
    [change] = newton.mass_changes(trip.run())
    before, after = change.trials["Earth"]
    assert (change.name, after.acceleration / before.acceleration) == ("Sun", approx(2, rel=1e-4))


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
    assert [trial.attractor_mass / SUN_MASS for trial in earth] == approx([1] + [2] * 12)
    assert max(trial.time for trial in trials if trial.name == "Doomed") < 140 * DAY  # it falls for 129 d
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
    assert close.interval < YEAR * 1e-8**1.5 / 1000  # of its period
    assert close.difference < 0.01
