"""The stopwatch. It counts simulated time, and can stop the run at the end of an orbit or at an apsis."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from solar.app.features import Shortcut
from solar.base.errors import SolarError
from solar.base.readings import Hidden, Reading, formula
from solar.instruments.card import Card, short
from solar.instruments.lab import Lab
from solar.instruments.stopwatch.measurement import (
    Signal,
    apsis_signal,
    distances,
    first_crossing,
    lap_signal,
)
from solar.physics.orbits import CIRCULAR
from solar.simulation.history.timers import Timing
from solar.simulation.state.relative import Centre
from solar.ui.form import Form
from solar.ui.layout import FILL, ROW

_GOALS = {  # each with its button's words and tip
    "lap": ("One orbit", "Run until it has gone once round"),
    "nearest": ("Nearest", "Run until it is next at its nearest"),
    "farthest": ("Farthest", "Run until it is next at its farthest"),
}
_HEAD_START = 1e-6  # radians: a body that starts at its goal has not yet reached it
_NEAR_THE_GROUND = 30  # radii, within which heights are given too


class _Goal(NamedTuple):
    name: str
    body: int
    centre: Centre
    signal: Signal
    searched_to: float


class StopwatchCard(Card):
    title, icon, reads_orbit = "Stopwatch", "stopwatch", True
    tip = "Time an orbit, and see how near and far it goes (E)"
    button_in = "tray"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        saved = lab.saved.get("stopwatch")
        times = saved if isinstance(saved, list) and all(type(time) is float for time in saved) else []
        times = times if all(abs(time) <= self.run.sim.latest for time in times) else []  # of this run
        self._started, self._stopped = [*times, None, None][:2]
        self._goal: _Goal | None = None
        self._extremes: tuple[int | None, float, Timing | None] = (None, 0.0, None)  # body, when, what

    def state(self) -> dict[str, Any]:
        return {"stopwatch": [time for time in (self._started, self._stopped) if time is not None]}

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("E", "Start or stop the stopwatch", self.start_or_stop)]

    @property
    def running(self) -> bool:
        return self._started is not None and self._stopped is None

    @property
    def elapsed(self) -> float:
        now = self.run.sim.time if self._stopped is None else self._stopped
        return 0.0 if self._started is None else max(0.0, now - self._started)

    def start_or_stop(self) -> None:
        self.switch(True)
        now, self._goal = self.run.sim.time, None
        self._started, self._stopped = (self._started, now) if self.running else (now - self.elapsed, None)

    def zero(self) -> None:
        self._started, self._stopped, self._goal = self.run.sim.time if self.running else None, None, None

    def _run_to(self, goal: str) -> None:
        subject, now = self.moment.subject, self.run.sim.time
        if not (subject and subject.centre):  # it may have crashed since the button was drawn
            raise SolarError("That body is no longer in orbit. Choose another.")
        orbit = subject.orbit
        if goal != "lap" and orbit and orbit.e < CIRCULAR:
            raise SolarError("This orbit is a circle, so no point is nearest or farthest. Time one orbit.")
        signal = lap_signal(subject) if goal == "lap" else apsis_signal(goal == "farthest")
        head_start = _HEAD_START * subject.distance / subject.speed if subject.speed else 1e-3
        self._goal = _Goal(goal, subject.id, subject.centre, signal, now + head_start)
        self._started, self._stopped = now, None
        self.run.playback.play()

    def tick(self, elapsed: float) -> None:
        """The run has gone a little past the moment by the time that it is found, so it is wound back."""
        goal, sim = self._goal, self.run.sim
        if not self.on:
            self._goal = None
            return
        self._note_extremes()
        if goal is None or sim.time <= goal.searched_to:
            return
        moment = first_crossing(
            sim.recent_track, goal.body, goal.centre, goal.signal, goal.searched_to, sim.time
        )
        if moment is None and sim.bodies.has(goal.body):
            self._goal = goal._replace(searched_to=sim.time)
            return
        self._goal, self._stopped = None, self._time_of_loss() if moment is None else moment
        self.run.playback.go_to(self._stopped)
        self.window.refresh()

    def _time_of_loss(self) -> float:
        sim, name = self.run.sim, self.instruments.shared.body
        return next((event.time for event in reversed(sim.events) if name in event.bodies), sim.time)

    def _note_extremes(self) -> None:
        """Kept after the body has gone, so that a rocket's greatest height can be read after its crash."""
        sim, body = self.run.sim, self.moment.body
        timing = None if body is None else sim.timers.of(body)
        noted_for, noted_at, last = self._extremes
        if body is not None and body == noted_for and last and not timing:
            ending = distances(sim.recent_track, body, last.centre, min(noted_at, sim.time), sim.time)
            timing = replace(
                last, nearest=ending.min(initial=last.nearest), farthest=ending.max(initial=last.farthest)
            )
        self._extremes = (body, sim.time, timing)

    def _time(self) -> Reading:
        time = self.instruments.as_read(self.elapsed, "time", self._started or 0.0)
        return Reading("Time", time, "time", error=self.instruments.shared.reading_error)

    def readings(self) -> list[Reading]:
        """One that was never started gives no time, which would pull a mean towards zero."""
        return [self._time(), *self._so_far()] if self.elapsed else self._so_far()

    def _so_far(self) -> list[Reading]:
        timing, subject, bodies = self._extremes[2], self.moment.subject, self.moment.bodies
        if timing is None or not all(map(bodies.has, timing.centre.ids)):
            return []
        nearest, farthest = timing.nearest, timing.farthest
        if subject and subject.centre and subject.centre.ids == timing.centre.ids:
            nearest, farthest = min(nearest, subject.distance), max(farthest, subject.distance)
        tip = f"From the centre of {short(timing.centre.name_in(bodies))}, since the last change"
        whose = (subject.name,) if subject else ()

        def its(measurement: str) -> str:
            return formula(measurement, *whose) if whose else ""

        def extreme(label: str, value: float, tip: str, measure: str) -> Reading:
            return Reading(label, value, "length", tip, None, "extremes", whose, measure=measure)

        found = [
            extreme("Nearest so far", nearest, tip, its("nearest")),
            extreme("Farthest so far", farthest, tip, its("farthest")),
        ]
        radius = bodies.radii[bodies.row_of(timing.centre.primary)]
        if len(timing.centre.ids) == 1 and farthest < _NEAR_THE_GROUND * radius:
            ground = formula("radius", bodies.name_of(timing.centre.primary))
            measure = f"{its('farthest')} - {ground}" if whose else ""
            found.append(extreme("Greatest height", farthest - radius, "Above the surface", measure))
        if timing.period:
            tip = f"Of {timing.laps:,} timed since the last change"
            mean = Reading("Mean period", timing.period, "time", tip, depends_on="period", bodies=whose)
            found.append(mean._replace(measure=its("period")))
        return found

    def build(self, form: Form) -> None:
        face, start, zero = form.columns(FILL, 72, ROW, gap=3)
        time, so_far = self._time(), self._so_far()
        face.label(Hidden().text(time, 5), "accent" if self.running else "text", "title")
        if form.gui.picking and self._started == 0 and self.elapsed == self.run.sim.time:
            so_far.insert(0, time._replace(measure="time()"))  # a lesson has no stopwatch but the clock
        start.button("run", "Stop" if self.running else "Start", self.start_or_stop, tip="Or press E")
        zero.button("zero-stopwatch", "Zero the stopwatch", self.zero, "restart", look="flat")
        if self.orbiting(form):
            form.hint("Time it from here, and pause at:")
            for cell, goal in zip(form.columns(FILL, FILL, FILL, gap=3), _GOALS, strict=True):
                label, tip = _GOALS[goal]
                look = "chosen" if self._goal and self._goal.name == goal else "plain"
                cell.button(f"goal/{goal}", label, partial(self._run_to, goal), tip=tip, look=look)
        self.show(form, so_far)
