"""Thousands of photons that leave the centre together, for the statistics."""

import math
from bisect import bisect_right

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import LIGHT_SPEED
from solar.photons.flights import distance_to_surface, random_flights, squared


class PhotonCrowd:
    """All take their Nth flight together, each by its own clock. So the random numbers are drawn in one
    order however time is cut up, and what was found for a later time holds the answer for any earlier one.

    For ⟨r²⟩, a photon that has escaped walks on as if the star had no edge. Leaving it out would drop
    just the farthest photons from the mean.
    """

    def __init__(self, radius: float, free_path: float, count: int, random: np.random.Generator) -> None:
        self._radius, self._free_path, self._random = radius, free_path, random
        self.steps_measured = math.ceil((radius / free_path) ** 2 / 2)  # where 2Nλ² reaches R²
        self._positions, self._clocks = np.zeros((count, 3)), np.zeros(count)
        self._inside = np.ones(count, dtype=bool)
        self._steps = 0
        self._mean_squares, self._measured_at = [0.0], [0.0]
        self._escapes = np.full((count, 2), np.inf)  # time and flights, filled from the top
        self._escaped = 0

    @property
    def known_until(self) -> float:
        """Everything that happens before this time has been worked out."""
        measuring = self._steps < self.steps_measured
        next_measure = self._measured_at[-1] if measuring else math.inf
        return min(next_measure, float(self._clocks.min(where=self._inside, initial=math.inf)))

    def fly(self) -> None:
        """One more flight for each."""
        lengths, directions = random_flights(self._random, len(self._clocks), self._free_path)
        ends = self._positions + lengths[:, None] * directions
        squares = squared(ends)
        self._steps += 1
        self._note_escapes(np.flatnonzero(self._inside & (squares >= self._radius**2)), directions)
        self._positions, self._clocks = ends, self._clocks + lengths / LIGHT_SPEED
        if self._steps <= self.steps_measured:
            self._mean_squares.append(float(squares.mean()))
            self._measured_at.append(float(self._clocks.max()))
        elif not self._inside.all():
            stay = self._inside
            self._positions, self._clocks, self._inside = ends[stay], self._clocks[stay], stay[stay]

    def _note_escapes(self, rows: np.ndarray, directions: Floats) -> None:
        to_go = distance_to_surface(self._positions[rows], directions[rows], self._radius)
        new = self._escapes[self._escaped : self._escaped + len(rows)]
        new[:, 0], new[:, 1] = self._clocks[rows] + to_go / LIGHT_SPEED, self._steps
        self._inside[rows] = False
        self._escaped += len(rows)

    def mean_squares(self, time: float) -> Floats:
        """⟨r²⟩ after 0, 1, 2, ... flights, for as many as every photon had made by `time`."""
        return np.array(self._mean_squares[: bisect_right(self._measured_at, time)])

    def escapes(self, time: float) -> tuple[Floats, Floats]:
        """When each photon that is out by `time` left, in order, and after how many flights."""
        out = self._escapes[self._escapes[:, 0] <= time]
        times, flights = out[np.argsort(out[:, 0], kind="stable")].T
        return times, flights
