"""How long a step can be: a fraction of the shortest time in which any pull can change."""

import math

import numpy as np

from solar.base.constants import G
from solar.physics.gravity import Law, separation
from solar.physics.vectors import Number, Vector, Vectors, dot

FREE_FLIGHT = 1e8  # s: the timescale when nothing pulls, and any step is exact
_LONGEST = 1e18  # s
_FAINT = 1e-9  # a pass that bends a path by less than this angle need not be followed closely
# A closing pair will be nearer by the end of the step. Without this, a comet of e = 0.999 misses by 1e-4 AU.
_CLOSING_WEIGHT = 5.0


def rate_squared(gm: Number, offset: Vector, motion: Vector, softening: float) -> Number:
    """1 / τ² for a pair: a pull changes as they fall together (GM/r³) and as they fly past (v²/r²)."""
    per_r_squared = 1.0 / (dot(offset, offset) + softening * softening)
    falling = gm * per_r_squared * np.sqrt(per_r_squared)
    closing = np.minimum(dot(offset, motion), 0.0)
    passing = (dot(motion, motion) + _CLOSING_WEIGHT * closing * closing * per_r_squared) * per_r_squared
    return falling + np.minimum(passing, falling * (1 / _FAINT))


def from_rate_squared(fastest: float) -> float:
    return min(_LONGEST, 1 / math.sqrt(fastest)) if fastest > 0 else FREE_FLIGHT


def shortest(law: Law, x: Vectors, v: Vectors) -> float:
    """The shortest timescale of any pair that attracts."""
    fastest = 0.0
    for i in range(law.sources):
        for j in range(i + 1, law.size):
            offset = separation(x[i], x[j], law.box)
            if dot(offset, offset) > 0:
                # A body's mass counts only if the other is free to answer it.
                mass = (0.0 if law.held[j] else law.masses[i]) + (0.0 if law.held[i] else law.masses[j])
                fastest = max(fastest, rate_squared(G * mass, offset, v[j] - v[i], law.softening))
    return from_rate_squared(fastest)


def representable(time: float, h: float) -> float:
    """`h`, rounded so that the clock can add it exactly, and never so short that the clock stands still."""
    return (time + max(h, 1e-15 * abs(time))) - time
