"""A flash of light that left the heaviest body as the run began, as a ring in the plane of the orbits."""

from solar.base.constants import LIGHT_SPEED
from solar.base.vectors import circle
from solar.view.annotations.painter import OverlayPainter

_LIGHT = (255, 236, 150)
_CIRCLE = circle(240)


def paint_flash(painter: OverlayPainter) -> None:
    if not (painter.sim and len(bodies := painter.bodies)):
        return
    source, radius = bodies.positions[bodies.masses.argmax()], LIGHT_SPEED * painter.sim.time
    for width, opacity in ((10.0, 0.2), (2.5, 1.0)):
        painter.line(source + radius * _CIRCLE, _LIGHT, width, opacity)
    painter.note("The flash of light", _LIGHT)
