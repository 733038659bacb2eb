"""Which body each body orbits."""

import math

from solar.base.arrays import Bools, Floats, Ints
from solar.physics.vectors import Vectors, dot, length

NO_PRIMARY = -1


def hill_radius(mass: float, primary_mass: float, distance: float) -> float:
    """r ∛(m / 3M): within it a body holds a moon against the pull of its own primary."""
    return distance * math.pow(mass / (3 * primary_mass), 1 / 3) if mass > 0 else 0.0


def find_primaries(masses: Floats, x: Vectors, candidates: Ints, primaries: Ints, placed: Bools) -> None:
    """Each body's primary: the lightest heavier body whose Hill sphere holds it, or else the heaviest.

    `candidates` are the possible primaries, heaviest first. `primaries` start as NO_PRIMARY, `placed` False.
    """
    for host in candidates:
        placed[host] = True
        above, reach = primaries[host], math.inf
        if above != NO_PRIMARY:
            reach = hill_radius(masses[host], masses[above], length(x[host] - x[above]))
        for body in range(len(masses)):
            offset = x[body] - x[host]
            if not placed[body] and dot(offset, offset) < reach * reach:
                primaries[body] = host
