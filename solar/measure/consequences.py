"""What an edit did to the world, in a few lines such as "Earth's year: 365 d → 141 d"."""

from collections.abc import Callable

import numpy as np

from solar.base.readings import Hidden
from solar.base.units import Dimension, format_quantity
from solar.simulation.state import relative
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.world import World

_FIGURES = 3
_MOST_LINES = 3
_LONGEST_NAME = 24


def consequences(before: World, after: World, body: int | None, hidden: Hidden) -> list[str]:
    """`body` is the one that was edited, if any. The lines are about it, and about one that goes round it."""
    old, new = _state(before, body), _state(after, body)
    if body is None and before.settings == after.settings:
        return []
    lines = [_orbit_line(before, after, one, hidden) for one in _affected(before, body)]
    if old and new and (old.mass, old.radius) != (new.mass, new.radius):
        name = _name(new)
        if old.mass != new.mass and new.primary and not hidden.hides("force"):
            lines.append(_line(f"Force on {name}", old.force, new.force, "force"))
        if not hidden.hides("surface gravity", new.name):
            label = f"{name}'s surface gravity"
            lines.append(_line(label, old.surface_gravity, new.surface_gravity, "acceleration"))
    return [line for line in lines if line][:_MOST_LINES]


def _state(world: World, body: int | None) -> BodyState | None:
    if body is None or not world.bodies.has(body):
        return None
    return BodyState.of(world.bodies, world.settings, body)


def _name(state: BodyState) -> str:
    return state.name[:_LONGEST_NAME]


def _affected(before: World, body: int | None) -> list[int]:
    """The body, and one of its satellites: Earth if that is one, or else the heaviest."""
    bodies, own = before.bodies, [] if body is None else [body]
    if not len(bodies) or (body is not None and not bodies.has(body)):
        return own
    centre = int(bodies.heaviest(1)[0]) if body is None else bodies.row_of(body)
    rows = np.flatnonzero(relative.primaries(bodies, before.settings) == centre)
    if not len(rows):
        return own
    earth = [row for row in rows[:50] if bodies.names[row] == "Earth"]
    return [*own, int(bodies.ids[earth[0] if earth else rows[np.argmax(bodies.masses[rows])]])]


def _orbit_line(before: World, after: World, body: int, hidden: Hidden) -> str:
    """That an orbit has not changed is worth saying too."""
    old, new = _state(before, body), _state(after, body)
    if new is None or hidden.hides("period", new.name) or not (new.orbit or (old and old.orbit)):
        return ""
    centre = new.primary or (old and old.primary)
    is_year = centre and centre.bodies.looks[centre.row].kind == "star"
    label = f"{_name(new)}'s {'year' if is_year else 'orbit'}"
    return _compared(label, lambda figures: (_fate(old or new, figures), _fate(new, figures)), old is None)


def _fate(state: BodyState, figures: int) -> str:
    if state.orbit is None or state.held:
        return "no orbit"
    if state.time_to_impact is not None:
        return (
            f"hits {state.centre_name[:_LONGEST_NAME]} in {format_quantity(state.time_to_impact, 'time', 3)}"
        )
    return format_quantity(state.orbit.period, "time", figures) if state.orbit.period else "escapes"


def _line(label: str, old: float | None, new: float | None, dimension: Dimension) -> str:
    if old is None or new is None:
        return ""
    return _compared(
        label, lambda n: (format_quantity(old, dimension, n), format_quantity(new, dimension, n))
    )


def _compared(label: str, texts: Callable[[int], tuple[str, str]], is_new: bool = False) -> str:
    """With more figures if it takes more to show the difference."""
    for figures in range(_FIGURES, _FIGURES + 3):
        old, new = texts(figures)
        if old != new:
            return f"{label}: {old} → {new}"
    return f"{label}: {'' if is_new else 'still '}{texts(_FIGURES)[1]}"
