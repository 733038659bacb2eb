"""Proving that a lesson can be done with any pupil's numbers."""

from solar.files import load_scenario
from solar.lessons import read_lesson
from solar.lessons.progress import Answer
from solar.lessons.solutions import right_answers
from solar.scenarios.variation import own_values


def names_for(document, count):
    """So many names, and after them those that draw the lowest and highest of each number, out of 2000."""
    names = [f"Pupil {number}" for number in range(2000)]
    drawn = {name: own_values(document, name) for name in names}
    ranges = [key for key, entry in document["vary"].items() if "from" in entry]

    def size(key):
        return lambda name: float(drawn[name][key].split()[0].rstrip("°%"))

    ends = [end(names, key=size(key)) for key in ranges for end in (min, max)]
    return {name: drawn[name] for name in names[:count] + ends}


def solved_for_many(source, count=10):
    """Do the lesson for many names, and check that each answer, typed as Solar shows it, is marked right.

    Returns each pupil's values (as text, by their names in `vary`) and right answers (SI, by question key),
    for the caller to hold against a closed form.
    """
    usual, solved = load_scenario(source), []
    for name, values in names_for(usual.document, count).items():
        if any(values == earlier for earlier, _ in solved):
            continue
        lesson = read_lesson(usual.varied(pupil=name))
        measured = right_answers(lesson)
        for question in lesson.questions:
            answer = Answer(question.right_answer(measured))
            answer.mark(question, measured, None)
            assert answer.right, (name, question.ask, answer.typed)
        solved.append((values, measured))
    assert any(measured != solved[0][1] for _, measured in solved), "Every pupil has the same answers."
    return solved
