"""The log of edits, and snapshots along the way. Any moment is a snapshot plus the edits after it."""

from dataclasses import dataclass, field

from solar.simulation.edits.basic import AddBodies, AddMeteors, Change, Edit
from solar.simulation.stepping.run import Snapshot

_MOST_ENTRIES = 20_000  # a slider makes one for every frame that it is dragged
_MOST_CHECKPOINTS = 64
_MOST_BYTES = 100e6  # for the log's arrays, and again for the snapshots'
_BYTES_PER_BODY = 300
_BYTES_PER_METEOR = 56


@dataclass(frozen=True, eq=False)
class Entry:
    time: float
    edit: Edit
    gesture: int | None = None  # entries in a row that share one are undone together
    scheduled: bool = False  # set up in advance, so it outlives a change of course

    @property
    def size(self) -> int:
        if isinstance(self.edit, AddBodies):
            return _BYTES_PER_BODY * len(self.edit.bodies)
        return _BYTES_PER_METEOR * len(self.edit.meteors) if isinstance(self.edit, AddMeteors) else 0


@dataclass(frozen=True, eq=False)
class Checkpoint:
    snapshot: Snapshot
    position: int  # how many entries had been applied
    effort: float  # s of computing from the start, which is what a replay from here saves

    @property
    def size(self) -> int:
        return self.snapshot.swarm.nbytes + _BYTES_PER_BODY * len(self.snapshot.base.bodies)


@dataclass(eq=False)
class EditLog:
    checkpoints: list[Checkpoint]  # in order; the first is as far back as the run can go
    entries: list[Entry] = field(default_factory=list)
    position: int = 0  # entries before this have been applied; the others lie ahead
    undone: list[tuple[list[Entry], Change | None]] = field(default_factory=list)

    @property
    def next_entry(self) -> Entry | None:
        return self.entries[self.position] if self.position < len(self.entries) else None

    def gesture_start(self, stop: int) -> int:
        """Where the gesture that ends just before `stop` began."""
        start, gesture = stop - 1, self.entries[stop - 1].gesture
        while start and gesture is not None and self.entries[start - 1].gesture == gesture:
            start -= 1
        return start

    def checkpoint_before(self, time: float, position: int) -> Checkpoint:
        return next(
            (c for c in reversed(self.checkpoints) if c.snapshot.time <= time and c.position <= position),
            self.checkpoints[0],
        )

    def branch(self, time: float) -> None:
        """Give up whatever lay ahead of the present, except what was scheduled."""
        self.entries[self.position :] = [entry for entry in self.entries[self.position :] if entry.scheduled]
        self.forget_checkpoints_after(time, self.position)

    def forget_checkpoints_after(self, time: float, position: int) -> None:
        self.checkpoints[1:] = [
            c for c in self.checkpoints[1:] if c.snapshot.time <= time and c.position <= position
        ]

    def insert_ahead(self, entry: Entry) -> None:
        place = self.position + sum(other.time <= entry.time for other in self.entries[self.position :])
        self.entries.insert(place, entry)
        self.forget_checkpoints_after(entry.time, place)

    def keep(self, checkpoint: Checkpoint) -> None:
        kept = self.checkpoints
        if (checkpoint.snapshot.time, checkpoint.position) <= (kept[-1].snapshot.time, kept[-1].position):
            return
        kept.append(checkpoint)
        while len(kept) > _MOST_CHECKPOINTS or (len(kept) > 2 and sum(c.size for c in kept) > _MOST_BYTES):
            del kept[self._least_missed()]
        if (
            len(self.entries) > _MOST_ENTRIES
            or sum(entry.size for entry in self.entries[-200:]) > _MOST_BYTES
        ):
            self._forget_oldest()

    def _least_missed(self) -> int:
        """The checkpoint whose loss leaves the shortest replay for its age, so the recent ones stay close."""
        efforts = [checkpoint.effort for checkpoint in self.checkpoints]
        return min(
            range(1, len(efforts) - 1),
            key=lambda k: (efforts[k + 1] - efforts[k - 1]) / (efforts[-1] - efforts[k] + 1),
        )

    def _forget_oldest(self) -> None:
        first = next((k for k, c in enumerate(self.checkpoints) if c.position), 0)
        gone = self.checkpoints[first].position
        self.checkpoints = [
            Checkpoint(c.snapshot, c.position - gone, c.effort) for c in self.checkpoints[first:]
        ]
        del self.entries[:gone]
        self.position -= gone
