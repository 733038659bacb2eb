"""The bodies as circles on the screen, for naming and picking."""

import math

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.engine.camera import Camera
from solar.engine.meshes import POINT
from solar.kernels.compiling import when_ready
from solar.kernels.raster.vectors import dot, read
from solar.view.camera.layout import Placement

PICK_REACH = 12  # pixels beyond a body's edge
_MERGED = 7  # pixels: two bodies this close look like one


@when_ready(_nrt=False)
def _rule_out_hidden(circles: Floats, places: Floats, merged: float, distinct: Bools) -> None:
    x, y, depth, radius, size = circles[0], circles[1], circles[2], circles[3], circles[4]
    for i in range(len(x)):
        distinct[i] &= radius[i] < 1e4
        for j in range(len(x)):
            gap = math.hypot(x[i] - x[j], y[i] - y[j])
            if gap < merged and j < i:
                distinct[i] = False
            elif 0 < gap < radius[j] - 0.5 * radius[i]:
                offset = read(places[i]) - read(places[j])
                distinct[i] &= depth[i] <= depth[j] and dot(offset, offset) >= size[j] * size[j]


def warm_up() -> None:
    _rule_out_hidden(np.zeros((5, 0)), np.zeros((0, 3)), 0.0, np.zeros(0, bool))


class Discs:
    """One entry for each body. One whose centre is behind the camera has NaN for x, y and depth."""

    def __init__(self, layout: Placement, camera: Camera, ui_scale: float) -> None:
        self._layout, self._size, self._ui_scale = layout, camera.size, ui_scale
        self.x, self.y, self.depth = camera.project(layout.positions).T
        nearest = np.where(layout.radii > 0.01 * camera.distance, camera.lens.near**2, np.inf)
        tangents = np.where(self.depth > layout.radii, self.depth**2 - layout.radii**2, nearest)
        self.radius = camera.lens.focal * layout.radii / np.sqrt(tangents)

    def circle(self, row: int) -> tuple[float, float, float]:
        """x, y and the radius as drawn, which is never less than a dot's."""
        return float(self.x[row]), float(self.y[row]), max(float(self.radius[row]), POINT * self._ui_scale)

    def on_screen(self, rows: Ints) -> Bools:
        (width, height), radius = self._size, self.radius[rows]
        across, down = np.abs(self.x[rows] - width / 2), np.abs(self.y[rows] - height / 2)
        return (across < width / 2 + radius) & (down < height / 2 + radius)

    def distinct(self, rows: Ints) -> Bools:
        """Which are on the screen, and neither behind another of `rows` nor merged with an earlier one."""
        columns = self.x, self.y, self.depth, self.radius, self._layout.radii
        circles = np.array([column.take(rows) for column in columns])
        distinct = self.on_screen(rows)
        _rule_out_hidden(
            circles, self._layout.positions.take(rows, axis=0), _MERGED * self._ui_scale, distinct
        )
        return distinct

    def at(self, pixel: tuple[float, float]) -> tuple[int | None, bool]:
        """The id of the front body under a pixel, and True; or else of one nearby, and False."""
        if not len(self.x):
            return None, False
        gaps = np.hypot(self.x - pixel[0], self.y - pixel[1]) - np.maximum(self.radius, 3 * self._ui_scale)
        gaps[np.isnan(gaps)], ids = np.inf, self._layout.bodies.ids
        if (gaps <= 0).any():
            return int(ids[np.argmin(np.where(gaps <= 0, self.depth - self._layout.radii, np.inf))]), True
        return int(ids[gaps.argmin()]) if gaps.min() <= PICK_REACH * self._ui_scale else None, False
