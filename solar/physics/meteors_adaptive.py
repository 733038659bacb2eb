"""Meteors under the default integrator: each chooses its own steps, so one close pass delays no other."""

from typing import Any

import numpy as np

from solar.base import lanes
from solar.base.arrays import Floats
from solar.base.compiled import inlined, kernel
from solar.base.lanes import WIDTH, load, store
from solar.physics import gauss, timescale
from solar.physics.gravity import Law, dot, inverse_cube, load_vector, nearest_image
from solar.physics.meteors import (
    END,
    END_TIME,
    ESCAPED,
    FATE_TIME,
    START,
    START_TIME,
    Surroundings,
    check_hit,
    look_at_bodies,
    seal_fate,
    state_of,
    survey,
    time_to_leave,
)
from solar.physics.track import Track, steps_between, value

_SETTLED = 1e-9  # relative change in acceleration; the error left is a hundred times smaller


@inlined
def _from_bodies(bodies: Floats, j: int, state: Any, box: float) -> Any:
    """The positions and velocities of eight bodies, relative to a meteor."""
    x, y, z = load_vector(bodies, j)
    vx, vy, vz = load(bodies, (3, j)), load(bodies, (4, j)), load(bodies, (5, j))
    offset = nearest_image(x - state[0], y - state[1], z - state[2], box)
    return offset, (vx - state[3], vy - state[4], vz - state[5])


@inlined
def _timescale(law: Law, bodies: Floats, state: Any) -> float:
    fastest = lanes.splat(0.0)
    for j in range(0, law.size if law.sources else 0, WIDTH):
        offset, motion = _from_bodies(bodies, j, state, law.box)
        rate = timescale.rate_squared(load(law.gm, j), offset, motion, law.softening_squared)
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
    x, y, z, vx, vy, vz = state_of(swarm, START, m)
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
def advance(
    swarm: Floats, first: int, stop: int, around: Surroundings, after: float, until: float, limit: float
) -> None:
    """Take meteors first..stop, which have all reached `after`, up to or past `until`.

    A meteor's steps fall within the bodies' steps. `limit` cuts one short, for a side step.
    """
    law, track, radii = around.law, around.track, around.radii
    bodies, stages = np.zeros((7, len(law.gm))), np.empty((3, law.size * WIDTH))
    for step in steps_between(track, after, until):
        system = survey(around, step, bodies)
        step_end = min(track.starts[step] + track.lengths[step], limit)
        # Most meteors take the same whole step, so the bodies need placing only when that changes.
        bodies_time, stages_span = track.starts[step], (np.nan, np.nan)
        for m in range(first, stop):
            while swarm[END_TIME, m] < min(step_end, until) and swarm[FATE_TIME, m] == np.inf:
                time, state = swarm[END_TIME, m], state_of(swarm, END, m)
                if time != bodies_time:
                    look_at_bodies(track, step, time, bodies)
                    bodies_time = time
                h = min(gauss.STEP_FRACTION * _timescale(law, bodies, state), time_to_leave(state, system))
                if h == 0:
                    seal_fate(swarm, m, time, ESCAPED)
                end_time = min(time + timescale.representable(time, max(h, 1e-9)), step_end)
                h = end_time - time
                if (time, h) != stages_span:
                    _place_bodies_at_stages(track, step, time, h, stages)
                    stages_span = (time, h)
                _begin_step(swarm, m, end_time)
                pull = _gauss_step(swarm, m, law, stages, h)
                for j in range(0, law.size, WIDTH):
                    offset, motion = _from_bodies(bodies, j, state, law.box)
                    reach = load(radii, j) + h * (
                        lanes.sqrt(dot(motion, motion)) + h * (pull + load(bodies, (6, j)))
                    )
                    clearance = dot(offset, offset) - reach * reach
                    for k in range(min(WIDTH, law.size - j) if lanes.smallest(clearance) <= 0 else 0):
                        if lanes.lane(clearance, k) <= 0:
                            check_hit(swarm, m, around, step, j + k)
