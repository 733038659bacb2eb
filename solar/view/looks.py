"""Bodies as spheres and dots: their surfaces, spin, lighting and glow."""

import math
from datetime import datetime
from functools import lru_cache

import numpy as np

from solar.base.arrays import Floats, Ints, Objects
from solar.engine.canvas import Colours, faded, packed
from solar.engine.meshes import POINT
from solar.engine.records import DOT, GLOW, SPARK, SPHERE, Records, blank_spheres
from solar.engine.scene import Scene
from solar.simulation.bodies import Look
from solar.view.layout import CROWD, NONE, Layout
from solar.view.palette import Palette
from solar.view.surfaces import recipes, rgb, surface_number

MOST_MESHES = 600  # beyond the largest so many, a body is a dot whatever its size
MOST_LAMPS = 8
FASTEST_SPIN = 0.8  # radians a real second: any faster and a surface would only flicker
J2000 = datetime(2000, 1, 1, 12)
_SURFACE_OF_KIND = {"moon": "asteroid", "craft": "", "black-hole": ""}
_SKY_LAMP = np.array([-0.62, -0.7, 0.35])  # for a scene with no star
_GROWN = (255, 176, 84)  # a particle that has gained mass


@lru_cache(maxsize=4096)
def _sphere_for(look: Look) -> bytes:
    """All of a sphere that depends on its look alone."""
    sphere, real = blank_spheres(1), look.surface in recipes() and look.surface != "star"
    name = look.surface if real else _SURFACE_OF_KIND.get(look.kind, look.kind)
    recipe, colour = recipes().get(name, {}), np.array(look.colour, float)
    sphere["surface"], sphere["pole"], sphere["rings"] = (
        surface_number(name),
        look.pole,
        look.rings is not None,
    )
    sphere["spin"] = math.radians(recipe.get("meridian", 0))
    if not real:
        sphere["tint"] = packed(colour)
    if air := recipe.get("air"):
        sphere["halo"], sphere["halo_height"] = (
            packed(rgb(air[0]) * (1 if real else colour / 400 + 0.36), air[1]),
            air[2],
        )
    if look.kind == "star":
        deeper = 255 * (colour / (colour.max() or 1)) ** 1.7
        sphere["luminous"], sphere["halo"], sphere["halo_height"] = True, packed(deeper, 0.95), 0.62
    elif look.kind == "black-hole":
        sphere["luminous"], sphere["tint"] = True, packed((0, 0, 0))
        sphere["halo"], sphere["halo_height"] = packed((255, 170, 80)), 0.55
    return sphere.tobytes()


@lru_cache(maxsize=4096)
def _ink_for(look: Look, palette: Palette) -> int:
    return int(packed(palette.ink((255, 170, 80) if look.kind == "black-hole" else look.colour))[0])


class Wardrobe:
    """The bodies' looks as arrays, which are worked out afresh only when the bodies change."""

    def __init__(self) -> None:
        self._made_for: tuple = (None, None)
        self._spin_lag: dict[int, float] = {}
        self._time = math.nan
        self.spin_is_slowed = False

    def refresh(self, looks: Objects, palette: Palette) -> None:
        if looks is self._made_for[0] and palette is self._made_for[1]:
            return
        self._made_for, self.palette = (looks, palette), palette
        identities = np.fromiter(map(id, looks), np.int64, len(looks))
        _, firsts, self._which = np.unique(identities, return_index=True, return_inverse=True)
        distinct: list[Look] = looks[firsts].tolist()
        self._spheres = np.frombuffer(b"".join(map(_sphere_for, distinct)), SPHERE)
        self._days = np.array([look.day for look in distinct], float)[self._which]
        self.inks: Colours = np.array([_ink_for(look, palette) for look in distinct], np.uint32)[self._which]
        self.is_star = np.array([look.kind == "star" for look in distinct], bool)[self._which]
        self.is_real = np.array([bool(look.surface) for look in distinct], bool)[self._which]
        self._is_moon = np.array([look.kind == "moon" for look in distinct], bool)[self._which]

    def colours(self, layout: Layout) -> Colours:
        if layout.sizing.mode != "mass":
            return self.inks
        grown = layout.bodies.masses > 1.5 * layout.bodies.real_masses
        return np.where(grown, packed(self.palette.ink(_GROWN)), self.inks)

    def draw(
        self, scene: Scene, layout: Layout, pixels: Floats, ui_scale: float, clock: float
    ) -> tuple[Records, Ints]:
        """Add every body, given its radius in pixels. Returns the spheres, still to be spun, and their rows."""
        count, colours = len(pixels), self.colours(layout)
        rows = np.flatnonzero(pixels >= POINT * ui_scale)
        if layout.sizing.mode == "mass":
            rows = rows[:0]
        elif len(rows) > MOST_MESHES:
            rows = rows[np.argpartition(-pixels[rows], MOST_MESHES)[:MOST_MESHES]]
        small = np.ones(count, bool)
        small[rows] = False
        thronged = count > MOST_MESHES
        least = ui_scale * (POINT * max(0.42, (MOST_MESHES / count) ** 0.2) if thronged else POINT)
        radii = np.fmin(np.fmax(pixels[small], least), 40 * ui_scale)
        if thronged:
            dim = faded(
                colours[small], np.minimum(1.0, max(0.3, (MOST_MESHES / count) ** 0.25) * radii / least)
            )
            scene.dots(layout.positions[small], dim, radii, SPARK if self.palette.dark else DOT)
        else:
            scene.dots(layout.positions[small], colours[small], radii)
        spheres = self._spheres_for(layout, rows, pixels[rows] / ui_scale, clock)
        scene.spheres.append(spheres)
        self._add_glows(scene, layout, pixels, colours, ui_scale)
        return spheres, rows

    def _lamps(self, layout: Layout) -> Ints:
        stars = np.flatnonzero(self.is_star)
        if len(stars) > MOST_LAMPS:
            stars = stars[np.argpartition(-layout.bodies.masses[stars], MOST_LAMPS)[:MOST_LAMPS]]
        return stars

    def lamp_for(self, layout: Layout, centres: Floats) -> Floats:
        """Each is lit by the star that looks brightest from it."""
        stars = self._lamps(layout)
        if not len(stars):
            return centres + layout.pose.turned(_SKY_LAMP) * layout.sizing.survey.reach
        if len(stars) == 1:
            return layout.positions[stars]
        squared = np.square(centres[:, None] - layout.positions[stars]).sum(axis=2)
        return layout.positions[stars[np.argmin(squared / (layout.bodies.masses[stars] + 1), axis=1)]]

    def _spheres_for(self, layout: Layout, rows: Ints, pixels: Floats, clock: float) -> Records:
        spheres = self._spheres.take(self._which[rows])
        spheres["centre"], spheres["radius"] = layout.positions[rows], layout.radii[rows]
        spheres["lamp"] = self.lamp_for(layout, spheres["centre"])
        spheres["ambient"] = np.maximum(
            self.palette.ambient, 0.62 - 0.028 * pixels
        )  # a small one must not vanish
        spheres["flicker"] = self.is_star[rows] * (1 + layout.bodies.ids[rows] + clock)
        if layout.pose.axes is not None:
            spheres["pole"], spheres["meridian"] = map(
                layout.pose.turned, (spheres["pole"], spheres["meridian"])
            )
        return spheres

    def spin(
        self, spheres: Records, rows: Ints, layout: Layout, pixels: Floats, time: float, dt: float
    ) -> None:
        """Turn each about its pole, to `time` seconds after J2000. A moon keeps one face to its planet."""
        bodies, primaries = layout.bodies, layout.family.primaries[rows]
        rates = math.tau / self._days[rows]
        spheres["spin"] += rates * time % math.tau
        locked = self._is_moon[rows] & (primaries != NONE)
        if locked.any():
            facing = bodies.positions[primaries[locked]] - bodies.positions[rows[locked]]
            spheres["meridian"][locked], spheres["spin"][locked] = layout.pose.turned(facing), 0.0
        elapsed, self._time, self.spin_is_slowed = time - self._time, time, False
        lags, self._spin_lag = self._spin_lag, {}
        if dt == math.inf:
            return
        for k in np.flatnonzero((pixels[rows] > 5) & ~locked)[:CROWD].tolist():
            body, turn = int(bodies.ids[rows[k]]), float(rates[k] * elapsed)
            lag, most = lags.get(body, 0.0), FASTEST_SPIN * dt
            if abs(turn) > 4 * most:
                lag = math.remainder(lag + turn - math.copysign(most, turn), math.tau)
                self.spin_is_slowed |= pixels[rows[k]] > 45
            elif abs(turn) > 0:
                lag *= math.exp(-3 * dt)
            spheres["spin"][k] -= lag
            self._spin_lag[body] = lag

    def _add_glows(
        self, scene: Scene, layout: Layout, pixels: Floats, colours: Colours, ui_scale: float
    ) -> None:
        if layout.sizing.mode == "mass":
            rows = np.flatnonzero(layout.bodies.masses > 1.5 * layout.bodies.real_masses)[: 4 * CROWD]
        else:
            rows = self._lamps(layout)
            rows = rows[layout.bodies.masses[rows] > 5e-3 * layout.bodies.masses.sum()]
            colours = self._spheres["halo"][self._which]
        if len(rows):
            height = min(scene.camera.size)
            radii = np.fmin(np.fmax(6.5 * pixels[rows], 34 * ui_scale), 1.5 * pixels[rows] + 0.4 * height)
            opacity = (0.85 if self.palette.dark else 0.55) * np.clip(2 - 4 * pixels[rows] / height, 0, 1)
            seen = opacity > 0
            scene.dots(layout.positions[rows[seen]], faded(colours[rows], opacity)[seen], radii[seen], GLOW)
