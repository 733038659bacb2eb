"""Wrong answers that can be foreseen, and what to say to each: a lesson's own, and the usual slips.

To add a usual one, write a function that gives the wrong answers to a question, and list it in USUAL.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, takewhile
from typing import Any

from solar.base.constants import AU, DAY, YEAR
from solar.base.errors import SolarError
from solar.lessons.formulas import Formula, parse
from solar.lessons.lesson import Question
from solar.measure.measurements import MEASURES
from solar.simulation.simulation import Simulation
from solar.simulation.state.body_state import BodyState

_FROM_THE_CENTRE = ("distance", "semi_major_axis", "nearest", "farthest")
_DIMENSIONS = {"s": "time", "m": "length", "m/s": "speed"}


@dataclass(frozen=True)
class Working:
    """How a right answer was found: a formula, the finished run, and the earlier answers."""

    measure: Formula
    sim: Simulation
    found: Mapping[str, float]
    unit_size: float  # of the unit that the answer is asked for in
    named: Mapping[str, Question]  # the questions that the formula can name

    def value_of(self, tree: ast.expr) -> Iterator[float]:
        """Nothing, if it has no value."""
        with suppress(SolarError):
            yield replace(self.measure, tree=tree).value(self.sim, self.found)

    def dimension_of(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return _DIMENSIONS.get(MEASURES[node.func.id].unit)
        if isinstance(node, ast.Name) and node.id in self.named:
            return self.named[node.id].unit.dimension
        return None


def _height_for_radius(working: Working) -> Iterator[float]:
    measure, sim = working.measure, working.sim
    if measure.name in _FROM_THE_CENTRE:
        about = BodyState.of(sim.bodies, sim.settings, sim.bodies.id_of(measure.bodies[0])).primary
        if about and all(sim.bodies.id_of(other) == about.id for other in measure.bodies[1:]):
            yield measure.value(sim, working.found) - about.radius


def _unconverted(working: Working, **sizes: float) -> Iterator[float]:
    """The formula's value if each time, length or speed is put in as a number of units of these sizes."""
    changed = set()

    class Rescale(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if isinstance(node, ast.expr) and (dimension := working.dimension_of(node)) in sizes:
                changed.add(dimension)
                return ast.BinOp(node, ast.Div(), ast.Constant(sizes[str(dimension)]))
            return self.generic_visit(node)

    tree: Any = Rescale().visit(parse(working.measure.text))
    asked_for = working.unit_size in sizes.values()  # km is no slip in an answer in km/s
    if changed == sizes.keys() and not working.measure.name and not asked_for:
        yield from working.value_of(tree)


def _power_changed(working: Working, power: float, used: float) -> Iterator[float]:
    """The formula's value with each such power in turn mistaken for another."""
    tree = parse(working.measure.text)
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(op=ast.Pow(), right=ast.Constant() as exponent) if exponent.value == power:
                exponent.value = used
                yield from working.value_of(tree)
                exponent.value = power


USUAL: dict[str, Callable[[Working], Iterator[float]]] = {  # by what is said to each, the likeliest first
    "That is the height above the ground. Measure from the centre instead.": _height_for_radius,
    "You have left the time in days. Put it in seconds: a day is 86 400 s.": partial(_unconverted, time=DAY),
    "You have left the distance in km. Put it in metres.": partial(_unconverted, length=1e3),
    "A square is missing. Look at each power in the formula.": partial(_power_changed, power=2, used=1),
    "You have still to take the square root.": partial(_power_changed, power=0.5, used=1),
    "You have squared where the formula has a cube.": partial(_power_changed, power=3, used=2),
    "You have left the speed in km/s. Put it in m/s.": partial(_unconverted, speed=1e3),
    "You have left the distance in km and the time in days. Put them in metres and seconds.": partial(
        _unconverted, length=1e3, time=DAY
    ),
    "You have left the distance in AU. Put it in metres.": partial(_unconverted, length=AU),
    "You have left the time in years. Put it in seconds.": partial(_unconverted, time=YEAR),
}


def foreseen(question: Question, working: Working) -> dict[str, float]:
    """A question's wrong answers, and the measurements in its working, to be kept beside the right ones."""
    key, found = question.key, dict[str, float]()
    for node in ast.walk(working.measure.tree):
        if isinstance(node, ast.Call) and not working.measure.name:
            found |= {f"{key} {ast.unparse(node)}": value for value in working.value_of(node)}
    for place, wrong in enumerate(question.wrong):
        if isinstance(wrong.answer, Formula):
            found[f"{key} named {place}"] = wrong.answer.value(working.sim, working.found)
    usual = () if working.measure.looks_ahead or working.measure.is_fixed else USUAL.values()
    for slip, answers in enumerate(usual):
        # One that cannot be told from zero would be laid at the door of any tiny answer.
        told_apart = (value for value in answers(working) if not question.tolerance.allows(0, value))
        found |= {f"{key} {slip} {place}": value for place, value in enumerate(told_apart)}
    return found


def feedback_for(question: Question, measured: Mapping[str, float]) -> Iterator[tuple[float, str]]:
    """Each wrong answer with what to say to it, the lesson's own first."""
    for place, wrong in enumerate(question.wrong):
        yield measured[f"{question.key} named {place}"], wrong.feedback
    for slip, feedback in enumerate(USUAL):
        for key in takewhile(measured.__contains__, (f"{question.key} {slip} {place}" for place in count())):
            yield measured[key], feedback
