from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from solar.base.constants import LIGHT_SPEED, SUN_RADIUS, YEAR
from solar.base.errors import SolarError
from solar.export.jobs import write_run
from solar.files import load_scenario, save_session
from solar.photons import PhotonWalk, Release, SavedWalk

START = SavedWalk(SUN_RADIUS, 3, (Release(0.0, 7e7, 50),))


def state(walk):
    found = walk.findings()
    trails = [trail.points.tolist() for trail in walk.trails()]
    return found.mean_squares.tolist(), found.escape_times.tolist(), trails


def at(time, saved=START):
    walk = PhotonWalk(saved)
    walk.advance(time)
    return walk


@settings(max_examples=15)
@given(st.lists(st.integers(0, 80), max_size=8))
def test_the_sizes_of_the_advances_change_nothing(eighths):
    walk = PhotonWalk(START)
    for part in eighths:
        walk.advance(part / 8)
        walk.trails()
    assert state(walk) == state(at(sum(eighths) / 8))


def test_another_seed_gives_another_walk():
    assert state(at(9.0)) != state(at(9.0, replace(START, seed=4)))


def test_running_out_of_budget_only_slows_it():
    walk = PhotonWalk(START)
    assert not walk.play(20.0, 0.0)
    while not walk.play(20.0 - walk.time, 1e-4):
        pass
    assert state(walk) == state(at(20.0))


def test_rewinding_crosses_a_change_of_free_path_both_ways():
    walk = at(10.0)
    walk.set_off(free_path=3e7)
    assert len(walk.findings().escape_times) == 0
    walk.advance(15.0)
    later = state(walk)
    walk.seek(8.0)
    assert state(walk) == state(at(8.0))
    walk.seek(25.0)
    assert (walk.release.free_path, state(walk)) == (3e7, later)


def test_there_is_no_mean_escape_time_until_the_last_photon_is_out():
    assert at(15.0).findings().mean_escape_time is None
    assert at(YEAR).findings().mean_escape_time > 0


def test_drawn_photons_fly_at_the_speed_of_light_and_are_born_again_at_the_centre():
    walk, lives = PhotonWalk(START), set()
    for _ in range(100):
        walk.advance(1.0)
        for trail in walk.trails():
            flown = np.linalg.norm(np.diff(trail.points, axis=0), axis=1).sum()
            assert flown == approx(LIGHT_SPEED * trail.ages[0])
            assert not trail.points[0].any()
            assert np.linalg.norm(trail.points[:-1], axis=1).max() < SUN_RADIUS
            assert (np.linalg.norm(trail.points[-1]) > SUN_RADIUS) == (trail.gone > 0)
            lives.add(trail.number)
    assert lives >= {0, 1, 2, 3}
    assert all(trail.number > 1e8 for trail in at(1000 * YEAR).trails())


def test_a_saved_walk_goes_on_as_an_unbroken_one(tmp_path):
    walk = at(6.0)
    walk.set_off(count=80)
    walk.advance(6.0)
    save_session(tmp_path / "walk.solar", walk)
    resumed = load_scenario(tmp_path / "walk.solar").model
    assert state(resumed) == state(walk)
    for each in (walk, resumed):
        each.advance(20.0)
    assert state(resumed) == state(walk)


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda walk: walk.set_off(free_path=1e-3), "mean free path runs from"),
        (lambda walk: walk.set_off(free_path=float("nan")), "mean free path runs from"),
        (lambda walk: walk.set_off(count=10**9), "10,000 photons"),
        (lambda walk: walk.advance(-1.0), "Cannot advance"),
        (lambda walk: PhotonWalk(replace(START, releases=())), "damaged"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(act, words):
    walk = at(2.0)
    with pytest.raises(SolarError, match=words):
        act(walk)
    assert walk.saved() == at(2.0).saved()


@pytest.mark.parametrize("time", [0.0, YEAR])
def test_the_export_has_the_measurements_beside_the_theory(tmp_path, time):
    saved = write_run(at(time).report(), tmp_path)
    book = openpyxl.load_workbook(saved.workbook)
    header, *rows = book["Spread"].iter_rows(max_col=3, max_row=3, values_only=True)
    assert header == ("Steps, N", "Mean r² (m²)", "2Nλ² (m²)")
    assert (tmp_path / "photons.png").is_file()
    if time:
        assert rows[1][2] == approx(2 * 7e7**2)
        assert book["Photons"]["A51"].value == 50
