"""A lesson as plain values: its steps, and what each one shows, does and asks."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from solar.base.readings import ANY_BODY, Hidden
from solar.lessons.actions import Action, Wait
from solar.lessons.controls import PanelControl
from solar.lessons.formulas import Formula
from solar.lessons.marking import Tolerance, Unit, same_words
from solar.simulation.state.world import World

_MARKER = re.compile(r"(\d{1,2}\.|[-•]) +")  # of an item in a list
# What the window or the workbook would print outright, by the measurement that it would give away.
_GIVEAWAYS = {
    "escape_speed": "escape speed",
    "field_at": "surface gravity",
    "kepler_gradient": "Kepler fit",
    "kepler_slope": "Kepler fit",
    "null_point": "null point",
}


def plain(text: str) -> str:
    """A lesson's words on one line, without the stars that mark **bold**."""
    return " ".join(text.replace("**", "").split())


@lru_cache(maxsize=128)
def blocks(text: str) -> tuple[tuple[str, str], ...]:
    """Each paragraph or list item, after its marker. A single line break is only a space."""
    found: list[tuple[str, str]] = []
    open_block = False
    for line in map(str.strip, text.splitlines()):
        if marker := _MARKER.match(line):
            found.append((marker[1].replace("-", "•"), line[marker.end() :]))
        elif line and open_block:
            found[-1] = (found[-1][0], f"{found[-1][1]} {line}")
        elif line:
            found.append(("", line))
        open_block = bool(line)
    return tuple(found)


@dataclass(frozen=True)
class Arrangement:
    """How the window is arranged. None of it changes the run, and whatever is not given is left alone."""

    select: str = ""  # a body's name
    tab: str = ""
    view: Mapping[str, Any] = field(default_factory=dict)
    instruments: Mapping[str, Any] = field(default_factory=dict)
    speed: float | None = None
    pause_at: float | None = None


@dataclass(frozen=True, eq=False)
class WrongAnswer:
    answer: Formula | str  # a number, or a choice or word
    feedback: str


@dataclass(frozen=True, eq=False)
class Question:
    """With a `measure`, the right answer is the number that it finds when the step has been done.

    Without, it is one of the `accepted` words, which the student types or picks from the `choices`.
    """

    key: str  # and its number for pupil and teacher: "3.1" is step 3's first
    ask: str
    hint: str
    hides: Hidden  # readouts, throughout its experiment, until it has been answered
    wrong: tuple[WrongAnswer, ...]
    measure: Formula | None = None
    unit: Unit = field(default_factory=Unit)
    tolerance: Tolerance = field(default_factory=Tolerance)
    name: str = ""  # what later formulas may call its answer
    choices: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()
    tries: int = 0  # that homework allows; 0 is any number
    weight: int = 1  # the marks that it is worth

    @property
    def gives_away(self) -> set[str]:
        """What is hidden throughout the lesson, until it has been answered."""
        name = self.measure.name if self.measure else ""
        return {f"{ANY_BODY}.{_GIVEAWAYS[name]}"} if name in _GIVEAWAYS else set()

    def matches(self, typed: str, words: str) -> bool:
        return typed == words if self.choices else same_words(typed, words)

    def is_answered_by(self, other: "Question", measured: Mapping[str, float]) -> bool:
        """Whether another's right number would do for this one."""
        comparable = {self.key, other.key} <= measured.keys() and self.unit.dimension == other.unit.dimension
        return comparable and self.tolerance.allows(measured[other.key], measured[self.key])

    def show(self, value: float) -> str:
        return self.unit.show_in_full(value, self.tolerance.figures(value))

    def right_answer(self, measured: Mapping[str, float]) -> str:
        """As a student could give it. It is blank if it has yet to be measured."""
        if not self.measure:
            return self.accepted[0]
        return self.show(measured[self.key]) if self.key in measured else ""


@dataclass(frozen=True, eq=False)
class Meter:
    """A live reading of the student's own run, for which the window has no instrument."""

    label: str
    measure: Formula
    unit: Unit
    figures: int
    words: tuple[str, ...] = ()  # in place of the number: for zero or less, and for more

    def show(self, value: float) -> str:
        return self.words[value > 0] if self.words else self.unit.show_in_full(value, self.figures)


@dataclass(frozen=True, eq=False)
class Step:
    number: int  # what pupil and teacher call it, whichever others are left out
    title: str
    text: str
    start: World | None  # given if this step begins a new experiment
    display: Arrangement
    actions: tuple[Action | Wait | Arrangement, ...]  # what the text asks for, and what "Do it for me" does
    prompt: str  # a prediction to make, or something to explain in words; never marked
    predicts: bool
    choices: tuple[str, ...]  # for the prompt; with none, the reply is typed
    outcome: str  # the right prediction, if the lesson gives it
    tested_in: int  # the number of the first step that may tell it
    meters: tuple[Meter, ...]
    questions: tuple[Question, ...]
    explanation: str  # shown once the step is finished
    reveals: bool  # finishing it shows the hidden values
    controls: tuple[PanelControl, ...] = ()  # for the simple panel
    readings: tuple[str, ...] = ()  # the observer's, by their names in `sky.readings`
    flash: bool = False  # draw the light that left the Sun as the run began

    @property
    def asks_for_words(self) -> bool:
        """Whether it has a prompt that only a teacher can judge."""
        return bool(self.prompt) and not (self.choices and self.outcome)


def _acted_on(steps: Iterable[Step]) -> set[str]:
    return {one.body for step in steps for one in step.actions if isinstance(one, Action)}


def arrangements(steps: Iterable[Step]) -> list[Arrangement]:
    """All that these steps make, in order."""
    return [one for step in steps for one in (step.display, *step.actions) if isinstance(one, Arrangement)]


@dataclass(frozen=True, eq=False)
class Lesson:
    level: str
    duration: str
    hidden: Hidden  # such as "Jupiter.mass"
    steps: tuple[Step, ...]  # the first always has a `start`
    as_written: tuple[Step, ...]  # the steps that lead to its answers, with any that homework leaves out
    simple: bool = False  # everyday units, a glossary, and no controls but the step's own
    demonstrates: bool = True  # whether "Do it for me" is offered
    shows_answers: bool = True  # and "Show the answer"
    limited: bool = False  # whether tries are, so that there is no starting again
    learnt: tuple[str, ...] = ()  # for the last page
    then: str = ""  # what to try next
    topics: tuple[str, ...] = ()

    def left_out_before(self, index: int) -> dict[int, Step]:
        """By their numbers."""
        kept = {step.number for step in self.steps}
        earlier = self.as_written[: self.steps[index].number - 1]
        return {step.number: step for step in earlier if step.number not in kept}

    @property
    def questions(self) -> list[Question]:
        return [question for step in self.steps for question in step.questions]

    def experiment_of(self, index: int) -> int:
        """The step that began the experiment which step `index` belongs to."""
        return max(k for k in range(index + 1) if self.steps[k].start)

    def experiments_tried(self, index: int, changed: set[str]) -> set[int]:
        """Any other whose bodies have been `changed`, where step `index`'s own leaves them alone."""
        own = (*self.steps_before(index), self.steps[index])
        if not changed or any(step.controls for step in own):  # which may change anything
            return set()
        unasked = {name for name in changed - _acted_on(own) if self.start_of(index).bodies.is_named(name)}
        return {self.experiment_of(k) for k, step in enumerate(self.steps) if unasked & _acted_on([step])}

    def test_of(self, index: int) -> int:
        """The step that tells how a step's prediction turned out: the next to explain, or the summary."""
        first = self.steps[index].tested_in
        tests = (k for k, step in enumerate(self.steps) if step.explanation and step.number >= first)
        return next(tests, len(self.steps))

    def start_of(self, index: int) -> World:
        world = self.steps[self.experiment_of(index)].start
        assert world
        return world

    def steps_before(self, index: int) -> tuple[Step, ...]:
        """The earlier steps of the same experiment, whether or not they are left out."""
        place = self.steps[index].number - 1
        first = max(k for k in range(place + 1) if self.as_written[k].start)
        return self.as_written[first:place]
