"""Turning real seconds into simulated ones. Speed sets how far a frame goes, never the step."""

import math

from solar.app.model import PlayableModel
from solar.base.constants import DAY, HOUR, YEAR
from solar.base.errors import SolarError

LONGEST_FRAME = 0.1  # s: after a hiccup, such as dragging the window, no more than this is caught up
BUDGET = 0.012  # s of each frame that the physics may take
SPEED_RANGE = 1000.0  # the slider reaches this many times faster and slower than the scenario's own speed
_ROUND_TIMES = (1.0, 10.0, 60.0, 600.0, HOUR, 6 * HOUR, DAY, 10 * DAY, 100 * DAY)
_SETTLING = 0.5  # s over which the achieved speed is averaged


class Playback:
    def __init__(self, model: PlayableModel, speed: float) -> None:
        self.model = model
        self.usual_speed = self.speed = speed  # simulated seconds in a real one
        self.playing, self._suspended = True, False
        self.stop_at: float | None = None  # pause on reaching this time
        self.budget = BUDGET
        self._hurry_to: float | None = None
        self.replaying = False  # whether the last move was a jump within the timeline, where nothing is news
        self._kept_up = 1.0  # the share of the speed asked for that has lately been achieved

    @property
    def moving(self) -> bool:
        return self.playing or self._hurry_to is not None

    @property
    def destination(self) -> float:
        """The time being hurried to, or else the present."""
        return self.model.time if self._hurry_to is None else self._hurry_to

    @property
    def slowed_to(self) -> float | None:
        """The speed achieved, if the computer cannot keep up with the one asked for."""
        return self.speed * self._kept_up if self.playing and self._kept_up < 0.9 else None

    @property
    def step(self) -> float:
        """How far the step buttons go: a round time, about a tenth of a second's worth."""
        wanted = self.speed / 10
        if _ROUND_TIMES[0] <= wanted < YEAR:
            return max(time for time in _ROUND_TIMES if time <= wanted)
        unit = YEAR if wanted >= YEAR else 1.0
        return unit * 10.0 ** math.floor(math.log10(wanted / unit))

    def play(self, until: float | None = None) -> None:
        self.playing, self.stop_at, self._hurry_to, self._kept_up = True, until, None, 1.0

    def pause(self) -> None:
        self.playing, self._hurry_to = False, None

    def suspend(self) -> None:
        """Pause for the length of a drag."""
        self._suspended = self.playing
        self.pause()

    def resume(self) -> None:
        if self._suspended:
            self.play(self.stop_at)

    def toggle(self) -> None:
        if self.moving:
            self.pause()
        else:
            self.play(self.stop_at)

    def set_speed(self, speed: float) -> None:
        if not speed > 0:
            raise SolarError(
                "The speed must be more than zero. To stop, press Pause; to go back, use the timeline."
            )
        self.speed = min(max(speed, self.usual_speed * 1e-15), self.usual_speed * SPEED_RANGE**2)

    def scale_speed(self, factor: float) -> None:
        self.set_speed(
            min(max(self.speed * factor, self.usual_speed / SPEED_RANGE), self.usual_speed * SPEED_RANGE)
        )

    def go_to(self, time: float) -> None:
        """Pause at a time, past or future, getting there as fast as the frames allow."""
        self.playing, self._hurry_to = False, max(time, self.model.span[0])

    def restart(self) -> None:
        self.go_to(self.model.set_up_at)

    def step_by(self, steps: int) -> None:
        self.go_to(self.destination + steps * self.step)

    def go_to_mark(self, direction: int) -> None:
        """The next mark on the timeline (1) or the one before (−1); failing that, its end."""
        now, times = self.model.time, [*self.model.span, *(mark.time for mark in self.model.marks())]
        beyond = [time for time in times if direction * (time - now) > 0]
        self.go_to(min(beyond, key=lambda time: abs(time - now), default=now))

    def tick(self, elapsed: float) -> None:
        self.replaying = self._hurry_to is not None and self._hurry_to <= self.model.span[1]
        if self._hurry_to is not None:
            if self.model.head_for(self._hurry_to, self.budget):
                self._hurry_to = None
        elif self.playing and elapsed > 0:
            self._play(elapsed)

    def _play(self, elapsed: float) -> None:
        before, duration = self.model.time, self.speed * min(elapsed, LONGEST_FRAME)
        if self.stop_at is not None and before + duration >= self.stop_at:
            if self.stop_at <= before or self.model.head_for(self.stop_at, self.budget):
                self.playing, self.stop_at = False, None
            return
        self.model.timeline.play(duration, self.budget)
        share = (self.model.time - before) / (self.speed * elapsed)
        self._kept_up += (share - self._kept_up) * min(elapsed, LONGEST_FRAME) / _SETTLING
