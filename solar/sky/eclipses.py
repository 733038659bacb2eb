"""What kind of eclipse a shadow makes, and where on the ground it is deepest."""

from dataclasses import replace

import numpy as np

from solar.base.arrays import Floats
from solar.base.vectors import dot, unit
from solar.sky.shadows import Shadow


def lunar_type(shadow: Shadow, moon_radius: float) -> str | None:
    """From the planet's shadow on its moon, at the greatest moment."""
    if not shadow.touches(moon_radius):
        return None
    if shadow.miss + moon_radius < shadow.umbra():
        return "total"
    return "partial" if shadow.umbra() > max(0.0, shadow.miss - moon_radius) else "penumbral"


def on_a_sphere(shadow: Shadow, pole: Floats, flattening: float) -> Shadow:
    """The shadow as it would fall if the planet, and space with it, were stretched into a sphere."""
    sun, caster = (
        way + pole * (dot(way, pole) * flattening / (1 - flattening))[..., None]
        for way in (shadow.sun, shadow.caster)
    )
    return replace(shadow, sun=sun, caster=caster)


def solar_type(greatest: Shadow, passage: Shadow, radius: float) -> str:
    """From a moon's shadow on its planet: at the greatest moment, and at many moments as it crosses.

    The middle of the track is nearer to the moon than its ends, so a hybrid eclipse is total only there.
    """
    if greatest.miss > radius + abs(greatest.umbra()):
        return "partial"
    if greatest.umbra(np.sqrt(max(0.0, radius**2 - greatest.miss**2))) <= 0:
        return "annular"
    ends = passage.umbra()[passage.miss < radius]
    return "hybrid" if (ends < 0).any() else "total"


def deepest_point(shadow: Shadow, radius: float) -> Floats:
    """The direction from the planet's centre to where the shadow's axis lands, or comes nearest."""
    return unit(shadow.centre - shadow.axis * np.sqrt(max(0.0, radius**2 - shadow.miss**2)))
