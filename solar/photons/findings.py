"""What the crowd has shown so far, beside the theory. The window and the export plot the same figures."""

import math
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.photons import theory

_MOST_ROWS = 400
_BINS_TO_THE_MEAN = 8


@dataclass(frozen=True, eq=False)
class Findings:
    radius: float
    free_path: float
    count: int
    elapsed: float  # s since the photons set off
    mean_squares: Floats  # m², after 0, 1, 2, ... flights
    escape_times: Floats  # s, ascending
    escape_flights: Floats

    @property
    def all_out(self) -> bool:
        return len(self.escape_times) == self.count

    @property
    def mean_escape_time(self) -> float | None:
        """None until the last is out, since the mean of the quick ones would be too short."""
        return float(self.escape_times.mean()) if self.all_out else None

    @property
    def standard_error(self) -> float | None:
        """Of the mean escape time."""
        return float(self.escape_times.std(ddof=1)) / math.sqrt(self.count) if self.all_out else None

    @property
    def expected_escape_time(self) -> float:
        return theory.mean_escape_time(self.radius, self.free_path)

    @property
    def expected_out(self) -> float:
        return self.count * float(theory.share_escaped(self.elapsed, self.radius, self.free_path))

    @property
    def gradient(self) -> float | None:
        """Of the best line through the origin, for ⟨r²⟩ against N."""
        steps = np.arange(len(self.mean_squares), dtype=float)
        return float(steps @ self.mean_squares / (steps @ steps)) if len(steps) > 1 else None

    def spread(self) -> tuple[Ints, Floats, Floats]:
        """N, the measured ⟨r²⟩, and 2Nλ²."""
        steps = np.arange(0, len(self.mean_squares), math.ceil(len(self.mean_squares) / _MOST_ROWS))
        return steps, self.mean_squares[steps], theory.mean_squared_distance(steps, self.free_path)

    def histogram(self) -> tuple[Floats, Floats, Floats]:
        """For each span of time that is over: its middle, the photons that left, and the theory for that."""
        width = self.expected_escape_time / _BINS_TO_THE_MEAN
        bins = math.ceil(self.escape_times[-1] / width) if self.all_out else math.floor(self.elapsed / width)
        edges = width * np.arange(bins + 1)
        counted = np.diff(self.escape_times.searchsorted(edges, side="right")).astype(float)
        expected = self.count * np.diff(theory.share_escaped(edges, self.radius, self.free_path))
        return edges[1:] - width / 2, counted, expected
