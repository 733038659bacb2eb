"""Arrows for velocity, force and acceleration. Each kind has one scale, which a key gives."""

import math
from typing import NamedTuple

import numpy as np

from solar.base.units import Dimension, format_quantity
from solar.engine.colours import packed
from solar.engine.text import RGB
from solar.instruments.arrows.measurement import BodyVectors, all_vectors
from solar.instruments.arrows.options import ArrowsOptions
from solar.instruments.moment import Moment
from solar.instruments.overlays import InstrumentOverlay, Overlays, caption
from solar.instruments.steer.options import SteerOptions
from solar.view.annotations.labels import shortened
from solar.view.annotations.painter import OverlayPainter
from solar.view.camera.layout import round_down

HANDLE = 11  # the radius of the ring that is dragged, in pixels
_SHORTEST, _LONGEST = 9.0, 0.55  # pixels, and a share of the picture: beyond these the scale changes
_GAP = 16  # pixels between the two arrows of a pair
_REACTION = (255, 110, 110)
_KEY = 56  # pixels at most


class ArrowStyle(NamedTuple):
    symbol: str
    dimension: Dimension
    colour: RGB
    length: float  # pixels, when its scale is chosen
    width: float
    dashed: bool = False


# Force and acceleration lie along one line, so they differ in length and stroke as well as colour.
STYLES = {
    "velocity": ArrowStyle("v", "speed", (96, 226, 150), 78, 2.5),
    "force": ArrowStyle("F", "force", (255, 170, 70), 56, 4.5),
    "acceleration": ArrowStyle("a", "acceleration", (235, 140, 255), 92, 2.0, dashed=True),
}


class ArrowsOverlay(InstrumentOverlay):
    options: ArrowsOptions

    def __init__(self, overlays: Overlays) -> None:
        super().__init__(overlays)
        self._steer = self.instruments[SteerOptions]  # it needs the velocity arrow
        self.steady = False  # while a handle is dragged, no scale changes
        self.scales: dict[str, float] = {}  # pixels for each SI unit
        self.vectors: list[BodyVectors] = []  # as last drawn
        self._scaled_for: tuple[object, ...] = ()

    @property
    def on(self) -> bool:
        return self.options.on or self._steer.on

    def put_away(self) -> None:
        self._scaled_for = ()

    def paint(self, painter: OverlayPainter, moment: Moment) -> None:
        self.vectors = all_vectors(moment)
        if self._scaled_for != (key := (moment.body, self.options.arrows_on_all)):
            self.scales, self._scaled_for = {}, key
        wanted = {*self.options.arrows, *["velocity"] * self._steer.on}
        self.scales = {name: scale for name, scale in self.scales.items() if name in wanted}
        kinds = [name for name in STYLES if name in wanted]
        for line, name in enumerate(kinds):
            self._paint_key(painter, moment, name, line)
        for name in reversed(kinds):
            if name == "force":
                self._paint_forces(painter)
            else:
                self._paint_kind(painter, name)
        subject = moment.subject
        if "force" in kinds and moment.sim.settings.gravity.pins_first_body and subject:
            painter.note(f"{moment.bodies.names[0][:20]} is pulled too, but is pinned")

    def _scale(self, painter: OverlayPainter, name: str, longest: float) -> float:
        """It holds while it can, so that twice the force is seen as twice the arrow."""
        scale = self.scales.get(name, 0.0)
        fits = _SHORTEST <= scale * longest <= _LONGEST * min(painter.size) / painter.ui_scale
        if longest > 1e-200 and not fits and not (self.steady and scale):
            scale = self.scales[name] = STYLES[name].length / longest
        return scale

    def _paint_key(self, painter: OverlayPainter, moment: Moment, name: str, line: int) -> None:
        """One line at the top right: an arrow, and what its length stands for."""
        kind, ui = STYLES[name], painter.ui_scale
        longest = max((math.hypot(*getattr(motion, name)) for motion in self.vectors), default=0.0)
        if name == "velocity" and not longest and name not in self.scales:
            longest = _circling_speed(moment) or 1e3  # a body at rest can still be given a velocity
        if not (scale := self._scale(painter, name, longest)):
            return
        text, length = name.capitalize(), float(_KEY)
        if not painter.hidden.hides(kind.dimension):
            amount = round_down(_KEY / scale)
            text, length = f"{text} scale: {format_quantity(amount, kind.dimension, 1)}", amount * scale
        tail, rightwards = np.array([painter.size[0] - 66 * ui, (22 + 23 * line) * ui]), np.array([ui, 0.0])
        ink = packed(painter.palette.ink(kind.colour)).item()
        painter.scene.arrow(tail, tail + length * rightwards, ink, kind.width * ui, 10 * ui, dashed=False)
        caption(painter, tail, -rightwards, text, kind.colour)

    def _paint_kind(self, painter: OverlayPainter, name: str) -> None:
        kind, scale = STYLES[name], self.scales.get(name, 0.0)
        for rank, motion in enumerate(self.vectors):
            vector, start, about = getattr(motion, name), motion.subject.position, motion.subject.id
            length = math.hypot(*vector) * scale
            tip = painter.arrow(start, vector, length, kind.colour, "", kind.width, kind.dashed, about)
            if tip and length > 4 and rank < (1 if self.options.arrows_on_all else 2):
                along = tip - painter.to_screen(start, about)[0]
                along /= math.hypot(*along) or 1.0
                clear = HANDLE * (name == "velocity" and self._steer.on)
                caption(painter, tip + clear * painter.ui_scale * along, along, kind.symbol, kind.colour)

    def _paint_forces(self, painter: OverlayPainter) -> None:
        """A pair that would meet, and look like one arrow with two heads, pass side by side."""
        kind, scale, ui = STYLES["force"], self.scales.get("force", 0.0), painter.ui_scale
        tails = [painter.to_screen(one.subject.position, one.subject.id)[0] for one in self.vectors]
        spans = [painter.arrow_matrix(tails[k]) @ one.force * scale for k, one in enumerate(self.vectors)]
        is_pair = len(tails) == 2 and not self.options.arrows_on_all
        would_meet = is_pair and sum(math.hypot(*span) for span in spans) + _GAP * ui > math.dist(*tails)
        for rank, (one, tail, span) in enumerate(zip(self.vectors, tails, spans, strict=True)):
            body, length = one.subject, math.hypot(*one.force) * scale
            left = np.array([span[1], -span[0]]) / (math.hypot(*span) or 1.0) * ui
            aside = left * _GAP / 2 * would_meet
            colour = _REACTION if is_pair and rank else kind.colour
            painter.arrow(
                body.position, one.force, length, colour, "", kind.width, about=body.id, aside=aside
            )
            if length > 4 and (is_pair or not rank):
                beside = tail + span / 2 + aside + left * kind.width
                backwards = np.array([left[1], -left[0]])  # so that its words lead away from the other's
                disc = painter.layout.radii[body.row] / painter.metres_per_pixel / ui
                if length / 4 < disc < length:
                    beside = tail + (left + backwards) * disc / math.sqrt(2)  # or they would cover the body
                caption(painter, beside, left + backwards, _force_words(one), colour)


def _force_words(vectors: BodyVectors) -> str:
    on = shortened(vectors.subject.name)
    return f"{shortened(vectors.puller.name)} pulls {on}" if vectors.puller else f"All forces on {on}"


def _circling_speed(moment: Moment) -> float:
    subject = moment.subject
    return math.sqrt(subject.orbit.gm / subject.distance) if subject and subject.orbit else 0.0
