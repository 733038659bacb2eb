import math
from functools import cache

import numpy as np
import pytest
from pytest import approx

from solar.base.constants import AU, PARSEC, SUN_MASS, YEAR, G
from solar.base.errors import SolarError
from solar.files import load_scenario, save_session

CROWDS = {
    "accretion": {"bodies": 250},
    "galaxy": {"stars": 500},
    "galaxy-flyby": {"stars": 500},
    "collapse": {"particles": 100},
}
KPC = 1e3 * PARSEC


def played(name, seconds, **options):
    scenario = load_scenario(name, **options)
    sim = scenario.start(record=False)
    sim.advance(seconds * scenario.speed)
    return sim


def places(sim):
    return np.vstack([sim.bodies.positions, sim.world.meteors.positions])


@pytest.mark.parametrize("name", CROWDS)
def test_a_crowd_is_repeatable_from_its_seed_and_says_what_is_not_newtonian(name):
    first, again, other = (played(name, 0.5, seed=seed, parameters=CROWDS[name]) for seed in (5, 5, 6))
    assert np.array_equal(places(first), places(again))
    assert not np.array_equal(places(first), places(other))
    assert load_scenario(name, parameters=CROWDS[name]).not_newtonian


@pytest.mark.parametrize("name", CROWDS)
def test_each_parameter_works_at_both_its_ends(name):
    for parameter in load_scenario(name, parameters=CROWDS[name]).parameters:
        for value in parameter.choices or (parameter.low, parameter.high):
            if parameter.name not in CROWDS[name] or value == parameter.low:
                sim = played(name, 0.05, parameters=CROWDS[name] | {parameter.name: value})
                assert np.isfinite(places(sim)).all()


def test_the_lighter_star_of_the_binary_has_twice_the_orbit_and_the_planet_stays():
    sim = played("binary-star", 0)
    for _ in range(60):
        sim.advance(3.3 * YEAR)
        a, b, planet = sim.bodies.positions
        assert b == approx(-2 * a, abs=0.003 * AU)
        assert 3.0 < math.hypot(*planet) / AU < 3.7


def test_the_figure_of_eight_is_still_closed_after_100_laps():
    sim, lap = played("figure-eight", 0), 6.32591398 * math.sqrt(AU**3 / (G * SUN_MASS))
    start = sim.bodies.positions
    sim.advance(lap / 3)
    assert sim.bodies.positions == approx(np.roll(start, 1, axis=0), abs=1e-6 * AU)
    sim.advance(100 * lap - sim.time)
    assert sim.bodies.positions == approx(start, abs=1e-4 * AU)


def test_the_twin_runs_start_a_kilometre_apart_and_end_far_apart(tmp_path):
    scenario = load_scenario("three-body")
    save_session(tmp_path / "twins.solar", scenario.start(), scenario)
    sim = load_scenario(tmp_path / "twins.solar").start()
    twin, gaps = sim.control(), []
    for seconds in (0, 10, 30):
        for run in (sim, twin):
            run.advance(seconds * scenario.speed - run.time)
        gaps.append(np.linalg.norm(sim.bodies.positions - twin.bodies.positions, axis=1).max())
    assert gaps[0] == approx(1e3)
    assert gaps[1] < 0.005 * AU
    assert gaps[2] > 0.5 * AU


def test_within_a_minute_a_few_planets_hold_nearly_all_of_the_disc():
    before, after = played("accretion", 0).bodies, played("accretion", 60).bodies
    planets = np.sort(after.masses[1:])[::-1]
    assert len(before) > 500 and len(planets) < 25
    assert planets[:6].sum() > 0.75 * before.masses[1:].sum()
    assert after.masses.sum() == approx(before.masses.sum(), rel=1e-14)


def lumpiness(sim):
    """The rms of the Fourier modes with 2 to 6 arms round some rings, over that of a random scatter."""
    x, y, _ = (sim.bodies.positions[1:] - sim.bodies.positions[0]).T
    rings = np.array_split(np.arctan2(y, x)[np.argsort(np.hypot(x, y))], 12)
    power = [abs(np.exp(1j * arms * ring).sum()) ** 2 / len(ring) for ring in rings for arms in range(2, 7)]
    return math.sqrt(np.mean(power))


def test_the_galaxy_grows_arms_by_its_own_gravity_and_stays_a_disc():
    heavy, light = (played("galaxy", 14, parameters={"stars": 2000, "disc_share": s}) for s in (0.25, 0.02))
    assert lumpiness(heavy) > 1.8 and lumpiness(light) < 1.4
    x, y, z = heavy.bodies.positions.T
    assert 4 < np.median(np.hypot(x, y)) / KPC < 8 and np.median(np.abs(z)) < 0.5 * KPC
    assert heavy.energy_drift() < 2e-3


def test_the_galaxy_uses_the_tree_only_where_that_is_quicker_unless_told():
    def gravity(stars, **options):
        return load_scenario("galaxy", parameters={"stars": stars}, **options).world.settings.gravity

    assert (gravity(1000), gravity(5000), gravity(1000, gravity="tree")) == ("mutual", "tree", "tree")


@pytest.mark.parametrize(("ratio", "closest"), [(1.0, 25), (0.25, 10)])
def test_the_nuclei_have_no_total_energy_and_pass_as_close_as_asked(ratio, closest):
    parameters = {"stars": 500, "mass_ratio": ratio, "closest_approach": f"{closest} kpc"}
    sim, gaps = played("galaxy-flyby", 0, parameters=parameters), []
    assert abs(sim.energy().total) < 1e-12 * sim.energy().kinetic
    assert sim.bodies.masses[1] / sim.bodies.masses[0] == approx(ratio)
    assert sim.bodies.momentum() / sim.bodies.masses.sum() == approx(0, abs=1e-9)
    for _ in range(300):
        sim.advance(2e6 * YEAR)
        gaps.append(math.dist(*sim.bodies.positions))
    assert min(gaps) / KPC == approx(closest, rel=0.002)


@cache
def tail_and_bridge(spin):
    """The shares of stars thrown to twice a disc's 15 kpc radius, and of those strung between the discs."""
    sim = played("galaxy-flyby", 21, parameters={"stars": 3000, "spin": spin})
    (first, second), stars = sim.bodies.positions, sim.world.meteors.positions
    away = np.minimum(*(np.linalg.norm(stars - nucleus, axis=1) for nucleus in (first, second))) / KPC
    between = np.linalg.norm(stars - (first + second) / 2, axis=1) < math.dist(first, second) / 2
    return np.mean((away > 30) & ~between), np.mean((away > 18) & between)


def test_a_prograde_pass_throws_out_tails_and_a_bridge():
    tails, bridge = tail_and_bridge("prograde")
    assert tails > 0.05 and bridge > 0.01


def test_a_retrograde_pass_hardly_does():
    assert sum(tail_and_bridge("retrograde")) < 0.05 * sum(tail_and_bridge("prograde"))


def test_the_discs_are_tilted_as_asked():
    world = load_scenario("galaxy-flyby", parameters={"stars": 500, "tilt": "60 deg"}).world
    cyan = world.meteors.take(world.meteors.groups == 1)
    x, y, z = np.cross(
        cyan.positions - world.bodies.positions[0], cyan.velocities - world.bodies.velocities[0]
    ).T
    assert np.degrees(np.arctan2(np.hypot(x, y), z)) == approx(60)


@pytest.mark.parametrize(
    ("builder", "words"), [("collapse", "box"), ("accretion", "star"), ("nudge", "no body")]
)
def test_a_builder_says_what_a_file_has_left_out(tmp_path, builder, words):
    (path := tmp_path / "mine.toml").write_text(f'builder = "{builder}"', encoding="utf-8")
    with pytest.raises(SolarError, match=words):
        load_scenario(path).start()
