"""Colours as single numbers, 0xAARRGGBB: opacity, red, green and blue."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Colours = NDArray[np.uint32]
OPAQUE = 0xFF000000


def with_opacity(colour: int, opacity: float) -> int:
    return int(min(1.0, max(0.0, opacity)) * 255 + 0.5) << 24 | colour & 0xFFFFFF


def packed(colour: ArrayLike, opacity: ArrayLike = 1.0) -> Colours:
    """0xAARRGGBB from red, green and blue (0 to 255, on the last axis) and opacity (0 to 1)."""
    if type(colour) is tuple and isinstance(opacity, float | int):  # the usual case, without NumPy's delay
        red, green, blue = map(int, colour)
        return np.array([with_opacity(red << 16 | green << 8 | blue, opacity)], np.uint32)
    rgb = np.asarray(colour).astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    return faded(rgb, opacity)


def faded(colours: Colours, opacity: ArrayLike) -> Colours:
    if isinstance(opacity, float):  # as in `packed`
        return np.atleast_1d(colours & np.uint32(0xFFFFFF) | np.uint32(with_opacity(0, opacity)))
    alpha = (np.minimum(np.maximum(opacity, 0.0), 1.0) * 255 + 0.5).astype(np.uint32)
    return np.atleast_1d(colours & np.uint32(0xFFFFFF) | alpha << np.uint32(24))


def unpacked(colours: ArrayLike) -> NDArray[np.int64]:
    """Red, green, blue and opacity, each from 0 to 255, on a new last axis."""
    return np.asarray(colours, np.int64)[..., None] >> np.array([16, 8, 0, 24]) & 255
