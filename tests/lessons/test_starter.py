"""The file that "Save as a lesson" begins."""

import re

import pytest

from solar.base.constants import DAY
from solar.files import load_scenario, save_setup
from solar.lessons import read_lesson
from solar.lessons.solutions import right_answers
from solar.lessons.starter import starter


def started(folder, source, body=None):
    scenario = load_scenario(source)
    world = scenario.world
    save_setup(folder / "mine.toml", world, scenario, starter(world, body and world.bodies.id_of(body)))
    return folder / "mine.toml"


@pytest.mark.parametrize(("selected", "days"), [("Europa", 3.551), ("Jupiter", 1.769), (None, 1.769)])
def test_it_times_the_selected_orbit_or_else_the_first(tmp_path, selected, days):
    lesson = read_lesson(load_scenario(started(tmp_path, "jupiter-moons", selected)))
    assert right_answers(lesson)["2.1"] == pytest.approx(days * DAY, rel=2e-3)


def test_with_nothing_to_time_it_asks_for_a_speed(tmp_path):
    lesson = read_lesson(load_scenario(started(tmp_path, "lesson-11-satellites")))  # which will crash
    assert right_answers(lesson)["2.1"] == pytest.approx(6000)


def test_the_lines_that_its_comments_offer_work(tmp_path, lesson_file):
    path = started(tmp_path, lesson_file(), "Earth")
    text = re.sub(r"(?m)^# (hide|\[vary|factor)", r"\1", path.read_text(encoding="utf-8"))
    path.write_text(text.replace("do = [", 'do = [{ body = "Sun", mass = "x{factor}" }, '), encoding="utf-8")
    lesson = read_lesson(load_scenario(path))
    assert lesson.questions[0].hides.hides("period", "Earth")
    assert right_answers(lesson)["2.1"] == pytest.approx(140.59 * DAY, rel=1e-4)
