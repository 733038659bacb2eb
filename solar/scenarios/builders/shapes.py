"""What the builders of crowds share."""

import numpy as np

from solar.base.arrays import Floats


def numbered(stem: str, count: int) -> list[str]:
    return [f"{stem} {number}" for number in range(1, count + 1)]


def circling(radii: Floats, angles: Floats, speeds: Floats) -> tuple[Floats, Floats]:
    """Positions and velocities that go anticlockwise round the origin, in the x-y plane."""
    cos, sin, zero = np.cos(angles), np.sin(angles), np.zeros(len(radii))
    outward, along = np.column_stack([cos, sin, zero]), np.column_stack([-sin, cos, zero])
    return radii[:, None] * outward, speeds[:, None] * along


def softened_circular_speed(radii: Floats, gm: Floats | float, softening: float) -> Floats:
    """v² / r = GM r / (r² + ε²)^(3/2)."""
    return radii * np.sqrt(gm / (radii**2 + softening**2) ** 1.5)
