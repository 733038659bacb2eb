"""A surface's pixels as one row of 0xAARRGGBB numbers, and arithmetic on such colours."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pygame

from solar.engine.colours import OPAQUE, Colours
from solar.kernels.compiling import inlined
from solar.kernels.lanes import WIDTH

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
