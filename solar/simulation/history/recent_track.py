"""The recent past in full detail, for trails and graphs. The oldest steps make way for the newest."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solar.base.arrays import Floats, Ints
from solar.kernels.textbook import states
from solar.physics.track import Track

_MOST_BYTES = 48e6  # about 300 years of the solar system
_PAGE_BYTES = 2e6
_MOST_PAGES = 300  # every merge turns a page


@dataclass(eq=False)
class _Page:
    """Steps that share their bodies and their kind of polynomial."""

    ids: Ints
    room: Track
    count: int = 0

    @property
    def track(self) -> Track:
        return self.room.part(0, self.count)


class RecentTrack:
    """Holds good from `start` to `end`. After a seek backwards, `end` is later than the time shown."""

    def __init__(self, time: float) -> None:
        self._pages: deque[_Page] = deque()
        self.end = time

    @property
    def start(self) -> float:
        return float(self._pages[0].room.starts[0]) if self._pages else self.end

    def states(self, ids: ArrayLike, times: ArrayLike) -> Floats:
        """[time, body, 0:6]: position and velocity at ascending times. NaN where they are not known."""
        wanted, when = np.asarray(ids, dtype=np.int64), np.ascontiguousarray(times, dtype=float)
        found = np.full((len(when), len(wanted), 6), np.nan)
        stop = int(when.searchsorted(self.end, side="right")) if len(wanted) else 0
        for page in reversed(self._pages):
            if not stop:
                break
            first = int(when[:stop].searchsorted(page.room.starts[0]))
            if first < stop and len(page.ids):
                rows = np.minimum(page.ids.searchsorted(wanted), len(page.ids) - 1)
                found[first:stop] = states(page.track, rows, when[first:stop])
                found[first:stop, page.ids[rows] != wanted] = np.nan
            stop = first
        return found

    def step_times(self, since: float = -math.inf, until: float = math.inf) -> Floats:
        """When each step after `since` and before `until` began. No orbit turns far within a step."""
        pieces = [np.empty(0)]
        for page in reversed(self._pages):
            starts = page.room.starts[: page.count]
            pieces.append(starts[starts.searchsorted(since, side="right") : starts.searchsorted(until)])
            if starts[0] <= since:
                break
        return np.concatenate(pieces[::-1])

    def has_step_between(self, since: float, until: float) -> bool:
        return bool(self._pages) and since < self._last_start and len(self.step_times(since, until)) > 0

    @property
    def _last_start(self) -> float:
        page = self._pages[-1]
        return page.room.starts.item(page.count - 1)

    def extend(self, track: Track, ids: Ints, after: float, until: float) -> None:
        if until <= self.end:
            return  # a replay, whose steps are here already
        first = int(track.starts.searchsorted(after, side="right")) - 1
        if self._pages:
            first = max(first, int(track.starts.searchsorted(self._last_start, side="right")))
        stop = int(track.starts.searchsorted(until))
        while first < stop:
            page = self._page_for(track, ids)
            count = min(stop - first, len(page.room.starts) - page.count)
            for room, steps in zip(page.room, track.part(first, first + count), strict=True):
                room[page.count : page.count + count] = steps
            page.count, first = page.count + count, first + count
        self.end = until

    def _page_for(self, track: Track, ids: Ints) -> _Page:
        last = self._pages[-1] if self._pages else None
        alike = last and last.room.terms.shape[1:] == track.terms.shape[1:] and np.array_equal(last.ids, ids)
        if last and alike and last.count < len(last.room.starts):
            return last
        if last and last.count < len(last.room.starts):
            last.room = Track(*(array.copy() for array in last.track))  # give back the unused room
        while len(self._pages) >= _MOST_PAGES or self._bytes() > _MOST_BYTES:
            self._pages.popleft()
        steps = 1 + int(_PAGE_BYTES / (16 + track.terms[0].nbytes))
        self._pages.append(_Page(ids, Track.blank(steps, len(ids), track.terms.shape[2])))
        return self._pages[-1]

    def _bytes(self) -> int:
        return sum(array.nbytes for page in self._pages for array in page.room)

    def cut(self, time: float) -> None:
        """Forget what came after `time`, where the run is taking another branch."""
        while self._pages and self._pages[-1].room.starts[0] >= time:
            self._pages.pop()
        if self._pages:
            self._pages[-1].count = int(self._pages[-1].track.starts.searchsorted(time))
        self.end = min(self.end, time)

    def jump_to(self, time: float) -> None:
        """Start afresh if `time` is outside what is held, so that there is never a gap."""
        if not self.start <= time <= self.end:
            self._pages.clear()
            self.end = time
