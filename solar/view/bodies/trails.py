"""Trails. A point is kept each time a body's heading turns by a set angle, whatever the playback speed."""

import math
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.vectors import wrapped
from solar.engine.colours import Colours
from solar.kernels.compiling import inlined, when_ready
from solar.kernels.raster.vectors import larger, smaller
from solar.simulation.history.recent_track import RecentTrack
from solar.view.camera.layout import CROWD, NONE, Placement, lengths

MOST_POINTS = 1500  # in one trail
_MOST_REFINED = 1000
_TURN_PER_STEP = 0.45  # radians: about the most that an orbit turns in one step of the default integrator
TURNED = 6  # the last column of a tip


class TrailBuffers(NamedTuple):
    """One row for each body."""

    points: Floats  # a ring of x, y, z and the angle turned so far; NaN marks a break
    counts: Ints  # how many points it has ever been given
    tips: Floats  # the latest sample, the heading there, and the angle turned so far

    @classmethod
    def blank(cls, count: int, capacity: int) -> "TrailBuffers":
        tips = np.zeros((count, TURNED + 1))
        tips[:, 0] = np.nan
        return cls(np.zeros((count, capacity, 4)), np.zeros(count, np.int64), tips)


@inlined
def _keep(ring: Floats, count: int, x: float, y: float, z: float, turned: float) -> int:
    point = ring[count % len(ring)]
    point[0], point[1], point[2], point[3] = x, y, z, turned
    return count + 1


@when_ready(_nrt=False)
def _record(
    buffers: TrailBuffers, rows: Ints, samples: Floats, spacing: float, near: Floats, jump: float
) -> None:
    """Take in [time, body, 0:3] samples. A move longer than `jump` breaks the trail.

    A straight path turns nothing, so moving a good part of the way to the origin (plus `near`) counts too.
    """
    for column in range(len(rows)):
        row = rows[column]
        ring, count, tip = buffers.points[row], buffers.counts[row], buffers.tips[row]
        last_x, last_y, last_z, heading_x, heading_y, heading_z, turned = tip
        for time in range(len(samples)):
            x, y, z = samples[time, column, 0], samples[time, column, 1], samples[time, column, 2]
            dx, dy, dz = x - last_x, y - last_y, z - last_z
            step = math.sqrt(dx * dx + dy * dy + dz * dz)
            reach = math.sqrt(x * x + y * y + z * z) + near[column]
            if math.isnan(reach) or step < 1e-7 * reach:
                continue
            if step <= jump:
                dx, dy, dz = dx / step, dy / step, dz / step
                cosine = dx * heading_x + dy * heading_y + dz * heading_z
                bend = smaller(math.sqrt(larger(2 - 2 * cosine, 0.0)), 2 * spacing)
                turned += larger(bend, 0.7 * step / reach)
                heading_x, heading_y, heading_z = dx, dy, dz
            elif count:
                count = _keep(ring, count, last_x, last_y, last_z, turned)
                count = _keep(ring, count, math.nan, math.nan, math.nan, turned)
            if not step <= jump or turned - ring[(count - 1) % len(ring), 3] >= 0.9 * spacing:
                count = _keep(ring, count, x, y, z, turned)
            last_x, last_y, last_z = x, y, z
        buffers.counts[row] = count
        for k, value in enumerate((last_x, last_y, last_z, heading_x, heading_y, heading_z, turned)):
            tip[k] = value


@when_ready(_nrt=False)
def _unroll(
    buffers: TrailBuffers, rows: Ints, heads: Floats, inks: Colours, length: float, path: Floats, out: Colours
) -> int:
    """Write the trails as one path, each fading from its head and ending in NaN. Returns its length."""
    count = 0
    for row in rows:
        opacity, ink = inks[row] >> 24, inks[row] & 0xFFFFFF
        ring, kept, turned = buffers.points[row], buffers.counts[row], buffers.tips[row, TURNED]
        path[count, 0], path[count, 1], path[count, 2] = heads[row, 0], heads[row, 1], heads[row, 2]
        at, fade, reach = kept % len(ring), 1.0, smaller(length, 1.05 * turned + 1e-9)
        for _ in range(smaller(kept, len(ring))):
            at, count = at - 1 if at else len(ring) - 1, count + 1
            out[count] = math.trunc(opacity * fade * (0.75 + 0.25 * fade)) << 24 | ink
            path[count, 0], path[count, 1], path[count, 2] = ring[at, 0], ring[at, 1], ring[at, 2]
            fade = 1 - (turned - ring[at, 3]) / reach
            if fade <= 0:
                break
        path[count + 1, 0] = path[count + 1, 1] = path[count + 1, 2] = math.nan
        count += 2
    return count


class Trails:
    """The trails of some bodies, in one frame of reference. A moon's is kept relative to its planet."""

    def __init__(self, spacing: float, length: float) -> None:
        """Both are angles turned, in radians: between points, and from end to end."""
        self.spacing, self.length = max(spacing, length / MOST_POINTS), length
        self.capacity = math.ceil(length / (0.9 * self.spacing)) + 4
        self.buffers = TrailBuffers.blank(0, self.capacity)
        self._ids = self._hosts = np.zeros(0, np.int64)
        self._time, self._step = -math.inf, 0.0
        self._key: tuple = ()
        self._revision = 0
        self._points, self._colours = np.zeros((0, 3)), np.zeros(0, np.uint32)

    def update(self, layout: Placement, rows: Ints, track: RecentTrack, time: float, revision: int) -> None:
        """Follow the bodies in these ascending rows up to `time`."""
        bodies, self._layout, self._rows = layout.bodies, layout, rows
        relative = layout.frame.kind == "fixed" or layout.scale.power < 1
        self._host_rows = layout.hierarchy.hosts[rows] if relative else np.full(len(rows), NONE)
        hosts, self._heads = self._host_rows, layout.pose.inside(bodies.positions.take(rows, axis=0))
        if len(layout.hierarchy.moons):
            hosts = np.where(self._host_rows == NONE, NONE, bodies.ids[self._host_rows])
            self._heads -= layout.pose.inside(bodies.positions[self._host_rows]) * (hosts != NONE)[:, None]
        self._jump = layout.settings.box / 2 or math.inf
        if layout.frame.key != self._key or not track.start <= self._time <= time:
            stale = layout.frame.key != self._key or self._time > time or track.start < track.end
            self._ids = self._ids[: 0 if stale else None]
        known = self._assign_rows(bodies.ids[rows], hosts)
        if len(known) < len(rows):
            self._sample(np.setdiff1d(np.arange(len(rows)), known), track, track.start, time)
        if time > self._time and len(known):
            self._sample(known, track, self._time, time)
        elif revision != self._revision:  # an edit has been made: break the trail of anything that it moved
            self._take(known, self._heads.take(known, axis=0)[None], 0.0)
        self._time, self._key, self._revision = time, layout.frame.key, revision

    def _assign_rows(self, ids: Ints, hosts: Ints) -> Ints:
        """Give each body a row, keeping what it had. Returns the rows that were kept."""
        if (ids.tobytes(), hosts.tobytes()) == (self._ids.tobytes(), self._hosts.tobytes()):
            return np.arange(len(ids))
        _, new, old = np.intersect1d(ids, self._ids, assume_unique=True, return_indices=True)
        same = hosts[new] == self._hosts[old]
        buffers = TrailBuffers.blank(len(ids), self.capacity)
        for fresh, kept in zip(buffers, self.buffers, strict=True):
            fresh[new[same]] = kept[old[same]]
        self.buffers, self._ids, self._hosts = buffers, ids, hosts
        return new[same]

    def _times(self, track: RecentTrack, since: float, until: float) -> Floats:
        """Several moments in each step, but fewer long ago, where only slow bodies' trails reach."""
        steps = track.step_times(since, until)
        per_step = _TURN_PER_STEP / self.spacing
        if len(steps) < 2:
            share = (until - since) / self._step if self._step else 2.0
            return np.linspace(since, until, 1 + math.ceil(per_step * min(share, 2.0)))[1:]
        self._step = float(np.diff(steps[-9:]).min())
        count, thinning = len(steps) + 1, self.spacing / self.length
        even = min(count, 1 / (per_step * thinning))
        ages = np.append(
            np.arange(0, even, 1 / per_step), np.exp(np.arange(math.log(even), math.log(count), thinning))
        )
        return np.interp(np.append(count, ages[::-1]), np.arange(count + 1), [until, *steps[::-1], since])

    def _sample(self, slots: Ints, track: RecentTrack, since: float, until: float) -> None:
        # Most frames cover so little of a step that the heads are samples enough.
        brief = (until - since) * _TURN_PER_STEP < self.spacing * self._step
        brief = brief and not track.has_step_between(since, until)
        wanted = not brief and track.start <= since < until
        times = self._times(track, since, until)[:-1] if wanted else np.zeros(0)
        if not self._step and len(steps := track.step_times(until=until)) > 1:
            self._step = float(np.diff(steps[-9:]).min())
        if len(times):
            points = self._points_at(slots, track, times)
            if len(finer := self._refined(times, points)) > len(times):
                points = self._points_at(slots, track, finer)
            self._take(slots, points, self._jump)
        self._take(slots, self._heads.take(slots, axis=0)[None], self._jump)

    def _points_at(self, slots: Ints, track: RecentTrack, times: Floats) -> Floats:
        frame, hosts, box = self._layout.frame, self._hosts[slots], self._layout.settings.box
        points = wrapped(track.states(self._ids[slots], times)[..., :3], box)
        pose = frame.poses(track.states(frame.ids, times))
        if (moons := hosts != NONE).any():
            points[:, moons] += pose.origin - track.states(hosts[moons], times)[..., :3]
        return pose.inside(points)

    def _refined(self, times: Floats, points: Floats) -> Floats:
        """More moments where a recent path bends sharply within a step, as at a comet's aphelion."""
        if len(times) < 4 or points.shape[1] > CROWD + 1:
            return times
        steps = np.diff(points[-_MOST_REFINED:], axis=0)
        sizes = np.linalg.norm(steps, axis=2, keepdims=True)
        moved = sizes > 1e-7 * np.abs(points[-1]).max(axis=1, keepdims=True)
        headings = steps / np.where(moved, sizes, np.nan)
        bends = np.fmax.reduce(np.linalg.norm(np.diff(headings, axis=0), axis=2), axis=1, initial=0.0)
        sharpest = np.maximum(np.append(bends, 0.0), np.append(0.0, bends))
        parts = np.ones(len(times) - 1)
        parts[-len(sharpest) :] = np.clip(np.floor(sharpest / self.spacing), 1, 6)
        counts = np.append(0, np.cumsum(parts))
        return np.interp(np.arange(counts[-1] + 1), counts, times)

    def _take(self, slots: Ints, samples: Floats, jump: float) -> None:
        near = np.where(self._hosts[slots] == NONE, self._layout.scale.knee, 0.0)
        _record(self.buffers, slots, np.ascontiguousarray(samples), self.spacing, near, jump)

    def path(self, inks: Colours) -> tuple[Floats, Colours]:
        """Every trail in drawn space, as one path, given each body's colour. The arrays are used again."""
        if len(self._points) < (room := len(self._ids) * (self.capacity + 2)):
            self._points, self._colours = np.zeros((room, 3)), np.zeros(room, np.uint32)
        count, heads = 0, self._heads
        if self._jump < math.inf:  # a head that has just wrapped round the box is not joined on
            joined = lengths(heads - self.buffers.tips[:, :3]) <= self._jump
            heads = np.where(joined[:, None], heads, np.nan)
        for host in np.unique(self._host_rows).tolist() if len(self._layout.hierarchy.moons) else [NONE]:
            (slots,) = (self._host_rows == host).nonzero()
            points, colours = self._points[count:], self._colours[count:]
            used = _unroll(self.buffers, slots, heads, inks, self.length, points, colours)
            if host == NONE:
                self._layout.scale.shrink(points[:used])
            else:
                points[:used] = self._layout.round_hosts(points[:used], host)
            count += used
        return self._points[:count], self._colours[:count]


def warm_up() -> None:
    buffers, rows = TrailBuffers.blank(0, 1), np.zeros(0, np.int64)
    points, colours = np.zeros((0, 3)), np.zeros(0, np.uint32)
    _record(buffers, rows, points[None], 1.0, np.zeros(0), 1.0)
    _unroll(buffers, rows, points, colours, 1.0, points, colours)
