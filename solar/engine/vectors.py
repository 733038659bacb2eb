"""Arithmetic on many three-vectors at once, one to a row."""

import numpy as np

from solar.base.arrays import Floats

_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def dot(a: Floats, b: Floats) -> Floats:
    return np.vecdot(a, b)


def cross(a: Floats, b: Floats) -> Floats:
    """As `np.cross`, which takes five times as long for a few vectors."""
    return a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)


def unit(a: Floats) -> Floats:
    return a / np.sqrt(dot(a, a) + 1e-300)[..., None]
