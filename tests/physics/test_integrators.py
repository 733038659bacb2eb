import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import solar
from solar import AU, DAY, YEAR
from solar.physics.orbits import orbital_period
from tests.physics import oracle
from tests.worlds import CIRCULAR, GM_SUN, SUN_MASS, inner, launch, lone_sun, planets, timing


def miss_on_a_circle(integrator, step, meteor):
    sim = lone_sun(integrator=integrator, step=step) if meteor else launch(integrator=integrator, step=step)
    if meteor:
        sim.add_meteors([(AU, 0, 0)], [(0, CIRCULAR, 0)])
    sim.advance(128 * DAY)
    angle = CIRCULAR / AU * sim.time
    place = sim.meteor_positions[0] if meteor else sim.positions[1]
    return np.linalg.norm(place - AU * np.array([math.cos(angle), math.sin(angle), 0]))


@pytest.mark.parametrize("meteor", [False, True], ids=["body", "meteor"])
@pytest.mark.parametrize(
    ("integrator", "order"), [("euler", 1), ("euler-cromer", 1), ("verlet", 2), ("rk4", 4)]
)
def test_halving_the_step_shrinks_the_error_by_the_methods_order(integrator, order, meteor):
    coarse, fine = (miss_on_a_circle(integrator, step, meteor) for step in (DAY / 2, DAY / 4))
    assert math.log2(coarse / fine) == approx(order, abs=0.05)


@pytest.mark.parametrize("speed", [1.0, 0.75])
def test_verlet_holds_a_period_to_a_hundredth_of_a_percent_over_a_thousand_orbits(speed):
    sim = launch(speed * CIRCULAR, integrator="verlet", record=False, collisions="pass")
    exact = orbital_period(AU / (2 - speed**2), GM_SUN)
    sim.advance(1000.5 * exact)
    assert timing(sim, "Earth").laps == 1000
    assert timing(sim, "Earth").period == approx(exact, rel=1e-4)


@pytest.mark.parametrize("as_meteor", [False, True])
def test_a_comet_of_eccentricity_0_999_is_back_at_aphelion_after_twenty_orbits(as_meteor):
    speed = CIRCULAR * math.sqrt(1 - 0.999)
    sim = lone_sun(radius=1e6) if as_meteor else launch(speed, collisions="pass")
    if as_meteor:
        sim.add_meteors([(AU, 0, 0)], [(0, speed, 0)])
    sim.advance(20 * orbital_period(AU / 1.999, GM_SUN))
    assert_allclose((sim.meteor_positions if as_meteor else sim.positions)[-1] / AU, (1, 0, 0), atol=1e-7)


def test_burraus_three_stars_end_as_published():
    """Szebehely and Peters (1967): after many close passes, the lightest leaves and the others pair up."""
    sim, unit_time = solar.load("empty"), math.sqrt(AU**3 / GM_SUN)
    for mass, x, y in ((3, 1, 3), (4, -2, -1), (5, 1, -1)):
        sim.add(str(mass), mass=mass * SUN_MASS, radius=1e3, position=(x * AU, y * AU, 0), velocity=(0, 0, 0))
    sim.advance(70 * unit_time)
    assert sim["4"].orbit.bound
    assert sim["4"].orbit.e == approx(0.99, abs=0.01)
    assert np.linalg.norm(sim["3"].position) > 15 * AU
    assert inner(sim).energy_drift() < 1e-8


def test_a_meteors_slingshot_matches_a_fine_reference_and_leaves_other_meteors_alone():
    alone, sim = planets(gravity="mutual"), planets(gravity="mutual")
    jupiter = sim["Jupiter"]
    passing = jupiter.position + np.array([-3e9, 1.4e9, 0]), jupiter.velocity + np.array([13e3, 0, 0])
    alone.add_meteors([(3 * AU, 0, 0)], [(0, 17e3, 0)])
    sim.add_meteors([(3 * AU, 0, 0), passing[0]], [(0, 17e3, 0), passing[1]])
    start = np.vstack([sim.positions, passing[0]]), np.vstack([sim.velocities, passing[1]])
    expected = oracle.rk4(np.append(sim.masses, 0), *start, 6 * DAY, 1500)[-1]
    sim.advance(6 * DAY)
    alone.advance(6 * DAY)
    assert np.linalg.norm(sim.meteor_positions[1] - expected) < 1e-8 * AU
    assert sim.meteor_positions[0].tobytes() == alone.meteor_positions[0].tobytes()


@pytest.mark.parametrize("integrator", ["auto", "rk4"])
def test_relativity_turns_an_orbit_by_einsteins_angle(integrator):
    sim = launch(0.8 * CIRCULAR, relativity=True, integrator=integrator)
    sim.advance(20 * YEAR)
    seen = timing(sim, "Earth")
    turned = np.diff(
        np.unwrap([math.atan2(y, x) for _, x, y, _ in (seen.first_periapsis, seen.last_periapsis)])
    )
    per_orbit = 6 * math.pi * GM_SUN / (299_792_458**2 * 0.64 * AU)  # 6πGM / c²p
    assert turned[0] / (seen.periapses - 1) == approx(per_orbit, rel=1e-3)
    assert inner(sim).energy_drift() < 1e-11


def test_mutual_gravity_keeps_energy_momentum_and_angular_momentum_for_a_thousand_years():
    sim = planets(gravity="mutual", record=False)
    spin = inner(sim).bodies.angular_momentum()
    energy, momentum = sim.energy(), inner(sim).bodies.momentum()
    sim.advance(1000 * YEAR)
    assert sim.energy() == approx(energy, rel=1e-12)
    assert_allclose(inner(sim).bodies.angular_momentum(), spin, rtol=1e-11)
    assert_allclose(inner(sim).bodies.momentum(), momentum, atol=1e-11 * 2.5e31)  # of Jupiter's


def test_a_crowd_moves_as_the_same_bodies_do_in_a_small_world():
    """A crowd's steps are driven from Python, on every core."""
    few, crowd = planets(gravity="mutual"), planets(gravity="mutual")
    far = np.random.default_rng(0).normal(0, 1e3 * AU, (220, 3))
    crowd.add_many(0.0, 1.0, far, 0 * far)
    few.advance(30 * DAY)
    crowd.advance(30 * DAY)
    assert_allclose(crowd.positions[:9], few.positions, atol=1e-9 * AU)


def test_tree_gravity_keeps_a_ring_of_planets_on_their_circles():
    sim, angles = lone_sun("tree"), np.linspace(0, math.tau, 300, endpoint=False)
    outward, ahead = (np.column_stack([np.cos(a), np.sin(a), 0 * a]) for a in (angles, angles + math.pi / 2))
    sim.add_many(1e15, 1e3, AU * outward, CIRCULAR * ahead)
    sim.advance(YEAR / 2)
    assert_allclose(sim.positions[1:], -AU * outward, atol=0.01 * AU)


def test_with_gravity_off_everything_goes_straight():
    sim = launch(gravity="off")
    sim.add_meteors([(0, AU, 0)], [(1e3, 0, 0)])
    sim.advance(30 * DAY)
    assert_allclose(sim["Earth"].position, (AU, CIRCULAR * 30 * DAY, 0))
    assert_allclose(sim.meteor_positions[0], (30e3 * DAY, AU, 0))


def test_a_softened_orbit_has_plummers_circular_speed():
    sim = launch(CIRCULAR / 2**0.75, softening=AU)  # v² = GM r² / (r² + ε²)^(3/2)
    sim.advance(2 * YEAR)
    assert (timing(sim, "Earth").nearest, timing(sim, "Earth").farthest) == approx((AU, AU), rel=1e-9)
