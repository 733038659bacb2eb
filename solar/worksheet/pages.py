"""What the worksheet and the mark scheme say."""

from collections.abc import Mapping

from solar.lessons.glossary import split_at_terms
from solar.lessons.lesson import Lesson, Question, Step
from solar.lessons.slips import feedback_for
from solar.scenarios import Scenario
from solar.simulation.state.world import World
from solar.sky.everyday import label_of
from solar.worksheet.paper import Paper

Pictures = Mapping[int, bytes]  # PNG files, by the index of their step

_BLANK = "_" * 22
_TICK_BOX = "☐"
_SPARE_ROWS = 3  # in a table of readings
_MOST_BODIES = 10  # in a table of orbits
_MOST_SLIPS = 3  # listed for one question


def worksheet(scenario: Scenario, lesson: Lesson, pictures: Pictures) -> Paper:
    paper = Paper(scenario.title)
    details = [scenario.pupil, "", "", f"______ of {len(lesson.questions)}"]
    paper.table(["Name", "Class", "Date", "Score"], [details], [7, 3, 3, 3])
    paper.prose(f"{scenario.summary}\n\nMake each prediction before you read on, and show your working.")
    if scenario.pupil and "vary" in scenario.document:
        paper.prose("These are your own numbers. Give Solar your name as it is written here.")
    else:
        paper.prose("If your teacher does the steps on the screen, take your readings from there.")
    for index, step in enumerate(lesson.steps):
        paper.heading(f"{index + 1}. {step.title}")
        paper.prose(step.text, with_next=True)
        if index in pictures and not any(pictures[k] == pictures[index] for k in pictures if k < index):
            paper.picture(pictures[index], 12.5, f"The scene as step {index + 1} begins")
        _room_for_readings(paper, step, lesson.start_of(index))
        if step.choices:
            _choices(paper, _prompt_of(step), step.choices)
        elif step.prompt:
            paper.box(_prompt_of(step), 1.4 if step.predicts else 2.6)
        for place, question in enumerate(step.questions, 1):
            _question(paper, f"{index + 1}.{place}", question)
    if lesson.simple:
        _glossary(paper, lesson)
    return paper


def _glossary(paper: Paper, lesson: Lesson) -> None:
    """In the window, a pupil would point at these words."""
    words = [f"{step.text} {step.prompt}" for step in lesson.steps] + [one.ask for one in lesson.questions]
    if terms := {term for _, term in split_at_terms(" ".join(words)) if term}:
        paper.heading("Words to know")
        for term in sorted(terms, key=lambda term: term.word.casefold()):
            paper.line(f"**{term.word}:** {term.meaning}")


def _room_for_readings(paper: Paper, step: Step, world: World) -> None:
    instruments = step.display.instruments
    if instruments.get("kepler"):
        names = world.bodies.names[1:][:_MOST_BODIES].tolist()
        paper.table(["Body", "a", "T", "Working"], [[name, "", "", ""] for name in names], [3, 3, 3, 7])
    if instruments.get("kepler") or instruments.get("graphs"):
        paper.box("Sketch the graph, and label its axes.", 4.5)
    named = [(meter.label, meter.unit.symbol) for meter in step.meters]
    named += [(label_of(name, step.display.view.get("look_at", "")), "") for name in step.readings]
    calculates = step.actions and any(map(_needs_working, step.questions)) and not instruments.get("kepler")
    if named or calculates:
        rows = [[label, "", unit] for label, unit in named or [("", "")] * _SPARE_ROWS]
        paper.table(["What you read", "Values", "Unit"], rows, [6.5, 8, 2.5])


def _needs_working(question: Question) -> bool:
    """It is more than one measurement, or the readout of that measurement is hidden."""
    measure = question.measure
    return bool(
        measure and (not measure.name or measure.looks_ahead or question.hides or question.gives_away)
    )


def _choices(paper: Paper, asked: str, choices: tuple[str, ...]) -> None:
    paper.prose(asked, with_next=True)
    for number, choice in enumerate(choices, 1):
        paper.line(choice, _TICK_BOX, with_next=number < len(choices))


def _prompt_of(step: Step) -> str:
    return f"**{'Predict' if step.predicts else 'Think it through'}:** {step.prompt}"


def _question(paper: Paper, number: str, question: Question) -> None:
    words = f"**{number}** {question.ask}"
    if question.choices:
        _choices(paper, words, question.choices)
    else:
        paper.box(words, 1.8 if _needs_working(question) else 0.3, f"Answer: {_BLANK} {question.unit.symbol}")


def mark_scheme(
    scenario: Scenario, lesson: Lesson, pictures: Pictures, measured: Mapping[str, float]
) -> Paper:
    paper = Paper(f"{scenario.title}: mark scheme")
    numbers = f"These are {scenario.pupil}'s numbers." if scenario.pupil else "These are the usual numbers."
    paper.prose(
        f"One mark for each numbered question: **{len(lesson.questions)}** in all. Any fitting unit will do. "
        f"Predictions and a pupil's own words are not marked. {numbers * ('vary' in scenario.document)}"
    )
    for index, step in enumerate(lesson.steps):
        paper.heading(f"{index + 1}. {step.title}")
        if step.prompt:
            paper.prose(_prompt_of(step))
        if step.questions:
            rows = [
                [f"**{index + 1}.{place}**", question.ask.replace("\n", " "), *_marking(question, measured)]
                for place, question in enumerate(step.questions, 1)
            ]
            paper.table(["", "Question", "Answer", "Help, and slips to look for"], rows, [1.1, 4.4, 4.5, 7])
        if step.explanation:
            paper.prose(f"**Why:** {step.explanation}" if step.explanation[0].isalpha() else step.explanation)
        if index in pictures:
            paper.picture(pictures[index], 9, f"The scene when step {index + 1} has been done")
    return paper


def _marking(question: Question, measured: Mapping[str, float]) -> tuple[str, str]:
    """The answer with what else to accept, and the hint with the likeliest wrong answers."""
    answer = f"**{question.right_answer(measured)}**"
    if question.measure:
        right, tolerance = measured[question.key], question.tolerance
        low, high = (question.show(right + sign * tolerance.about(right)) for sign in (-1, 1))
        answer += f"\nAccept {low} to {high}"
        told_apart = (
            slip for slip in feedback_for(question, measured) if not tolerance.allows(slip[0], right)
        )
        slips = [(question.show(value), words) for value, words in told_apart]
    else:
        answer += "".join(f"\nor {words}" for words in question.accepted[1:])
        slips = [(str(wrong.answer), wrong.feedback) for wrong in question.wrong]
    lines = [question.hint, *(f"**{wrong}:** {words}" for wrong, words in slips[:_MOST_SLIPS])]
    return answer, "\n".join(" ".join(line.split("\n")) for line in lines if line)
