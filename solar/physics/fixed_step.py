"""The textbook integrators. Each takes one step of length h, and returns x, v and a after it."""

from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import kernel, shared
from solar.base.lanes import WIDTH, load, store
from solar.physics.forces import accelerate
from solar.physics.gravity import Law
from solar.physics.track import Track, cubic

State = tuple[Floats, Floats, Floats]
METHODS = ("euler", "euler-cromer", "verlet", "rk4")
TERMS = 4  # the track between two steps is a cubic


@kernel
def plus(value: Floats, rate: Floats, h: float) -> Floats:
    """value + rate × h"""
    result = np.empty_like(value)
    for axis in range(3):
        for first in range(0, value.shape[1], WIDTH):
            store(result, (axis, first), load(value, (axis, first)) + load(rate, (axis, first)) * h)
    return result


@shared
def euler(field: Any, x: Floats, v: Floats, a: Floats, h: float) -> State:
    """First order. Moves with the old velocity, so every orbit spirals outwards."""
    x, v = plus(x, v, h), plus(v, a, h)
    return x, v, accelerate(field, x, v, 1.0)


@shared
def euler_cromer(field: Any, x: Floats, v: Floats, a: Floats, h: float) -> State:
    """First order. Moves with the new velocity, which is enough to keep an orbit's energy bounded."""
    v = plus(v, a, h)
    x = plus(x, v, h)
    return x, v, accelerate(field, x, v, 1.0)


@shared
def verlet(field: Any, x: Floats, v: Floats, a: Floats, h: float) -> State:
    """Second order: half a kick, a drift, half a kick."""
    midway = plus(v, a, h / 2)
    x = plus(x, midway, h)
    a = accelerate(field, x, midway, 1.0)
    return x, plus(midway, a, h / 2), a


@shared
def rk4(field: Any, x: Floats, v: Floats, a: Floats, h: float) -> State:
    """Fourth order: four trial slopes, averaged with weights 1, 2, 2, 1."""
    trial_v, trial_a = v, a
    new_x, new_v = plus(x, v, h / 6), plus(v, a, h / 6)
    for when, weight in ((0.5, 2 / 6), (0.5, 2 / 6), (1.0, 1 / 6)):
        trial_x, trial_v = plus(x, trial_v, when * h), plus(v, trial_a, when * h)
        trial_a = accelerate(field, trial_x, trial_v, when)
        new_x, new_v = plus(new_x, trial_v, weight * h), plus(new_v, trial_a, weight * h)
    return new_x, new_v, accelerate(field, new_x, new_v, 1.0)


@shared
def step(method: int, field: Any, x: Floats, v: Floats, a: Floats, h: float) -> State:
    """`method` is a place in METHODS."""
    if method == 0:
        return euler(field, x, v, a, h)
    if method == 1:
        return euler_cromer(field, x, v, a, h)
    if method == 2:
        return verlet(field, x, v, a, h)
    return rk4(field, x, v, a, h)


def integrate(method: int, law: Law, time: float, state: State, h: float, until: float, track: Track) -> Any:
    """Take steps until `until` is passed or `track` is full. Returns their number, the time and the state."""
    x, v, a = state
    count = 0
    while count < len(track.starts) and time < until:
        new_x, new_v, a = step(method, law, x, v, a, h)
        track.starts[count], track.lengths[count] = time, h
        _write_terms(x, v, new_x, new_v, h, track.terms, count)
        x, v, time, count = new_x, new_v, time + h, count + 1
    return count, time, (x, v, a)


integrate_compiled = kernel(integrate)


@kernel
def _write_terms(x0: Floats, v0: Floats, x1: Floats, v1: Floats, h: float, terms: Floats, row: int) -> None:
    for body in range(terms.shape[1]):
        for axis in range(3):
            curve = cubic(x0[axis, body], v0[axis, body], x1[axis, body], v1[axis, body], h)
            for power in range(TERMS):
                terms[row, body, axis, power] = curve[power]
