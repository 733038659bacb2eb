"""What an edit did to the world, in a few lines such as "Earth's year: 365 d → 141 d"."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from solar.base.readings import Hidden
from solar.base.units import Dimension, format_quantity
from solar.simulation.state import relative
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.world import World

_FIGURES, _MOST_FIGURES = 3, 5
_MOST_LINES = 3
_LONGEST_NAME = 24

Wording = Callable[[int], str]  # of a value, to so many figures


class _Comparison(NamedTuple):
    label: str
    old: Wording | None  # None for a body that has just been added
    new: Wording

    def line(self, most_figures: int, even_if_unchanged: bool) -> str:
        """With more figures, if it takes more to show the difference."""
        if self.old is None:
            return f"{self.label}: {self.new(_FIGURES)}"
        for figures in range(_FIGURES, most_figures + 1):
            if self.old(figures) != self.new(figures):
                return f"{self.label}: {self.old(figures)} → {self.new(figures)}"
        return f"{self.label}: still {self.new(_FIGURES)}" if even_if_unchanged else ""


def consequences(before: World, after: World, body: int | None, hidden: Hidden) -> list[str]:
    """`body` is the one that was edited, if any. The lines are about it, and about one that goes round it."""
    if body is None and before.settings == after.settings:
        return []
    comparisons = [*_orbits(before, after, body, hidden)]
    old, new, is_resized = _state(before, body), _state(after, body), False
    if old and new and (is_resized := (old.mass, old.radius) != (new.mass, new.radius)):
        comparisons += _pulls(old, new, hidden)
    # If time ran during a drag, a small difference may be the other planets' doing.
    most_figures = _MOST_FIGURES if before.time == after.time else _FIGURES
    lines = (comparison.line(most_figures, even_if_unchanged=is_resized) for comparison in comparisons)
    return [line for line in lines if line][:_MOST_LINES]


def _state(world: World, body: int | None) -> BodyState | None:
    if body is None or not world.bodies.has(body):
        return None
    return BodyState.of(world.bodies, world.settings, body)


def _affected(before: World, body: int | None) -> list[int]:
    """The body, and one of its satellites: Earth if that is one, or else the heaviest."""
    bodies, own = before.bodies, [] if body is None else [body]
    if not len(bodies) or (body is not None and not bodies.has(body)):
        return own
    centre = int(bodies.heaviest(1)[0]) if body is None else bodies.row_of(body)
    rows = np.flatnonzero(relative.primaries(bodies, before.settings) == centre)
    if not len(rows):
        return own
    earth = rows[bodies.names[rows] == "Earth"]
    return [*own, int(bodies.ids[earth[0] if len(earth) else rows[np.argmax(bodies.masses[rows])]])]


def _orbits(before: World, after: World, body: int | None, hidden: Hidden) -> Iterator[_Comparison]:
    for affected in _affected(before, body):
        old, new = _state(before, affected), _state(after, affected)
        centre = next((state.primary for state in (old, new) if state and state.orbit), None)
        if new and centre and not hidden.hides("period", new.name):
            word = "year" if centre.bodies.looks[centre.row].kind == "star" else "orbit"
            label = f"{new.name[:_LONGEST_NAME]}'s {word}"
            yield _Comparison(label, partial(_outcome, old) if old else None, partial(_outcome, new))


def _outcome(state: BodyState, figures: int) -> str:
    if state.orbit is None or state.held:
        return "no orbit"
    if state.time_to_impact is not None:
        when = format_quantity(state.time_to_impact, "time", _FIGURES)
        return f"hits {state.centre_name[:_LONGEST_NAME]} in {when}"
    return format_quantity(state.orbit.period, "time", figures) if state.orbit.period else "escapes"


def _pulls(old: BodyState, new: BodyState, hidden: Hidden) -> Iterator[_Comparison]:
    def compared(label: str, was: float, now: float, dimension: Dimension) -> _Comparison:
        return _Comparison(
            label, partial(format_quantity, was, dimension), partial(format_quantity, now, dimension)
        )

    name = new.name[:_LONGEST_NAME]
    if old.mass != new.mass and new.primary and not hidden.hides("force"):
        yield compared(f"Force on {name}", old.force, new.force, "force")
    if old.surface_gravity and new.surface_gravity and not hidden.hides("surface gravity", new.name):
        yield compared(f"{name}'s surface gravity", old.surface_gravity, new.surface_gravity, "acceleration")
