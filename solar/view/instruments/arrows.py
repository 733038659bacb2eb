"""Arrows for velocity, force and acceleration. Each kind has one scale, which a key gives."""

import math
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.base.units import Dimension, format_quantity
from solar.engine.text import RGB
from solar.view.instruments.marks import arrow_matrix, key_arrow, ring
from solar.view.instruments.moment import Moment, Motion
from solar.view.layout import round_down
from solar.view.painter import Painter

HANDLE = 11  # the radius of the ring that is dragged, in pixels
_SHORTEST, _LONGEST = 9.0, 0.55  # pixels, and a share of the picture: beyond these the scale changes
_KEY = 56  # pixels at most


class Kind(NamedTuple):
    symbol: str
    dimension: Dimension
    colour: RGB
    length: float  # pixels, when its scale is chosen
    width: float
    dashed: bool = False


# Force and acceleration lie along one line, so they differ in length and stroke as well as colour.
KINDS = {
    "velocity": Kind("v", "speed", (96, 226, 150), 78, 2.5),
    "force": Kind("F", "force", (255, 170, 70), 56, 4.5),
    "acceleration": Kind("a", "acceleration", (235, 140, 255), 92, 2.0, dashed=True),
}


class Grip(NamedTuple):
    """The velocity arrow as last drawn, for the pointer to take hold of."""

    tail: Floats
    tip: Floats
    pixels_per_speed: Floats  # 2 × 3: times a velocity, it gives the arrow on the screen


class Arrows:
    def __init__(self) -> None:
        self.grip: Grip | None = None
        self.steady = False  # while a handle is dragged, no scale changes
        self._scales: dict[str, float] = {}  # pixels for each SI unit
        self._scaled_for: tuple[object, ...] = ()

    def put_away(self) -> None:
        self.grip, self._scaled_for = None, ()

    def paint(self, painter: Painter, moment: Moment) -> None:
        instruments, self.grip = moment.instruments, None
        if self._scaled_for != (key := (moment.body, instruments.arrows_on_all)):
            self._scales, self._scaled_for = {}, key
        wanted = {*instruments.arrows, *["velocity"] * instruments.handles}
        self._scales = {name: scale for name, scale in self._scales.items() if name in wanted}
        for line, name in enumerate(name for name in reversed(KINDS) if name in wanted):
            self._paint_kind(painter, moment, name, line)
        subject = moment.subject
        if "force" in instruments.arrows and moment.sim.settings.gravity == "sun" and subject:
            painter.note(f"Nothing pulls back on {moment.bodies.names[0][:20]}: only it pulls here")
        if instruments.handles and subject:
            self._paint_handles(painter, moment.motions[0])

    def _scale(self, painter: Painter, name: str, longest: float) -> float:
        """It holds while it can, so that twice the force is seen as twice the arrow."""
        scale = self._scales.get(name, 0.0)
        fits = _SHORTEST <= scale * longest <= _LONGEST * min(painter.size) / painter.ui_scale
        if longest > 1e-200 and not fits and not (self.steady and scale):
            scale = self._scales[name] = KINDS[name].length / longest
        return scale

    def _paint_kind(self, painter: Painter, moment: Moment, name: str, line: int) -> None:
        kind, secret = KINDS[name], bool(painter.hidden) and name != "velocity"
        vectors = [getattr(motion, name) for motion in moment.motions]
        sizes = [math.hypot(*vector) for vector in vectors]
        longest = max(sizes, default=0.0)
        if name == "velocity" and not longest and name not in self._scales:
            longest = painter.metres_per_pixel * 1e-4 if not moment.ellipse else _circling_speed(moment)
        scale = self._scale(painter, name, longest)
        for rank, (motion, vector, size) in enumerate(zip(moment.motions, vectors, sizes, strict=True)):
            labelled = rank < (1 if moment.instruments.arrows_on_all else 2) and size * scale > 4
            text = kind.symbol + ("" if secret else f" = {format_quantity(size, kind.dimension)}")
            start, about = motion.subject.position, motion.subject.id
            painter.arrow(
                start, vector, size * scale, kind.colour, text * labelled, kind.width, kind.dashed, about
            )
        if scale:
            amount = round_down(_KEY / scale)
            stands_for = "hidden" if secret else format_quantity(amount, kind.dimension, 1)
            length = _KEY if secret else amount * scale
            key_arrow(painter, line, length, kind.colour, kind.width, f"{kind.symbol}: {stands_for}")

    def _paint_handles(self, painter: Painter, motion: Motion) -> None:
        subject = motion.subject
        tail = painter.to_screen(subject.position, subject.id)[0]
        if not np.isfinite(tail).all() or np.abs(tail).max() > 1e5:
            return
        ring(painter, tail, HANDLE + 3, painter.palette.accent)
        if not subject.held:
            matrix = arrow_matrix(painter, tail) * self._scales.get("velocity", 0.0)
            self.grip = Grip(tail, tail + matrix @ motion.velocity, matrix)
            ring(painter, self.grip.tip, HANDLE, KINDS["velocity"].colour)


def _circling_speed(moment: Moment) -> float:
    subject = moment.subject
    return math.sqrt(subject.orbit.gm / subject.distance) if subject and subject.orbit else 0.0
