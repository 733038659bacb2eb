"""A student's predictions and answers as a sheet of the workbook, to hand in."""

from collections.abc import Iterator, Mapping

from solar.base.report import TEXT, WHOLE, Column, Result, Table
from solar.base.spacing import with_unbroken_numbers
from solar.lessons.lesson import plain
from solar.lessons.progress import Answer, Progress

_HEADERS = ("Step", "Question", "Reply", "Result", "Tries", "Solar measures")


def answer_sheet(progress: Progress, measured: Mapping[str, float]) -> Table:
    """A measured value is listed only once its question is settled."""
    columns = list(zip(*_rows(progress, measured), strict=True)) or [()] * len(_HEADERS)
    answers = [progress.answer_to(question) for question in progress.lesson.questions]
    return Table(
        "Lesson",
        [
            Column(header, list(map(_to_print, values)), TEXT)
            for header, values in zip(_HEADERS, columns, strict=True)
        ],
        about="Your predictions and answers.",
        results=[
            Result("Questions", len(answers), format=WHOLE),
            Result("Right", sum(answer.right for answer in answers), format=WHOLE),
        ],
    )


def _to_print(value: object) -> object:
    return with_unbroken_numbers(value) if isinstance(value, str) else value


def _rows(progress: Progress, measured: Mapping[str, float]) -> Iterator[tuple[object, ...]]:
    for index, step in enumerate(progress.lesson.steps[: progress.furthest + 1]):
        number = progress.lesson.number_of(index)
        if step.prompt:
            kind = "prediction" if step.predicts else "own words"
            yield number, plain(step.prompt), progress.replies.get(index), kind, None, None
        for question in step.questions:
            answer = progress.answer_to(question)
            shown = (question.right_answer(measured) or None) if answer.settled else None
            yield number, plain(question.ask), answer.typed or None, _verdict(answer), answer.tries, shown


def _verdict(answer: Answer) -> str:
    if answer.settled:
        return "right" if answer.right else "answer shown"
    return "not right yet" if answer.tries else "not tried"
