"""What a pupil's feedback slip says. The markbook keeps it, so that slips need no other file."""

from collections.abc import Iterator
from typing import NamedTuple

from solar.homework.class_work import LessonGroup
from solar.homework.marks import Mark, MarkedWork
from solar.homework.versions import fingerprint
from solar.lessons.lesson import Question, blocks, plain
from solar.platform import runner

Line = tuple[str, str]  # a label in bold, and plain words


class Written(NamedTuple):
    """A reply that Solar cannot judge."""

    row_id: str
    step: int
    asked: str
    first: str
    later: str  # typed with the model answer on show
    model: str


class Feedback(NamedTuple):
    row_id: str
    name: str
    file: str
    title: str
    score: int  # without the teacher's marks
    out_of: int
    right: list[Line]
    again: list[Line]  # what to look at again
    written: list[Written]

    @property
    def marked(self) -> dict[str, str]:
        """What each of the teacher's marks is given on, by its row."""
        replies = {one.row_id: f"{one.first} {one.later}".strip() or "no answer" for one in self.written}
        return {self.row_id: f"{self.score} out of {self.out_of}", **replies}


def row_id_of(work: MarkedWork, group: LessonGroup) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number."""
    return f"p{fingerprint({group.identity: work.key})}"


def feedback_on(work: MarkedWork, group: LessonGroup) -> Feedback:
    runner.checkpoint()
    row_id, progress = row_id_of(work, group), work.progress
    one = Feedback(row_id, work.name, work.file, group.title, work.score, work.out_of, [], [], [])
    for index, step in enumerate(progress.lesson.steps):
        first = progress.first_reply(index)
        why = "\n".join(plain(f"{marker} {words}") for marker, words in blocks(step.explanation))
        if step.asks_for_words:
            replies = first, progress.later_reply(index), plain(step.outcome) or why
            one.written.append(Written(f"{row_id}-{step.number}", step.number, plain(step.prompt), *replies))
        elif progress.verdict(index) is False:
            one.again.append((f"Step {step.number}. {plain(step.prompt)}", ""))
            one.again.append(("You predicted:", f"{plain(first)}\nWhat happens: {plain(step.outcome)}"))
        for question in step.questions:
            mark = work.marks[question.key]
            if mark.right:
                given = mark.tries[-1].typed
                given += f" {question.unit.symbol}" if question.measure and given[-1].isdigit() else ""
                one.right.append((question.key, f"{mark.asked}  ✓\N{NO-BREAK SPACE}{given.strip()}"))
            if not mark.right_at_once and (mark.tries or mark.out_of):  # a correction may have added it
                one.again.extend(_worked(question, mark))
        if why and not all(work.marks[question.key].right for question in step.questions):
            one.again.append(("From the lesson:", why))
    return one


def _worked(question: Question, mark: Mark) -> Iterator[Line]:
    yield f"{question.key} {mark.asked}", ""
    latest = {fault: typed for typed, fault in mark.tries if fault is not None}  # each slip is told once
    yield from (("You tried:", f"{typed}\n{fault}".strip()) for fault, typed in latest.items())
    if mark.right:
        yield "Well done:", "you then put it right."
    elif mark.working:
        yield "Working, in SI units:", mark.working
    else:
        hint = f"\nThe hint was: {plain(question.hint)}" if question.hint else ""
        yield "Answer:", f"{mark.right_answer}{hint}"
