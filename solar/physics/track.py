"""A `Track`: where the bodies went, as one polynomial for each step.

The integrators write tracks, and everything that looks at the run only reads them. That is why
looking cannot change it.
"""

from typing import Any, NamedTuple

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.compiled import inlined, kernel


class Track(NamedTuple):
    """In step k, x = Σ terms[k, body, axis, p] sᵖ, where s runs from 0 to 1."""

    starts: Floats
    lengths: Floats
    terms: Floats

    def step_at(self, time: float) -> int:
        """The step that holds `time`; between two steps, the earlier."""
        return max(0, int(self.starts.searchsorted(time)) - 1)

    @classmethod
    def blank(cls, steps: int, bodies: int, terms: int) -> "Track":
        return cls(np.empty(steps), np.empty(steps), np.empty((steps, bodies, 3, terms)))

    def part(self, first: int, stop: int) -> "Track":
        return Track(self.starts[first:stop], self.lengths[first:stop], self.terms[first:stop])


@inlined
def steps_between(track: Track, after: float, until: float) -> range:
    """The steps that overlap a span of time."""
    return range(max(0, int(np.searchsorted(track.starts, after)) - 1), np.searchsorted(track.starts, until))


@inlined
def value(terms: Floats, step: int, body: int, axis: int, s: Any) -> Any:
    """One coordinate, by Horner's rule. `s` is a number or lanes."""
    total = 0.0 * s
    for power in range(terms.shape[3] - 1, -1, -1):
        total = total * s + terms[step, body, axis, power]
    return total


@inlined
def slope(terms: Floats, step: int, body: int, axis: int, s: float) -> float:
    """dx/ds: the velocity times the step's length."""
    total = 0.0
    for power in range(terms.shape[3] - 1, 0, -1):
        total = total * s + power * terms[step, body, axis, power]
    return total


@inlined
def cubic(x0: Any, v0: Any, x1: Any, v1: Any, h: Any) -> tuple[Any, Any, Any, Any]:
    """The terms of Hermite's cubic: the simplest curve with these positions and velocities at its ends."""
    excess = x1 - x0 - h * v0
    gain = h * (v1 - v0)
    return x0, h * v0, 3 * excess - gain, gain - 2 * excess


@kernel
def states(track: Track, bodies: Ints, times: Floats) -> Floats:
    """Position and velocity, indexed [time, body, 0:6]. A body numbered −1 gives NaN."""
    found = np.full((len(times), len(bodies), 6), np.nan)
    terms = track.terms
    for row, time in enumerate(times):
        step = max(0, np.searchsorted(track.starts, time, side="right") - 1)
        length = track.lengths[step]
        s = (time - track.starts[step]) / length
        for column, body in enumerate(bodies):
            for axis in range(3 if body >= 0 else 0):
                found[row, column, axis] = value(terms, step, body, axis, s)
                found[row, column, 3 + axis] = slope(terms, step, body, axis, s) / length
    return found


@kernel
def positions_at(terms: Floats, step: int, s: float) -> Floats:
    """Every body's position, n × 3, a fraction `s` of the way through a step."""
    found = np.empty((terms.shape[1], 3))
    for body in range(len(found)):
        for axis in range(3):
            found[body, axis] = value(terms, step, body, axis, s)
    return found
