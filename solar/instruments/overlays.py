"""What the instruments draw in the scene, and the marks that only they need of a painter."""

import math
from collections.abc import Mapping
from typing import Any, TypeVar

from solar.base.arrays import Floats
from solar.engine.colours import packed
from solar.engine.text import RGB
from solar.instruments.moment import Moment, Target
from solar.measure.instruments import InstrumentOptions, Instruments
from solar.registry import classes
from solar.view.annotations.labels import Label
from solar.view.annotations.painter import Overlay, OverlayPainter

Kind = TypeVar("Kind", bound="InstrumentOverlay")


class InstrumentOverlay:
    """One instrument's drawing. It needs no window, so it is also in rendered pictures and worksheets."""

    def __init__(self, overlays: "Overlays") -> None:
        self.overlays, self.instruments = overlays, overlays.instruments
        self.options: InstrumentOptions = self.instruments.beside(self)

    @property
    def on(self) -> bool:
        return self.options.on

    def paint(self, painter: OverlayPainter, moment: Moment) -> None:
        """Called for each picture while it is on."""

    def put_away(self) -> None:
        """Called for each picture while it is off."""


class Overlays:
    """Every instrument's, as in `overlays[RulerOverlay]`. Together they are one overlay for a `View`."""

    def __init__(self, instruments: Instruments) -> None:
        self.instruments, self.target = instruments, Target(instruments)
        self._each: dict[type, Any] = {kind: kind(self) for kind in classes("overlay", InstrumentOverlay)}

    def __getitem__(self, kind: type[Kind]) -> Kind:
        return self._each[kind]

    def paint(self, painter: OverlayPainter) -> None:
        if painter.sim is None:
            return
        left_out = False
        for overlay in self._each.values():
            if not overlay.on:
                overlay.put_away()
            elif painter.layout.scale.power == 1 or not overlay.options.needs_true_scale:
                overlay.paint(painter, self.target.at(painter.sim))
            else:
                left_out = True
        if left_out and painter.options.camera.scale != "true":
            painter.note("Some instruments are drawn only at true distances")


def overlays_for(table: Mapping[str, Any]) -> list[Overlay]:
    """What draws the instruments of an `[instruments]` table, with no window."""
    return [Overlays(Instruments(table))] if table else []


def ring(painter: OverlayPainter, pixel: Floats, radius: float, colour: RGB) -> None:
    """A ring over everything, which shows that what is in it can be dragged."""
    painter.ring(pixel[0], pixel[1], radius * painter.ui_scale, packed(painter.palette.ink(colour)))


def caption(
    painter: OverlayPainter, pixel: Floats, away: Floats, text: str, colour: RGB | None = None
) -> None:
    """A label just beyond a pixel, in the direction `away` if no other label is there."""
    (x, y), (across, down) = pixel.tolist(), away.tolist()
    if abs(x) + abs(y) < 1e6 and math.isfinite(across + down):
        ink = painter.palette.ink(colour) if colour else painter.palette.text
        painter.labels.append(Label(text, x, y, 2 * painter.ui_scale, ink, on_body=True, away=(across, down)))
