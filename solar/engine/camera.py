"""A perspective camera. In camera space x is right, y is down and z is ahead, as on the screen."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import inlined, kernel
from solar.engine.vectors import Axes, Vector, minus, onto, row

HALF_ANGLE = math.radians(14)  # from the middle of the picture to its nearest edge
NEAR = 1e-4  # the near plane, as a share of the distance to the target


class Lens(NamedTuple):
    """What a kernel needs to put camera space on the screen."""

    focal: float  # pixels
    width: float
    height: float
    near: float


@inlined
def to_screen(point: Vector, lens: Lens) -> tuple[float, float]:
    """Perspective: divide by the distance ahead."""
    scale = lens.focal / point[2]
    return lens.width / 2 + point[0] * scale, lens.height / 2 + point[1] * scale


@kernel
def _project(points: Floats, eye: Vector, axes: Axes, lens: Lens) -> None:
    for k in range(len(points)):
        seen = onto(axes, minus(row(points, k), eye))
        depth = seen[2] if seen[2] >= lens.near else math.nan
        points[k, 0], points[k, 1] = to_screen((seen[0], seen[1], depth), lens)
        points[k, 2] = depth


@dataclass(frozen=True, eq=False)
class Camera:
    """It looks at `target` from `distance` away, with the world's z axis up the screen."""

    target: Floats
    distance: float
    azimuth: float  # radians
    elevation: float
    size: tuple[int, int]

    @cached_property
    def axes(self) -> Floats:
        """Right, down and ahead, as rows: `axes @ vector` turns a world vector into camera space."""
        east, north = math.cos(self.azimuth), math.sin(self.azimuth)
        level, up = math.cos(self.elevation), math.sin(self.elevation)
        return np.array(
            [[-north, east, 0.0], [up * east, up * north, -level], [-level * east, -level * north, -up]]
        )

    @cached_property
    def eye(self) -> Floats:
        return self.target - self.distance * self.axes[2]

    @cached_property
    def lens(self) -> Lens:
        focal = min(self.size) / 2 / math.tan(HALF_ANGLE)
        return Lens(focal, float(self.size[0]), float(self.size[1]), NEAR * self.distance)

    @property
    def pixel(self) -> float:
        """The width of one pixel at the target's distance."""
        return self.distance / self.lens.focal

    def to_camera(self, points: Floats) -> Floats:
        return (points - self.eye) @ self.axes.T

    @cached_property
    def pose(self) -> tuple[Any, Any]:
        """The eye and the axes as tuples, for a kernel."""
        return tuple(self.eye.tolist()), tuple(map(tuple, self.axes.tolist()))

    def project(self, points: Floats) -> Floats:
        """Screen x, y and depth for points in world space; all NaN for one behind the near plane."""
        found = np.array(points, float, order="C")
        _project(found.reshape(-1, 3), *self.pose, self.lens)
        return found

    def on_level(self, pixel: tuple[float, float], height: float) -> Floats | None:
        """Where the ray through `pixel` meets the plane z = `height`, if it does so in front."""
        ray = (
            np.array([pixel[0] - self.size[0] / 2, pixel[1] - self.size[1] / 2, self.lens.focal]) @ self.axes
        )
        drop = height - self.eye[2]
        if abs(ray[2]) < 1e-6 or drop * ray[2] <= 0:
            return None
        return self.eye + ray * (drop / ray[2])
