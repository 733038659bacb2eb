"""How far a student has got in a lesson, and what they have answered."""

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from solar.base.errors import SolarError
from solar.base.keys import Keys, Options, expect, inside, option
from solar.base.readings import Hidden
from solar.lessons.feedback import fault_in
from solar.lessons.lesson import Lesson, Question
from solar.lessons.reading import MOST_STEPS
from solar.scenarios.document import check_format

FORMAT = 4  # each has only added keys
REOPENED = "This question has changed since you answered it. Work it out again."
TRIES_BEFORE_SHOWING = 2
_PLACES, _SETS_OF_STEPS = ("step", "furthest", "experiment"), ("typing", "demonstrated")
_KEYS = ("format", *_PLACES, *_SETS_OF_STEPS, "replies", "first_replies", "answers", "attempt", "number")


def _texts(value: object) -> tuple[str, ...]:
    return tuple(expect(text, str) for text in expect(value, list))


def _feedback(value: object) -> str:
    """Earlier releases stored the words that the panel now puts before it."""
    return expect(value, str).removeprefix("Not yet.").strip()


@dataclass
class Answer(Options):
    heading = "answer"

    typed: str = ""
    tries: int = 0
    right: bool = False
    shown: bool = False  # the student gave up, and was told
    feedback: str = option("", _feedback)  # on the latest wrong try
    tried: tuple[str, ...] = option((), _texts)  # every try, as it was typed
    hinted: bool = False  # the student asked for the hint
    against: str = ""  # a digest of the number that it was last marked against
    used_up: bool = False  # every try that homework allows was wrong

    @property
    def settled(self) -> bool:
        return self.right or self.shown or self.used_up

    def mark(self, question: Question, measured: Mapping[str, float], own: float | None) -> None:
        """A slip of notation raises SolarError, and is not counted as a try."""
        if question.tries and self.typed.strip() in map(str.strip, self.tried):
            raise SolarError("You have tried that already. Give another answer.")
        found = fault_in(self.typed, question, measured, own)
        self.tries, self.right, self.feedback = self.tries + 1, found is None, found or ""
        self.tried += (self.typed,)
        self.against = _digest(question, measured)
        self.used_up = not self.right and 0 < question.tries <= self.tries

    def counted(self, question: Question, measured: Mapping[str, float]) -> tuple[str, ...]:
        """The tries that count, of which the last decides the mark, in the window and in the markbook."""
        for count, typed in enumerate(self.tried, 1):
            if question.tries and (count == question.tries or _is_right(typed, question, measured)):
                return self.tried[:count]
        return self.tried

    def remarked(self, question: Question, measured: Mapping[str, float]) -> "Answer":
        """As it stands in a lesson that may have changed. If its verdict no longer holds, it reopens."""
        if not self.tries:
            return self
        tried = self.counted(question, measured)
        last, tries = tried[-1] if tried else self.typed, len(tried) if question.tries else self.tries
        if _is_right(last, question, measured) and not self.shown:
            return replace(self, typed=last, tried=tried, tries=tries, right=True, feedback="", used_up=False)
        if self.right or self.against not in ("", _digest(question, measured)):
            return Answer(self.typed, feedback=REOPENED, hinted=self.hinted)
        return replace(self, used_up=True) if 0 < question.tries <= self.tries else self


def _is_right(typed: str, question: Question, measured: Mapping[str, float]) -> bool:
    with suppress(SolarError):
        return fault_in(typed, question, measured, None) is None
    return False


def _digest(question: Question, measured: Mapping[str, float]) -> str:
    """Of five figures, which are the same on every computer."""
    if not question.measure:
        return ""
    return hashlib.sha256(f"{measured[question.key]:.5g}".encode()).hexdigest()[:8]


@dataclass
class Progress:
    lesson: Lesson
    step: int = 0  # the one on show; one past the last is the summary
    furthest: int = 0
    experiment: int = 0  # the step that began the one which is set up
    replies: dict[int, str] = field(default_factory=dict)  # to each step's prompt
    answers: dict[str, Answer] = field(default_factory=dict)  # by the question's key
    typing: set[int] = field(default_factory=set)  # the steps whose replies are only half written
    demonstrated: set[int] = field(default_factory=set)  # the steps where "Do it for me" was pressed
    first_replies: dict[int, str] = field(default_factory=dict)  # if changed after the answer was told
    attempt: str = ""  # drawn at the first hand-in, to tell two pupils of one name apart
    number: int = 0  # of the latest hand-in: each is greater than the last, whatever the clock says

    def answer_to(self, question: Question) -> Answer:
        return self.answers.setdefault(question.key, Answer())

    def join(self, other: "Progress", measured: Mapping[str, float]) -> None:
        """Take another attempt's first replies, and its tries at each question that has not changed."""
        for index in filter(other.is_told, range(len(self.lesson.steps))):
            self.replies.setdefault(index, other.first_reply(index))
            self.first_replies[index] = other.first_reply(index)
        for question in self.lesson.questions:
            if question.key in measured or not question.measure:
                both = self.answer_to(question), other.answer_to(question).remarked(question, measured)
                self.answers[question.key] = max(both, key=lambda one: (one.right, one.settled, one.tries))

    def go_to(self, index: int) -> None:
        self.step = min(max(index, 0), len(self.lesson.steps))
        self.furthest = max(self.furthest, self.step)

    def replied(self, index: int) -> bool:
        return bool(self.replies.get(index, "").strip()) and index not in self.typing

    def reply(self, words: str) -> None:
        if self.is_told(self.step):
            self.first_replies[self.step] = self.first_reply(self.step)
        self.replies[self.step] = words

    def is_told(self, index: int) -> bool:
        """Whether the model answer to a step's prompt, or its prediction's result, has been on show."""
        steps = self.lesson.steps
        telling = self.lesson.test_of(index) if steps[index].predicts else index
        is_explained = telling < len(steps) and bool(steps[telling].explanation) and self.explained(telling)
        is_kept = index in self.first_replies or index in self.tested_predictions
        return bool(steps[index].prompt) and (is_explained or is_kept)

    def first_reply(self, index: int) -> str:
        """As it stood when the model answer, or the prediction's result, was first on show."""
        return self.first_replies.get(index, self.replies.get(index, ""))

    def later_reply(self, index: int) -> str:
        """What it was changed to after that, if anything."""
        reply = self.replies.get(index, "")
        return "" if reply == self.first_reply(index) else reply

    def finished(self, index: int) -> bool:
        step = self.lesson.steps[index]
        replied = not step.prompt or self.replied(index)
        return index <= self.furthest and replied and all(self.answer_to(q).settled for q in step.questions)

    def keeps_back(self, question: Question, measured: Mapping[str, float]) -> bool:
        """Whether to tell the answer to a question whose mark is lost would be a way to another's mark.

        If the teacher shows answers, later questions may build on it, unless they have the same one.
        """
        if not self.lesson.limited or self.answer_to(question).right:
            return False
        questions = self.lesson.questions
        place = questions.index(question)
        return not self.lesson.shows_answers or any(
            index < place or other.is_answered_by(question, measured)
            for index, other in enumerate(questions)
            if index != place and not self.answer_to(other).settled
        )

    def told_answer(self, question: Question, measured: Mapping[str, float]) -> str:
        """The right one, or nothing if the student may not see it."""
        answer = self.answer_to(question)
        is_due = answer.right or answer.shown or (answer.used_up and self.lesson.shows_answers)
        return question.right_answer(measured) if is_due and not self.keeps_back(question, measured) else ""

    def explained(self, index: int, measured: Mapping[str, float] | None = None) -> bool:
        """Whether a step may explain and reveal. Where tries are limited, that must give no mark away."""
        steps = self.lesson.steps
        skipped = (not self.answer_to(one).settled for step in steps[:index] for one in step.questions)
        kept_back = (self.keeps_back(one, measured or {}) for one in steps[index].questions)
        return self.finished(index) and not (self.lesson.limited and (any(skipped) or any(kept_back)))

    @property
    def steps_finished(self) -> int:
        return sum(map(self.finished, range(len(self.lesson.steps))))

    @property
    def tested_predictions(self) -> dict[int, int]:
        """The steps of those that were made and have been tested, each with the step that tested it."""
        steps = self.lesson.steps
        made = {
            k: self.lesson.test_of(k) for k, step in enumerate(steps) if step.predicts and self.replied(k)
        }
        return {
            index: test
            for index, test in made.items()
            if (self.explained(test) if test < len(steps) else self.furthest == test)
        }

    def verdict(self, index: int) -> bool | None:
        """Whether a step's prediction was right. None unless it was a choice with a known answer."""
        step = self.lesson.steps[index]
        is_judged = step.outcome and step.choices and self.replied(index)
        return self.replies[index] == step.outcome if is_judged else None

    def _has_revealed(self, index: int) -> bool:
        """Of a step or the summary. Where tries are limited, no mark up to there may still be to gain."""
        steps = self.lesson.steps
        asked = (one for step in steps[: index + 1] for one in step.questions if self.lesson.limited)
        if any(not self.answer_to(one).settled or self.keeps_back(one, {}) for one in asked):
            return False
        return self.finished(index) if index < len(steps) else self.furthest == index

    @property
    def hidden(self) -> Hidden:
        return self.hidden_in(())

    def hidden_in(self, other_experiments: Collection[int]) -> Hidden:
        """Revealed by finishing a step that says so or, if none does, the whole lesson."""
        lesson, steps, doing = self.lesson, self.lesson.steps, {self.experiment, *other_experiments}
        revealing = [index for index, step in enumerate(steps) if step.reveals] or [len(steps)]
        revealed = any(map(self._has_revealed, revealing))
        asked = (
            question.gives_away | (question.hides if lesson.experiment_of(index) in doing else set())
            for index, step in enumerate(steps)
            for question in step.questions
            if not self.answers.get(question.key, Answer()).settled or self.keeps_back(question, {})
        )
        return Hidden(set(() if revealed else lesson.hidden).union(*asked))

    def to_table(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "step": self.step,
            "furthest": self.furthest,
            "experiment": self.experiment,
            "replies": {str(index): reply for index, reply in self.replies.items()},
            "answers": {key: answer.to_table() for key, answer in self.answers.items() if answer != Answer()},
            "typing": sorted(self.typing),
            "demonstrated": sorted(self.demonstrated),
            "first_replies": {str(index): reply for index, reply in self.first_replies.items()},
            "attempt": self.attempt,
            "number": self.number,
        }

    @classmethod
    def from_table(cls, lesson: Lesson, table: object) -> "Progress":
        """A fresh start if there is no table."""
        if table is None:
            return cls(lesson)
        return cls(lesson, **checked_progress(table, len(lesson.steps), [q.key for q in lesson.questions]))


def checked_progress(table: object, steps: int, questions: Collection[str]) -> dict[str, Any]:
    """The fields of a `Progress` through a lesson of so many steps, whose questions have these keys."""

    def place(value: object) -> int:
        if not 0 <= (index := expect(value, int)) <= steps:
            raise SolarError("It is at a step that the lesson lacks. Open the lesson afresh.")
        return index

    def replies(value: object) -> dict[int, str]:
        written = Keys(value, [str(index) for index in range(min(steps, MOST_STEPS))])
        return {int(index): written.get(index, str) for index in written.values}

    with inside("The lesson's saved progress is damaged"):
        keys = Keys(table, _KEYS)
        check_format(keys.get("format", int), FORMAT)
        answers = Keys(keys.get("answers", dict), questions)
        if keys.read("experiment", place) == steps > 0:
            raise SolarError("Its experiment is one that the lesson lacks. Open the lesson afresh.")
        return {
            **{key: keys.read(key, place) for key in _PLACES},
            **{key: set(map(place, keys.get(key, list, []))) for key in _SETS_OF_STEPS},
            "replies": keys.read("replies", replies),
            "first_replies": keys.read("first_replies", replies, {}),
            "attempt": keys.get("attempt", str, ""),
            "number": keys.get("number", int, 0),
            "answers": {key: answers.read(key, Answer.from_table) for key in answers.values},
        }
