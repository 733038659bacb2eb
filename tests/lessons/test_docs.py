"""The teacher's page agrees with the lessons."""

import re
from pathlib import Path

from pytest import approx

from solar.base.constants import DAY
from solar.files import load_scenario
from solar.lessons import read_lesson
from solar.lessons.actions import ACTION_KEYS
from solar.lessons.lesson import plain
from solar.lessons.measures import MEASURES
from solar.lessons.question_reading import QUESTION_KEYS
from solar.lessons.reading import LESSON_KEYS, METER_KEYS, STEP_KEYS
from solar.lessons.solutions import right_answers
from solar.simulation.state import settings
from tests.lessons.test_built_in import NAMES, NUMBERS, lesson_and_answers

PAGE = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")


def test_the_answer_key_lists_every_question_with_an_answer_that_is_marked_right():
    for number, name in zip(NUMBERS, NAMES, strict=True):
        lesson, measured = lesson_and_answers(number)
        section = PAGE.split(f"`{name}`")[1].split("\n#")[0]
        rows = re.findall(r"\| ([^|]+) \| ([^|]+) \| \d[^|]* \|$", section, re.MULTILINE)
        assert [ask for ask, _ in rows] == [plain(question.ask) for question in lesson.questions]
        for (_, answer), question in zip(rows, lesson.questions, strict=True):
            assert question.tolerance.allows(question.unit.read(answer), measured[question.key])


def test_the_example_lesson_works(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    a = 1.524 / (2 - 1 / 1.2)  # AU, by the vis-viva equation
    expected = 365.257 * DAY * (a**3 / 1.2) ** 0.5
    assert right_answers(read_lesson(load_scenario(path)))["2.1"] == approx(expected, rel=1e-5)


def test_every_key_and_measurement_is_described():
    reference = PAGE.split("## Writing a lesson")[1]
    names = {*LESSON_KEYS, *STEP_KEYS, *QUESTION_KEYS, *METER_KEYS, *ACTION_KEYS, *MEASURES} - {
        *settings.NAMES
    }
    assert not [name for name in names if not re.search(rf"`{name}[`(]|[{{,] {name} =", reference)]
