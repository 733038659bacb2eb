"""Finding the middle of a cloud that may lie across the edge of a periodic box."""

import math
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import kernel
from solar.simulation.state.world import World
from solar.simulation.stepping.motion import wrapped

_NEIGHBOURHOOD = 0.05  # of the box
_SHARE_HELD = 0.9
_MOST_CANDIDATES = 1000  # among more, only an even sample is tried as the densest


@dataclass(frozen=True, eq=False)
class Core:
    centre: Floats  # the centroid of the densest neighbourhood
    offsets: Floats  # of each particle's nearest image from there
    distances: Floats
    radius: float  # it holds 90% of the particles
    densest: int  # the row of the particle at the heart of that neighbourhood

    @classmethod
    def of(cls, world: World) -> "Core":
        """The world must have a box, and some bodies."""
        positions, masses, box = world.bodies.positions, world.bodies.masses, world.settings.box
        reach, stride = _NEIGHBOURHOOD * box, math.ceil(len(masses) / _MOST_CANDIDATES)
        x, y, z = positions.T.copy()
        densest = _densest(x, y, z, masses.copy(), stride, reach, box)
        around = wrapped(positions - positions[densest], box)
        near = np.linalg.norm(around, axis=1) < reach
        centre = wrapped(positions[densest] + around[near].mean(axis=0), box)
        offsets = wrapped(positions - centre, box)
        distances = np.linalg.norm(offsets, axis=1)
        return cls(centre, offsets, distances, float(np.quantile(distances, _SHARE_HELD)), densest)


@kernel
def _densest(x: Floats, y: Floats, z: Floats, masses: Floats, stride: int, reach: float, box: float) -> int:
    """The row with the most mass within `reach`, each mass weighted by 1 − (r / reach)²."""
    best, most, weights = 0, -1.0, np.empty(len(x))
    for i in range(0, len(x), stride):
        for j in range(len(x)):
            dx, dy, dz = abs(x[j] - x[i]), abs(y[j] - y[i]), abs(z[j] - z[i])
            dx, dy, dz = min(dx, box - dx), min(dy, box - dy), min(dz, box - dz)
            weights[j] = masses[j] * max(0.0, reach * reach - dx * dx - dy * dy - dz * dz)
        total = np.sum(weights)
        if total > most:
            best, most = i, total
    return best
