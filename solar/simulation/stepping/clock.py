"""The clock is one floating-point number, so the later it is, the longer its shortest step."""

import numpy as np

from solar.base.errors import SolarError
from solar.base.units import format_quantity
from solar.kernels.textbook import own_copy, shortest_timescale
from solar.physics import gauss, timescale
from solar.physics.track import Track
from solar.simulation.state import forces
from solar.simulation.state.world import Event, World

TOO_COARSE = "clock"  # the kind of event


def _shortest_step(time: float) -> float:
    return timescale.representable(time, 0.0)


def _explained(time: float) -> str:
    when, step = format_quantity(time, "time"), format_quantity(_shortest_step(time), "time", 2)
    return f"After {when} the clock is too coarse for so quick an orbit: its shortest step is {step}."


def _can_follow(world: World) -> bool:
    x, v = own_copy(world.bodies.positions), own_copy(world.bodies.velocities)
    needed = gauss.STEP_FRACTION * shortest_timescale(forces.law(world.bodies, world.settings), x, v)
    return needed > _shortest_step(world.time)


def check_edit(before: World, after: World) -> None:
    """Refuse an edit that makes an orbit too quick to follow. A crowd is too dear to search."""
    if after.time and not forces.is_crowd(after.bodies) and not _can_follow(after) and _can_follow(before):
        raise SolarError(f"{_explained(after.time)} Make this change nearer the start of a run.")


def first_overrun(track: Track) -> Event | None:
    """A warning at the first step that had to be longer than the orbits called for."""
    for step in np.flatnonzero(track.lengths < 1e-14 * track.starts):
        if track.lengths[step] <= _shortest_step(time := float(track.starts[step])):
            return Event(time, TOO_COARSE, (), f"{_explained(time)} What follows may be wrong.")
    return None
