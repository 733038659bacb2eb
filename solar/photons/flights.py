"""One flight of a photon, from one scattering to the next."""

import math

import numpy as np

from solar.base.arrays import Floats


def random_flights(random: np.random.Generator, count: int, free_path: float) -> tuple[Floats, Floats]:
    """Lengths l = −λ ln ξ, and unit directions (n × 3) spread evenly over the sphere."""
    xi, height, turn = random.random((3, count))
    lengths = -free_path * np.log(1 - xi)  # 1 − ξ is as random as ξ, and never zero
    z = 2 * height - 1  # equal slices of a sphere have equal areas
    across, angle = np.sqrt(1 - z * z), math.tau * turn
    return lengths, np.column_stack([across * np.cos(angle), across * np.sin(angle), z])


def squared(vectors: Floats) -> Floats:
    return np.einsum("ij,ij->i", vectors, vectors)


def distance_to_surface(starts: Floats, directions: Floats, radius: float) -> Floats:
    """From points inside the sphere: the positive root of |start + s direction|² = R²."""
    outward = np.einsum("ij,ij->i", starts, directions)
    return np.sqrt(outward**2 + radius**2 - squared(starts)) - outward
