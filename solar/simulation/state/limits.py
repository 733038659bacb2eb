"""What a world can hold, and the checks that keep input within it."""

import numpy as np
from numpy.typing import ArrayLike

from solar.base.arrays import Floats
from solar.base.constants import LIGHT_SPEED
from solar.base.errors import SolarError

MOST_BODIES = 100_000
MOST_METEORS = 1_000_000
LONGEST_NAME = 200
LONGEST_TIME = 1e20  # s, two hundred times the age of the universe
# Roomy enough for a cluster of galaxies, and far from overflowing a product of several of them.
LARGEST = {
    "mass": (1e50, "kg"),
    "radius": (1e24, "m"),
    "density": (1e30, "kg/m³"),
    "position": (1e27, "m"),
    "velocity": (LIGHT_SPEED, "m/s"),
    "speed": (LIGHT_SPEED, "m/s"),
}


def check_count(count: int, most: int, what: str) -> None:
    if count < 0:
        raise SolarError(f"The number of {what} cannot be negative. Give 0 or more.")
    if count > most:
        raise SolarError(f"That would make {count:,} {what}, and Solar's limit is {most:,}. Use fewer.")


def name(text: object) -> str:
    if not isinstance(text, str) or not 0 < len(text.strip()) <= LONGEST_NAME:
        raise SolarError(f"A body needs a name of 1 to {LONGEST_NAME} characters, not {repr(text)[:40]}.")
    return text.strip()


def _numbers(values: ArrayLike, what: str) -> Floats:
    try:
        array = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise SolarError(f"A {what} is made of numbers, not {str(values)[:40]}.") from None
    if not np.isfinite(array).all():
        raise SolarError(f"A {what} cannot be NaN or infinite. Give ordinary numbers.")
    _check_size(np.abs(array), what)
    return array


def _check_size(sizes: Floats, what: str) -> None:
    most, unit = LARGEST[what]
    if (sizes > most).any():
        raise SolarError(f"A {what} of {sizes.max():.3g} {unit} is too large. Keep it under {most:.3g}.")


def scalars(values: ArrayLike, count: int, what: str) -> Floats:
    """`count` checked values, from that many or from one that they share."""
    array = _numbers(values, what)
    if array.shape not in ((), (count,)):
        raise SolarError(f"Give one {what} for each of the {count} bodies, not {array.size}.")
    if (array < 0).any():
        raise SolarError(f"A {what} cannot be negative ({array.min():.4g}). Give a positive value.")
    return np.full(count, array)


def vectors(values: ArrayLike, count: int | None, what: str) -> Floats:
    """A checked n × 3 array; `count` is the n that it must have, if any."""
    array = _numbers(values, what)
    array = np.atleast_2d(array) if array.size else array.reshape(0, 3)
    if array.ndim != 2 or array.shape[1] != 3:
        raise SolarError(f"Each {what} needs three numbers: x, y and z.")
    if count not in (None, len(array)):
        raise SolarError(f"Give one {what} for each of the {count}, not {len(array)}.")
    if what == "velocity":
        _check_size(np.linalg.norm(array, axis=1) * (1 - 1e-15), "speed")  # c itself may round upwards
    return array
