"""What a question asks for is not on the screen until it has been answered."""

import pytest

from solar.base.constants import YEAR
from solar.instruments.kepler.card import KeplerCard
from solar.lessons.solutions import perform
from tests.lessons.panels.conftest import guide_of


@pytest.mark.parametrize(
    ("number", "step", "tab", "readout"),
    [
        (2, 5, "Body", "Eccentricity"),
        (3, 2, "Body", "Nearest"),
        (7, 2, "Measure", "Nearest so far"),
        (7, 2, "Measure", "Greatest height"),
        (9, 1, "Measure", "Field strength, g"),
        (9, 3, "Measure", "Potential, V"),
        (12, 5, "Measure", "L1 from Earth"),
        (26, 2, "Body", "Height above surface"),
    ],
)
def test_a_readout_waits_for_the_answer(open_lesson, number, step, tab, readout):
    window = done(open_lesson, number, step)
    window.click(tab)
    assert window.reading(readout) == "hidden"
    answer_everything(window)
    assert window.reading(readout) != "hidden"


def test_the_sectors_areas_wait_for_both_triangles(open_lesson):
    window = done(open_lesson, 5, 5)
    assert "× 10²¹ m²" not in window.reads and "38.9" not in window.reads
    answer_everything(window)
    assert window.reads.count("1.172 × 10²¹ m²") == 5


def test_the_stopwatch_still_measures_where_a_lesson_uses_it(open_lesson):
    window = done(open_lesson, 3, 2)
    window.click("Measure")
    assert window.reading("Nearest so far") == "0.68067 AU"  # 0.81 / 1.19, by the vis-viva equation


def done(open_lesson, number, step):
    """The window when the step's experiment has been done, and nothing has been answered."""
    window = open_lesson(number, step)
    guide_of(window).set_up()
    window.settle()
    perform([guide_of(window).step], window.sim)
    if number == 2:
        window.run.select(window.sim.bodies.id_of("Earth"))
    window.wait(0.2)
    return window


def answer_everything(window):
    progress = window.run.work.progress
    for question in progress.lesson.questions:
        progress.answer_to(question).right = True
    window.wait(0.2)


def test_the_kepler_plot_leaves_out_a_body_whose_period_is_asked_for(open_lesson):
    window = open_lesson(6, step=2)
    window.sim.advance(2 * YEAR)
    names = window.run.feature(KeplerCard).chart().series[-1].names
    assert "Earth" in names and "Mars" not in names


def test_the_kepler_plot_promises_no_point_while_the_period_is_hidden(open_window):
    window = open_window("lesson-02-whose-mass")
    window.click("Kepler plot")
    assert "Hidden, since the lesson asks you to find it" in window.reads
