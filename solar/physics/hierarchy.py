"""Which body each body orbits."""

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.compiled import kernel

NO_PRIMARY = -1


@kernel
def find_primaries(masses: Floats, positions: Floats, candidates: Ints) -> Ints:
    """Each body's primary: the lightest heavier body whose Hill sphere holds it, or else the heaviest.

    `candidates` are the possible primaries, heaviest first. The Hill radius is r ∛(m / 3M).
    """
    primaries = np.full(len(masses), NO_PRIMARY)
    done = np.zeros(len(masses), np.bool_)
    for host in candidates:
        done[host] = True
        above = primaries[host]
        hill_squared = np.inf
        if above != NO_PRIMARY:
            share = (masses[host] / (3 * masses[above])) ** (2 / 3) if masses[host] > 0 else 0.0
            hill_squared = _distance_squared(positions, host, above) * share
        for body in range(len(masses)):
            if not done[body] and _distance_squared(positions, body, host) < hill_squared:
                primaries[body] = host
    return primaries


@kernel
def _distance_squared(positions: Floats, i: int, j: int) -> float:
    total = 0.0
    for axis in range(3):
        total += (positions[i, axis] - positions[j, axis]) ** 2
    return total
