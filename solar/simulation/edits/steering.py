"""Edits that put a body on a new path, described as a student would: by distance, direction, a and e."""

import math

import numpy as np

from solar.base.arrays import Floats
from solar.base.errors import SolarError
from solar.physics.orbits import Conic, circular_speed
from solar.simulation.edits.basic import SetBody
from solar.simulation.state.body_state import BodyState


def at_distance(body: BodyState, distance: float) -> SetBody:
    """Straight towards or away from its primary, with the same velocity."""
    if not distance > 0:
        raise SolarError("A distance is measured between centres, so it must be more than zero.")
    return _placed(body, distance * body.axes[0], body.motion)


def launched(body: BodyState, speed: float, climb: float) -> SetBody:
    """`climb` is in radians above the horizontal: 0 is sideways, and π/2 is straight up."""
    if speed < 0:
        raise SolarError("A speed cannot be negative. To go the other way, turn the direction by 180°.")
    outwards, sideways, _ = body.axes
    heading = round(math.sin(climb), 15) * outwards + round(math.cos(climb), 15) * sideways
    return _placed(body, body.offset, speed * heading)


def circularised(body: BodyState) -> SetBody:
    """Where it is, going sideways at v = √(GM / r)."""
    return launched(body, circular_speed(body.distance, _orbit_of(body).gm), 0.0)


def on_orbit(body: BodyState, a: float, e: float) -> SetBody:
    """On an ellipse in the same plane, with the periapsis and the body each in the same direction."""
    gm = _orbit_of(body).gm
    if not a > 0:
        raise SolarError("The semi-major axis must be more than zero.")
    if not 0 <= e < 1:
        raise SolarError("An ellipse has an eccentricity from 0 to just under 1. To escape, raise the speed.")
    outwards, sideways, _ = body.axes
    cos, sin, p = math.cos(body.anomaly), math.sin(body.anomaly), a * (1 - e * e)
    motion = math.sqrt(gm / p) * (e * sin * outwards + (1 + e * cos) * sideways)
    return _placed(body, p / (1 + e * cos) * outwards, motion)


def _orbit_of(body: BodyState) -> Conic:
    if body.orbit is None:
        if not body.settings.gravity.pulls:
            raise SolarError("There are no orbits while gravity is off. Switch it on in the Physics tab.")
        raise SolarError(f"{body.name} does not orbit anything. Choose a lighter body.")
    return body.orbit


def _placed(body: BodyState, offset: Floats, motion: Floats) -> SetBody:
    moved = not np.array_equal(offset, body.offset)
    position = body.origin + offset if moved else None
    return SetBody(body.id, position=position, velocity=body.velocity - body.motion + motion)
