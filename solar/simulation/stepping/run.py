"""A world running forwards: the step loop."""

import math
from collections import deque
from dataclasses import dataclass, replace
from datetime import datetime
from time import perf_counter

from solar.base.arrays import Floats
from solar.platform import runner
from solar.simulation.edits.basic import Change, Edit
from solar.simulation.history.recent_track import RecentTrack
from solar.simulation.history.recording import Recording
from solar.simulation.history.timers import Timers
from solar.simulation.state import forces, ledger
from solar.simulation.state.bodies import NO_METEORS, Bodies
from solar.simulation.state.settings import Settings
from solar.simulation.state.world import Event, Process, World
from solar.simulation.stepping import clock, impacts, swarm
from solar.simulation.stepping.motion import Cursor, Leg, Motion
from solar.simulation.stepping.pacing import Pacer
from solar.simulation.stepping.step_size import step_after_collision, step_after_edit, step_for
from solar.simulation.stepping.swarm import ShownMeteors, Swarm

MOST_EVENTS = 5000  # the latest are kept
MOST_CHANGES = 2000
MOST_METEOR_EVENTS = 1000  # after these, lost meteors are only counted
_KEYFRAMES = 6
_MOST_WATCHED = 8
_MOST_STALLS = 50  # collisions at one instant, after which time is made to move
_SLICE_WORK = 2e-4  # for `runner.limited`


@dataclass(frozen=True, eq=False)
class EventLog:
    """What has happened so far."""

    changes: tuple[Change, ...] = ()
    events: tuple[Event, ...] = ()
    event_count: int = 0  # including those no longer kept
    meteors_lost: int = 0
    keyframes: tuple[World, ...] = ()  # at the start and after each of the latest edits, without meteors
    gesture: int | None = None  # the one that the latest change belongs to

    def with_events(self, events: list[Event]) -> "EventLog":
        kept = (*self.events, *events)[-MOST_EVENTS:]
        return replace(self, events=kept, event_count=self.event_count + len(events))

    def with_change(self, change: Change, gesture: int | None, result: World) -> "EventLog":
        changes, keyframes = self.changes, [world for world in self.keyframes if world.time != result.time]
        if gesture is not None and gesture == self.gesture and changes[-1].action == change.action:
            changes, change = changes[:-1], changes[-1].followed_by(change)
            keyframes = [world for world in keyframes if world.time < change.time]
        keyframes = [*keyframes[:1], *keyframes[1:][2 - _KEYFRAMES :], result]
        return replace(
            self, changes=(*changes, change)[-MOST_CHANGES:], keyframes=tuple(keyframes), gesture=gesture
        )


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The complete state. A run restored from it goes on exactly as the original did."""

    time: float
    base: World  # as it was after the latest edit, collision or process; without meteors
    step: float | None
    stalls: int
    cursor: Cursor  # a start of a step, no later than `time`
    swarm: Floats
    timers: Timers
    recording: Recording | None
    event_log: EventLog

    @classmethod
    def at_start_of(cls, world: World, record: bool) -> "Snapshot":
        forces.require_kernels(world.bodies, world.settings, len(world.meteors))
        world = ledger.with_start(replace(world.held_still(), time=float(world.time)))
        base = replace(world, meteors=NO_METEORS)
        return cls(
            base.time,
            base,
            step_for(world),
            0,
            Cursor.at_start_of(base),
            Swarm.of(world.meteors, base.time).table,
            Timers.started(base),
            Recording.begun(base.time) if record else None,
            EventLog(keyframes=(base,)),
        )


class Run:
    """The present, and what has been noted on the way to it. `Simulation` adds the ways back."""

    def __init__(self, snapshot: Snapshot, record: bool) -> None:
        self.recorded = record
        self.recent_track = RecentTrack(snapshot.time)
        self.revision = 0  # changes with every edit, collision, act of a process and seek
        self._watched: deque[int] = deque(maxlen=_MOST_WATCHED)
        self._start_from(snapshot)

    def _start_from(self, snapshot: Snapshot, leg: Leg | None = None) -> None:
        """`leg` is the one from the snapshot's cursor, if that is known."""
        forces.require_kernels(snapshot.base.bodies, snapshot.base.settings, snapshot.swarm.shape[1])
        self.time, self._stalls = snapshot.time, snapshot.stalls
        self._motion = Motion(snapshot.base, snapshot.step, self._stalls > _MOST_STALLS)
        self._swarm = Swarm(snapshot.swarm.copy())
        self._timers, self._recording = snapshot.timers, snapshot.recording
        self.event_log = snapshot.event_log
        self._recorded_to = self.time
        self._pacer = Pacer()
        self._cursor, self._leg = snapshot.cursor, leg
        self._bodies: tuple[float, Bodies] = snapshot.base.time, snapshot.base.bodies
        self._world: World | None = None
        while (self._leg.end if self._leg else snapshot.base.time) < self.time:
            self._cursor = self._leg.after if self._leg else self._cursor
            self._leg = self._motion.leg(self._cursor, self.time, 4096)

    def _snapshot(self) -> Snapshot:
        return Snapshot(
            self.time,
            self._motion.world,
            self.step,
            self._stalls,
            self._cursor,
            self._swarm.table.copy(),
            self.timers,
            self.rows_recorded,
            self.event_log,
        )

    # The present.

    @property
    def settings(self) -> Settings:
        return self._motion.world.settings

    @property
    def epoch(self) -> datetime | None:
        return self._motion.world.epoch

    @property
    def processes(self) -> tuple[Process, ...]:
        return self._motion.world.processes

    @property
    def step(self) -> float | None:
        """The fixed step in use; None while the step adapts."""
        return self._motion.step

    @property
    def bodies(self) -> Bodies:
        if self._leg and self._bodies[0] != self.time:
            self._bodies = self.time, self._motion.bodies_at(self._leg, self.time)
        return self._bodies[1]

    @property
    def world_without_meteors(self) -> World:
        return replace(self._motion.world, time=self.time, bodies=self.bodies)

    @property
    def world(self) -> World:
        """Complete, and dearer than `bodies` when there are meteors."""
        if self._world is None:
            meteors = self._swarm.settled(self._motion, self._leg.track if self._leg else None, self.time)
            self._world = replace(self._motion.world, time=self.time, bodies=self.bodies, meteors=meteors)
        return self._world

    @property
    def meteor_count(self) -> int:
        return len(self._swarm)

    def meteors_shown(self) -> ShownMeteors:
        return self._swarm.shown(self._motion, self.bodies, self.time)

    def energy(self) -> forces.Energy:
        return forces.system_energy(self.bodies, self.settings)

    def energy_drift(self) -> float:
        """The integrator's own relative error."""
        return ledger.drift(self._motion.world, self.energy())

    # What has been noted so far.

    @property
    def events(self) -> tuple[Event, ...]:
        return self.event_log.events

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.event_log.changes

    @property
    def timers(self) -> Timers:
        self._update_records()
        return self._timers

    @property
    def rows_recorded(self) -> Recording | None:
        """Without the present, whose row costs a crowd's whole energy."""
        self._update_records()
        return self._recording

    @property
    def recording(self) -> Recording:
        """Up to the present; with `record` off, the present alone."""
        recording = self.rows_recorded or Recording.begun(self.time)
        return recording.ending_with(self.world_without_meteors, self._watched)

    def watch(self, body_id: int) -> None:
        """Record this body from now on, even if it is not among the most massive."""
        if body_id not in self._watched:
            self._watched.append(body_id)

    def _update_records(self) -> None:
        """Bring the timers and the recording up to date. Most frames need neither, so they wait."""
        if self._leg and self._recorded_to < self.time:
            motion, track, span = self._motion, self._leg.track, (self._recorded_to, self.time)
            self._timers = self._timers.after_watching(track, motion.world.bodies.ids, *span)
            if self._recording:
                self._recording = self._recording.extended(motion, track, *span, self._watched)
            self._recorded_to = self.time

    # The step loop.

    def _step_to(self, target: float, deadline: float, pause: float) -> bool:
        """Run on to `target`. False if the clock passed `deadline` (for a frame) or `pause` first."""
        while self.time < target:
            runner.checkpoint(_SLICE_WORK + self._motion.step_work)  # first, since one step can take minutes
            began, start = perf_counter(), self.time
            due = min((process.due for process in self.processes), default=math.inf)
            until, new_steps = min(target, due), 0
            if len(self._swarm):
                until = min(until, max(start + self._pacer.stride(deadline), start * (1 + 1e-12)))
            if until > start and (self._leg is None or self._leg.end <= start):
                cursor = self._leg.after if self._leg else self._cursor
                leg = self._pacer.leg(self._motion, cursor, until, deadline)
                if leg is None:
                    return False
                new_steps = len(leg.track.starts)
                self._begin(cursor, leg)
            if self._leg and until > start:
                span = start, min(until, self._leg.end)
                reached = self._pacer.step_meteors(self._swarm, self._motion, self._leg.track, span, deadline)
                if reached is None:
                    return False
                self._follow(self._leg, reached)
            self._pacer.slice_took(perf_counter() - began, new_steps, deadline)
            if new_steps:  # not sooner, since a job may be suspended here, which is no part of the slice
                runner.checkpoint(self._motion.step_work * (new_steps - 1))
            if self._leg and self._leg.contacts and self.time == self._leg.end:
                self._collide(self._leg)
            if self.time >= due:
                self._let_processes_act()
            if self.time < target and perf_counter() > min(deadline, pause):
                return False
        return True

    def _begin(self, cursor: Cursor, leg: Leg) -> None:
        self._update_records()
        if leg.end == self.time:
            _ = self.world  # bodies touch at once: settle the present while its leg is still here
        self._cursor, self._leg = cursor, leg

    def _follow(self, leg: Leg, until: float) -> None:
        """Move the time shown along a leg, and the meteors with it."""
        if until == self.time:
            return
        motion, after, ids = self._motion, self.time, self._motion.world.bodies.ids
        began = perf_counter()
        lost = self._swarm.advance(motion, leg.track, after, until)
        self._pacer.meteors_took(perf_counter() - began, until - after, len(self._swarm))
        if lost:
            told = lost[: max(0, MOST_METEOR_EVENTS - self.event_log.meteors_lost)]
            event_log = self.event_log.with_events(
                [swarm.event_for(*fate, motion.world.bodies) for fate in told]
            )
            self.event_log = replace(event_log, meteors_lost=event_log.meteors_lost + len(lost))
        if leg.overrun and after <= leg.overrun.time < until and not self._warned_of_clock:
            self.event_log = self.event_log.with_events([leg.overrun])
        if self.recorded:
            self.recent_track.extend(leg.track, ids, after, until)
        self.time, self._world = until, None

    @property
    def _warned_of_clock(self) -> bool:
        since = self._motion.world.time
        return any(event.kind == clock.TOO_COARSE and event.time >= since for event in self.event_log.events)

    # Disturbances.

    def _collide(self, leg: Leg) -> None:
        before = self.world
        after, events = impacts.resolve(before, leg)
        self.event_log = self.event_log.with_events(events)
        self._stalls = self._stalls + 1 if self.time == self._motion.world.time else 0
        step = step_after_collision(before, after, self.step)
        self._go_on_from(ledger.with_gain(before, after, "collisions"), step)
        if events:
            touched = [row for _, *rows in leg.contacts for row in rows]
            self._timers = self.timers.restarted(after, before.bodies.ids[touched])

    def _resolve_overdue_contacts(self) -> None:
        """A crowd's contacts wait for the end of the step, so an interruption must not lose them."""
        if self._leg and (overdue := [contact for contact in self._leg.contacts if contact[0] <= self.time]):
            self._collide(replace(self._leg, contacts=overdue))

    def _let_processes_act(self) -> None:
        self._resolve_overdue_contacts()
        world = start = self.world
        while process := next((process for process in world.processes if process.due <= self.time), None):
            after, events = process.act(world)
            world = ledger.with_gain(world, replace(after.held_still(), turn=world.turn + 1), process.name)
            self.event_log = self.event_log.with_events(events)
        self._go_on_from(world, self.step)
        self._timers = self.timers.restarted(
            world, start.bodies.ids[ledger.differing(start.bodies, world.bodies)]
        )

    def _make(self, edit: Edit, gesture: int | None) -> None:
        """Make an edit at the present time. If it raises SolarError, nothing has changed."""
        before = self.world
        after = edit.apply(before)
        forces.require_kernels(after.bodies, after.settings, len(after.meteors))
        clock.check_edit(before, after)
        self._resolve_overdue_contacts()
        if self.world is not before:
            before = self.world
            after = edit.apply(before)
        change = edit.describe(before, after)
        after = ledger.with_gain(before, replace(after, turn=before.turn + 1), "edits")
        self._stalls = 0
        self._go_on_from(after, step_after_edit(before, after, self.step))
        if edit.disturbs_orbits:
            self._timers = self.timers.after_edit(before, after)
        self.event_log = self.event_log.with_change(change, gesture, self._motion.world)

    def _go_on_from(self, world: World, step: float | None) -> None:
        self._update_records()
        self._pacer.start_again(new_meteors=len(world.meteors) > len(self._swarm))
        self._motion = Motion(replace(world, meteors=NO_METEORS), step, self._stalls > _MOST_STALLS)
        self._swarm = Swarm.of(world.meteors, self.time)
        self._cursor, self._leg = Cursor.at_start_of(world), None
        self._bodies, self._world = (self.time, world.bodies), world
        self.revision += 1
