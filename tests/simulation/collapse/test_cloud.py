import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from solar.base.constants import G
from solar.base.errors import SolarError
from solar.base.vectors import wrapped
from solar.files import load_scenario, save_session
from solar.simulation.edits.basic import SetBody
from solar.simulation.processes.collapse import BEAT, Core, Damping, Feedback, SwitchProcess, find
from solar.simulation.processes.collapse.feedback import kicks
from solar.simulation.processes.collapse.growth import fed
from solar.simulation.simulation import Simulation


def cloud(particles=200, **options):
    return load_scenario("collapse", parameters={"particles": particles}, **options)


def squeezed(factor, shift=0.0, moving=0.0):
    """The first cloud, smaller and moved by some share of the box."""
    world = cloud().world
    bodies, box = world.bodies, world.settings.box
    positions = wrapped(bodies.positions * factor + shift * box, box)
    return replace(world, bodies=replace(bodies, positions=positions, velocities=moving * bodies.velocities))


@pytest.fixture(scope="module")
def course():
    """A smaller cloud up to its seventh kick, and at each tenth of a second whether it was being damped."""
    sim, damped = cloud(400).start(), []
    while find(sim.world, Feedback).kicks < 7 and sim.time < 200 * BEAT:
        sim.advance(BEAT / 10)
        damped.append(find(sim.world, Damping).active)
    return sim, damped


def test_it_starts_with_800_particles_at_rest_as_a_whole_and_under_the_circular_speed():
    scenario = load_scenario("collapse")
    bodies = scenario.world.bodies
    distances, speeds = (np.linalg.norm(part, axis=1) for part in (bodies.positions, bodies.velocities))
    circular = distances * math.sqrt(G * bodies.masses.sum() / distances.max() ** 3)
    assert len(bodies) == 800 and scenario.speed == BEAT
    assert np.median(speeds / circular) == approx(0.8, abs=0.02)
    assert np.mean(distances < distances.max() / 2) == approx(1 / 8, abs=0.03)
    assert bodies.centre_of_mass()[1] == approx(0, abs=1e-9)


def test_the_tree_is_refused():
    with pytest.raises(SolarError, match="periodic box"):
        cloud(gravity="tree")


def test_after_seven_kicks_one_particle_is_100_times_heavier_and_nothing_is_lost(course):
    bodies = course[0].bodies
    growth = bodies.masses / bodies.real_masses
    assert growth.max() == approx(100, rel=0.05)
    assert [look.kind == "star" for look in bodies.looks] == list(growth > 1.5)
    assert bodies.masses.sum() == approx(bodies.real_masses.sum(), rel=1e-14)
    assert bodies.centre_of_mass()[1] == approx(0, abs=1e-9)  # m/s, among speeds of km/s


def test_each_process_has_its_energy_in_the_ledger(course):
    sim, _ = course
    ledger = sim.world.ledger
    assert ledger["damping"] < 0 < ledger["feedback"] and ledger["growth"]
    assert sim.energy().total == approx(sum(ledger.values()), abs=0.01 * ledger["feedback"])


def test_free_gravity_alternates_with_damping_and_kicks_keep_their_distance(course):
    sim, damped = course
    spells = [(on, len(list(run)) / 10) for on, run in itertools.groupby(damped)][:4]
    assert [on for on, _ in spells] == [False, True, False, True]
    assert all(0.9 <= length <= 2.1 if on else 6.9 <= length <= 10.1 for on, length in spells)
    times = [event.time / BEAT for event in sim.events if event.kind == "kick"]
    assert len(times) == 7 and np.diff(times).min() >= 6


def test_the_third_kick_in_a_row_brings_a_longer_damping():
    def spell_after(row, wait):
        world = replace(squeezed(0.1), time=100 * BEAT)
        feedback = Feedback(world.time, kicks=5, row=row, last_kick=world.time - wait * BEAT)
        after, _ = feedback.act(world.with_process(find(world, Feedback), feedback))
        damping = find(after, Damping)
        return (damping.until - damping.due) / BEAT if damping.until else 0

    assert spell_after(2, 7) > 2
    assert spell_after(1, 7) == spell_after(2, 40) == 0


@pytest.mark.parametrize(("factor", "kicked"), [(0.2, True), (0.7, False)])
def test_only_a_tight_cloud_is_kicked(factor, kicked):
    world = squeezed(factor)
    _, events = find(world, Feedback).act(world)
    assert bool(events) == kicked


def test_the_core_is_found_across_the_corner_of_the_box():
    middle, corner = (Core.of(squeezed(0.1, shift)) for shift in (0.0, 0.5))
    box = cloud().world.settings.box
    assert np.abs(corner.centre) / box == approx(0.5, abs=0.003)
    assert corner.radius == approx(middle.radius)
    assert middle.radius / box == approx(0.1 * 0.3 * 0.9 ** (1 / 3), rel=0.06)


def test_a_kick_is_outward_fades_with_distance_stops_at_the_radius_and_adds_no_momentum():
    world = squeezed(0.1)
    core = Core.of(world)
    changes, inside = kicks(world, core), core.distances <= core.radius
    outward = np.sum(changes * core.offsets, axis=1) / core.distances
    assert not changes[~inside].any() and (outward[inside] > 0).all()
    slope, _ = np.polyfit(core.distances[inside] / core.radius, np.log(outward[inside]), 1)
    assert slope == approx(-1, abs=0.1)
    assert changes.mean(axis=0) == approx(0, abs=1e-9)


def test_a_kick_grows_with_concentration_but_no_more_than_six_times():
    def size(factor, **rules):
        world = squeezed(factor).with_settings(**rules)
        return np.linalg.norm(kicks(world, Core.of(world)), axis=1).mean()

    unboosted = size(0.1, gravity="off")
    assert unboosted < size(0.5) < size(0.1) < 6 * unboosted
    assert size(0.001, softening=0) == approx(6 * unboosted, rel=0.02)


def test_a_fast_particle_is_kicked_less():
    world = squeezed(0.1).with_settings(gravity="off")
    core = Core.of(world)
    row = int(np.argsort(core.distances)[50])
    hurried = replace(world, bodies=world.bodies.changed(row, velocities=[0, 0, 3e4]))
    assert math.hypot(*kicks(hurried, core)[row]) < 0.5 * math.hypot(*kicks(world, core)[row])


@settings(max_examples=25)
@given(st.integers(0, 199), st.floats(0.1, 300))
def test_feeding_keeps_mass_and_momentum_and_takes_from_the_16_nearest_while_they_can_give(row, times):
    bodies = cloud().world.bodies
    bodies = bodies.changed(row, masses=times * bodies.masses[row])
    distances = np.linalg.norm(bodies.positions - bodies.positions[row], axis=1)
    after = fed(bodies, row, distances)
    givers = np.flatnonzero(after.masses < bodies.masses)
    assert set(givers) == set(np.argsort(distances)[1 : len(givers) + 1])
    assert len(givers) == 16 if times < 15 else len(givers) >= 16
    assert after.masses[row] == approx(2 * bodies.masses[row], rel=0.05) or times > 100
    assert after.masses.min() > 0 and after.masses.sum() == approx(bodies.masses.sum(), rel=1e-14)
    assert after.centre_of_mass()[1] == approx(bodies.centre_of_mass()[1], abs=1e-10)


@pytest.mark.parametrize("name", ["damping", "feedback", "growth"])
def test_each_process_can_be_switched_off_and_on_again(name):
    sim = Simulation(squeezed(0.15, moving=1.0))
    sim.apply(SetBody(0, mass=0.0))
    sim.apply(SwitchProcess(name, False))
    sim.advance(11 * BEAT)
    acted = {"damping": {"feedback", "growth"}, "feedback": {"damping"}, "growth": {"damping", "feedback"}}
    assert sim.world.ledger.keys() - {"start", "edits"} == acted[name]
    assert sim.apply(SwitchProcess(name, True)).text == f"Switched {name} on"
    sim.advance(22 * BEAT)
    assert sim.world.ledger[name]


def test_frames_rewinding_and_saving_all_give_the_same_bits(tmp_path):
    world = squeezed(0.15, moving=1.0)
    whole, framed = Simulation(world), Simulation(world)
    whole.advance(16 * BEAT)
    for _ in range(128):
        framed.advance(BEAT / 8)
    assert np.array_equal(framed.bodies.positions, whole.bodies.positions)
    framed.seek(8.1 * BEAT)
    save_session(tmp_path / "cloud.solar", framed)
    resumed = load_scenario(tmp_path / "cloud.solar").start()
    resumed.advance(whole.time - resumed.time)
    assert np.array_equal(resumed.bodies.positions, whole.bodies.positions)
    assert resumed.events == whole.events and len(whole.events) >= 4
