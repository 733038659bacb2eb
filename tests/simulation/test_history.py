import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pytest import approx

from solar import AU, DAY, YEAR, SolarError
from solar.simulation import simulation
from solar.simulation.edits.basic import RemoveBody, SetBody
from solar.simulation.history import edit_log as history
from solar.simulation.history import recent_track
from solar.simulation.history.recording import MOST_ROWS
from solar.simulation.state import forces
from tests.worlds import CIRCULAR, GM_SUN, SUN_MASS, bits, circling, inner, launch, lone_sun, planets

SUN, EARTH = 0, 1


@pytest.fixture(params=["often", "never"])
def checkpoints(request, monkeypatch):
    monkeypatch.setattr(simulation, "_CHECKPOINT_EFFORT", 0.0 if request.param == "often" else 1e9)


def drag(sim, factors, gesture):
    for factor in factors:
        inner(sim).apply(SetBody(SUN, mass=factor * SUN_MASS), gesture)
        sim.advance(DAY)


def test_edit_merge_and_rewind_to_the_start_match_a_fresh_run(checkpoints):
    sim, fresh = planets(), planets()
    sim.advance(DAY)
    sim.set("Sun", radius=0.5 * AU)
    sim.advance(DAY)
    assert "Mercury" not in sim
    sim.rewind(0)
    for run in (sim, fresh):
        run.advance(20 * YEAR)
    assert bits(sim) == bits(fresh)


def test_while_paused_doubling_the_suns_mass_doubles_the_force_at_once():
    sim = launch()
    sim.set("Sun", mass=2 * SUN_MASS)
    pulls = forces.accelerations(inner(sim).bodies, inner(sim).settings) * sim.masses[:, None]
    assert pulls[:, 0] == approx([2 * 3.542e22, -2 * 3.542e22], rel=2e-4)


@pytest.mark.parametrize("integrator", ["auto", "verlet"])
def test_stepping_back_across_a_merger_brings_both_back_and_replays_exactly(checkpoints, integrator):
    sim = launch(0.0, integrator=integrator)
    sim.add_meteors(*circling(30))
    for _ in range(10):
        sim.advance(8 * DAY)
    after = bits(sim)
    sim.rewind(60 * DAY)
    assert sim.names == ["Sun", "Earth"]
    sim.advance(20 * DAY)
    assert bits(sim) == after


@given(st.lists(st.integers(0, 30), min_size=1, max_size=8))
def test_scrubbing_anywhere_shows_what_was_there(days):
    sim, seen = launch(), {}
    sim.add_meteors(*circling(5))
    for day in range(31):
        if day % 7 == 3:
            sim.set("Sun", mass=(1 + day / 30) * SUN_MASS)
        seen[day] = bits(sim)
        sim.advance(DAY)
    for day in days:
        inner(sim).seek(day * DAY)
        assert bits(sim) == seen[day]
    assert len(inner(sim).whole_event_log.changes) == 3 + 4


def test_one_drag_is_one_change_one_undo_and_one_redo(checkpoints):
    sim = launch()
    sim.advance(10 * DAY)
    before = bits(sim)
    drag(sim, (1.2, 1.5, 2.0), gesture=7)
    after = bits(sim)
    assert inner(sim).changes[-1].text == "Changed Sun: mass 1.988 × 10³⁰ kg → 3.977 × 10³⁰ kg"
    inner(sim).undo()
    assert bits(sim) == before
    sim.advance(50 * DAY)
    inner(sim).redo()
    sim.advance(DAY)
    assert bits(sim) == after
    assert not inner(sim).can_redo


def test_the_recording_and_the_past_follow_the_branch_that_was_kept(checkpoints):
    sim, direct = launch(), launch()
    sim.advance(100 * DAY)
    sim.set("Sun", mass=3 * SUN_MASS)
    sim.advance(50 * YEAR)
    inner(sim).seek(40 * DAY)
    direct.advance(40 * DAY)
    found = []
    for run in (sim, direct):
        run.set("Sun", mass=2 * SUN_MASS)
        run.advance(200 * DAY)
        recent = inner(run).recent_track.states([EARTH], np.linspace(41, 240, 50) * DAY)
        found.append((bits(run), inner(run).recording.path_table([EARTH])[1].tobytes(), recent.tobytes()))
    assert found[0] == found[1]
    assert inner(sim).latest == 240 * DAY


def test_a_control_run_goes_on_as_if_the_edit_had_not_been_made(checkpoints):
    sim, untouched = launch(), launch()
    sim.advance(30 * DAY)
    drag(sim, (1.5, 2.0), gesture=1)
    control = inner(sim).control()
    control.advance(YEAR - control.time)
    untouched.advance(YEAR)
    assert control.bodies.positions.tobytes() == untouched.positions.tobytes()


def test_a_scheduled_edit_is_made_on_time_and_one_that_cannot_be_is_reported():
    sim, by_hand = launch(), launch()
    inner(sim).schedule(0.3 * YEAR, RemoveBody(EARTH))
    inner(sim).schedule(0.1 * YEAR, SetBody(SUN, mass=2 * SUN_MASS))
    inner(sim).schedule(0.5 * YEAR, SetBody(EARTH, mass=1.0))
    sim.advance(0.1 * YEAR)
    by_hand.advance(0.1 * YEAR)
    by_hand.set("Sun", mass=2 * SUN_MASS)
    assert bits(sim) == bits(by_hand)
    sim.advance(YEAR)
    assert [(event.time, event.kind) for event in inner(sim).events] == [(0.5 * YEAR, "skipped")]


def test_rewinding_outside_the_run_or_without_a_history_is_refused():
    with pytest.raises(SolarError, match="Choose a time from"):
        launch().rewind(DAY)
    sim = launch(record=False)
    sim.advance(DAY)
    with pytest.raises(SolarError, match="record=True"):
        sim.rewind(0)


def test_recorded_rows_are_evenly_timed_and_lie_on_the_circle():
    sim = launch()
    sim.advance(YEAR)
    times, rows = inner(sim).recording.path_table([EARTH])
    assert_allclose(times, np.arange(1462) * DAY / 4)
    assert_allclose(rows[:, 0, 0], AU * np.cos(CIRCULAR / AU * times), atol=1e-10 * AU)
    assert_allclose(inner(sim).recording.energy_table()[1][:, 1], -GM_SUN * sim.masses[1] / AU, rtol=1e-9)


def test_a_long_run_full_of_edits_stays_within_its_bounds(monkeypatch):
    monkeypatch.setattr(history, "_MOST_ENTRIES", 100)
    monkeypatch.setattr(recent_track, "_MOST_BYTES", 3e6)
    monkeypatch.setattr(simulation, "_CHECKPOINT_EFFORT", 0.0)
    sim = planets()
    running = inner(sim)
    for turn in range(300):
        sim.set("Mars", mass=1e23 + turn)
        sim.advance(YEAR / 2)
    assert len(running._history.entries) <= 101
    assert len(running._history.checkpoints) <= 64
    assert running.recent_track._bytes() < 6e6
    assert MOST_ROWS / 2 <= len(running.recording.path_table([1])[0]) <= MOST_ROWS + 1
    end = bits(sim)
    running.seek(running.earliest)
    assert sim.time > 0
    running.seek(running.latest)
    assert bits(sim) == end


def test_the_real_planets_are_still_recorded_among_many_heavier_ones():
    sim = planets()
    sim.add_many(1e28, 1e6, *circling(40))
    sim.advance(DAY)
    assert {"Mercury", "Earth", "Mars"} <= set(inner(sim).recording.names.values())


@pytest.mark.parametrize("played_on", [0, 300])
def test_a_redo_that_runs_out_of_time_is_finished_by_seeking(played_on):
    sim = lone_sun()
    sim.add_many(1e24, 1e6, *circling(4))
    for _ in range(2):
        sim.advance(100 * DAY)
        sim.set("Sun", mass=1.1 * sim["Sun"].mass)
    expected, running = bits(sim), inner(sim)
    running.undo(), running.undo(), running.redo()
    sim.advance(played_on * DAY)
    assert running.redo(budget=0.0) is not None
    assert running.latest == 200 * DAY
    running.seek(running.latest)
    assert bits(sim) == expected
