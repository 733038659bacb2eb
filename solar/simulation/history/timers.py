"""A stopwatch on each body's orbit, started afresh whenever that orbit is disturbed."""

from dataclasses import dataclass, replace

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.kernels.textbook import watch_laps
from solar.physics import laps
from solar.physics.hierarchy import NO_PRIMARY
from solar.physics.track import Track
from solar.simulation.state import ledger, relative
from solar.simulation.state.relative import Centre
from solar.simulation.state.world import World

MOST_TIMED = 2000  # the most massive


@dataclass(frozen=True, eq=False)
class Timing:
    """What has been measured of one orbit since it was last disturbed."""

    centre: Centre
    since: float
    laps: int  # full turns about the centre
    last_lap: float  # when the latest ended
    nearest: float
    farthest: float
    periapses: int  # how many it has passed
    first_periapsis: Floats  # time, then x, y, z from the centre
    last_periapsis: Floats

    @property
    def period(self) -> float | None:
        """The mean time for a full turn."""
        return (self.last_lap - self.since) / self.laps if self.laps else None

    @property
    def semi_major_axis(self) -> float | None:
        return (self.nearest + self.farthest) / 2 if self.laps else None


@dataclass(frozen=True, eq=False)
class Timers:
    ids: Ints  # ascending
    primary_ids: Ints
    companion_ids: Ints  # these three as in `Centre`
    shares: Floats
    table: Floats  # laid out as in physics.laps

    @classmethod
    def started(cls, world: World) -> "Timers":
        bodies, settings = world.bodies, world.settings
        primaries = relative.primaries(bodies, settings)
        rows = np.sort(bodies.heaviest(MOST_TIMED))
        rows = rows[primaries[rows] != NO_PRIMARY]
        orbits = relative.relative_orbits(bodies, settings, rows)
        table = laps.start(world.time, orbits.offset, orbits.motion)
        companion_ids = bodies.ids[relative.companions(bodies, settings, rows)]
        return cls(bodies.ids[rows], bodies.ids[primaries[rows]], companion_ids, orbits.share, table)

    def restarted(self, world: World, disturbed: Ints) -> "Timers":
        """Fresh timers where a body or its centre is among the ids `disturbed`; the others run on."""
        fresh = Timers.started(world)
        _, new, old = np.intersect1d(fresh.ids, self.ids, assume_unique=True, return_indices=True)
        calm = ~np.any(np.isin([self.ids, self.primary_ids, self.companion_ids], disturbed)[:, old], axis=0)
        for name, column in vars(fresh).items():
            column[new[calm]] = getattr(self, name)[old[calm]]
        return fresh

    def after_edit(self, before: World, after: World) -> "Timers":
        """Under Sun-only gravity, a change to one planet leaves the others' timers running."""
        if before.settings != after.settings or not after.settings.gravity.pins_first_body:
            return Timers.started(after)
        return self.restarted(after, before.bodies.ids[ledger.differing(before.bodies, after.bodies)])

    def after_watching(self, track: Track, ids: Ints, after: float, until: float) -> "Timers":
        """`ids` are the track's bodies."""
        table = self.table.copy()
        bodies, primaries, companions = ids.searchsorted([self.ids, self.primary_ids, self.companion_ids])
        watch_laps(track, laps.Timed(bodies, primaries, companions, self.shares), table, after, until)
        return replace(self, table=table)

    def of(self, body_id: int) -> Timing | None:
        """None for a body that orbits nothing."""
        k = int(self.ids.searchsorted(body_id))
        if k == len(self.ids) or self.ids[k] != body_id:
            return None
        timer = self.table[k].tolist()
        return Timing(
            Centre(int(self.primary_ids[k]), int(self.companion_ids[k]), float(self.shares[k])),
            timer[laps.SINCE],
            int(timer[laps.LAPS]),
            timer[laps.LAST_LAP],
            timer[laps.NEAREST],
            timer[laps.FARTHEST],
            int(timer[laps.PERIAPSES]),
            self.table[k, laps.FIRST_PERIAPSIS :][:4],
            self.table[k, laps.LAST_PERIAPSIS :][:4],
        )

    def period(self, body_id: int) -> float | None:
        timing = self.of(body_id)
        return timing.period if timing else None
