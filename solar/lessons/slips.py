"""The usual slips: wrong answers that can be foreseen, and what to say to each.

To add one, write a function that gives the wrong answer for a question, or None, and name it in USUAL.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from solar.lessons.formulas import Formula
from solar.simulation.simulation import Simulation
from solar.simulation.state.body_state import BodyState

_FROM_THE_CENTRE = ("distance", "semi_major_axis", "nearest", "farthest")


class Slip(NamedTuple):
    answer: Callable[[Formula, float, Simulation], float | None]  # given the right one, and the finished run
    feedback: str


def _height_for_radius(measure: Formula, right: float, sim: Simulation) -> float | None:
    if measure.name not in _FROM_THE_CENTRE:
        return None
    body = BodyState.of(sim.bodies, sim.settings, sim.bodies.id_of(measure.bodies[0]))
    about = body.primary
    if about is None or any(sim.bodies.id_of(other) != about.id for other in measure.bodies[1:]):
        return None
    return right - about.radius


USUAL = {
    "height for radius": Slip(
        _height_for_radius, "That is the height above the ground. Measure from the centre instead."
    ),
}


def foreseen(key: str, measure: Formula, right: float, sim: Simulation) -> dict[str, float]:
    """A question's wrong answers, to be kept beside the right ones."""
    answers = {f"{key} {name}": slip.answer(measure, right, sim) for name, slip in USUAL.items()}
    return {name: answer for name, answer in answers.items() if answer is not None}


def feedback_for(key: str, measured: Mapping[str, float]) -> dict[str, float]:
    """What to say to each of them, and the answer that calls for it."""
    return {
        slip.feedback: measured[name] for end, slip in USUAL.items() if (name := f"{key} {end}") in measured
    }
