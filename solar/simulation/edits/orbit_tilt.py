"""The tilt of an orbit from the plane of its primary's own: for the Moon, from the ecliptic."""

import math

import numpy as np

from solar.base.errors import SolarError
from solar.base.vectors import angle_between, cross
from solar.simulation.edits.basic import SetBody
from solar.simulation.state.body_state import BodyState, axes_along


def _primary_of(body: BodyState) -> BodyState:
    if body.primary is None:
        raise SolarError(f"{body.name} goes round nothing, so it has no orbit to tilt. Name a lighter body.")
    return body.primary


def tilt_of_orbit(body: BodyState) -> float:
    return float(angle_between(body.axes[2], _primary_of(body).upright))


def tilt_orbit(body: BodyState, tilt: float) -> SetBody:
    """Turn the orbit about the line where the two planes cross. Its size and shape stay as they are."""
    if not 0 <= tilt <= math.pi:
        raise SolarError('A tilt is from 0° to 180°. Write it like "5°".')
    normal = body.axes[2]
    upright, lean, hinge = axes_along(_primary_of(body).upright, normal)
    tilted = math.cos(tilt) * upright + math.sin(tilt) * lean
    before, after = (np.array([pole, hinge, cross(pole, hinge)]) for pole in (normal, tilted))
    turn = after.T @ before
    velocity = body.velocity - body.motion + turn @ body.motion
    return SetBody(body.id, position=body.origin + turn @ body.offset, velocity=velocity)
