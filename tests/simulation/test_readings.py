"""Drift, orbits, steps and timers must not be fooled by what a student does to the world."""

import math

import numpy as np
import pytest
from pytest import approx

import solar
from solar.base.constants import AU, DAY, SUN_MASS, YEAR, G
from solar.measure import newton
from solar.simulation.edits.basic import Configure, SetBody
from solar.simulation.edits.scaling import ScaleBody
from tests.runs import Trip, circles


@pytest.mark.parametrize("gravity", ["sun", "mutual"])
def test_drift_stays_small_once_every_planet_is_swallowed(gravity):
    trip = circles({"Earth": 1}, gravity=gravity).after(DAY).edit(ScaleBody, "Earth", "speed", 0).after(YEAR)
    assert len(trip.simulation.bodies) == 1
    assert max(trip.simulation.energy_drift(), *abs(trip.run().energies_to_the_end.drift)) < 1e-6


def test_the_planet_of_a_binary_is_bound_to_the_pair_all_the_way_round():
    sim = solar.load("binary-star")
    for _ in range(50):
        sim.advance(37 * DAY)
        orbit = sim["Planet"].orbit
        assert orbit.e < 0.15
        assert orbit.period == approx(math.tau * math.sqrt((3.4 * AU) ** 3 / (G * 1.8 * SUN_MASS)), rel=0.1)


def test_the_sheet_of_a_binarys_planet_gives_its_orbit_about_the_pair():
    run = Trip("binary-star").after(5 * YEAR).run()
    orbit = run.paths.orbit(2, run.paths.last_seen(2).centre)
    a, e = orbit.semi_major_axis, np.linalg.norm(orbit.eccentricity_vector, axis=1)
    assert a == approx(3.4 * AU, rel=0.05) and e.max() < 0.15


def test_every_orbit_of_a_crowd_is_timed():
    radii = {f"Rock {k}": 1 + k / 1000 for k in range(600)}
    sim = circles(radii).after(2.1 * YEAR).simulation
    periods = [math.tau * math.sqrt((radius * AU) ** 3 / (G * SUN_MASS)) for radius in radii.values()]
    assert [sim.timers.period(sim.bodies.id_of(name)) for name in radii] == approx(periods, rel=1e-6)


def test_a_far_planets_mass_changes_neither_the_step_nor_the_inner_timers():
    for days in range(5, 90, 10):  # the step that would suit Mercury varies round its orbit
        trip = Trip(integrator="verlet").after((88 + days) * DAY)
        step, sim = trip.simulation.step, trip.edit(ScaleBody, "Neptune", "mass", 2).simulation
        assert sim.step == step
        assert sim.timers.period(sim.bodies.id_of("Mercury")) == approx(87.969 * DAY, rel=1e-4)


def test_the_step_recovers_when_a_close_pair_has_merged():
    trip = circles({"Earth": 1, "Rock": 2}, masses=6e24, gravity="mutual", integrator="verlet")
    sim, usual = trip.simulation, trip.simulation.step
    beside = sim.bodies.positions[1] + [1e4, 0, 0]
    trip.edit(SetBody, "Rock", position=beside, velocity=sim.bodies.velocities[1]).after(1.0)
    assert len(sim.bodies) == 2
    assert usual / 2 <= sim.step <= usual * 2


def test_f_equals_ma_leaves_out_two_bodies_at_one_point():
    trip = Trip("jupiter-moons")
    trip.simulation.apply(Configure({"collisions": "pass"}))
    trip.edit(SetBody, "Ganymede", position=trip.simulation.bodies.positions[1])
    assert max(trial.difference for trial in newton.trials(trip.run())) < 0.01


def test_a_step_that_is_asked_for_is_always_used():
    for days in range(0, 90, 10):  # at some of these, it is the step that Solar would pick afresh
        for step in (900.0, 1800.0):
            sim = Trip(integrator="verlet").after(days * DAY).simulation
            sim.apply(Configure({"step": step}))
            assert sim.step == step
