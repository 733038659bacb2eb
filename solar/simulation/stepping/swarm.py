"""The meteors of a running world."""

import math
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.vectors import wrapped
from solar.kernels import edited
from solar.kernels.meteors import adaptive, fixed, surroundings
from solar.kernels.meteors import table as meteors
from solar.kernels.threads import on_all_cores, spans
from solar.physics.gravity import CROWD
from solar.physics.track import Track
from solar.simulation.state.bodies import NO_METEORS, Bodies, Meteors
from solar.simulation.state.world import Event
from solar.simulation.stepping.motion import Motion

_FIXED_SHARE = 8192  # meteors in one thread's task, under a fixed step
_PULLS_PER_TASK = 20_000  # about a millisecond of adaptive steps
_MOST_TASKS = 16
_PULLS_PER_ADAPTIVE_STEP = 40  # eight stages, about five times over
_HEAVY_PULLS = 5e6


@dataclass(frozen=True, eq=False)
class ShownMeteors:
    """Close enough to draw, and cheap enough for every frame."""

    positions: Floats  # n × 3
    accelerations: Floats  # n × 3
    groups: Ints


class Swarm:
    def __init__(self, table: Floats) -> None:
        self.table = table  # laid out as in kernels.meteors.table
        self._groups = table[meteors.GROUP].astype(np.int64)
        self._find_next_times()

    @classmethod
    def of(cls, given: Meteors, time: float | Floats) -> "Swarm":
        """Each may have a time of its own, and under `auto` it waits until then."""
        return cls(meteors.new_swarm(time, given.positions, given.velocities, given.groups))

    def __len__(self) -> int:
        return self.table.shape[1]

    def _find_next_times(self) -> None:
        self._stepped_to = self.table[meteors.END_TIME].min(initial=math.inf)
        self._next_fate = self.table[meteors.FATE_TIME].min(initial=math.inf)

    def advance(self, motion: Motion, track: Track, after: float, until: float) -> list[tuple[float, int]]:
        """Move on to `until`. Returns the time and fate of each meteor lost on the way, in time order."""
        if self._stepped_to < until:
            _step(self.table, motion, track, after, until, math.inf)
            self._find_next_times()
        if self._next_fate > until:
            return []
        lost = self.table[meteors.FATE_TIME] <= until
        times, fates = self.table[[meteors.FATE_TIME, meteors.FATE]][:, lost]
        self.table, self._groups = self.table.compress(~lost, axis=1), self._groups[~lost]
        self._find_next_times()
        return sorted(zip(times.tolist(), fates.astype(int).tolist(), strict=True))

    def is_heavy(self, motion: Motion, until: float) -> bool:
        """Whether the steps that are due would outlast a frame."""
        if motion.law.size <= CROWD or self._stepped_to >= until:
            return False
        due = np.count_nonzero(self.table[meteors.END_TIME] < until)
        return bool(due * motion.law.size * (1 if motion.step else _PULLS_PER_ADAPTIVE_STEP) > _HEAVY_PULLS)

    def stepped(self, motion: Motion, track: Track, after: float, until: float) -> Floats:
        """A new table, with the steps that are due. Another thread may ask for it."""
        _step(table := self.table.copy(), motion, track, after, until, math.inf)
        return table

    def take(self, table: Floats, time: float) -> bool:
        """Go on from such a table, unless it has left `time` behind."""
        if fits := bool(table[meteors.START_TIME].max() < time):
            self.table = table
            self._find_next_times()
        return fits

    def settled(self, motion: Motion, track: Track | None, time: float) -> Meteors:
        """The meteors at exactly `time`. The swarm itself is left as it is."""
        if not len(self):
            return NO_METEORS
        if motion.step is None and track is not None:
            table = self.table.copy()
            ahead = table[meteors.END_TIME] > time
            np.copyto(
                table[meteors.END : meteors.END + 6], table[meteors.START : meteors.START + 6], where=ahead
            )
            np.copyto(table[meteors.END_TIME], table[meteors.START_TIME], where=ahead)
            table[meteors.FATE_TIME] = math.inf
            _step(table, motion, track, time, time, time)
            state = table[meteors.END : meteors.END + 6]
        else:
            state = meteors.interpolated(self.table, time)
        return Meteors(wrapped(state[:3].T.copy(), motion.law.box), state[3:].T.copy(), self._groups)

    def shown(self, motion: Motion, bodies: Bodies, time: float) -> ShownMeteors:
        if not len(self):
            return ShownMeteors(NO_METEORS.positions, NO_METEORS.positions, NO_METEORS.groups)
        x, a = surroundings.places_and_pulls(self.table, time, motion.surroundings.law, bodies.positions)
        return ShownMeteors(wrapped(x, motion.law.box), a, self._groups)


def _step(table: Floats, motion: Motion, track: Track, after: float, until: float, limit: float) -> None:
    count = table.shape[1]
    if motion.step is None:
        steps = track.between(after, until)
    else:
        steps = track.part(*track.starts.searchsorted([table[meteors.END_TIME, 0], until]))
    around = motion.surroundings._replace(track=steps)
    if motion.step is None:
        # In most frames only the few meteors in a close pass are due a step.
        due = np.count_nonzero(table[meteors.END_TIME] < until) * len(steps.starts)
        tasks = min(_MOST_TASKS, 1 + due * (1 + motion.law.size) // _PULLS_PER_TASK)
        shares = spans(count, math.ceil(count / tasks))
        on_all_cores(
            lambda span: adaptive.advance(table, *span, around, until, limit, around.blank_bodies()), shares
        )
    else:
        on_all_cores(
            lambda span: fixed.advance(table, *span, around, motion.method), spans(count, _FIXED_SHARE)
        )
    edited.check_numbers(table[meteors.END + 3])


def event_for(time: float, fate: int, bodies: Bodies) -> Event:
    if fate == meteors.ESCAPED:
        return Event(time, "escape", (), "A meteor escaped for good.")
    return Event(time, "absorbed", (bodies.names[fate],), f"A meteor hit {bodies.names[fate]}.")
