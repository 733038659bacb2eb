import numpy as np
import pygame
import pytest
from pytest import approx

from solar.base.constants import DAY, SUN_MASS
from solar.simulation.edits.basic import SetBody


def test_a_second_plays_the_speed_shown_and_pause_stops_it(window):
    assert "30 d per second" in window.reads
    window.press("space")
    window.wait(1)
    window.click("Play or pause")
    window.wait(1)
    assert window.sim.time == approx(30 * DAY)
    assert "31 Jan 2000" in window.reads


def test_steps_are_round_times_forwards_and_back(window):
    for _ in range(3):
        window.click("Step forwards")
    window.press(",")
    window.wait(0.1)
    assert window.sim.time == 2 * DAY


def test_speed_and_frame_rate_leave_the_run_the_same_to_the_bit(open_window):
    places = []
    for speed, fps in (("40 d", 30), ("400 d", 100)):
        window = open_window()
        window.click("Type a speed")
        window.enter("Each second is", speed)
        window.press("escape")
        window.run.playback.play(until=20 * DAY)
        window.wait(21 * DAY / window.run.playback.speed + 0.05, fps)
        assert window.sim.time == 20 * DAY
        places.append(window.sim.bodies.positions)
    assert np.array_equal(*places)


def test_a_frame_that_lasts_ten_seconds_catches_up_a_tenth_of_one(window):
    window.press("space")
    window.run.playback.budget = float("inf")
    window.loop.frame(10.0)
    assert window.sim.time == approx(3 * DAY)


def test_the_window_says_when_time_is_slowed(window):
    window.press("space")
    window.run.playback.budget = 0.0
    window.run.playback.set_speed(1e6 * DAY)
    for _ in range(3):
        window.loop.frame(0.1)
    window.click("Mars")
    assert "Time slowed" in window.reads


def test_steps_that_take_seconds_pause_the_run_once_and_say_why(window, monkeypatch):
    def slow_step(duration, budget):
        window.now += 3

    monkeypatch.setattr(window.sim, "play", slow_step)
    for playing in (False, True):
        window.press("space")
        for _ in range(4):
            window.loop.frame(0.01)
        assert window.run.playback.playing == playing
    assert "each step takes 3 s" in window.reads


def test_the_timeline_rewinds_and_a_mark_goes_to_its_edit(window):
    window.press("space")
    window.wait(0.5)
    window.enter("Mass", "x2")
    window.wait(1.5)
    window.slide("Timeline", 0.9, 0.1)
    window.wait(0.1)
    assert window.sim.time == approx(6 * DAY, abs=0.2 * DAY)
    assert window.sim.bodies.masses[0] == approx(SUN_MASS)
    window.click(next(label for label in window.labels() if label.startswith("Changed Sun")))
    window.wait(0.1)
    assert (window.sim.time, window.sim.bodies.masses[0]) == approx((15 * DAY, 2 * SUN_MASS))


def test_the_keys_go_from_mark_to_mark(window):
    window.press("space")
    window.wait(0.5)
    window.enter("Mass", "x2")
    window.wait(0.5)
    for key, days in (("<", 15), ("<", 0), (">", 15), (">", 30)):
        window.press(key)
        window.wait(0.1)
        assert window.sim.time == approx(days * DAY)


def test_restart_keeps_my_set_up_and_reset_does_not(window):
    start = window.sim.bodies.positions
    window.enter("Mass", "x2")
    window.press("space")
    window.wait(0.5)
    window.click("Restart")
    window.wait(0.1)
    assert (window.sim.time, window.find("Mass multiple").text) == (0, "×2")
    window.click("Reset")
    window.settle()
    assert (window.sim.time, window.find("Mass multiple").text) == (0, "×1")
    assert np.array_equal(window.sim.bodies.positions, start)
    window.click("Take me back")
    assert window.find("Mass multiple").text == "×2"


def test_a_time_can_be_typed(window):
    window.click("Date and time")
    window.enter("Go to time", "100")
    window.wait(0.1)
    assert window.sim.time == 100 * DAY


@pytest.mark.parametrize(("typed", "shown"), [("1969-07-20", "20 Jul 1969"), ("1066-10-14", "1 Jan 2000")])
def test_another_date_starts_afresh_unless_it_is_out_of_range(window, typed, shown):
    window.click("Date and time")
    window.enter("Start from date", typed)
    window.settle()
    assert shown in window.reads


def test_nothing_is_drawn_when_paused_or_minimised(window, monkeypatch):
    window.wait(3)
    drawn = []
    monkeypatch.setattr(window.run.view, "draw", lambda *arguments: drawn.append(1))
    window.loop.frame(0.1)
    assert not drawn and not window.loop.busy
    window.post(pygame.WINDOWMINIMIZED)
    window.press("space")
    window.loop.frame(0.1)
    assert not drawn and not window.loop.busy
    window.post(pygame.WINDOWRESTORED)
    assert drawn and window.loop.busy


def test_restart_keeps_the_whole_of_a_drag_made_while_playing(window):
    window.press("space")
    for multiple in (1.1, 1.2, 1.3):
        window.run.apply(SetBody(0, mass=multiple * SUN_MASS))  # no new press, so one gesture
        window.wait(0.1)
    window.click("Restart")
    window.wait(0.1)
    assert window.find("Mass multiple").text == "×1.3"
