"""Meteors: massless points that feel every body. They follow the bodies' track, each at its own pace.

A swarm is a table with a column for each meteor, which holds the step that it is in the middle of.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from solar.base import lanes
from solar.base.arrays import Floats
from solar.base.compiled import inlined, kernel
from solar.base.lanes import WIDTH, Lanes, load, store
from solar.physics import fixed_step, gauss, timescale
from solar.physics.contacts import first_touch
from solar.physics.forces import PassingBodies, accelerate
from solar.physics.gravity import Law, inverse_cube, load_vector, nearest_image
from solar.physics.track import Track, cubic, slope, value

# The rows of a swarm.
START = 0  # x, y, z, vx, vy, vz as its step began
END = 6  # and as it ends
ACCELERATION = 12  # at the end, for the fixed-step methods
START_TIME = 15
END_TIME = 16
FATE_TIME = 17  # when it is absorbed or dropped; infinite if no such thing is in sight
FATE = 18  # the row of the body that it hits, or ESCAPED
GROUP = 19
ROWS = 20

ESCAPED = -1
_BLOCK = 256  # meteors stepped together by a fixed-step method: they stay in the nearest cache
_SETTLED = 1e-11  # relative change in acceleration at which a step's path is good enough


class Surroundings(NamedTuple):
    law: Law
    radii: Floats  # padded like law.gm
    track: Track
    boundary: float


def new_swarm(time: float, positions: Floats, velocities: Floats, groups: Any) -> Floats:
    swarm = np.zeros((ROWS, len(positions)))
    swarm[START : START + 3], swarm[START + 3 : START + 6] = positions.T, velocities.T
    swarm[END : END + 6] = swarm[START : START + 6]
    swarm[ACCELERATION] = np.nan  # not yet known
    swarm[START_TIME], swarm[END_TIME], swarm[FATE_TIME], swarm[GROUP] = time, time, np.inf, groups
    return swarm


@kernel
def interpolate(swarm: Floats, time: float, axes: int, out: Floats) -> None:
    """Fill `out` with the positions (rows 0 to 2) and, if `axes` is 6, velocities at `time`."""
    for axis in range(3):
        x0, v0, x1, v1 = (
            swarm[START + axis],
            swarm[START + 3 + axis],
            swarm[END + axis],
            swarm[END + 3 + axis],
        )
        t0, t1 = swarm[START_TIME], swarm[END_TIME]
        for m in range(swarm.shape[1]):
            h = t1[m] - t0[m]
            s = (time - t0[m]) / h
            c0, c1, c2, c3 = cubic(x0[m], v0[m], x1[m], v1[m], h)
            out[axis, m] = c0 + s * (c1 + s * (c2 + s * c3)) if time < t1[m] else x1[m]
            if axes == 6:
                out[3 + axis, m] = (c1 + s * (2 * c2 + 3 * s * c3)) / h if time < t1[m] else v1[m]


@kernel
def _look_at_bodies(track: Track, step: int, time: float, bodies: Floats) -> None:
    """Fill rows 0 to 5 with the bodies' positions and velocities."""
    terms, length = track.terms, track.lengths[step]
    s = (time - track.starts[step]) / length
    for body in range(terms.shape[1]):
        for axis in range(3):
            bodies[axis, body] = value(terms, step, body, axis, s)
            bodies[3 + axis, body] = slope(terms, step, body, axis, s) / length


@kernel
def _survey(around: Surroundings, step: int, bodies: Floats) -> Any:
    """As a step begins: fill in `bodies`, with a bound on each one's acceleration in row 6.

    Returns the system as seen from far away: its centre of mass and that point's velocity, its GM, and
    the distance beyond which an unbound meteor is dropped.
    """
    law, terms = around.law, around.track.terms
    _look_at_bodies(around.track, step, around.track.starts[step], bodies)
    centre, gm, extent = np.zeros(6), 0.0, 0.0
    for body in range(law.size):
        gm += law.gm[body]
        for row in range(6):
            centre[row] += bodies[row, body] * law.gm[body]
        bend = 0.0
        for axis in range(3):
            for power in range(2, terms.shape[3]):
                bend += power * (power - 1) * abs(terms[step, body, axis, power])
        bodies[6, body] = bend / around.track.lengths[step] ** 2
    per_gm = 1 / gm if gm > 0 else 0.0
    x, y, z = centre[0] * per_gm, centre[1] * per_gm, centre[2] * per_gm
    for body in range(law.size):
        extent = max(extent, _norm(bodies[0, body] - x, bodies[1, body] - y, bodies[2, body] - z))
    far = np.inf if law.box else max(around.boundary, 2 * extent)
    return (
        x,
        y,
        z,
        centre[3] * per_gm,
        centre[4] * per_gm,
        centre[5] * per_gm,
        gm if law.sources else 0.0,
        far,
    )


@inlined
def _norm(x: float, y: float, z: float) -> float:
    return math.sqrt(x * x + y * y + z * z)


@inlined
def _time_to_leave(state: Any, system: Any) -> float:
    """The least time before a meteor can be dropped: zero if that is now, infinite if it is bound."""
    distance = _norm(state[0] - system[0], state[1] - system[1], state[2] - system[2])
    speed = _norm(state[3] - system[3], state[4] - system[4], state[5] - system[5])
    gm, far = system[6], system[7]
    if distance * speed**2 < 2 * gm:
        return np.inf
    return 0.0 if distance > far else (1.001 * far - distance) / speed


@inlined
def _state(table: Floats, row: int, m: int) -> Any:
    return (
        table[row, m],
        table[row + 1, m],
        table[row + 2, m],
        table[row + 3, m],
        table[row + 4, m],
        table[row + 5, m],
    )


@inlined
def _seal_fate(swarm: Floats, m: int, time: float, fate: int) -> None:
    if time < swarm[FATE_TIME, m]:
        swarm[FATE_TIME, m], swarm[FATE, m] = time, fate


@kernel
def _check_hit(swarm: Floats, m: int, around: Surroundings, step: int, body: int) -> None:
    """Sweep the meteor's present step against one body."""
    terms, begin, length = around.track.terms, around.track.starts[step], around.track.lengths[step]
    t0, t1 = swarm[START_TIME, m], swarm[END_TIME, m]
    s0, s1 = (t0 - begin) / length, (t1 - begin) / length
    path = np.empty((1, 1, 3, 4))
    for axis in range(3):
        x0 = swarm[START + axis, m] - value(terms, step, body, axis, s0)
        x1 = swarm[END + axis, m] - value(terms, step, body, axis, s1)
        v0 = swarm[START + 3 + axis, m] - slope(terms, step, body, axis, s0) / length
        v1 = swarm[END + 3 + axis, m] - slope(terms, step, body, axis, s1) / length
        for power, term in enumerate(cubic(x0, v0, x1, v1, t1 - t0)):
            path[0, 0, axis, power] = term
    s = first_touch(path, around.radii[body], False, 0.0)
    if s <= 1:
        _seal_fate(swarm, m, t0 + s * (t1 - t0), body)


@inlined
def _from_bodies(bodies: Floats, j: int, state: Any, box: float) -> tuple[Lanes, Lanes]:
    """The squares of a meteor's distance from eight bodies, and of its speed past them."""
    x, y, z = load_vector(bodies, j)
    dx, dy, dz = nearest_image(x - state[0], y - state[1], z - state[2], box)
    ux, uy, uz = (
        load(bodies, (3, j)) - state[3],
        load(bodies, (4, j)) - state[4],
        load(bodies, (5, j)) - state[5],
    )
    return dx * dx + dy * dy + dz * dz, ux * ux + uy * uy + uz * uz


@inlined
def _timescale(law: Law, bodies: Floats, state: Any) -> float:
    fastest = lanes.splat(0.0)
    for j in range(0, law.size if law.sources else 0, WIDTH):
        r_squared, v_squared = _from_bodies(bodies, j, state, law.box)
        rate = timescale.rate_squared(load(law.gm, j), r_squared + law.softening_squared, v_squared)
        fastest = lanes.larger(fastest, rate)
    return timescale.from_rate_squared(lanes.largest(fastest))


@kernel
def _place_bodies_at_stages(track: Track, step: int, time: float, h: float, stages: Floats) -> None:
    s = (time - track.starts[step] + h * load(gauss.NODES, 0)) / track.lengths[step]
    for body in range(track.terms.shape[1]):
        for axis in range(3):
            store(stages, (axis, body * WIDTH), value(track.terms, step, body, axis, s))


@inlined
def _gauss_step(swarm: Floats, m: int, law: Law, stages: Floats, h: float) -> float:
    """One collocation step from START to END. Returns the greatest acceleration along it."""
    x, y, z, vx, vy, vz = _state(swarm, START, m)
    ax = ay = az = size = lanes.splat(0.0)
    for _ in range(gauss.MOST_ROUNDS if law.sources else 0):
        px, py = gauss.stage_positions(x, vx, ax, h), gauss.stage_positions(y, vy, ay, h)
        pz = gauss.stage_positions(z, vz, az, h)
        old_x, old_y, old_z = ax, ay, az
        ax = ay = az = lanes.splat(0.0)
        for j in range(law.size):
            bx, by, bz = load_vector(stages, j * WIDTH)
            dx, dy, dz = nearest_image(bx - px, by - py, bz - pz, law.box)
            pull = law.gm[j] * inverse_cube(dx, dy, dz, law.softening_squared)
            ax, ay, az = ax + pull * dx, ay + pull * dy, az + pull * dz
        size = lanes.absolute(ax) + lanes.absolute(ay) + lanes.absolute(az)
        change = lanes.absolute(ax - old_x) + lanes.absolute(ay - old_y) + lanes.absolute(az - old_z)
        if lanes.largest(change - _SETTLED * size) <= 0:
            break
    swarm[END, m], swarm[END + 3, m] = gauss.end_state(x, vx, ax, h)
    swarm[END + 1, m], swarm[END + 4, m] = gauss.end_state(y, vy, ay, h)
    swarm[END + 2, m], swarm[END + 5, m] = gauss.end_state(z, vz, az, h)
    return lanes.largest(size)


@inlined
def _begin_step(swarm: Floats, m: int, end_time: float) -> None:
    for row in range(6):
        swarm[START + row, m] = swarm[END + row, m]
    swarm[START_TIME, m], swarm[END_TIME, m] = swarm[END_TIME, m], end_time


@kernel
def advance_adaptive(
    swarm: Floats, first: int, stop: int, around: Surroundings, after: float, until: float, limit: float
) -> None:
    """Take meteors first..stop, which have all reached `after`, up to or past `until`.

    Each chooses its own steps within the bodies' step, so one close pass delays no other. `limit` cuts a
    step short, for a side step.
    """
    law, track, radii = around.law, around.track, around.radii
    bodies, stages = np.zeros((7, len(law.gm))), np.empty((3, law.size * WIDTH))
    for step in range(max(0, np.searchsorted(track.starts, after) - 1), np.searchsorted(track.starts, until)):
        system = _survey(around, step, bodies)
        step_end = min(track.starts[step] + track.lengths[step], limit)
        # Most meteors take the same whole step, so the bodies need placing only when that changes.
        bodies_time, stages_span = track.starts[step], (np.nan, np.nan)
        for m in range(first, stop):
            while swarm[END_TIME, m] < min(step_end, until) and swarm[FATE_TIME, m] == np.inf:
                time, state = swarm[END_TIME, m], _state(swarm, END, m)
                if time != bodies_time:
                    _look_at_bodies(track, step, time, bodies)
                    bodies_time = time
                h = min(gauss.STEP_FRACTION * _timescale(law, bodies, state), _time_to_leave(state, system))
                if h == 0:
                    _seal_fate(swarm, m, time, ESCAPED)
                end_time = min(time + timescale.representable(time, max(h, 1e-9)), step_end)
                h = end_time - time
                if (time, h) != stages_span:
                    _place_bodies_at_stages(track, step, time, h, stages)
                    stages_span = (time, h)
                _begin_step(swarm, m, end_time)
                pull = _gauss_step(swarm, m, law, stages, h)
                for j in range(0, law.size, WIDTH):
                    r_squared, v_squared = _from_bodies(bodies, j, state, law.box)
                    reach = load(radii, j) + h * (lanes.sqrt(v_squared) + h * (pull + load(bodies, (6, j))))
                    clearance = r_squared - reach * reach
                    for k in range(min(WIDTH, law.size - j) if lanes.smallest(clearance) <= 0 else 0):
                        if lanes.lane(clearance, k) <= 0:
                            _check_hit(swarm, m, around, step, j + k)


@kernel
def advance_fixed(
    swarm: Floats, first: int, stop: int, around: Surroundings, until: float, method: int
) -> None:
    """Take meteors first..stop up to or past `until` by a fixed-step method, in the bodies' own steps."""
    law, track = around.law, around.track
    bodies = np.zeros((7, len(law.gm)))
    last = np.searchsorted(track.starts, until) - 1
    for block in range(first, stop, _BLOCK):
        count = min(_BLOCK, stop - block)
        x, v, a = (
            _read(swarm, END, block, count),
            _read(swarm, END + 3, block, count),
            _read(swarm, ACCELERATION, block, count),
        )
        for step in range(np.searchsorted(track.starts, swarm[END_TIME, block]), last + 1):
            field, h = PassingBodies(law, track.terms, step), track.lengths[step]
            if math.isnan(a[0, 0]):
                a = accelerate(field, x, v, 0.0)
            new_x, new_v, a = fixed_step.step(method, field, x, v, a, h)
            system = _survey(around, step, bodies)
            for k in range(0, count, WIDTH):
                doubtful = _may_end(around, bodies, system, x, v, new_x, new_v, k, h)
                if doubtful or step == last:
                    for lane in range(k, min(k + WIDTH, count)):
                        m = block + lane
                        for axis in range(3):
                            swarm[START + axis, m], swarm[START + 3 + axis, m] = x[axis, lane], v[axis, lane]
                            swarm[END + axis, m], swarm[END + 3 + axis, m] = (
                                new_x[axis, lane],
                                new_v[axis, lane],
                            )
                            swarm[ACCELERATION + axis, m] = a[axis, lane]
                        swarm[START_TIME, m], swarm[END_TIME, m] = track.starts[step], track.starts[step] + h
                        if doubtful:
                            _check_fate(swarm, m, around, step, system)
            x, v = new_x, new_v


@kernel
def _read(swarm: Floats, row: int, first: int, count: int) -> Floats:
    """Three rows of some meteors, padded to whole lanes with copies of the last."""
    part = np.empty((3, (count + WIDTH - 1) // WIDTH * WIDTH))
    for axis in range(3):
        for k in range(part.shape[1]):
            part[axis, k] = swarm[row + axis, first + min(k, count - 1)]
    return part


@inlined
def _may_end(
    around: Surroundings,
    bodies: Floats,
    system: Any,
    x0: Floats,
    v0: Floats,
    x1: Floats,
    v1: Floats,
    k: int,
    h: float,
) -> bool:
    """Could any of eight meteors have hit a body in this step, or be far enough to drop?"""
    (x, y, z), travel = load_vector(x0, k), lanes.splat(0.0)
    for axis in range(3):
        _, c1, c2, c3 = cubic(
            load(x0, (axis, k)), load(v0, (axis, k)), load(x1, (axis, k)), load(v1, (axis, k)), h
        )
        travel += lanes.absolute(c1) + lanes.absolute(c2) + lanes.absolute(c3)
    dx, dy, dz = x - system[0], y - system[1], z - system[2]
    clearance = system[7] ** 2 - (dx * dx + dy * dy + dz * dz)
    for j in range(around.law.size):
        speed = abs(bodies[3, j]) + abs(bodies[4, j]) + abs(bodies[5, j])
        reach = travel + (around.radii[j] + h * (speed + h * bodies[6, j]))
        dx, dy, dz = x - bodies[0, j], y - bodies[1, j], z - bodies[2, j]
        clearance = lanes.smaller(clearance, dx * dx + dy * dy + dz * dz - reach * reach)
    return lanes.smallest(clearance) <= 0


@kernel
def _check_fate(swarm: Floats, m: int, around: Surroundings, step: int, system: Any) -> None:
    if _time_to_leave(_state(swarm, START, m), system) == 0:
        _seal_fate(swarm, m, swarm[START_TIME, m], ESCAPED)
    for body in range(around.law.size):
        _check_hit(swarm, m, around, step, body)
