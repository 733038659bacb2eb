"""What the cloud's processes share: a unit of time, and an off switch."""

import math
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from solar.base.constants import YEAR
from solar.base.errors import SolarError
from solar.simulation.edits.basic import Change, Edit
from solar.simulation.state.world import Process, World

BEAT = 5e5 * YEAR  # the simulated time that one second of playback shows, at the usual speed


@dataclass(frozen=True)
class Switchable(Process):
    on: bool = True

    def started(self, world: World) -> Self:
        """This process, switched on at the world's time."""
        return replace(self, on=True, due=math.inf)

    def stopped(self) -> Self:
        return replace(self, on=False, due=math.inf)


Kind = TypeVar("Kind", bound=Switchable)


def find(world: World, kind: type[Kind]) -> Kind | None:
    """The world's process of this kind, if it has one that is on."""
    return next((process for process in world.processes if isinstance(process, kind) and process.on), None)


@dataclass(frozen=True)
class SwitchProcess(Edit):
    process: str  # its name
    on: bool

    def apply(self, world: World) -> World:
        for old in world.processes:
            if isinstance(old, Switchable) and old.name == self.process:
                return world.with_process(old, old.started(world) if self.on else old.stopped())
        raise SolarError(f"This scenario has no {self.process} to switch. Open the collapsing cloud.")

    def describe(self, before: World, after: World) -> Change:
        return Change(before.time, f"Switched {self.process} {'on' if self.on else 'off'}")
