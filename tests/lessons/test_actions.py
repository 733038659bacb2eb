import math

from pytest import approx

from solar import AU, G
from solar.files import load_scenario
from solar.lessons.actions import do, read_action


def test_a_new_orbit_outside_a_binary_is_a_circle_about_the_pair():
    sim = load_scenario("binary-star").start(record=False)
    do(read_action({"body": "Planet", "orbit": {"a": "6 AU"}}, sim.world), sim)
    bodies = sim.bodies
    stars = bodies.masses[:2] / bodies.masses[:2].sum()
    assert math.dist(bodies.positions[2], stars @ bodies.positions[:2]) == approx(6 * AU)
    speed = math.dist(bodies.velocities[2], stars @ bodies.velocities[:2])
    assert speed == approx(math.sqrt(G * bodies.masses.sum() / (6 * AU)))
