"""The pull of a planet's equatorial bulge. It is what swings a satellite's orbit round the pole."""

from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.constants import G
from solar.physics.vectors import Number, Vector, along, dot


class Bulges(NamedTuple):
    """One row for each planet that has a bulge."""

    bodies: Ints
    sizes: Floats  # J₂R², where R is the equatorial radius
    poles: Floats
    radii: Floats  # the formulas fail inside the planet, so they take r to be at least this


NO_BULGES = Bulges(np.zeros(0, np.int64), np.zeros(0), np.zeros((0, 3)), np.zeros(0))


def bulge_energy(size: float, pole: Floats, offset: Vector, r: Number) -> Number:
    """E = GMm J₂R² (3 sin²φ − 1) / 2r³, where M and m are a kilogram each, and m is at latitude φ."""
    sine = dot(offset, pole) / r
    return G * size * (3 * sine * sine - 1) / (2 * r * r * r)


def bulge_pull(size: float, pole: Floats, offset: Vector, r: Number) -> Vector:
    """F = −∇E = 3GMm J₂R² / 2r⁴ [(5 sin²φ − 1) r̂ − 2 sin φ p̂], where p̂ is the pole."""
    sine = dot(offset, pole) / r
    strength = 3 * G * size / (2 * r * r * r * r)
    return (offset * ((5 * sine * sine - 1) / r) - along(pole, 2 * sine)) * strength
