"""What a random walk should do. Nothing here is used to move a photon."""

import math

import numpy as np
from numpy.typing import ArrayLike

from solar.base.arrays import Floats
from solar.base.constants import LIGHT_SPEED

# Milne's constant: the mean cosine at which light leaves a deep scattering layer.
EXIT_COSINE = 0.7104
_TERMS = np.arange(1, 41)


def mean_squared_distance(steps: ArrayLike, free_path: float) -> Floats:
    """⟨r²⟩ = N⟨l²⟩ = 2Nλ², since the cross terms of random directions cancel."""
    return 2 * np.asarray(steps) * free_path**2


def mean_escape_time(radius: float, free_path: float) -> float:
    """t = (R²/2λ + 0.71 R) / c. The first term is 2Nλ² = R²; the second is for the last flight out."""
    return (radius**2 / (2 * free_path) + EXIT_COSINE * radius) / LIGHT_SPEED


def share_escaped(times: ArrayLike, radius: float, free_path: float) -> Floats:
    """Diffusion from the centre of a sphere: 1 + 2 Σ (−1)ⁿ exp(−n²π²t / 6t̄). Good while λ is well under R."""
    scaled = np.asarray(times)[..., None] / mean_escape_time(radius, free_path)
    share = 1 + 2 * np.sum((-1.0) ** _TERMS * np.exp(-((math.pi * _TERMS) ** 2) * scaled / 6), axis=-1)
    return np.where(scaled[..., 0] < 0.05, 0.0, share)  # under 10⁻¹² there, where the series is slow
