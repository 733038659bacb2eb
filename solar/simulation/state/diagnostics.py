"""What can be worked out from the bodies at one moment: forces, energies, momenta and orbits."""

import math
from typing import Any

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.constants import G
from solar.physics.hierarchy import NO_PRIMARY
from solar.physics.orbits import Conic
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.forces import (  # noqa: F401
    Energy,
    accelerations,
    field,
    held,
    hill_primaries,
    law,
    system_energy,
)
from solar.simulation.state.settings import Settings

LEAST_COMPANION = 0.05  # of the heaviest mass, for the two to count as a binary
OUTSIDE_A_PAIR = 2.0  # times their separation: no nearer orbit round both is stable
_PRIMARY_CANDIDATES = 32  # only the heaviest few can be primaries, so a crowd costs O(n)


def momentum(bodies: Bodies) -> Floats:
    return bodies.masses @ bodies.velocities


def angular_momentum(bodies: Bodies) -> Floats:
    """About the origin."""
    return bodies.masses @ np.cross(bodies.positions, bodies.velocities)


def centre_of_mass(bodies: Bodies) -> tuple[Floats, Floats]:
    """Its position and velocity; zero if nothing has mass."""
    total = bodies.masses.sum() or 1.0
    return bodies.masses @ bodies.positions / total, momentum(bodies) / total


def primaries(bodies: Bodies, settings: Settings) -> Ints:
    """For each body, the row of the body that it orbits, or NO_PRIMARY."""
    if settings.gravity == "sun":
        return np.where(np.arange(len(bodies)) == 0, NO_PRIMARY, 0)
    return hill_primaries(bodies.masses, bodies.positions, bodies.heaviest(_PRIMARY_CANDIDATES))


def relative_state(bodies: Bodies, settings: Settings, row: int) -> tuple[Floats, Floats]:
    """Position and velocity relative to the body's primary, or to the origin if it has none."""
    primary = primaries(bodies, settings)[row]
    if primary == NO_PRIMARY:
        return bodies.positions[row], bodies.velocities[row]
    centre, drift, _ = centres(bodies, settings, row, primary)
    return bodies.positions[row] - centre, bodies.velocities[row] - drift


def outside_binary(bodies: Bodies, settings: Settings, rows: Any, primaries: Any) -> Any:
    """Whether each body goes round the two heaviest as one. Takes one row or an array of them."""
    pair = bodies.heaviest(2)
    if len(bodies) < 3 or bodies.masses[pair[1]] <= LEAST_COMPANION * bodies.masses[pair[0]]:
        return np.False_
    if settings.gravity == "sun" or bodies.pinned[pair].any() or _is_cloud(bodies):
        return np.False_
    stars = bodies.take(pair)
    distances = np.linalg.norm(bodies.positions[rows] - centre_of_mass(stars)[0], axis=-1)
    return (primaries == pair[0]) & (distances > OUTSIDE_A_PAIR * math.dist(*stars.positions))


def centres(bodies: Bodies, settings: Settings, rows: Any, primaries: Any) -> tuple[Floats, Floats, Floats]:
    """The position, velocity and mass of what each body goes round: its primary, or a binary."""
    place, drift, mass = bodies.positions[primaries], bodies.velocities[primaries], bodies.masses[primaries]
    outside = outside_binary(bodies, settings, rows, primaries)
    if not outside.any():
        return place, drift, mass
    stars = bodies.take(bodies.heaviest(2))
    centre, velocity = centre_of_mass(stars)
    return (
        np.where(outside[..., None], centre, place),
        np.where(outside[..., None], velocity, drift),
        np.where(outside, stars.masses.sum(), mass),
    )


def orbit(bodies: Bodies, settings: Settings, row: int, primary: int) -> Conic | None:
    """The body's orbit about the one in row `primary`; None where there is no pull to make one. Also None
    for a member of a cloud that outruns its primary, since the rest of the cloud may hold it all the same."""
    if primary == NO_PRIMARY or settings.gravity == "off":
        return None
    centre, drift, mass = centres(bodies, settings, row, primary)
    primary_is_held = bodies.pinned[primary] or (settings.gravity == "sun" and primary == 0)
    gm = float(G * (mass + (0.0 if primary_is_held else bodies.masses[row])))  # G(M + m) if both can move
    offset = bodies.positions[row] - centre
    if gm < 1e-30 or not offset.any():
        return None
    conic = Conic.through(offset, bodies.velocities[row] - drift, gm)
    return conic if conic.bound or not _is_cloud(bodies) else None


def _is_cloud(bodies: Bodies) -> bool:
    """Whether there are many bodies, and none has as much as a quarter of the mass."""
    return len(bodies) > _PRIMARY_CANDIDATES and 4 * bodies.masses.max() < bodies.masses.sum()
