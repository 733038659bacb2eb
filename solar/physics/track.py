"""A `Track`: where the bodies went, as one polynomial for each body in each step.

The integrators write tracks, and everything that looks at the run only reads them. That is why
looking cannot change it.
"""

from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.physics.vectors import Number, Vector, Vectors


class Track(NamedTuple):
    """`terms[step, body]` is a path: x = path[0] + path[1] s + path[2] s² + …, as s runs from 0 to 1."""

    starts: Floats
    lengths: Floats
    terms: Vectors

    @classmethod
    def blank(cls, steps: int, bodies: int, terms: int) -> "Track":
        return cls(np.empty(steps), np.empty(steps), np.empty((steps, bodies, terms, 3)))

    def step_at(self, time: float) -> int:
        """The step that holds `time`; between two steps, the earlier."""
        return max(0, int(self.starts.searchsorted(time)) - 1)

    def part(self, first: int, stop: int) -> "Track":
        return Track(self.starts[first:stop], self.lengths[first:stop], self.terms[first:stop])

    def between(self, after: float, until: float) -> "Track":
        """The steps that overlap a span of time."""
        return self.part(self.step_at(after), int(self.starts.searchsorted(until)))


def position(path: Vectors, s: Number) -> Vector:
    """By Horner's rule."""
    total = path[len(path) - 1]
    for power in range(len(path) - 2, -1, -1):
        total = total * s + path[power]
    return total


def slope(path: Vectors, s: Number) -> Vector:
    """dx/ds: the velocity times the step's length."""
    total = path[len(path) - 1] * (len(path) - 1)
    for power in range(len(path) - 2, 0, -1):
        total = total * s + path[power] * power
    return total


def cubic(x0: Vector, v0: Vector, x1: Vector, v1: Vector, h: Number) -> tuple[Vector, ...]:
    """The terms of Hermite's cubic: the simplest path with these positions and velocities at its ends."""
    excess = x1 - x0 - v0 * h
    gain = (v1 - v0) * h
    return x0, v0 * h, 3 * excess - gain, gain - 2 * excess


def write_cubics(paths: Vectors, x0: Vectors, v0: Vectors, x1: Vectors, v1: Vectors, h: float) -> None:
    for body in range(len(paths)):
        path = paths[body]
        path[0], path[1], path[2], path[3] = cubic(x0[body], v0[body], x1[body], v1[body], h)
