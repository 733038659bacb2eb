"""`accelerate`: the one question that every integrator asks.

Inside a kernel it is a plain sum. Called from Python, as it is for a crowd, it uses the tree or
every core.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numba.extending import overload

from solar.base import lanes
from solar.base.arrays import Floats
from solar.base.compiled import OPTIONS, kernel, on_all_cores, shared
from solar.base.lanes import WIDTH, load, store
from solar.physics import gravity, tree
from solar.physics.gravity import DIRECT, Law
from solar.physics.track import positions_at

_LANE_LOADS_PER_TASK = 50_000  # about 0.2 ms: less is not worth handing to another thread
_MOST_TASKS = 16


class PassingBodies(NamedTuple):
    """What meteors feel during one step of the bodies' track."""

    law: Law
    terms: Floats
    step: int


def row_shares(law: Law, pairs_per_load: int) -> list[tuple[int, int]]:
    """The rows of the table of pairs, cut into runs of equal work. The cuts depend on the bodies alone."""
    loads = law.sources**2 // (2 * pairs_per_load)
    tasks = max(1, min(_MOST_TASKS, loads // (2 * _LANE_LOADS_PER_TASK) * 2))
    return list(pairwise(round(law.sources * (1 - math.sqrt(1 - k / tasks))) for k in range(tasks + 1)))


def _summed_on_all_cores(attract: Callable[..., None], law: Law, x: Floats, pairs_per_load: int) -> Floats:
    def share(rows: tuple[int, int]) -> Floats:
        a = np.zeros_like(x)
        attract(law, x, *rows, a)
        return a

    total, *others = on_all_cores(share, row_shares(law, pairs_per_load))
    for other in others:
        total += other
    return total


def accelerate(field: Any, x: Floats, v: Floats, when: float) -> Floats:
    """The acceleration at `x`, a fraction `when` of the way through a step."""
    a = (
        _summed_on_all_cores(gravity.attract, field, x, WIDTH)
        if field.theta == DIRECT
        else tree.field(field, x)
    )
    return _finish(field, x, v, a[:3])


@overload(accelerate, jit_options=OPTIONS)
def _accelerate_compiled(field: Any, x: Any, v: Any, when: Any) -> Any:
    def among_bodies(field: Any, x: Any, v: Any, when: Any) -> Any:
        a = np.zeros_like(x)
        gravity.attract(field, x, 0, field.sources, a)
        return _finish(field, x, v, a)

    def on_meteors(field: Any, x: Any, v: Any, when: Any) -> Any:
        return gravity.pull_on_meteors(field.law, positions_at(field.terms, field.step, when), x)

    return among_bodies if field.instance_class is Law else on_meteors


@kernel
def _finish(law: Law, x: Floats, v: Floats, a: Floats) -> Floats:
    if law.relativistic:
        gravity.add_relativity(law, x, v, a)
    for axis in range(3):
        for first in range(0, a.shape[1], WIDTH):
            store(a, (axis, first), load(a, (axis, first)) * load(law.mobile, first))
    return a


def _attract_at_stages(law: Law, x: Floats, a: Floats) -> None:
    a[:] = _summed_on_all_cores(gravity.attract_at_stages, law, x, 1)


@overload(_attract_at_stages, jit_options=OPTIONS)
def _attract_at_stages_compiled(law: Any, x: Any, a: Any) -> Any:
    def on_one_core(law: Any, x: Any, a: Any) -> Any:
        for axis in range(3):
            for first in range(0, a.shape[1], WIDTH):
                store(a, (axis, first), lanes.splat(0.0))
        gravity.attract_at_stages(law, x, 0, law.sources, a)

    return on_one_core


@shared
def accelerate_at_stages(law: Law, x: Floats, v: Floats, a: Floats) -> None:
    """Fill `a` with the accelerations at eight moments of a step."""
    _attract_at_stages(law, x, a)
    _finish_stages(law, x, v, a)


@kernel
def _finish_stages(law: Law, x: Floats, v: Floats, a: Floats) -> None:
    if law.relativistic:
        gravity.add_relativity_at_stages(law, x, v, a)
    for body in range(law.size):
        for axis in range(0 if law.mobile[body] else 3):
            store(a, (axis, body * WIDTH), 0.0)
