"""How far a student has got in a lesson, and what they have answered. It is saved with the session."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from solar.base.errors import SolarError
from solar.base.keys import Keys, Options, inside
from solar.base.readings import Hidden
from solar.lessons.lesson import Lesson, Question
from solar.lessons.marking import fault
from solar.lessons.slips import feedback_for
from solar.scenarios.document import check_format

FORMAT = 1
TRIES_BEFORE_SHOWING = 2


@dataclass
class Answer(Options):
    heading = "answer"

    typed: str = ""
    tries: int = 0
    right: bool = False
    shown: bool = False  # the student gave up, and was told
    feedback: str = ""  # on the latest wrong try

    @property
    def settled(self) -> bool:
        return self.right or self.shown

    def mark(self, question: Question, measured: Mapping[str, float], own: float | None) -> None:
        """Text that is not a number raises SolarError, and is not counted as a try."""
        right, slips = measured[question.key], feedback_for(question.key, measured)
        found = fault(self.typed, right, own, question.unit, question.tolerance, slips)
        self.tries, self.right, self.feedback = self.tries + 1, found is None, found or ""


@dataclass
class Progress:
    lesson: Lesson
    step: int = 0  # the one on show; one past the last is the summary
    furthest: int = 0
    experiment: int = 0  # the step that began the one which is set up
    replies: dict[int, str] = field(default_factory=dict)  # to each step's prompt
    answers: dict[str, Answer] = field(default_factory=dict)  # by the question's key

    def answer_to(self, question: Question) -> Answer:
        return self.answers.setdefault(question.key, Answer())

    def go_to(self, index: int) -> None:
        self.step = min(max(index, 0), len(self.lesson.steps))
        self.furthest = max(self.furthest, self.step)

    def finished(self, index: int) -> bool:
        step = self.lesson.steps[index]
        replied = not step.prompt or bool(self.replies.get(index))
        return index <= self.furthest and replied and all(self.answer_to(q).settled for q in step.questions)

    def predictions_tested_by(self, index: int) -> list[str]:
        """Those made since the last step that explained anything."""
        steps = self.lesson.steps
        first = max((k + 1 for k in range(index) if steps[k].explanation), default=0)
        return [self.replies[k] for k in range(first, index) if steps[k].predicts and self.replies.get(k)]

    @property
    def hidden(self) -> Hidden:
        """Revealed by finishing a step that says so or, if none does, the whole lesson."""
        steps = self.lesson.steps
        revealing = [index for index, step in enumerate(steps) if step.reveals]
        revealed = any(map(self.finished, revealing)) if revealing else self.furthest == len(steps)
        asked = (q.hides for q in self.lesson.questions if not self.answers.get(q.key, Answer()).settled)
        return Hidden(set(() if revealed else self.lesson.hidden).union(*asked))

    def to_table(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "step": self.step,
            "furthest": self.furthest,
            "experiment": self.experiment,
            "replies": {str(index): reply for index, reply in self.replies.items()},
            "answers": {key: answer.to_table() for key, answer in self.answers.items() if answer != Answer()},
        }

    @classmethod
    def from_table(cls, lesson: Lesson, table: object) -> "Progress":
        """A fresh start if there is no table."""
        if table is None:
            return cls(lesson)
        with inside("The lesson's saved progress is damaged"):
            keys = Keys(table, ("format", "step", "furthest", "experiment", "replies", "answers"))
            check_format(keys.get("format", int), FORMAT)
            step, furthest, experiment = places = [
                keys.get(key, int) for key in ("step", "furthest", "experiment")
            ]
            if not all(0 <= place <= len(lesson.steps) for place in places):
                raise SolarError("It is at a step that the lesson lacks. Open the lesson afresh.")
            replies = Keys(keys.get("replies", dict), [str(index) for index in range(len(lesson.steps))])
            answers = Keys(keys.get("answers", dict), [question.key for question in lesson.questions])
            return cls(
                lesson,
                step,
                furthest,
                experiment,
                {int(index): replies.get(index, str) for index in replies.values},
                {key: answers.read(key, Answer.from_table) for key in answers.values},
            )
