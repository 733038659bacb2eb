"""The bodies as circles on the screen, for naming and picking."""

import math

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.engine.camera import NEAR, Camera, Lens
from solar.engine.meshes import POINT
from solar.kernels.compiling import when_ready
from solar.kernels.raster.vectors import dot, onto, read, row
from solar.view.camera.layout import Placement

PICK_REACH = 12  # pixels beyond a body's edge
_MERGED = 7  # pixels: two bodies this close look like one
X, Y, DEPTH, RADIUS = range(4)  # the columns of a table of circles


@when_ready(_nrt=False)
def _project(
    places: Floats, radii: Floats, axes: Floats, eye: Floats, lens: Lens, circles: Floats, on_screen: Bools
) -> None:
    focal, width, height, near = lens
    for i in range(len(radii)):
        seen, size = onto(axes, row(places, i) - read(eye)), radii[i]
        depth = seen[2] if seen[2] >= near else math.nan
        # One that the eye is beside fills the picture, if it is large enough to matter.
        beside = near * near if size > 0.01 / NEAR * near else math.inf
        radius = focal * size / math.sqrt(depth * depth - size * size if depth > size else beside)
        x, y = seen[0] * (focal / depth), seen[1] * (focal / depth)
        circle, on_screen[i] = circles[i], abs(x) < width / 2 + radius and abs(y) < height / 2 + radius
        circle[X], circle[Y], circle[DEPTH], circle[RADIUS] = x + width / 2, y + height / 2, depth, radius


@when_ready(_nrt=False)
def _rule_out_hidden(
    rows: Ints, circles: Floats, places: Floats, radii: Floats, merged: float, distinct: Bools
) -> None:
    for i in range(len(rows)):
        one = circles[rows[i]]
        distinct[i] &= one[RADIUS] < 1e4
        for j in range(len(rows)):
            other, size = circles[rows[j]], radii[rows[j]]
            gap = math.hypot(one[X] - other[X], one[Y] - other[Y])
            if gap < merged and j < i:
                distinct[i] = False
            elif 0 < gap < other[RADIUS] - 0.5 * one[RADIUS]:
                offset = row(places, rows[i]) - row(places, rows[j])
                distinct[i] &= one[DEPTH] <= other[DEPTH] and dot(offset, offset) >= size * size


def warm_up() -> None:
    places, radii, circles, flags = np.zeros((0, 3)), np.zeros(0), np.zeros((0, 4)), np.zeros(0, bool)
    _project(places, radii, np.eye(3), np.zeros(3), Lens(1.0, 1.0, 1.0, 1.0), circles, flags)
    _rule_out_hidden(np.zeros(0, np.int64), circles, places, radii, 0.0, flags)


class Discs:
    """One entry for each body. One whose centre is behind the camera has NaN for x, y and depth."""

    def __init__(self, layout: Placement, camera: Camera, ui_scale: float) -> None:
        self._layout, self._ui_scale, count = layout, ui_scale, len(layout.radii)
        self._circles, self.on_screen = np.empty((count, 4)), np.empty(count, bool)
        self._radii = layout.radii.copy()  # the kernels are compiled for arrays that may be written
        _project(
            layout.positions, self._radii, camera.axes, camera.eye, camera.lens, self._circles, self.on_screen
        )
        self.x, self.y, self.depth, self.radius = self._circles.T

    def circle(self, row: int) -> tuple[float, float, float]:
        """x, y and the radius as drawn, which is never less than a dot's."""
        x, y, _, radius = self._circles[row].tolist()
        return x, y, max(radius, POINT * self._ui_scale)

    def distinct(self, rows: Ints) -> Bools:
        """Which are on the screen, and neither behind another of `rows` nor merged with an earlier one."""
        distinct, merged = self.on_screen[rows], _MERGED * self._ui_scale
        _rule_out_hidden(rows, self._circles, self._layout.positions, self._radii, merged, distinct)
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
