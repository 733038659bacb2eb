"""A world at one moment, and the things that happen in it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import ClassVar

import numpy as np

from solar.base.clocks import since_j2000
from solar.base.errors import SolarError
from solar.simulation.state import limits
from solar.simulation.state.bodies import NO_BODIES, NO_METEORS, Bodies, Meteors
from solar.simulation.state.settings import Settings


@dataclass(frozen=True)
class Event:
    """Something that happened by itself, and that a replay makes again."""

    time: float
    kind: str  # "merge", "bounce", "absorbed", "escape", or a process's own word
    bodies: tuple[str, ...]  # names; a merge lists the survivor first
    text: str  # a sentence to announce it with

    @property
    def is_lost_meteor(self) -> bool:
        return self.kind in ("absorbed", "escape")


@dataclass(frozen=True)
class Process(ABC):
    """Physics other than gravity, which acts at times of its own choosing.

    A subclass is a frozen dataclass of plain values, so its timers are part of every snapshot.
    """

    name: ClassVar[str]  # its account in the energy ledger, and its tag in a saved file
    due: float  # when it next acts; infinite for never

    @abstractmethod
    def act(self, world: "World") -> tuple["World", list[Event]]:
        """The world afterwards, in which this process is gone or is due later, and any events."""


@dataclass(frozen=True)
class Stretch:
    """A part of a run in which the total energy keeps to one size. Drift is a share of that size."""

    start: float
    expected: float  # J: the ledger's total at its start
    size: float  # J
    error: float  # J: what the integrator had gained by its start
    drift: float  # the same, as the sum of the earlier stretches' shares


@dataclass(frozen=True, eq=False)
class World:
    settings: Settings = field(default_factory=Settings)
    bodies: Bodies = NO_BODIES
    meteors: Meteors = NO_METEORS
    time: float = 0.0  # s since the run began
    epoch: datetime | None = None  # the date (TDB) at time zero, for a world that has one
    processes: tuple[Process, ...] = ()
    ledger: Mapping[str, float] = field(default_factory=dict)  # J: "start", then what each cause added
    largest_energy: float = 0.0  # J: only in a world from a file that has this in place of stretches
    stretches: tuple[Stretch, ...] = ()  # after the first, which needs only the ledger's start
    seed: int = 0
    turn: int = 0  # counts edits and the acts of processes, so that each draws fresh random numbers
    next_id: int = 0

    @property
    def date(self) -> datetime | None:
        return self.date_at(self.time)

    @property
    def since_j2000(self) -> float:
        """In seconds of TDB: the time that bodies spin by."""
        return since_j2000(self.epoch) + self.time

    def date_at(self, time: float) -> datetime | None:
        """None for a world with no epoch, and beyond the year 9999."""
        try:
            return self.epoch and self.epoch + timedelta(seconds=time)
        except OverflowError:
            return None

    def random(self) -> np.random.Generator:
        return np.random.default_rng([self.seed, self.turn, self.next_id, len(self.meteors)])

    def with_bodies(self, newcomers: Bodies) -> "World":
        """This world with more bodies, each given an id."""
        limits.check_count(len(self.bodies) + len(newcomers), limits.MOST_BODIES, "bodies")
        taken = {name.casefold() for name in self.bodies.names}
        for name in newcomers.names:
            if name.casefold() in taken:
                raise SolarError(f'There is already a body named "{name}". Give each its own name.')
            taken.add(name.casefold())
        next_id = self.next_id + len(newcomers)
        newcomers = replace(newcomers, ids=np.arange(self.next_id, next_id))
        return replace(self, bodies=self.bodies.joined(newcomers), next_id=next_id).held_still()

    def with_meteors(self, newcomers: Meteors) -> "World":
        limits.check_count(len(self.meteors) + len(newcomers), limits.MOST_METEORS, "meteors")
        return replace(self, meteors=self.meteors.joined(newcomers))

    def with_settings(self, **changes: object) -> "World":
        return replace(self, settings=self.settings.changed(**changes)).held_still()

    def with_process(self, old: Process | None, new: Process | None) -> "World":
        """This world with one process replaced, added (no `old`) or removed (no `new`)."""
        listed = [new if process is old else process for process in self.processes]
        listed += [new] if old is None else []
        return replace(self, processes=tuple(process for process in listed if process))

    def held_still(self) -> "World":
        """Bring pinned bodies to rest. For `sun` gravity's, the whole world shifts, so no orbit changes."""
        bodies, meteors = self.bodies, self.meteors
        if self.settings.gravity.pins_first_body and len(bodies) and bodies.velocities[0].any():
            meteors = replace(meteors, velocities=meteors.velocities - bodies.velocities[0])
            bodies = replace(bodies, velocities=bodies.velocities - bodies.velocities[0])
        return replace(self, bodies=bodies.changed(bodies.pinned, velocities=0.0), meteors=meteors)
