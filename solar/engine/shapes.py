"""The plain painter's flat shapes, as faces and a colour for each: rings, halos and fans."""

import math

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.vectors import circle, cross, dot, unit
from solar.engine.colours import unpacked
from solar.engine.records import Record

Shape = tuple[Floats, Ints]
_NOTHING: Shape = np.zeros((0, 3, 3)), np.zeros((0, 4), np.int64)
_CIRCLE = circle(60)
# Saturn's C, B and A rings: inner and outer edge in radii, and 0xAARRGGBB.
_RING_BANDS = ((1.28, 1.58, 0x50958A78), (1.58, 2.02, 0xF0E4D2AC), (2.10, 2.35, 0xB8CEC2A8))
_HALO_HEIGHTS = np.linspace(0.8, 0.1, 8)  # as shares of the whole


def ring(sphere: Record) -> tuple[Shape, Shape]:
    """The part that the planet may hide, and the part that may hide the planet, in the model's own space."""
    if not sphere["rings"]:
        return _NOTHING, _NOTHING
    here, there = _CIRCLE[:-1], _CIRCLE[1:]
    faces = np.vstack([np.stack([a * here, b * here, b * there, a * there], 1) for a, b, _ in _RING_BANDS])
    colours = unpacked([colour for *_, colour in _RING_BANDS]).repeat(len(here), axis=0)
    near = dot(unit(faces.sum(axis=1)), sphere["eye"]) > 1  # it rises from the side that we see
    return (faces[~near], colours[~near]), (faces[near], colours[near])


def halo(sphere: Record) -> Shape:
    """Air or corona: discs that face the eye, from wide and faint to narrow and thick, in camera space."""
    if sphere["halo_height"] * sphere["pixels"] <= 1:
        return _NOTHING
    centre, ahead = sphere["seen"], unit(sphere["seen"])
    across = unit(cross(ahead, np.array([0.0, 1.0, 1e-9])))
    horizon = sphere["radius"] / math.sqrt(1 - 1 / dot(sphere["eye"], sphere["eye"]))
    rim = horizon * _CIRCLE @ np.array([across, cross(ahead, across), ahead])
    colours = np.tile(unpacked(sphere["halo"]), (len(_HALO_HEIGHTS), 1))
    colours[:, 3] = colours[:, 3] * (1.05 - _HALO_HEIGHTS) ** 3
    return centre + np.multiply.outer(1 + sphere["halo_height"] * _HALO_HEIGHTS, rim), colours


def fan(points: Floats, colour: int) -> Shape:
    """The triangles from the first point to each next pair."""
    faces = np.stack(np.broadcast_arrays(points[:1], points[1:-1], points[2:]), axis=1)
    return faces, np.tile(unpacked(colour), (len(faces), 1))
