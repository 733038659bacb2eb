"""Drawing in see-through colours. pygame's shapes replace pixels, so they go on a clear sheet first."""

import math
from itertools import pairwise

import numpy as np
import pygame
from pygame import Vector2, draw

from solar.base.arrays import Floats
from solar.base.vectors import circle
from solar.engine.colours import OPAQUE, unpacked
from solar.engine.records import ARROWHEAD, CIRCLE, DASH_PERIOD, DASHED, DOT, GLOW, HAZE, LINE, SPARK, Records
from solar.engine.text import RGB

_CIRCLE = circle(48, axes=2)
_GLOW_RADII = np.linspace(0.9, 0.05, 18).tolist()  # as shares of the whole


class ClearSheet:
    """It lies over a picture, which starts as a plain backdrop."""

    def __init__(self, picture: pygame.Surface, backdrop: RGB) -> None:
        self._picture, self._clear = picture, (*backdrop, 0)
        self.surface = pygame.Surface(picture.size, pygame.SRCALPHA, 32, (0xFF0000, 0xFF00, 0xFF, OPAQUE))
        self.surface.fill(self._clear)
        picture.fill(backdrop)

    def blend(self, box: Floats | None = None) -> None:
        """Move what is on the sheet to the picture: all of it, or within left, top, right and bottom."""
        area = self.surface.get_rect()
        if box is not None:
            left, top, right, bottom = box.clip(0, area.size * 2).astype(int).tolist()
            area = pygame.Rect(left, top, right - left, bottom - top)
        self._picture.blit(self.surface, area, area)
        self.surface.fill(self._clear, area)

    def draw_marks(self, marks: Records) -> None:
        tiny = ((marks["kind"] == DOT) | (marks["kind"] == SPARK)) & (marks["size"] < 1.2)
        surface, others = self.surface, marks.compress(~tiny)
        columns = [others[name].tolist() for name in ("x", "y", "x2", "y2", "size", "kind", "extra")]
        colours = unpacked(others["colour"]).tolist()
        for x, y, x2, y2, size, kind, extra, colour in zip(*columns, colours, strict=True):
            if kind == LINE:
                self._line(x, y, x2, y2, size, colour)
            elif kind == DASHED:
                self._dashes(Vector2(x, y), Vector2(x2, y2), size, colour, extra)
            elif kind == ARROWHEAD:
                aside = Vector2(y2 - y, x - x2) * size / 2 / (math.hypot(x2 - x, y2 - y) or 1.0)
                draw.polygon(surface, colour, [Vector2(x, y) + aside, Vector2(x, y) - aside, (x2, y2)])
            elif kind == CIRCLE:
                for start, end in pairwise(((x, y) + (size - extra / 2) * _CIRCLE).tolist()):
                    self._line(start[0], start[1], end[0], end[1], extra, colour)
            elif kind == GLOW:
                for share in _GLOW_RADII:  # it falls off as 1/r²
                    opacity = colour[3] * (1 - share**2) ** 2 / (1 + 36 * share**2)
                    draw.circle(surface, (*colour[:3], int(opacity)), (x, y), share * size)
            elif kind == HAZE:
                draw.circle(surface, colour, (x, y), 0.7 * size)
            else:
                draw.aacircle(surface, colour, (x, y), max(1 if kind == SPARK else 2, round(size)))
        if tiny.any():
            self._set_pixels(marks.compress(tiny))

    def _set_pixels(self, dots: Records) -> None:
        x, y = dots["x"], dots["y"]
        dots = dots.compress((x >= 0) & (x < self.surface.width) & (y >= 0) & (y < self.surface.height))
        pygame.surfarray.pixels2d(self.surface)[dots["x"].astype(int), dots["y"].astype(int)] = dots["colour"]

    def _line(self, x: float, y: float, x2: float, y2: float, width: float, colour: list) -> None:
        """pygame puts a pixel's centre at whole numbers, and we put its corner there."""
        draw.aaline(self.surface, colour, (x - 0.5, y - 0.5), (x2 - 0.5, y2 - 0.5), round(width) or 1)

    def _dashes(self, start: Vector2, end: Vector2, width: float, colour: list, travelled: float) -> None:
        """The pattern carries on from the `travelled` pixels of its path that came before."""
        length, period = start.distance_to(end), DASH_PERIOD * width
        along = -((travelled + 0.3 * period) % period)
        while along < length:
            if (first := max(along, 0.0)) < (last := min(along + 0.6 * period, length)):
                a, b = start.move_towards(end, first), start.move_towards(end, last)
                self._line(a.x, a.y, b.x, b.y, width, colour)
            along += period
