"""Finding the middle of a cloud that may lie across the edge of a periodic box."""

import math
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats
from solar.base.vectors import wrapped
from solar.kernels.gravity.density import densest_body
from solar.simulation.state.world import World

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
        densest = densest_body(positions, masses, stride, reach, box)
        around = wrapped(positions - positions[densest], box)
        near = np.linalg.norm(around, axis=1) < reach
        centre = wrapped(positions[densest] + around[near].mean(axis=0), box)
        offsets = wrapped(positions - centre, box)
        distances = np.linalg.norm(offsets, axis=1)
        return cls(centre, offsets, distances, float(np.quantile(distances, _SHARE_HELD)), densest)
