"""The photon walk as a run: a clock, and the times at which photons were set off."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from time import perf_counter
from typing import Any

import numpy as np

from solar.base.errors import SolarError
from solar.base.report import Report
from solar.base.units import format_quantity
from solar.photons.crowd import PhotonCrowd
from solar.photons.findings import Findings
from solar.photons.report import report_on
from solar.photons.tracers import Tracer, Trail
from solar.simulation.state.limits import LARGEST, LONGEST_TIME

DRAWN = 4
FREE_PATHS = (1 / 200, 1 / 4)  # in radii. The work grows as 1/λ².
COUNTS = (10, 10_000)
_MOST_RELEASES = 200  # the latest are kept


@dataclass(frozen=True)
class Release:
    """Every photon starts afresh from the centre, so that the statistics never mix two values of λ."""

    time: float
    free_path: float  # m, λ
    count: int  # of photons for the statistics

    @property
    def text(self) -> str:
        return f"Set off {self.count:,} photons with λ = {format_quantity(self.free_path, 'length', 3)}"


@dataclass(frozen=True)
class SavedWalk:
    """The complete state: all else follows from the seed."""

    radius: float
    seed: int
    releases: tuple[Release, ...]
    time: float = 0.0
    latest: float = 0.0


class PhotonWalk:
    def __init__(self, saved: SavedWalk) -> None:
        times = [release.time for release in saved.releases]
        in_order = times and times == sorted(times) and 0 <= times[0] <= saved.time <= saved.latest
        if not (in_order and saved.latest <= LONGEST_TIME and saved.seed >= 0):
            raise SolarError("This photon walk's times or seed are damaged. Open an earlier file.")
        if not 1 <= saved.radius <= LARGEST["radius"][0]:
            raise SolarError("A photon walk's star needs a radius of at least 1 m. Give a larger one.")
        self.radius, self.seed, self.releases = saved.radius, saved.seed, saved.releases
        self.time, self.latest = saved.time, saved.latest
        for release in saved.releases:
            self._check(release)
        self._photons = lru_cache(maxsize=4)(self._set_off)

    def saved(self) -> SavedWalk:
        return SavedWalk(self.radius, self.seed, self.releases, self.time, self.latest)

    def _check(self, release: Release) -> None:
        shortest, longest = (share * self.radius for share in FREE_PATHS)
        if not shortest <= release.free_path <= longest:
            ends = " to ".join(format_quantity(end, "length") for end in (shortest, longest))
            raise SolarError(f"The mean free path runs from {ends}. Give a value in that range.")
        if not COUNTS[0] <= release.count <= COUNTS[1]:
            raise SolarError(f"Use from {COUNTS[0]} to {COUNTS[1]:,} photons, not {release.count:,}.")

    def _set_off(self, release: Release) -> tuple[PhotonCrowd, list[Tracer]]:
        seed = (self.seed, int(np.float64(release.time).view(np.uint64)))
        crowd = PhotonCrowd(self.radius, release.free_path, release.count, np.random.default_rng(seed))
        return crowd, [Tracer(self.radius, release.free_path, (*seed, 1 + k)) for k in range(DRAWN)]

    # The present.

    @property
    def release(self) -> Release:
        return self._release_at(self.time)

    def _release_at(self, time: float) -> Release:
        return next(release for release in reversed(self.releases) if release.time <= time)

    def trails(self) -> list[Trail]:
        _, tracers = self._photons(self.release)
        return [tracer.trail(self.time - self.release.time) for tracer in tracers]

    def findings(self) -> Findings:
        self.seek(self.time)  # a resumed walk has yet to be worked out
        release = self.release
        crowd, elapsed = self._photons(release)[0], self.time - release.time
        return Findings(
            self.radius,
            release.free_path,
            release.count,
            elapsed,
            crowd.mean_squares(elapsed),
            *crowd.escapes(elapsed),
        )

    def report(self) -> Report:
        made = [(release.time, release.text) for release in self.releases if release.time <= self.time]
        return report_on(self.findings(), self.seed, made)

    # Moving in time.

    @property
    def earliest(self) -> float:
        return self.releases[0].time

    def advance(self, duration: float) -> None:
        self.play(duration, math.inf)

    def play(self, duration: float, budget: float) -> bool:
        """Advance, but stop short and return False after about `budget` seconds of real time."""
        if not 0 <= duration <= LONGEST_TIME - self.time:
            raise SolarError(
                f"Cannot advance by {duration:.4g} s. Give a time from 0 to {LONGEST_TIME:.0e} s."
            )
        return self.seek(self.time + duration, budget)

    def seek(self, time: float, budget: float = math.inf) -> bool:
        """Go to any time from `earliest` on. Returns False if `budget` ran out on the way."""
        deadline, release = perf_counter() + budget, self._release_at(time)
        crowd, _ = self._photons(release)
        while (known := release.time + crowd.known_until) < time and perf_counter() < deadline:
            crowd.fly()
        self.time = min(time, known)
        self.latest = max(self.latest, self.time)
        return self.time == time

    # Changing it.

    def set_off(self, replacing: bool = False, **changes: Any) -> None:
        """Start again now with another `free_path` or `count`, giving up what lay ahead.

        `replacing` forgets the latest release, as each move of a slider does the move before.
        """
        release = replace(self.release, time=self.time, **changes)
        self._check(release)
        made = [earlier for earlier in self.releases if earlier.time <= self.time]
        self.releases = (*(made[:-1] if replacing else made), release)[-_MOST_RELEASES:]
        self.latest = self.time

    def take_back(self) -> Release:
        """Go back to just before the latest release, which must not be the first, and return it."""
        *earlier, release = (made for made in self.releases if made.time <= self.time)
        self.releases = tuple(earlier)
        self.time = self.latest = release.time
        return release
