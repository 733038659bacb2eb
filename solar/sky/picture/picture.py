"""An observer's sky as an engine scene: air, stars, bodies and land, with the labels that go on them."""

import math
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.base.vectors import unit
from solar.engine.camera import Camera
from solar.engine.colours import packed, unpacked
from solar.engine.records import DOT, GLOW, RING_OUTER, Record, new_marks
from solar.engine.scene import Scene
from solar.engine.stars import catalogue, sparks
from solar.engine.text import RGB
from solar.simulation.state.body_state import BodyState
from solar.sky.brightness import magnitudes
from solar.sky.observer import Observer
from solar.sky.picture.air import DARK_LIMIT, Air
from solar.sky.picture.constellations import star_chart
from solar.sky.picture.gaze import Gaze, Panorama
from solar.view.annotations.labels import Label, shortened
from solar.view.bodies.lighting import LEAST_SHADED, add_shadows, near_a_shadow
from solar.view.bodies.looks import Appearances

TEXT, STAR_NAME, FIGURE_NAME, FIGURE = (244, 246, 252), (186, 198, 220), (122, 164, 214), (96, 140, 200)
_LEAST_DISC = 1.0  # pixels of radius
_LARGEST_POINT = 2.5  # a bright body is a point of light up to this radius
_MOST_DISCS = 24
_NEAR = 2e-3  # radians of radius
_LAST_LIGHT = 0.015  # of the Sun: with less left uncovered, its corona shows
_WIDE = math.radians(100)
_LEAST_FOR_FIGURES = math.radians(8)


class SkyConditions(NamedTuple):
    """What is the same whichever way the observer looks."""

    observer: Observer
    air: Air
    appearances: Appearances
    rows: Ints  # of the bodies to draw, the heaviest first
    turn: Floats  # `turn @ vector` takes a vector from the horizon's axes to the gaze's


class SkyPicture:
    def __init__(
        self, conditions: SkyConditions, gaze: Gaze, ui_scale: float, milky_way: bool = False
    ) -> None:
        self.conditions, self.gaze, self.ui_scale = conditions, gaze, ui_scale
        self.observer, air = conditions.observer, conditions.air
        self.scene = Scene(Camera.flat(gaze.size))
        self.scene.air = air.gradient(gaze, conditions.turn @ self.observer.horizon, milky_way)
        self.scene.land = air.land(gaze) if gaze.has_horizon else []
        # A narrow view shows fainter things, as a telescope does.
        self._limit = air.limit + min(2.5, max(0.0, 1.2 * math.log10(_WIDE / gaze.field)))
        self.labels: list[Label] = []

    def is_up(self, directions: Floats, angular_radii: Floats | float = 0.0) -> Bools:
        """`directions` are on the gaze's axes."""
        return (directions[:, 2] + angular_radii > -self.observer.refraction) | (not self.gaze.has_horizon)

    def line(self, starts: Floats, ends: Floats, colour: RGB, opacity: float, width: float) -> None:
        """Between pairs of pixels, behind the bodies."""
        lengths = np.abs(ends - starts).sum(axis=1)
        longest = self.gaze.size[0] / 2 if isinstance(self.gaze, Panorama) else 1e6  # not from edge to edge
        seen = self.gaze.in_view(starts, lengths) & (lengths < longest)
        ink = packed(colour, opacity)
        self.scene.flat(starts[seen], ends[seen], ink, width * self.ui_scale, layer=0)

    def label(self, texts: list[str], directions: Floats, ink: RGB, gap: int, on_path: bool = False) -> None:
        pixels, (width, height) = self.gaze.pixels(directions), self.gaze.size
        for k in np.flatnonzero(self.gaze.in_view(pixels) & self.is_up(directions)).tolist():
            label = Label(texts[k], pixels[k, 0], pixels[k, 1], gap * self.ui_scale, ink, on_body=on_path)
            self.labels.append(label._replace(away=(label.x - width / 2, -height / 5)) if on_path else label)

    # Stars.

    def add_stars(self, figures: bool) -> None:
        stars, chart = catalogue(), star_chart()
        if not (count := int(stars.magnitudes.searchsorted(self._limit - 0.5))):
            return
        darkness = min(1.0, (self.conditions.air.limit - 3) / (DARK_LIMIT - 4))
        figures = figures and darkness > 0 and self.gaze.field > _LEAST_FOR_FIGURES
        needed = max(count, chart.ends.max() + 1) if figures else count
        directions = self.observer.star_directions(np.vstack([stars.directions[:needed], chart.middles]))
        directions = directions @ self.conditions.turn.T
        pixels = self.gaze.pixels(directions)
        seen = np.flatnonzero(self.gaze.in_view(pixels[:count], 3))
        above_limit = 1.15 * (self._limit - stars.magnitudes[seen])
        self.scene.on_top.append(sparks(pixels[seen], stars.colours[seen], above_limit, self.ui_scale))
        named = {name: row for name, row in chart.stars.items() if row < count}
        self.label(list(named), directions[list(named.values())], STAR_NAME, 3)
        if figures:
            self.line(pixels[chart.ends[::2]], pixels[chart.ends[1::2]], FIGURE, 0.65 * darkness, 1.1)
            self.label(chart.figures, directions[-len(chart.figures) :], FIGURE_NAME, 0)

    # Bodies.

    def add_bodies(self, chosen: int | None) -> None:
        """Each at its true size, or as a point of light. The `chosen` row is named however faint it is."""
        observer, (_, _, looks, rows, turn), ui = self.observer, self.conditions, self.ui_scale
        directions, sizes = observer.directions[rows] @ turn.T, observer.angular_radii[rows]
        pixels, radii = self.gaze.circles(directions, sizes)
        seen = self.gaze.in_view(pixels, RING_OUTER * radii + 60 * ui)
        if not seen.any():
            return
        rows, directions, pixels, radii = rows[seen], directions[seen], pixels[seen], radii[seen]
        up, above_limit = self.is_up(directions, sizes[seen]), self._limit - magnitudes(observer, rows)
        is_star = looks.is_star[rows]
        is_disc = radii >= np.where(is_star | (above_limit < 3), _LEAST_DISC, _LARGEST_POINT * ui)
        hidden = _hidden(pixels, radii, observer.distances[rows])
        if (points := (above_limit > 0) & (radii < _LARGEST_POINT * ui) & ~hidden).any():
            colours = packed((unpacked(looks.inks[rows[points]])[:, :3] + 255) // 2)  # a point looks pale
            self.scene.on_top.append(sparks(pixels[points], colours, above_limit[points].clip(1.5, 11), ui))
        discs = np.flatnonzero(is_disc)[:_MOST_DISCS]
        discs = discs[np.argsort(observer.distances[rows[discs]])]
        self._add_discs(rows[discs], directions[discs], pixels[discs], radii[discs])
        for k in np.flatnonzero(up & (is_star | (above_limit > 9) & ~is_disc & ~hidden)).tolist():
            self._add_glare(int(rows[k]), pixels[k], float(radii[k]))
        named = up & ~hidden & self.gaze.in_view(pixels) & (is_disc | (above_limit > 0.5) | (rows == chosen))
        for k in np.flatnonzero(named)[:_MOST_DISCS].tolist():
            name, body = shortened(observer.bodies.names[rows[k]]), int(observer.bodies.ids[rows[k]])
            reach = max(float(radii[k]), (8 if is_star[k] else 4) * ui)
            self.labels.append(Label(name, pixels[k, 0], pixels[k, 1], reach, TEXT, body, True))
            if above_limit[k] <= 0 and not is_disc[k]:  # too faint to see, so say where it is
                self.scene.flat(pixels[k], pixels[k], packed(TEXT, 0.45), 2 * ui, DOT)

    def _sun_colour(self, row: int) -> Floats:
        """Thick air near the horizon takes out the blue."""
        own = 0.45 * np.array(self.conditions.appearances.looks[row].colour) + 0.55 * 255
        low = math.exp(-max(0.0, self.observer.altitudes[row]) / 0.06) * self.conditions.air.reddens
        return own * (1, 1 - 0.06 * low, 1 - 0.3 * low)

    def _add_glare(self, row: int, pixel: Floats, radius: float) -> None:
        ui, colour = self.ui_scale, packed((225, 230, 245), 0.5)
        reach = 22 * ui
        if self.conditions.appearances.is_star[row]:
            left = 1 - self.conditions.air.covered * (row == self.observer.sun)
            colour, reach = packed(self._sun_colour(row), left**0.4), min(7 * radius, 2.5 * radius + 90 * ui)
            reach = max(reach, 80 * ui)
            if radius < 5.5 * ui and left > 0:  # it dazzles, so it looks larger than it is
                self.scene.flat(pixel, pixel, packed((255, 253, 240), left**0.2), 5.5 * ui * left**0.2, DOT)
            if radius < 5.5 * ui and left == 0:  # the corona, round a black dot
                colour, reach = packed((235, 240, 255)), 60 * ui
                self.scene.flat(pixel, pixel, packed((4, 6, 16)), 3.5 * ui, DOT)
            if 0 < left < _LAST_LIGHT and (moon := self.observer.moon) is not None:  # a diamond ring
                cover = self.gaze.pixels(self.observer.directions[[moon]] @ self.conditions.turn.T)[0]
                bead = pixel + radius * unit(pixel - cover)
                for size, kind in ((radius, GLOW), (radius / 7, DOT)):
                    self.scene.flat(bead, bead, packed((255, 253, 240)), min(size, 1e3), kind)
        if reach < 1e4:
            self.scene.on_top.append(new_marks(pixel, pixel, colour, reach, GLOW, 0))

    def _add_discs(self, rows: Ints, directions: Floats, pixels: Floats, radii: Floats) -> None:
        """From near to far. Each is turned so that the flat camera sees the side that the observer does."""
        if not len(rows):
            return
        (observer, air, looks, _, turn), camera = self.conditions, self.scene.camera
        spheres, bodies, depths = looks.spheres(rows), observer.bodies, 1.05 ** np.arange(len(rows))
        spheres["centre"] = camera.eye + camera.ray(pixels) * depths[:, None]
        spheres["radius"] = radii * depths
        spheres["airlight"] = packed(
            air.colours(directions.T).T.clip(0, 255) * (1 - 0.7 * (air.covered > 1 - _LAST_LIGHT))
        )
        near = observer.angular_radii[rows] > _NEAR  # our own world lights its night side
        spheres["ambient"], spheres["dusk"] = 0.07 * near * (air.limit > 0 and not air.covered), 0.1
        large = np.flatnonzero(radii >= LEAST_SHADED)
        stars = np.array([] if observer.sun is None else [observer.sun], np.int64)
        shaded = large[near_a_shadow(bodies, rows[large], stars)]
        for k, row in enumerate(rows.tolist()):
            sphere = spheres[k]
            if sphere["luminous"]:
                self._shine(sphere, row)
                continue
            to_scene = camera.axes.T @ self.gaze.turn_at(directions[k]) @ turn
            own_axes = BodyState(bodies, observer.world.settings, row).orientation(observer.world.since_j2000)
            sphere["meridian"], _, sphere["pole"] = own_axes @ (to_scene @ observer.horizon).T
            sphere["lamp"] = sphere["centre"] + to_scene @ observer.sunlight[row] * camera.distance
            if k in shaded:
                add_shadows(sphere, bodies, row, to_scene @ observer.horizon)
        self.scene.spheres.append(spheres)

    def _shine(self, sphere: Record, row: int) -> None:
        """A star is a plain bright disc. Its corona shows only when the last of that is covered."""
        if self.conditions.appearances.is_star[row]:
            corona = max(0, 1 - (1 - self.conditions.air.covered) / _LAST_LIGHT) * (row == self.observer.sun)
            sphere["surface"], sphere["colour"] = 0, packed(self._sun_colour(row))[0]
            sphere["halo"], sphere["halo_height"] = packed((226, 234, 255), corona)[0], 1.5 * (corona > 0)
            sphere["flicker"] = 2.0


def _hidden(pixels: Floats, radii: Floats, distances: Floats) -> Bools:
    """Which are wholly behind another."""
    gaps = np.hypot(pixels[:, :1] - pixels[:, 0], pixels[:, 1:] - pixels[:, 1])
    return np.any((gaps + radii[:, None] < radii) & (distances[:, None] > distances), axis=1)
