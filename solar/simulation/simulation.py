"""A running world with its history: what the window, the command line and scripts all drive."""

import math
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from time import perf_counter

from solar.base.errors import SolarError
from solar.base.units import format_quantity
from solar.kernels import readiness
from solar.simulation.edits.basic import AddMeteors, Change, Edit
from solar.simulation.history.edit_log import Checkpoint, EditLog, Entry
from solar.simulation.history.recording import Recording
from solar.simulation.state import forces, limits
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.world import Event, World
from solar.simulation.stepping.motion import Cursor, Leg
from solar.simulation.stepping.run import EventLog, Run, Snapshot

_CHECKPOINT_EFFORT = 0.02  # s of computing between checkpoints: the longest that a recent seek should take
_CHECKPOINT_BYTES_A_SECOND = 3e7  # so that copying a large swarm takes a few percent of the time
_CHECKPOINTS_SAVED = 4
_ROUNDING = 1e-10  # of a time: what a million small advances can lose between them


@dataclass(frozen=True, eq=False)
class SavedRun:
    """All that a simulation needs to resume exactly. Nothing in it is changed afterwards."""

    present: Snapshot
    latest: float
    entries: tuple[Entry, ...]
    position: int
    checkpoints: tuple[Checkpoint, ...]


class Simulation(Run):
    """A `Run` that logs its edits, so that any moment of it can be reached again."""

    def __init__(self, start: World | Snapshot, record: bool = True) -> None:
        """Without `record` there is no recording, no past and no going back."""
        snapshot = Snapshot.at_start_of(start, record) if isinstance(start, World) else start
        super().__init__(snapshot, record)
        self.latest = snapshot.time  # the furthest that this branch has run
        self._history = EditLog([Checkpoint(snapshot, 0, 0.0)])
        # So that undoing need not take a crowd's slow step again.
        self._interrupted_legs: deque[tuple[Cursor, Leg | None]] = deque(maxlen=4)
        self._effort, self._furthest_event_log = 0.0, snapshot.event_log

    # Going forwards.

    def advance(self, duration: float) -> None:
        self.play(duration, math.inf)

    def play(self, duration: float, budget: float) -> bool:
        """Advance, but stop short and return False after about `budget` seconds of real time."""
        if not 0 <= duration <= limits.LONGEST_TIME - self.time:
            cure = "Rewind to go back." if duration < 0 else f"Keep a run under {limits.LONGEST_TIME:.0e} s."
            raise SolarError(f"Cannot advance by {duration:.4g} s. {cure}")
        return self._run_to(self.time + float(duration), perf_counter() + budget)

    def _run_to(self, target: float, deadline: float = math.inf, stop: float = math.inf) -> bool:
        """Replay logged edits on the way, up to position `stop`."""
        history = self._history
        while True:
            began = perf_counter()
            entry = history.next_entry if history.position < stop else None
            entry = entry if entry and entry.time <= target else None
            arrived = self._step_to(entry.time if entry else target, deadline, began + _CHECKPOINT_EFFORT)
            if arrived and entry:
                if deadline < math.inf and not self.is_ready_for(entry.edit):
                    return False
                self._replay(entry)
            self._effort += perf_counter() - began
            if self.time >= self.latest:
                self.latest, self._furthest_event_log = self.time, self.event_log
            if stop == math.inf and self._effort > history.checkpoints[-1].effort + self._checkpoint_spacing:
                self._keep_checkpoint()
            if arrived and not entry:
                return True
            if not arrived and perf_counter() > deadline:
                return False

    def _replay(self, entry: Entry) -> None:
        try:
            self._make(entry.edit, entry.gesture)
        except SolarError as error:
            skipped = Event(self.time, "skipped", (), f"A timed change could not be made. {error}")
            self.event_log = self.event_log.with_events([skipped])
        self._history.position += 1

    @property
    def _checkpoint_spacing(self) -> float:
        return max(_CHECKPOINT_EFFORT, self._swarm.table.nbytes / _CHECKPOINT_BYTES_A_SECOND)

    def _keep_checkpoint(self) -> None:
        if self.recorded and self.time >= self._history.checkpoints[-1].snapshot.time:
            self._history.keep(Checkpoint(self._snapshot(), self._history.position, self._effort))

    # Editing.

    def is_ready_for(self, edit: Edit) -> bool:
        """Whether it can be made without waiting for the compiler. Asking puts what it needs first."""
        if readiness.pending:
            with suppress(SolarError):  # a refusal takes no time
                after = edit.apply(self.world)
                groups = forces.kernel_groups(after.bodies, after.settings, len(after.meteors))
                return readiness.ask_for(groups)
        return True

    def apply(self, edit: Edit, gesture: int | None = None) -> Change:
        """Make an edit now, giving up what lay ahead. Edits in a row with one `gesture` are one undo."""
        history, began = self._history, perf_counter()
        if gesture is None or gesture != self.event_log.gesture:
            self._keep_checkpoint()
            self._interrupted_legs.append((self._cursor, self._leg))
        self._make(edit, gesture)
        self.abandon_future()
        history.undone.clear()
        if self.recorded:
            history.entries.insert(history.position, Entry(self.time, edit, gesture))
            history.position += 1
        self._effort += perf_counter() - began
        return self.changes[-1]

    def schedule(self, time: float, edit: Edit) -> None:
        """Make an edit when the run reaches `time`. It is checked now, against the present world."""
        if math.isclose(time, self.time, rel_tol=_ROUNDING):
            time = max(time, self.time)
        if not time >= self.time:
            raise SolarError("A change cannot be scheduled in the past. Give a later time.")
        edit.apply(self.world)
        self._history.insert_ahead(Entry(float(time), edit, scheduled=True))
        self.recent_track.cut(time)
        self.advance(0.0)

    @property
    def edits_made(self) -> list[Entry]:
        return self._history.entries[: self._history.position]

    @property
    def scheduled(self) -> tuple[Entry, ...]:
        """The timed edits that are still to come."""
        return tuple(entry for entry in self._history.entries[self._history.position :] if entry.scheduled)

    def abandon_future(self) -> None:
        self._history.branch(self.time)
        self.recent_track.cut(self.time)
        self.latest, self._furthest_event_log = self.time, self.event_log

    # Going back.

    @property
    def earliest(self) -> float:
        return self._history.checkpoints[0].snapshot.time if self.recorded else self.time

    @property
    def earliest_bodies(self) -> Bodies:
        return self._history.checkpoints[0].snapshot.base.bodies

    @property
    def whole_event_log(self) -> EventLog:
        """As of `latest`, so that a timeline can mark what lies ahead too."""
        return self.event_log if self.time >= self.latest else self._furthest_event_log

    @property
    def last_edited(self) -> float:
        """The time of the latest edit: for a drag made while playing, of its end."""
        history = self._history
        return history.entries[history.position - 1].time if history.position else self.earliest

    @property
    def last_disturbed(self) -> float:
        """The time of the latest edit or event. Losing a meteor disturbs nothing."""
        latest = next((event for event in reversed(self.events) if not event.is_lost_meteor), None)
        return max(self.last_edited, latest.time if latest else -math.inf)

    def seek(self, time: float, budget: float = math.inf) -> bool:
        """Go to a time from `earliest` to `latest`, edits made then included. What lies ahead is kept.

        Returns False if `budget` ran out on the way; calling again carries on.
        """
        if math.isclose(time, nearest := min(max(time, self.earliest), self.latest), rel_tol=_ROUNDING):
            time = nearest
        if not self.earliest <= time <= self.latest:
            if not self.recorded:
                raise SolarError("This run keeps no history. Load it with record=True to rewind.")
            figures = 12 if math.isclose(time, nearest, rel_tol=1e-3) else 4  # enough to tell them apart
            first, last, asked = (
                format_quantity(t, "time", figures) for t in (self.earliest, self.latest, time)
            )
            raise SolarError(f"Cannot go to {asked}. Choose a time from {first} to {last}.")
        deadline = perf_counter() + budget
        checkpoint = self._history.checkpoint_before(time, len(self._history.entries))
        if not checkpoint.snapshot.time <= self.time <= time:
            self._restore(checkpoint)
        return self._run_to(float(time), deadline)

    def _restore(self, checkpoint: Checkpoint) -> None:
        snapshot = checkpoint.snapshot
        self._start_from(snapshot, dict(self._interrupted_legs).get(snapshot.cursor))
        self.revision += 1
        self.recent_track.jump_to(snapshot.time)
        self._history.position, self._effort = checkpoint.position, checkpoint.effort

    def _go_to_just_before(self, position: int) -> None:
        time = self._history.entries[position].time
        self._restore(self._history.checkpoint_before(time, position))
        self._run_to(time, stop=position)

    @property
    def can_undo(self) -> bool:
        return self.recorded and self._history.position > 0

    @property
    def can_redo(self) -> bool:
        return bool(self._history.undone)

    def undo(self) -> Change | None:
        """Go back to just before the latest gesture, and return what it had changed."""
        if not self.can_undo:
            return None
        history, change = self._history, self.changes[-1] if self.changes else None
        start, stop = history.gesture_start(history.position), history.position
        self._go_to_just_before(start)
        history.undone.append((history.entries[start:stop], change))
        del history.entries[start:stop]
        self.abandon_future()
        return change

    def redo(self, budget: float = math.inf) -> Change | None:
        """Put the undone gesture back, and head for its end, which becomes `latest`, as `seek` would."""
        if not self.can_redo:
            return None
        history, (entries, change) = self._history, self._history.undone[-1]
        start = max(entries[0].time, self.earliest)
        if start < self.time:
            self._restore(history.checkpoint_before(start, history.position))
        history.undone.pop()
        for entry in entries:
            history.insert_ahead(replace(entry, time=max(entry.time, start)))
        self.recent_track.cut(start)
        self.latest = max(entries[-1].time, start)
        self._run_to(self.latest, perf_counter() + budget)
        return change

    # Copies.

    def fork(self) -> "Simulation":
        """A copy of the present without its meteors, for looking ahead. Its timers run on."""
        snapshot = self._snapshot()
        return Simulation(replace(snapshot, swarm=snapshot.swarm[:, :0], recording=None), record=False)

    def control(self) -> "Simulation | None":
        """The run as it stood just before the latest edits, to be played on without them."""
        entries = self.edits_made
        stop = next((k for k in range(len(entries), 0, -1) if entries[k - 1].edit.disturbs_orbits), 0)
        if not (stop and self.recorded):
            return None
        start = self._history.gesture_start(stop)
        while start and entries[start - 1].time == entries[start].time:  # all that was done in one pause
            start = self._history.gesture_start(start)
        checkpoint = self._history.checkpoint_before(entries[start].time, start)
        control = Simulation(replace(checkpoint.snapshot, swarm=checkpoint.snapshot.swarm[:, :0]))
        control._history.entries = [
            e for e in entries[checkpoint.position : start] if not isinstance(e.edit, AddMeteors)
        ]
        control._watched.extend(self._watched)
        control._run_to(entries[start].time)
        return control

    def saved(self) -> SavedRun:
        history, present = self._history, self._snapshot()
        if not self.recorded:
            ahead = tuple(history.entries[history.position :])
            return SavedRun(present, self.time, ahead, 0, (Checkpoint(present, 0, 0.0),))
        spacing = math.ceil(len(history.checkpoints) / _CHECKPOINTS_SAVED)
        checkpoints = tuple(history.checkpoints[::spacing])
        return SavedRun(present, self.latest, tuple(history.entries), history.position, checkpoints)

    @classmethod
    def resumed(cls, saved: SavedRun, record: bool = True) -> "Simulation":
        def prepared(snapshot: Snapshot) -> Snapshot:
            return replace(
                snapshot, recording=(snapshot.recording or Recording.begun(snapshot.time)) if record else None
            )

        simulation = cls(prepared(saved.present), record)
        checkpoints = [
            replace(checkpoint, snapshot=prepared(checkpoint.snapshot)) for checkpoint in saved.checkpoints
        ]
        for past in (checkpoint.snapshot for checkpoint in checkpoints):  # so that rewinding never waits
            forces.require_kernels(past.base.bodies, past.base.settings, past.swarm.shape[1])
        simulation._history = EditLog(checkpoints, list(saved.entries), saved.position)
        simulation._effort = checkpoints[-1].effort
        simulation.latest = saved.latest if record else simulation.time
        simulation._keep_checkpoint()
        return simulation
