"""What only the instruments need of a painter."""

import math

import numpy as np

from solar.base.arrays import Floats
from solar.engine.canvas import packed
from solar.engine.records import ARROWHEAD
from solar.engine.text import RGB
from solar.view.labels import Label
from solar.view.painter import Painter

_ANGLES = np.linspace(0.0, math.tau, 21)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def ring(painter: Painter, pixel: Floats, radius: float, colour: RGB) -> None:
    """A ring over everything, which shows that what is in it can be dragged."""
    points = pixel + radius * painter.ui_scale * _CIRCLE
    painter.scene.flat(points[:-1], points[1:], packed(painter.palette.ink(colour)), painter.stroke(1.5))


def arrow_matrix(painter: Painter, tail: Floats) -> Floats:
    """2 × 3: times a vector, it gives the pixels that `Painter.arrow` spans from the pixel `tail`."""
    camera = painter.scene.camera
    seen = camera.axes @ painter.layout.pose.turned(np.eye(3)).T
    off_axis = (tail - np.divide(camera.size, 2)) / camera.lens.focal
    return (seen[:2] - np.outer(off_axis, seen[2])) * painter.ui_scale


def key_arrow(painter: Painter, line: int, length: float, colour: RGB, width: float, text: str) -> None:
    """One line of a key above the scale bar: an arrow `length` pixels long, with what it stands for."""
    ui, ink = painter.ui_scale, painter.palette.ink(colour)
    tip = np.array(painter.size) - ui * np.array([122, 60 + 22 * line])
    tail, neck = tip - (length * ui, 0), tip - (min(length, 10) * ui, 0)
    painter.scene.flat(tail, neck, packed(ink), width * ui)
    painter.scene.flat(neck, tip, packed(ink), 9 * ui, ARROWHEAD)
    painter.labels.insert(0, Label(text, tip[0] + 3 * ui, tip[1] + 11 * ui, 0, ink))
