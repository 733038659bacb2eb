"""How long a step can be: a fraction of the shortest time in which any pull can change."""

import math
from typing import Any

import numpy as np

from solar.base import lanes
from solar.base.arrays import Floats
from solar.base.compiled import inlined, kernel
from solar.base.constants import HOUR
from solar.base.lanes import WIDTH, Lanes, load
from solar.physics.gravity import Law, dot, load_vector, nearest_image

FREE_FLIGHT = 1e8  # s: the timescale when nothing pulls, and any step is exact
_LONGEST = 1e18  # s
_FAINT = 1e-9  # a pass that bends a path by less than this angle need not be followed closely
# A closing pair will be nearer by the end of the step. Without this, a comet of e = 0.999 misses by 1e-4 AU.
_CLOSING_WEIGHT = 5.0
_FIXED_STEPS_PER_TIMESCALE = 400  # keeps Verlet's period within 0.01% up to e = 0.5 or so
_CROWD_STEPS_PER_TIMESCALE = 8


@inlined
def rate_squared(gm: Lanes, r: Any, v: Any, softening_squared: float) -> Lanes:
    """1 / τ² for a pair: a pull changes as they fall together (GM/r³) and as they fly past (v²/r²)."""
    r_squared = dot(r, r)
    per_r_squared = 1.0 / (r_squared + softening_squared)
    falling = gm * per_r_squared * lanes.sqrt(per_r_squared)
    closing = lanes.smaller(dot(r, v), 0.0)
    passing = (dot(v, v) + _CLOSING_WEIGHT * closing * closing * per_r_squared) * per_r_squared
    return lanes.where_positive(r_squared, falling + lanes.smaller(passing, falling * (1 / _FAINT)))


@inlined
def from_rate_squared(fastest: float) -> float:
    return min(_LONGEST, 1 / math.sqrt(fastest)) if fastest > 0 else FREE_FLIGHT


@inlined
def representable(time: float, h: float) -> float:
    """`h`, rounded so that the clock can add it exactly, and never so short that the clock stands still."""
    return (time + max(h, 1e-15 * abs(time))) - time


@kernel
def shortest(law: Law, x: Floats, v: Floats) -> float:
    """The shortest timescale of any pair that attracts."""
    fastest = lanes.splat(0.0)
    gm, mobile = law.gm, law.mobile
    for i in range(law.sources):
        for j in range(i + 1, law.size, WIDTH):
            (px, py, pz), (ux, uy, uz) = load_vector(x, j), load_vector(v, j)
            offset = nearest_image(px - x[0, i], py - x[1, i], pz - x[2, i], law.box)
            motion = ux - v[0, i], uy - v[1, i], uz - v[2, i]
            pull = gm[i] * load(mobile, j) + load(gm, j) * mobile[i]
            fastest = lanes.larger(fastest, rate_squared(pull, offset, motion, law.softening_squared))
    return from_rate_squared(lanes.largest(fastest))


def fixed_step_for(law: Law, x: Floats, v: Floats) -> float:
    """A step that suits these orbits: an hour, doubled or halved as often as it takes."""
    return round_step(shortest(law, x, v) / _FIXED_STEPS_PER_TIMESCALE)


def round_step(longest: float) -> float:
    return HOUR * 2.0 ** math.floor(math.log2(longest / HOUR))


def crowd_step_for(law: Law, x: Floats, a: Floats) -> float:
    """A Verlet step for a crowd, with no search for close pairs: a fraction of the least √(length / |a|).

    The length is the softening or, with none, a tenth of the distance from the heaviest body.
    """
    pull = np.linalg.norm(a[:, : law.size], axis=0)
    softening = math.sqrt(law.softening_squared)
    distance = np.linalg.norm(x[:, : law.size] - x[:, [np.argmax(law.gm)]], axis=0)
    length = np.full(law.size, softening) if softening > 1e-9 else distance / 10
    rates = pull[length > 0] / length[length > 0]
    return from_rate_squared(rates.max(initial=0.0)) / _CROWD_STEPS_PER_TIMESCALE
