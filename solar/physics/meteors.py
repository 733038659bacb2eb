"""Meteors: massless points that feel every body. They follow the bodies' track, each at its own pace.

A swarm is a table with a column for each meteor, which holds the step that it is in the middle of.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import inlined, kernel
from solar.physics.contacts import first_touch
from solar.physics.gravity import Law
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
def look_at_bodies(track: Track, step: int, time: float, bodies: Floats) -> None:
    """Fill rows 0 to 5 with the bodies' positions and velocities."""
    terms, length = track.terms, track.lengths[step]
    s = (time - track.starts[step]) / length
    for body in range(terms.shape[1]):
        for axis in range(3):
            bodies[axis, body] = value(terms, step, body, axis, s)
            bodies[3 + axis, body] = slope(terms, step, body, axis, s) / length


@kernel
def survey(around: Surroundings, step: int, bodies: Floats) -> Any:
    """As a step begins: fill in `bodies`, with a bound on each one's acceleration in row 6.

    Returns the system as seen from far away: its centre of mass and that point's velocity, its GM, and
    the distance beyond which an unbound meteor is dropped.
    """
    law, terms = around.law, around.track.terms
    look_at_bodies(around.track, step, around.track.starts[step], bodies)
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
def time_to_leave(state: Any, system: Any) -> float:
    """The least time before a meteor can be dropped: zero if that is now, infinite if it is bound."""
    distance = _norm(state[0] - system[0], state[1] - system[1], state[2] - system[2])
    speed = _norm(state[3] - system[3], state[4] - system[4], state[5] - system[5])
    gm, far = system[6], system[7]
    if distance * speed**2 < 2 * gm:
        return np.inf
    return 0.0 if distance > far else (1.001 * far - distance) / speed


@inlined
def state_of(table: Floats, row: int, m: int) -> Any:
    return (
        table[row, m],
        table[row + 1, m],
        table[row + 2, m],
        table[row + 3, m],
        table[row + 4, m],
        table[row + 5, m],
    )


@inlined
def seal_fate(swarm: Floats, m: int, time: float, fate: int) -> None:
    if time < swarm[FATE_TIME, m]:
        swarm[FATE_TIME, m], swarm[FATE, m] = time, fate


@kernel
def check_hit(swarm: Floats, m: int, around: Surroundings, step: int, body: int) -> None:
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
        seal_fate(swarm, m, t0 + s * (t1 - t0), body)
