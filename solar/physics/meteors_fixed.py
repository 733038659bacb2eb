"""Meteors under a fixed-step integrator: all take the bodies' own steps, eight at a time."""

import math
from typing import Any

import numpy as np

from solar.base import lanes
from solar.base.arrays import Floats
from solar.base.compiled import inlined, kernel
from solar.base.lanes import WIDTH, Lanes, load, store
from solar.physics import fixed_step
from solar.physics.forces import PassingBodies, accelerate
from solar.physics.gravity import dot, load_vector
from solar.physics.meteors import (
    ACCELERATION,
    END,
    END_TIME,
    ESCAPED,
    START,
    START_TIME,
    Surroundings,
    check_hit,
    seal_fate,
    state_of,
    survey,
    time_to_leave,
)
from solar.physics.track import cubic

_BLOCK = 768  # meteors stepped together: few enough to stay in the cache


@kernel
def advance(swarm: Floats, first: int, stop: int, around: Surroundings, until: float, method: int) -> None:
    """Take meteors first..stop up to or past `until`."""
    law, track = around.law, around.track
    bodies = np.zeros((7, len(law.gm)))
    last = np.searchsorted(track.starts, until) - 1
    for block in range(first, stop, _BLOCK):
        count = min(_BLOCK, stop - block)
        x, v = _read(swarm, END, block, count), _read(swarm, END + 3, block, count)
        a, leeway = _read(swarm, ACCELERATION, block, count), np.zeros(x.shape[1])
        for step in range(np.searchsorted(track.starts, swarm[END_TIME, block]), last + 1):
            field, time, h = PassingBodies(law, track.terms, step), track.starts[step], track.lengths[step]
            if math.isnan(a[0, 0]):
                a = accelerate(field, x, v, 0.0)
            new_x, new_v, a = fixed_step.step(method, field, x, v, a, h)
            system = survey(around, step, bodies)
            doubtful = _use_leeway(leeway, around, bodies, system, (x, v, new_x, new_v), h)
            if doubtful or step == last:
                for row, part in (
                    (START, x),
                    (START + 3, v),
                    (END, new_x),
                    (END + 3, new_v),
                    (ACCELERATION, a),
                ):
                    _write(swarm, row, block, count, part)
                for m in range(block, block + count):
                    swarm[START_TIME, m], swarm[END_TIME, m] = time, time + h
            for k in range(count if doubtful else 0):
                if leeway[k] <= 0:
                    _check_fate(swarm, block + k, around, step, system)
            x, v = new_x, new_v


@kernel
def _read(swarm: Floats, row: int, first: int, count: int) -> Floats:
    """Three rows of some meteors, padded to whole lanes with copies of the last."""
    part = np.empty((3, (count + WIDTH - 1) // WIDTH * WIDTH))
    whole = count // WIDTH * WIDTH
    for axis in range(3):
        for k in range(0, whole, WIDTH):
            store(part, (axis, k), load(swarm, (row + axis, first + k)))
        for k in range(whole, part.shape[1]):
            part[axis, k] = swarm[row + axis, first + min(k, count - 1)]
    return part


@kernel
def _write(swarm: Floats, row: int, first: int, count: int, part: Floats) -> None:
    whole = count // WIDTH * WIDTH
    for axis in range(3):
        for k in range(0, whole, WIDTH):
            store(swarm, (row + axis, first + k), load(part, (axis, k)))
        for k in range(whole, count):
            swarm[row + axis, first + k] = part[axis, k]


@kernel
def _use_leeway(
    leeway: Floats, around: Surroundings, bodies: Floats, system: Any, ends: Any, h: float
) -> bool:
    """Take a step's travel off each meteor's leeway: how far it can go and neither hit nor be dropped.

    The leeway is measured afresh only when it runs out. True if some meteor still has none.
    """
    x0, v0, x1, v1 = ends
    others = 0.0  # the furthest that any body can go
    for j in range(around.law.size):
        others = max(
            others, h * (abs(bodies[3, j]) + abs(bodies[4, j]) + abs(bodies[5, j]) + h * bodies[6, j])
        )
    least = lanes.splat(np.inf)
    for k in range(0, len(leeway), WIDTH):
        travel = lanes.splat(others)
        for axis in range(3):
            at = (axis, k)
            _, c1, c2, c3 = cubic(load(x0, at), load(v0, at), load(x1, at), load(v1, at), h)
            travel += lanes.absolute(c1) + lanes.absolute(c2) + lanes.absolute(c3)
        left = load(leeway, k) - travel
        if lanes.smallest(left) <= 0:
            left = _measure_leeway(around, bodies, system, load_vector(x0, k)) - travel
        store(leeway, k, left)
        least = lanes.smaller(least, left)
    return lanes.smallest(least) <= 0


@inlined
def _measure_leeway(around: Surroundings, bodies: Floats, system: Any, place: Any) -> Lanes:
    x, y, z = place
    outward = x - system[0], y - system[1], z - system[2]
    # A fifth, because the boundary moves too: at up to five times the pace of the fastest body.
    leeway = (system[7] - lanes.sqrt(dot(outward, outward))) / 5
    for j in range(around.law.size):
        dx, dy, dz = (
            lanes.absolute(x - bodies[0, j]),
            lanes.absolute(y - bodies[1, j]),
            lanes.absolute(z - bodies[2, j]),
        )
        leeway = lanes.smaller(leeway, lanes.larger(dx, lanes.larger(dy, dz)) - around.radii[j])
    return leeway


@kernel
def _check_fate(swarm: Floats, m: int, around: Surroundings, step: int, system: Any) -> None:
    if time_to_leave(state_of(swarm, START, m), system) == 0:
        seal_fate(swarm, m, swarm[START_TIME, m], ESCAPED)
    for body in range(around.law.size):
        check_hit(swarm, m, around, step, body)
