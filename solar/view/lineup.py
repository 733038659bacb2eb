"""The bodies side by side at their true sizes, in order from the heaviest outwards."""

import math
from collections.abc import Callable

import numpy as np
import pygame

from solar.base.arrays import Floats, Ints
from solar.base.readings import Hidden, Reading
from solar.engine.camera import Camera
from solar.engine.scene import Scene
from solar.engine.text import outlined
from solar.scenarios.view_options import ViewOptions
from solar.simulation.simulation import Simulation
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.body_state import BodyState
from solar.sky.everyday import everyday_text
from solar.view.annotations import legend
from solar.view.bodies.looks import Appearances
from solar.view.palette import Palette

MOST_LINED_UP = 14  # the heaviest
_RINGED = 2.2  # the half width that rings take up, in radii
_LAMP = np.array([-0.55, 0.25, 0.8])
_TIP = 0.3  # radians by which each leans towards us, so that rings are open


def lined_up(bodies: Bodies, names: tuple[str, ...]) -> Ints:
    if named := [bodies.row_of(bodies.id_of(name)) for name in names if bodies.is_named(name)]:
        return np.array(named[:MOST_LINED_UP])
    rows = bodies.heaviest(MOST_LINED_UP)
    distances = np.array([math.dist(bodies.positions[row], bodies.positions[rows[0]]) for row in rows])
    for k in range(1, len(rows)):  # a moon stays just after its planet, wherever it is in its orbit
        gaps = np.linalg.norm(bodies.positions[rows[:k]] - bodies.positions[rows[k]], axis=1)
        if gaps.min() < 0.02 * distances[k]:
            distances[k] = distances[gaps.argmin()] * (1 + 1e-9 * k)
    return rows[np.argsort(distances, kind="stable")]


class Lineup:
    def __init__(self) -> None:
        self._appearances = Appearances()
        self._slide = 0.0  # in metres
        self._scale = 1.0  # pixels in a metre
        self._edges: list[tuple[float, int]] = []  # where each body's part of the picture ends, and its id

    def slide(self, pixels: float) -> None:
        self._slide += pixels / self._scale

    def zoom(self, options: ViewOptions, factor: float) -> None:
        options.lineup_zoom = min(100.0, max(0.02, options.lineup_zoom * factor))

    def show_all(self, options: ViewOptions) -> None:
        self._slide, options.lineup_zoom = 0.0, 1.0

    def pick(self, pixel: tuple[float, float]) -> int | None:
        return next((body for edge, body in self._edges if pixel[0] < edge), None)

    def _place(
        self, halves: Floats, heights: Floats, size: tuple[int, int], zoom: float, ui: float
    ) -> Floats:
        """Each centre's x. A first body that dwarfs the rest shows only its edge, until one zooms out."""
        gap, least = 7 * ui, 17 * ui
        cropped = int(len(halves) > 2 and halves[0] > 4 * halves[1:].max())
        room = size[0] - (30 + 80 * cropped) * ui

        def widths(scale: float) -> Floats:
            return 2 * (np.maximum(halves * scale, least) + gap)

        scale = 0.36 * size[1] / heights[cropped:].max()
        while widths(scale)[cropped:].sum() > room and scale * halves[cropped:].max() > least:
            scale *= 0.98
        self._scale = scale * zoom
        taken = widths(self._scale)
        taken[0] += 40 * ui * cropped
        ends = np.cumsum(taken)
        start = max((size[0] - ends[-1]) / 2, 0.0) if zoom <= 1 else 0.0
        start += (
            min(0.0, (size[0] - 15 * ui - ends[-1] - start))
            if zoom <= 1
            else 75 * ui * cropped - taken[0] * cropped
        )
        self._slide = (
            min(max(self._slide * self._scale, 60 * ui - start - ends[-1]), size[0] - 60 * ui - start)
            / self._scale
        )
        return start + self._slide * self._scale + ends - taken / 2

    def draw(
        self,
        surface: pygame.Surface,
        sim: Simulation,
        options: ViewOptions,
        look: tuple[Palette, float, Hidden | None],
        render: Callable[[Scene, pygame.Surface], None],
    ) -> None:
        """`look` is the palette, the UI's scale, and what is hidden; None for that leaves out every word."""
        (palette, ui, hidden), bodies, camera = look, sim.bodies, Camera.flat(surface.size)
        rows, scene = lined_up(bodies, options.lineup), Scene(camera, palette.sky)
        rows, self._edges = rows[bodies.radii[rows] > 0], []
        if not len(rows):
            surface.fill(palette.sky)
            return
        self._appearances.refresh(bodies.looks, palette)
        spheres, true = self._appearances.spheres(rows), bodies.radii[rows]
        halves = true * np.where(spheres["rings"], _RINGED, 1.0)
        x, radii = self._place(halves, true, surface.size, options.lineup_zoom, ui), true * self._scale
        tilts = np.array([BodyState(bodies, sim.settings, row).tilt for row in rows.tolist()])
        spheres["centre"][:, 0], spheres["radius"] = x - surface.width / 2, np.maximum(radii, 0.6)
        spheres["pole"] = np.column_stack(
            [np.sin(tilts), np.cos(tilts) * math.cos(_TIP), np.cos(tilts) * math.sin(_TIP)]
        )
        spheres["meridian"], spheres["lamp"] = (0, 0, 1), spheres["centre"] + _LAMP * camera.distance
        spheres["ambient"] = palette.ambient
        spheres["halo_height"] = np.where(
            spheres["luminous"], np.minimum(0.1, 14 / spheres["radius"]), spheres["halo_height"]
        )
        scene.spheres.append(spheres)
        render(scene, surface)
        self._edges = list(
            zip((x + halves * self._scale + 20 * ui).tolist(), bodies.ids[rows].tolist(), strict=True)
        )
        if hidden is not None:
            for k, row in enumerate(rows.tolist()):
                name = bodies.names[row]
                width = Reading("", 2 * true[k], "length", "", "km", "radius", (name,))
                words = name[:14], everyday_text(width, hidden)
                _name(
                    surface, words, x[k], radii[k] * (1.2 if spheres["rings"][k] else 1), k % 2, palette, ui
                )
            margin, said = round(legend.MARGIN * ui), ("Widths: true, side by side", "Distances: not shown")
            plate = legend.plate((), said, palette, ui, surface.width - 2 * margin)
            surface.blit(plate, plate.get_rect(bottomleft=(margin, surface.height - margin)))


def _name(
    surface: pygame.Surface,
    words: tuple[str, str],
    x: float,
    radius: float,
    above: int,
    palette: Palette,
    ui: float,
) -> None:
    """Above and below by turns, so that small neighbours have room."""
    if not -radius < x < surface.width + radius:
        return
    name, width = (
        outlined(text, round(size * ui), colour, palette.sky)
        for text, size, colour in zip(words, (14, 11), (palette.text, palette.muted), strict=True)
    )
    box = pygame.Rect(0, 0, max(name.width, width.width), name.height + width.height)
    reach = min(radius, 0.3 * surface.height) + 8 * ui + box.height / 2
    box.center = (
        round(min(max(x, 0), surface.width)),
        round(surface.height / 2 + (-reach if above else reach)),
    )
    box.clamp_ip(surface.get_rect().inflate(-8, -8))
    surface.blit(name, name.get_rect(midtop=box.midtop))
    surface.blit(width, width.get_rect(midbottom=box.midbottom))
