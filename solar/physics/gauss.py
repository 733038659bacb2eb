"""The default integrator: Gauss-Legendre collocation, of order 16, with a step that adapts.

A step looks for the polynomial path whose acceleration obeys Newton's law at eight moments, its
stages. Guess the path, work out the forces along it, integrate them twice for a better path, and
repeat until it stops changing. The eight stages fill the eight lanes, so they cost about as much
as one. Nothing is carried from step to step but x and v.
"""

from typing import Any

import numpy as np
from numpy.polynomial import Legendre, Polynomial, legendre

from solar.base import lanes
from solar.base.arrays import Floats
from solar.base.compiled import inlined, kernel, shared
from solar.base.lanes import WIDTH, Lanes, load, store
from solar.physics import timescale
from solar.physics.forces import accelerate_at_stages
from solar.physics.gravity import Law
from solar.physics.track import Track

TERMS = WIDTH + 2
STEP_FRACTION = 0.6  # of the shortest timescale: about 15 steps to a circular orbit
MOST_ROUNDS = 14
_SETTLED = 1e-15  # a relative change that is only rounding


def _tables() -> tuple[Floats, ...]:
    """Row j of each matrix is what a unit acceleration at stage j adds to each stage, or term."""
    roots, weights = legendre.leggauss(WIDTH)
    nodes, weights = (roots + 1) / 2, weights / 2
    # The polynomials that are 1 at one stage and 0 at the others.
    series = legendre.legvander(roots, WIDTH - 1) * (2 * np.arange(WIDTH) + 1) * weights[:, None]
    once = [Legendre(row, domain=[0, 1]).integ(lbnd=0) for row in series]
    twice = [curve.integ(lbnd=0) for curve in once]
    return (
        nodes,
        weights,
        np.array([curve(nodes) for curve in once]),
        np.array([curve(nodes) for curve in twice]),
        np.array([curve.convert(kind=Polynomial).coef[2:] for curve in twice]),
    )


NODES, _WEIGHTS, _TO_VELOCITY, _TO_POSITION, _TO_TERMS = _tables()


@inlined
def _times(matrix: Floats, a: Lanes) -> Lanes:
    even = odd = lanes.splat(0.0)  # two running sums, so that neither waits on the other
    for stage in range(0, WIDTH, 2):
        even += load(matrix, (stage, 0)) * lanes.lane(a, stage)
        odd += load(matrix, (stage + 1, 0)) * lanes.lane(a, stage + 1)
    return even + odd


@inlined
def stage_positions(x: float, v: float, a: Lanes, h: float) -> Lanes:
    """x + v t + ∬ a dt dt, at each stage."""
    return x + h * (v * load(NODES, 0) + h * _times(_TO_POSITION, a))


@inlined
def end_state(x: float, v: float, a: Lanes, h: float) -> tuple[float, float]:
    weighted = a * load(_WEIGHTS, 0)
    return x + h * (v + h * lanes.total(weighted * (1.0 - load(NODES, 0)))), v + h * lanes.total(weighted)


@kernel
def _place_stages(law: Law, x: Floats, v: Floats, h: float, stages: Floats) -> bool:
    """Put every body's stages where the stage accelerations imply. True if none moved."""
    stage_x, stage_v, stage_a = stages[0], stages[1], stages[2]
    excess = lanes.splat(-1.0)
    for body in range(law.size):
        moved = size = lanes.splat(0.0)
        for axis in range(3):
            at = (axis, body * WIDTH)
            a = load(stage_a, at)
            new = stage_positions(x[axis, body], v[axis, body], a, h)
            moved, size = moved + lanes.absolute(new - load(stage_x, at)), size + lanes.absolute(new)
            store(stage_x, at, new)
            if law.relativistic:
                store(stage_v, at, v[axis, body] + h * _times(_TO_VELOCITY, a))
        excess = lanes.larger(excess, moved - _SETTLED * size)
    return lanes.largest(excess) <= 0


@kernel
def _complete(x: Floats, v: Floats, h: float, stage_a: Floats, terms: Floats, row: int) -> None:
    """Write the step's polynomial, move x and v to its end, and clear the stages for the next."""
    for body in range(terms.shape[1]):
        for axis in range(3):
            a = load(stage_a, (axis, body * WIDTH))
            terms[row, body, axis, 0], terms[row, body, axis, 1] = x[axis, body], h * v[axis, body]
            store(terms, (row, body, axis, 2), h * h * _times(_TO_TERMS, a))
            x[axis, body], v[axis, body] = end_state(x[axis, body], v[axis, body], a, h)
            store(stage_a, (axis, body * WIDTH), 0.0)


@shared
def _step(law: Law, x: Floats, v: Floats, h: float, stages: Floats, terms: Floats, row: int) -> None:
    _place_stages(law, x, v, h, stages)
    for _ in range(MOST_ROUNDS):
        accelerate_at_stages(law, stages[0], stages[1], stages[2])
        if _place_stages(law, x, v, h, stages):
            break
    _complete(x, v, h, stages[2], terms, row)


def integrate(law: Law, time: float, x: Floats, v: Floats, until: float, limit: float, track: Track) -> Any:
    """Step x and v in place until `until` is passed or `track` is full. Returns the steps and the time.

    `limit` cuts a step short, for a side step to a time that falls inside one.
    """
    stages = np.zeros((3, 3, law.size * WIDTH))
    count = 0
    while count < len(track.starts) and time < until:
        h = min(timescale.representable(time, STEP_FRACTION * timescale.shortest(law, x, v)), limit - time)
        track.starts[count], track.lengths[count] = time, h
        _step(law, x, v, h, stages, track.terms, count)
        time, count = time + h, count + 1
    return count, time


integrate_compiled = kernel(integrate)
