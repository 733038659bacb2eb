"""What the window says of a body, and of a change to it."""

import math

import pytest
from pytest import approx

from solar.base.constants import G
from solar.base.units import parse_quantity
from solar.instruments.kepler.card import KeplerCard
from solar.view.bodies.orbits import predictable


def choose(window, name):
    window.run.select(window.sim.bodies.id_of(name))
    window.frame()


def test_doubling_the_suns_mass_says_what_it_did(open_window):
    window = open_window("lesson-02-whose-mass")
    progress = window.run.work.progress
    progress.furthest = len(progress.lesson.steps)
    for question in progress.lesson.questions:  # until then, the year is hidden
        progress.answer_to(question).right = True
    window.frame()
    window.enter("Mass", "x2")
    assert "Twice the mass, at the same size.\nEarth's year: 365 days → 141 days." in window.reads
    window.click("Undo")
    assert "141 days" not in window.reads


def test_a_lesson_keeps_the_consequence_for_the_student_to_find(open_window):
    window = open_window("lesson-02-whose-mass")
    window.enter("Mass", "x2")
    assert "141 d" not in window.reads


def test_a_whole_drag_is_one_change(window):
    window.slide("Mass slider", 0.5, 0.55, 0.4, 0.5 - 9 / 32)
    assert "10 times lighter, at the same size.\nEarth now escapes from the Sun." in window.reads


def test_a_planets_mass_changes_its_force_but_not_its_year(window):
    choose(window, "Earth")
    window.click("Density and surface gravity")
    assert (window.reading("Surface gravity"), window.reading("Escape speed")) == ("9.820 m/s²", "11.19 km/s")
    window.enter("Mass", "x10")
    assert "Earth's year: still 365 days.\nForce on it: 10 times as strong." in window.reads


def test_a_heavy_jupiter_moves_nothing_that_ignores_it(window):
    def seen():
        window.wait(1)
        layout = window.run.view._controller.layout
        orbits = predictable(layout, layout.bodies.ids, -1).tolist()
        return orbits, [window.pixel_of(name) for name in window.sim.bodies.names]

    choose(window, "Jupiter")
    before = seen()
    window.enter("Mass", "x1000")
    assert seen() == before and len(before[0]) == 8


def test_the_pinned_sun_is_pulled_by_the_planets(window):
    window.click("Motion: pinned in place")
    bodies = window.sim.bodies
    pulls = (
        G * bodies.masses[0] * m * x / math.hypot(*x) ** 3
        for m, x in zip(bodies.masses[1:], bodies.positions[1:], strict=True)
    )
    assert parse_quantity(window.reading("Force on it"), "force") == approx(math.hypot(*sum(pulls)), rel=1e-3)
    assert "Sun is pinned" in window.reads


def test_a_slow_satellite_will_hit_earth(open_window):
    window = open_window("lesson-11-satellites")
    window.click("Body")
    assert (window.reading("Path"), window.reading("Height above surface")) == ("Will hit Earth", "400.0 km")
    assert "Predicted period" not in window.reads
    predicted = parse_quantity(window.reading("Time until it hits"), "time")
    window.sim.advance(3600)
    assert predicted == approx(window.sim.events[0].time, rel=1e-3)


def test_lesson_6_keeps_the_kepler_plot_back(open_window):
    window = open_window("lesson-06-weigh-the-sun")
    window.click("Kepler plot")
    window.settle()
    assert window.run.feature(KeplerCard).chart().y_label == "Period, T (s)"
    assert "Graph of" not in window.reads and "Gradient" not in window.reads
    assert window.reading("Surface gravity") == window.reading("Escape speed") == "hidden"


def test_a_date_that_reads_two_ways_is_asked_about(window):
    window.click("Date and time")
    window.enter("Start from date", "03/04/2027")
    window.click("3 April 2027")
    window.settle()
    assert f"{window.sim.epoch:%Y-%m-%d}" == "2027-04-03" and not window.gui.popups.menu


@pytest.mark.parametrize(
    ("typed", "cause"), [("31 June 2027", "is not a date"), ("21 June 1827", "1900 to 2100")]
)
def test_a_refused_date_stays_in_its_box(window, typed, cause):
    window.click("Date and time")
    window.enter("Start from date", typed)
    window.settle()
    assert cause in window.reads and typed in window.gui.popups.menu.words
