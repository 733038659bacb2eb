"""The bodies as circles on the screen, for naming and picking."""

import numpy as np

from solar.base.arrays import Bools, Ints
from solar.engine.camera import Camera
from solar.engine.meshes import POINT
from solar.kernels.occlusion import rule_out_hidden
from solar.view.camera.layout import Placement

_MERGED = 7  # pixels: two bodies this close look like one


class Discs:
    """One entry for each body. One whose centre is behind the camera has NaN for x, y and depth."""

    def __init__(self, layout: Placement, camera: Camera, ui_scale: float) -> None:
        self._layout, self._ui_scale = layout, ui_scale
        self.x, self.y, self.depth = camera.project(layout.positions).T
        (focal, width, height, near), size = camera.lens, layout.radii
        # One that the eye is beside fills the picture, if it is large enough and near enough to matter.
        aside = np.hypot(self.x - width / 2, self.y - height / 2) * self.depth / focal
        beside = np.where(size > np.fmax(0.01 * camera.distance, aside / 2), near * near, np.inf)
        self.radius = focal * size / np.sqrt(np.where(self.depth > size, self.depth**2 - size**2, beside))
        outside = np.maximum(abs(self.x - width / 2) - width / 2, abs(self.y - height / 2) - height / 2)
        self.on_screen = outside < self.radius

    def circle(self, row: int) -> tuple[float, float, float]:
        """x, y and the radius as drawn, which is never less than a dot's."""
        return self.x.item(row), self.y.item(row), max(self.radius.item(row), POINT * self._ui_scale)

    def distinct(self, rows: Ints) -> Bools:
        """Which are on the screen, and neither behind another of `rows` nor merged with an earlier one."""
        circles = np.array([self.x, self.y, self.depth, self.radius]).take(rows, axis=1)
        places, radii = self._layout.positions.take(rows, axis=0), self._layout.radii[rows]
        distinct = self.on_screen[rows] & (circles[3] < 1e4)
        rule_out_hidden(circles, places, radii, float(_MERGED * self._ui_scale), distinct)
        return distinct

    def at(self, pixel: tuple[float, float], reach: float = 0.0) -> int | None:
        """The id of the front body under a pixel, or else of the nearest within reach."""
        gaps = np.hypot(self.x - pixel[0], self.y - pixel[1]) - np.maximum(self.radius, 3 * self._ui_scale)
        gaps[np.isnan(gaps)], ids = np.inf, self._layout.bodies.ids
        if (gaps <= 0).any():
            return int(ids[np.argmin(np.where(gaps <= 0, self.depth - self._layout.radii, np.inf))])
        return int(ids[gaps.argmin()]) if (gaps <= reach).any() else None
