"""The two-body problem: from a position and velocity to an orbit's elements, and back."""

import math
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats

_ROUNDING = 1e-10  # of GM/r: a body this close to the escape speed just escapes, whatever the last digit says


def orbital_period(semi_major_axis: float, gm: float) -> float:
    """Kepler's third law: T = 2π √(a³ / GM)."""
    return math.tau * semi_major_axis * math.sqrt(semi_major_axis / gm)


def circular_speed(distance: float, gm: float) -> float:
    """v = √(GM / r). The escape speed is √2 times this."""
    return math.sqrt(gm / distance)


@dataclass(frozen=True, eq=False)
class Conic:
    """The path that a body would follow if only its primary pulled on it."""

    gm: float
    energy: float  # J/kg: v²/2 − GM/r
    angular_momentum: Floats  # m²/s: r × v
    eccentricity_vector: Floats  # points at periapsis

    @classmethod
    def through(cls, offset: Floats, motion: Floats, gm: float) -> "Conic":
        """From the position and velocity relative to the primary. Neither `offset` nor `gm` may be zero."""
        distance, speed_squared = math.hypot(*offset), float(motion @ motion)
        eccentricity = ((speed_squared - gm / distance) * offset - (offset @ motion) * motion) / gm
        energy = speed_squared / 2 - gm / distance
        parabolic = abs(energy) < _ROUNDING * gm / distance
        return cls(gm, 0.0 if parabolic else energy, np.cross(offset, motion), eccentricity)

    @property
    def bound(self) -> bool:
        return self.energy < 0

    @property
    def a(self) -> float:
        """The semi-major axis, −GM / 2E: negative for a hyperbola, infinite for a parabola."""
        return -self.gm / (2 * self.energy) if self.energy else math.inf

    @property
    def e(self) -> float:
        return math.hypot(*self.eccentricity_vector)

    @property
    def period(self) -> float | None:
        return orbital_period(self.a, self.gm) if self.bound else None

    @property
    def semi_latus_rectum(self) -> float:
        """p = h² / GM, so that r = p / (1 + e cos θ)."""
        return float(self.angular_momentum @ self.angular_momentum) / self.gm

    @property
    def periapsis(self) -> float:
        return self.semi_latus_rectum / (1 + self.e)

    @property
    def apoapsis(self) -> float | None:
        return self.a * (1 + self.e) if self.bound else None

    @property
    def inclination(self) -> float:
        x, y, z = self.angular_momentum
        return math.atan2(math.hypot(x, y), z)


def state_from_elements(
    gm: float,
    periapsis: float,
    e: float,
    inclination: float = 0.0,
    node: float = 0.0,
    argument: float = 0.0,
    true_anomaly: float = 0.0,
) -> tuple[Floats, Floats]:
    """Position and velocity relative to the primary, on any conic. Angles are in radians."""
    p = periapsis * (1 + e)
    cos, sin = math.cos(true_anomaly), math.sin(true_anomaly)
    position = p / (1 + e * cos) * np.array([cos, sin, 0.0])
    velocity = math.sqrt(gm / p) * np.array([-sin, e + cos, 0.0])
    turn = _rotation(node, 0, 1) @ _rotation(inclination, 1, 2) @ _rotation(argument, 0, 1)
    return turn @ position, turn @ velocity


def _rotation(angle: float, from_axis: int, to_axis: int) -> Floats:
    matrix = np.eye(3)
    matrix[from_axis, from_axis] = matrix[to_axis, to_axis] = math.cos(angle)
    matrix[to_axis, from_axis], matrix[from_axis, to_axis] = math.sin(angle), -math.sin(angle)
    return matrix


def true_anomaly(mean_anomaly: float, e: float) -> float:
    """Solve Kepler's equation, M = E − e sin E (or e sinh H − H for a hyperbola), by halving. e ≠ 1."""
    elliptic = e < 1
    mean = math.remainder(mean_anomaly, math.tau) if elliptic else mean_anomaly
    low, high = (-math.pi, math.pi) if elliptic else (-100.0, 100.0)
    for _ in range(80):
        middle = (low + high) / 2
        reached = middle - e * math.sin(middle) if elliptic else e * math.sinh(middle) - middle
        low, high = (middle, high) if reached < mean else (low, middle)
    half = math.tan(low / 2) if elliptic else math.tanh(low / 2)
    return 2 * math.atan(math.sqrt((1 + e) / abs(1 - e)) * half)
