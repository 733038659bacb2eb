"""The pipeline from end to end. A `Scene` lists what to draw, and a `Renderer` draws it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

import numpy as np
import pygame
from numpy.typing import ArrayLike

from solar.base.arrays import Floats
from solar.base.compiled import on_all_cores
from solar.base.lanes import WIDTH
from solar.engine import meshes
from solar.engine.bands import Bands
from solar.engine.camera import Camera
from solar.engine.canvas import Canvas, Colours, canvas_of
from solar.engine.clip import MOST_BLOCKERS, Sight, add_dots, add_path, add_pins
from solar.engine.order import place_spheres, sort_marks
from solar.engine.paint import Bench, new_bench, paint, paint_fan
from solar.engine.records import DASHED, DOT, LINE, MARK, SPHERE, Records
from solar.engine.sky import Sky
from solar.engine.text import RGB
from solar.engine.textures import Textures

TOP = 2**30
BLOCKING_RADIUS = 5.0  # pixels: lines are cut exactly where they enter a sphere this large


def _plain(values: ArrayLike, dtype: type = np.float64) -> Any:
    """The one kind of array that the kernels are compiled for."""
    array: Any = np.ascontiguousarray(values, dtype)
    return array if array.flags.writeable else array.copy()


def in_lanes(vectors: Floats) -> Floats:
    """n x 3 vectors as three rows, each a whole number of lanes long. Copied only if need be."""
    if len(vectors) % WIDTH == 0 and vectors.T.flags.carray:
        return vectors.T
    rows = np.empty((3, -(-len(vectors) // WIDTH) * WIDTH))
    rows[:, : len(vectors)], rows[:, len(vectors) :] = vectors.T, np.nan
    return rows


@dataclass
class Scene:
    """Points are in world space, sizes in pixels, and colours 0xAARRGGBB: one each, or one for all."""

    camera: Camera
    backdrop: RGB = (0, 0, 0)
    star_axes: Floats | None = None  # the camera's axes against the stars; None for no stars
    milky_way: bool = True
    detail_radii: Floats = field(default_factory=meshes.DETAIL_RADII.copy)
    spheres: list[Records] = field(default_factory=list)
    batches: list[tuple[Callable[..., int], tuple]] = field(default_factory=list)
    fans: list[tuple[Floats, int]] = field(default_factory=list)
    on_top: list[Records] = field(default_factory=list)

    def path(self, points: Floats, colours: Colours, width: float, dashed: bool = False) -> None:
        """Lines from each point to the next. A row of NaN breaks the path."""
        kind = DASHED if dashed else LINE
        self.batches.append((add_path, (_plain(points), _plain(colours, np.uint32), float(width), kind)))

    def dots(self, points: Floats, colours: Colours, radii: ArrayLike, kind: int = DOT) -> None:
        self.batches.append((add_dots, (_plain(points), _plain(colours, np.uint32), _plain(radii), kind)))

    def pins(self, points: Floats, directions: Floats, heads: Colours, shaft: int, sizes: ArrayLike) -> None:
        """Dots, each with a line along its direction. `sizes` are dot radius, line length and line width."""
        arrays = in_lanes(points), in_lanes(directions), _plain(heads, np.uint32)
        self.batches.append((add_pins, (*arrays, int(shaft), tuple(_plain(sizes).tolist()))))

    def fan(self, points: Floats, colour: int) -> None:
        """A flat fill from the first point, beneath all else."""
        self.fans.append((self.camera.to_camera(points), int(colour)))

    def flat(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        colours: Colours,
        size: float,
        kind: int = LINE,
        layer: int = TOP,
    ) -> None:
        """Marks between pairs of pixels, over all else, or over the farthest `layer` spheres."""
        corners = np.concatenate([np.reshape(starts, (-1, 2)), np.reshape(ends, (-1, 2))], axis=1)
        sane = np.abs(corners).max(axis=1) < 1e6
        marks = np.zeros(len(corners), MARK)
        marks["x"], marks["y"], marks["x2"], marks["y2"] = np.where(sane, corners.T, 0.0)
        marks["colour"], marks["size"], marks["kind"], marks["layer"] = colours, size, kind, layer
        self.on_top.append(marks[sane])

    def sorted_spheres(self) -> Records:
        """The spheres in sight, from far to near."""
        spheres = self.spheres[0] if len(self.spheres) == 1 else _joined(self.spheres)
        place_spheres(spheres, *self.camera.pose, self.camera.lens)
        order = np.flatnonzero(spheres["pixels"] > 0)
        order = order[np.argsort(-spheres["depth"][order], kind="stable")]
        spheres = spheres.take(order)
        spheres["mesh"] = np.searchsorted(self.detail_radii, spheres["pixels"])
        return spheres


def _joined(groups: list[Records]) -> Records:
    return np.concatenate([np.zeros(0, SPHERE), *groups], dtype=SPHERE)


def _sight(camera: Camera, spheres: Records) -> Sight:
    size = spheres["pixels"] * (spheres["opacity"] >= 1)
    largest = np.argsort(-size, kind="stable")[:MOST_BLOCKERS]
    large = spheres.take(largest[size[largest] >= BLOCKING_RADIUS])
    blockers = np.concatenate([large["seen"], large["radius"][:, None], large["box"]], axis=1)
    return Sight(
        *camera.pose,
        camera.lens,
        spheres["depth"].copy(),
        blockers,
        np.empty(2 + 4 * MOST_BLOCKERS),
    )


class Renderer:
    """It keeps the sky and its working space from frame to frame."""

    def __init__(self, textures: Textures | None = None) -> None:
        self.textures = textures or Textures()
        self.patient = True  # wait for textures, so that the same scene always gives the same picture
        self.sharp = True  # whether the last picture had all its textures
        self._sky = Sky()
        self._marks, self._ordered = np.zeros(4096, MARK), np.zeros(4096, MARK)
        self._benches: dict[int, Bench] = {}
        self._size = (0, 0)
        self._bands = Bands()

    def render(self, scene: Scene, surface: pygame.Surface) -> None:
        lens, library = scene.camera.lens, meshes.library()
        spheres = scene.sorted_spheres()
        self.sharp = self.textures.assign(spheres, self.patient)
        marks = self._project(scene, _sight(scene.camera, spheres))
        layers = np.zeros(len(spheres) + 3, np.int64)
        sort_marks(marks, self._ordered, layers)
        self._sky.aim(lens, scene.star_axes, scene.backdrop, scene.milky_way)
        if self._size != surface.size:
            self._size, self._benches = surface.size, {}

        def paint_band(job: tuple[int, Canvas]) -> float:
            (number, band), began = job, perf_counter()
            if number not in self._benches:
                self._benches[number] = new_bench(library, self._size)
            bench = self._benches[number]
            self._sky.paint(band)
            for points, colour in scene.fans:
                paint_fan(band, bench.spans, lens, points, colour)
            paint(band, bench, lens, self._ordered, layers, spheres, self.textures.paints, library)
            return perf_counter() - began

        with canvas_of(surface) as canvas:
            self._bands.took(on_all_cores(paint_band, enumerate(self._bands.of(canvas))))

    def _project(self, scene: Scene, sight: Sight) -> Records:
        """Every line and dot as marks on the screen."""
        count = 0
        for add, arguments in scene.batches:
            count = add(self._marks, count, sight, *arguments)
        if (needed := count + sum(map(len, scene.on_top))) > len(self._marks):
            self._marks, self._ordered = np.zeros(needed * 3 // 2, MARK), np.zeros(needed * 3 // 2, MARK)
            return self._project(scene, sight)
        for marks in scene.on_top:
            marks["layer"] = np.minimum(marks["layer"], len(sight.depths))
            self._marks[count : count + len(marks)] = marks
            count += len(marks)
        return self._marks[:count]
