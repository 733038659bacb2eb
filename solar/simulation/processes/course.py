"""A spacecraft's planned course correction, worked out afresh from where the craft really is."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from solar.base.units import format_quantity
from solar.simulation.state.world import Event, Process, World

MOST_CORRECTION = 100.0  # m/s. A craft that is further off course than this can mend is left to coast.


@dataclass(frozen=True)
class CourseCorrection(Process):
    """Each flyby magnifies an error a thousandfold, so a fixed list of burns would soon miss."""

    name: ClassVar[str] = "course corrections"
    body: int
    centre: int  # what `planned` is measured from
    towards: str
    planned: tuple[float, ...]  # x, y, z, vx, vy, vz, just afterwards
    gain: tuple[float, ...]  # 3 × 3, by rows: the velocity to add for each metre off the planned place

    def act(self, world: World) -> tuple[World, list[Event]]:
        world, bodies = world.with_process(self, None), world.bodies
        if not (bodies.has(self.body) and bodies.has(self.centre)):
            return world, []
        craft, centre = bodies.states_of([self.body, self.centre])[:, :6]
        error = craft - centre - self.planned
        burn = (np.reshape(self.gain, (3, 3)) * error[:3]).sum(axis=1) - error[3:]
        name, size = bodies.name_of(self.body), math.hypot(*burn)
        if size > MOST_CORRECTION:
            text = f"{name} is too far off course to steer for {self.towards}."
            return world, [Event(world.time, "off course", (name,), text)]
        text = f"{name} steers for {self.towards}, with a burn of {format_quantity(size, 'speed', 2)}."
        bodies = bodies.changed(bodies.row_of(self.body), velocities=craft[3:] + burn)
        return replace(world, bodies=bodies), [Event(world.time, "correction", (name,), text)]
