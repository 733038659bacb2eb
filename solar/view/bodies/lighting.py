"""Sunlight and shadows from the bodies' true places and sizes, however the picture distorts them."""

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.engine.records import MOST_SHADOWS, Record, Records
from solar.kernels.occlusion import find_shaded
from solar.measure.light import sun_of
from solar.measure.shadows import has_air, shadows_on
from solar.simulation.state.bodies import Bodies
from solar.view.camera.layout import CROWD, NONE, Placement

LEAST_SHADED = 3.0  # pixels of radius
_LEAST_CASTER = 0.1  # in widths of the Sun: a smaller body takes under 1% of the light
_PENUMBRA, _PENUMBRA_BESIDE_RED = 0.82, 0.26  # how dark it gets: an umbra must still stand out
_SUNSET_RED = 0xFF963818  # of the light that Earth's air bends into its shadow


def light_truly(spheres: Records, rows: Ints, layout: Placement, stars: Ints, pixels: Floats) -> None:
    """Moons are drawn far from their true places, so they, and whatever is in shadow, are lit afresh."""
    bodies, large = layout.bodies, ((pixels >= LEAST_SHADED) & ~spheres["luminous"]).nonzero()[0][:CROWD]
    shaded = large[near_a_shadow(bodies, rows[large], stars)].tolist()
    moons = large[layout.hierarchy.hosts[rows[large]] != NONE].tolist() if len(layout.hierarchy.moons) else []
    for k in {*shaded, *moons}:
        row = int(rows[k])
        if (sun := sun_of(bodies, row)) is not None:
            to_sun = layout.pose.turned(bodies.positions[sun] - bodies.positions[row])
            spheres["lamp"][k] = spheres["centre"][k] + to_sun
    for k in shaded:
        add_shadows(spheres[k], bodies, int(rows[k]), layout.pose.turned(np.eye(3)).T)


def near_a_shadow(bodies: Bodies, rows: Ints, stars: Ints) -> Ints:
    """Which of `rows` have a body of some size near a star in their sky: a quick test, which errs to yes."""
    chosen, near = np.concatenate([rows, stars, bodies.heaviest(CROWD)]), np.zeros(len(rows), bool)
    find_shaded(bodies.positions.take(chosen, axis=0), bodies.radii[chosen], len(stars), _LEAST_CASTER, near)
    return near.nonzero()[0]


def add_shadows(sphere: Record, bodies: Bodies, row: int, axes: Floats) -> None:
    """`axes @ vector` turns a vector of the simulation into the scene's world space."""
    if not (radius := float(bodies.radii[row])):
        return
    deepest = sorted(shadows_on(bodies, row).items(), key=lambda pair: -pair[1].umbra())[:MOST_SHADOWS]
    sphere["shadow_count"], sphere["shadow_depth"] = len(deepest), _PENUMBRA
    for k, (caster, shadow) in enumerate(deepest):
        umbra, centre = shadow.umbra(), axes @ shadow.centre
        to_lamp = sphere["lamp"] - sphere["centre"]
        sphere["shadow_centres"][k] = (centre - to_lamp * (centre @ to_lamp) / (to_lamp @ to_lamp)) / radius
        sphere["shadow_sizes"][k] = (
            np.array([umbra, shadow.penumbra(), shadow.umbra(radius) - umbra]) / radius
        )
        if has_air(bodies, caster):
            sphere["shadow_glow"], sphere["shadow_depth"] = _SUNSET_RED, _PENUMBRA_BESIDE_RED
