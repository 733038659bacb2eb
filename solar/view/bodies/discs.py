"""The bodies as circles on the screen, for naming and picking."""

import numpy as np

from solar.base.arrays import Bools, Ints
from solar.engine.camera import Camera
from solar.engine.meshes import POINT
from solar.view.camera.layout import Placement

PICK_REACH = 12  # pixels beyond a body's edge
_MERGED = 7  # pixels: two bodies this close look like one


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
        x, y, depth, radius = self.x[rows], self.y[rows], self.depth[rows], self.radius[rows]
        gaps = np.hypot(x - x[:, None], y - y[:, None])
        places, sizes = self._layout.positions[rows], self._layout.radii[rows]
        inside = np.square(places[:, None] - places).sum(axis=2) < sizes**2
        covered = (gaps + 0.5 * radius[:, None] < radius) & (inside | (depth[:, None] > depth))
        order = np.arange(len(rows))
        merged = (gaps < _MERGED * self._ui_scale) & (order[:, None] > order)
        return self.on_screen(rows) & (radius < 1e4) & ~(covered & (gaps > 0) | merged).any(axis=1)

    def at(self, pixel: tuple[float, float]) -> tuple[int | None, bool]:
        """The id of the front body under a pixel, and True; or else of one nearby, and False."""
        if not len(self.x):
            return None, False
        gaps = np.hypot(self.x - pixel[0], self.y - pixel[1]) - np.maximum(self.radius, 3 * self._ui_scale)
        gaps[np.isnan(gaps)], ids = np.inf, self._layout.bodies.ids
        if (gaps <= 0).any():
            return int(ids[np.argmin(np.where(gaps <= 0, self.depth - self._layout.radii, np.inf))]), True
        return int(ids[gaps.argmin()]) if gaps.min() <= PICK_REACH * self._ui_scale else None, False
