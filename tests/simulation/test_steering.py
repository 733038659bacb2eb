"""Typed orbits and burns, against the two-body formulas."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar import AU, DAY, YEAR, G, SolarError
from solar.base.constants import SUN_MASS
from solar.physics.orbits import state_from_elements
from solar.simulation.edits import steering
from solar.simulation.edits.basic import RemoveBody
from solar.simulation.processes.burn import Burn, StopBurns
from solar.simulation.simulation import Simulation
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.settings import Settings
from solar.simulation.state.world import World

GM = G * SUN_MASS


def planet(e=0.0, inclination=0.0, anomaly=0.0, gravity="sun"):
    """With a = 1 AU, about a Sun that is not at the origin."""
    offset, motion = state_from_elements(GM, AU * (1 - e), e, inclination, 0.4, 1.1, anomaly)
    sun = np.array([1e10, 2e10, 3e9])
    bodies = Bodies.of(["Sun", "Planet"], [SUN_MASS, 1e3], 1.0, [sun, sun + offset], [[0, 0, 0], motion])
    return Simulation(World(Settings(gravity=gravity)).with_bodies(bodies))


def body(sim):
    return BodyState.of(sim.bodies, sim.settings, 1)


@given(st.floats(0.1, 40), st.floats(0, 0.99), st.floats(0, 3.1), st.floats(-3, 3))
def test_a_typed_orbit_keeps_its_plane_and_the_bodys_direction(a, e, inclination, anomaly):
    sim = planet(0.3, inclination, anomaly)
    before = body(sim)
    sim.apply(steering.on_orbit(before, a * AU, e))
    after = body(sim)
    assert (after.orbit.a / AU, after.orbit.e) == approx((a, e), abs=1e-8)
    assert after.axes == approx(before.axes, abs=1e-9)


@given(st.floats(0.01, 0.95), st.floats(-3, 3))
def test_the_time_to_an_apsis_is_when_the_body_gets_there(e, anomaly):
    for farthest, distance in ((False, 1 - e), (True, 1 + e)):
        sim = planet(e, 0.5, anomaly)
        sim.advance(body(sim).time_to_apsis(farthest))
        assert body(sim).distance / AU == approx(distance, abs=1e-7)


def test_a_body_at_rest_is_made_circular_anticlockwise():
    sim = planet(0.5)
    sim.apply(steering.launched(body(sim), 0.0, 0.0))
    sim.apply(steering.circularised(body(sim)))
    assert body(sim).orbit.e == approx(0, abs=1e-12)
    assert body(sim).orbit.angular_momentum[2] > 0


def test_two_burns_make_a_hohmann_transfer():
    sim, far = planet(), 1.524
    first = math.sqrt(GM / AU) * (math.sqrt(2 * far / (1 + far)) - 1)
    second = math.sqrt(GM / (far * AU)) * (1 - math.sqrt(2 / (1 + far)))
    sim.apply(Burn(1, first))
    sim.apply(Burn(1, second, delay=body(sim).time_to_apsis(farthest=True)))
    sim.advance(YEAR)
    assert (body(sim).orbit.a / AU, body(sim).orbit.e) == approx((far, 0), abs=1e-8)
    assert sim.energy_drift() < 1e-10


def test_a_steady_burn_in_empty_space_goes_half_a_t_squared_farther():
    sim = planet(gravity="off")
    start = body(sim)
    sim.apply(Burn(1, 5e3, duration=10 * DAY))
    sim.advance(10 * DAY)
    assert body(sim).speed == approx(start.speed + 5e3)
    assert math.dist(body(sim).position, start.position) == approx((start.speed + 2.5e3) * 10 * DAY)


def test_a_slow_burn_forwards_spirals_out_and_loses_as_much_speed_as_it_gives():
    sim = planet()
    sim.apply(Burn(1, 5e2, duration=2 * YEAR))
    sim.advance(2 * YEAR)
    assert math.sqrt(GM / body(sim).orbit.a) == approx(math.sqrt(GM / AU) - 5e2, abs=0.5)


def test_a_burn_ends_when_it_is_stopped_or_its_body_has_gone():
    for edit in (StopBurns(1), RemoveBody(1)):
        sim = planet()
        sim.apply(Burn(1, 1e3, duration=20 * DAY))
        sim.advance(DAY)
        sim.apply(edit)
        sim.advance(2 * DAY)
        assert sim.world.processes == ()


@pytest.mark.parametrize(
    ("burn", "message"),
    [
        (Burn(0, 1e3), "pinned"),
        (Burn(1, 0.0), "above zero"),
        (Burn(1, math.nan), "NaN"),
        (Burn(1, 1e3, "forward"), 'Did you mean "forwards"'),
        (Burn(1, 1e3, duration=-1.0), "times must be"),
    ],
)
def test_a_bad_burn_is_refused(burn, message):
    with pytest.raises(SolarError, match=message):
        planet().apply(burn)
