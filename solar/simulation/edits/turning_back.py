"""Going back to before the run began, or to before an edit, with every edit still made."""

import math
from dataclasses import dataclass, replace
from datetime import timedelta

from solar.base.clocks import J2000
from solar.base.constants import YEAR
from solar.base.errors import SolarError
from solar.base.units import format_quantity
from solar.simulation.edits.basic import Change, Edit
from solar.simulation.simulation import Simulation
from solar.simulation.state.world import World

LONGEST = 10 * YEAR  # at one go, since an edit is made all at once


@dataclass(frozen=True)
class TurnBack(Edit):
    """Put everything where it would have been `duration` ago, and the calendar with it.

    The run's own clock is not turned back, so this is undone, replayed and saved like any other edit.
    """

    duration: float

    def apply(self, world: World) -> World:
        if not 0 < self.duration <= LONGEST:
            raise SolarError("A step back can be up to ten years long. To go further, start from a date.")
        try:
            epoch = (world.epoch or J2000) - timedelta(seconds=self.duration)
        except OverflowError:
            raise SolarError("The calendar starts in the year 1. Take a shorter step back.") from None
        earlier = run_either_way(world, -self.duration)
        return replace(world, bodies=earlier.bodies, meteors=earlier.meteors, epoch=epoch)

    def describe(self, before: World, after: World) -> Change:
        return Change(before.time, f"Turned the calendar back by {format_quantity(self.duration, 'time')}")


def run_either_way(world: World, duration: float) -> World:
    """The bodies and meteors after moving under gravity alone, for a time that may be negative.

    Gravity is the same in both directions of time, so with every velocity reversed a world runs backwards.
    """
    settings, sign = replace(world.settings, integrator="auto", collisions="pass"), math.copysign(1, duration)
    simulation = Simulation(
        _with_velocities_times(World(settings, world.bodies, world.meteors), sign), record=False
    )
    simulation.advance(abs(duration))
    return _with_velocities_times(simulation.world, sign)


def _with_velocities_times(world: World, factor: float) -> World:
    bodies = replace(world.bodies, velocities=factor * world.bodies.velocities)
    meteors = replace(world.meteors, velocities=factor * world.meteors.velocities)
    return replace(world, bodies=bodies, meteors=meteors)


def step_back(simulation: Simulation, duration: float, gesture: int | None = None) -> None:
    """Rewind if that loses no edit, and otherwise turn the calendar back."""
    if simulation.time - duration >= simulation.last_edited:
        simulation.seek(simulation.time - duration)
    else:
        simulation.apply(TurnBack(duration), gesture)
