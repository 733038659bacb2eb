"""A surface's pixels as one row of 0xAARRGGBB numbers, and arithmetic on such colours."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from solar.base.compiled import inlined
from solar.base.lanes import WIDTH

Colours = NDArray[np.uint32]
OPAQUE = 0xFF000000
_MASKS = (0xFF0000, 0x00FF00, 0x0000FF)


class Canvas(NamedTuple):
    """Pixel (x, y) is `pixels[y * stride + x]`. Only rows from `top` up to `bottom` are drawn on."""

    pixels: Colours
    stride: int
    width: int
    top: int
    bottom: int


@contextmanager
def canvas_of(surface: pygame.Surface) -> Iterator[Canvas]:
    """The surface's own memory, or a stand-in if its pixels have another layout or it is very narrow."""
    usual = surface.get_bitsize() == 32 and surface.get_masks()[:3] == _MASKS and surface.width >= WIDTH
    target = (
        surface if usual else pygame.Surface((max(WIDTH, surface.width), surface.height), 0, 32, (*_MASKS, 0))
    )
    parent, (left, top) = target.get_abs_parent(), target.get_abs_offset()
    stride = parent.get_pitch() // 4
    pixels = np.asarray(_Memory(parent))[top * stride + left :]
    yield Canvas(pixels, stride, target.width, 0, target.height)
    if not usual:
        surface.blit(target, (0, 0))


class _Memory:
    """A surface's memory with no lock on it: numba may keep an argument alive, and a lock stops blits."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.owner = surface
        self.__array_interface__ = {
            "shape": (surface.get_pitch() // 4 * surface.height,),
            "typestr": "=u4",
            "data": (surface._pixels_address, False),
            "version": 3,
        }


def packed(colour: ArrayLike, opacity: ArrayLike = 1.0) -> Colours:
    """0xAARRGGBB from red, green and blue (0 to 255, on the last axis) and opacity (0 to 1)."""
    if type(colour) is tuple and isinstance(opacity, float | int):  # the usual case, without NumPy's delay
        red, green, blue = map(int, colour)
        alpha = int(min(1.0, max(0.0, opacity)) * 255 + 0.5)
        return np.array([alpha << 24 | red << 16 | green << 8 | blue], np.uint32)
    rgb = np.asarray(colour).astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    return faded(rgb, opacity)


def faded(colours: Colours, opacity: ArrayLike) -> Colours:
    alpha = (np.minimum(np.maximum(opacity, 0.0), 1.0) * 255 + 0.5).astype(np.uint32)
    return np.atleast_1d(colours & np.uint32(0xFFFFFF) | alpha << np.uint32(24))


@inlined
def mixed(under: Any, over: Any, share: int) -> int:
    """`share` 256ths of `over` on `under`. Red and blue sit far enough apart to share a multiplication."""
    rest = 256 - share
    red_blue = (under & 0xFF00FF) * rest + (over & 0xFF00FF) * share + 0x800080
    green = (under & 0x00FF00) * rest + (over & 0x00FF00) * share + 0x008000
    return OPAQUE | (red_blue & 0xFF00FF00 | green & 0x00FF0000) >> 8


@inlined
def strength(colour: Any) -> float:
    """A colour's opacity in 256ths."""
    return (colour >> 24) * (256 / 255)
