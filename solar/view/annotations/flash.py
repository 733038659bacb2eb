"""A flash of light that left the heaviest body as the run began, as a ring in the plane of the orbits."""

import math

import numpy as np

from solar.base.constants import LIGHT_SPEED
from solar.view.annotations.painter import OverlayPainter

_LIGHT = (255, 236, 150)
_ANGLES = np.linspace(0, math.tau, 241)
_RING = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), np.zeros_like(_ANGLES)])


def paint_flash(painter: OverlayPainter) -> None:
    if not (painter.sim and len(bodies := painter.bodies)):
        return
    source, radius = bodies.positions[bodies.masses.argmax()], LIGHT_SPEED * painter.sim.time
    for width, opacity in ((10.0, 0.2), (2.5, 1.0)):
        painter.line(source + radius * _RING, _LIGHT, width, opacity)
    painter.note("The flash of light", _LIGHT)
