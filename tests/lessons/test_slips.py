"""Answers that are wrong in a way that can be named, or right without any work."""

import pytest

from solar.base.errors import SolarError
from solar.lessons.progress import Answer, Progress
from tests.lessons.test_built_in import lesson_and_answers


def marked(number, key, typed):
    lesson, measured = lesson_and_answers(number)
    answer = Answer(typed)
    answer.mark(next(question for question in lesson.questions if question.key == key), measured, None)
    return answer


@pytest.mark.parametrize(("number", "key", "typed"), [(11, "4.1", "35786"), (7, "2.1", "351 900 km")])
def test_a_height_for_a_radius_is_named(number, key, typed):
    assert marked(number, key, typed).feedback.startswith("That is the height above the ground")


def test_the_radius_is_right_and_another_number_is_only_wrong():
    assert marked(11, "4.1", "42164").right
    assert marked(11, "4.1", "30000").feedback == "Not yet."


@pytest.mark.parametrize(
    ("number", "key", "typed"), [(6, "5.1", "1 Msun"), (6, "5.1", "1 M☉"), (7, "3.1", "1mjup")]
)
def test_a_unit_that_is_the_answer_is_refused(number, key, typed):
    with pytest.raises(SolarError, match="Give it in kg"):
        marked(number, key, typed)


def test_another_bodys_mass_will_do_as_a_unit():
    assert marked(7, "3.1", "318 Mearth").right


@pytest.mark.parametrize(
    ("number", "what"), [(6, "Kepler fit"), (9, "surface gravity"), (10, "escape speed")]
)
def test_a_readout_that_is_an_answer_is_hidden_until_it_has_been_answered(number, what):
    progress = Progress(lesson_and_answers(number)[0])
    assert progress.hidden.hides(what, "Earth")
    for question in progress.lesson.questions:
        progress.answer_to(question).right = True
    assert not progress.hidden.hides(what, "Earth")
