"""The shadows that fall on a sphere. Each is a dark umbra inside a penumbra that fades outwards."""

import numpy as np

from solar.base.arrays import Floats
from solar.base.vectors import dot, unit
from solar.engine.colours import unpacked
from solar.engine.records import Record


def sunlight(in_camera: Floats, sphere: Record) -> Floats:
    """For each face, the share of red, green and blue (and a spare) that gets past other bodies."""
    if not (count := sphere["shadow_count"]):
        return np.ones(4)
    points = unit((in_camera.mean(axis=1) - sphere["seen"]) @ sphere["axes"])[:, None]
    sunward, offsets = dot(points, sphere["light"]), points - sphere["shadows"][:count]
    aside = np.sqrt(np.maximum(dot(offsets, offsets) - sunward**2, 0.0))
    umbra, penumbra, taper = sphere["shadow_sizes"][:count].T
    umbra, penumbra = umbra + taper * sunward, penumbra - taper * sunward
    depth = np.clip((penumbra - aside) / np.maximum(penumbra - np.abs(umbra), 1e-9), 0, 1)
    widest = np.clip((penumbra + umbra) / np.maximum(penumbra - umbra, 1e-9), 0, 1)  # in widths of the Sun
    left = ((1 - sphere["shadow_depth"] * depth * widest**2) * (aside > umbra)).prod(axis=1)[:, None]
    return left + np.maximum(1 - 1.6 * left, 0) * unpacked(sphere["shadow_glow"]) / 255
