"""The form that a panel's function fills: everything in text.py and buttons.py, and values to set.

def build(form):
    form.toggle("heater", "Heater", oven.on, oven.switch)
    if oven.on:
        form.slider("timer", "Timer", oven.timer, oven.set_timer, 1, 3600, "time")
"""

import math
from collections.abc import Callable

from pygame import Rect

from solar.base.chart import Chart
from solar.base.errors import SolarError
from solar.base.notation import tidy, typed_quantity
from solar.base.units import Dimension, format_quantity, parse_quantity, sensible_unit
from solar.ui.buttons import Buttons
from solar.ui.chart import description_of, draw_chart
from solar.ui.controls import Action, Slider
from solar.ui.editing import TextBuffer, TextField
from solar.ui.layout import ROW
from solar.ui.paint import Point
from solar.ui.text_box import TextBoxes

Change = Callable[[float], object]

_INSET = 7  # of the text in a field


def read_quantity(text: str, dimension: Dimension, unit: str, reference: float) -> float:
    """What was typed, in SI. A bare number is in the `unit` on show, and "x2" is twice `reference`."""
    if tidy(text)[:1] in ("x", "X", "*"):
        return parse_quantity(typed_quantity(text.strip()[1:], "number") * reference, dimension)
    return typed_quantity(text, dimension, unit)


class Form(Buttons, TextBoxes):
    def field(
        self,
        id: str,
        label: str,
        text: str,
        accept: Callable[[str], object],
        tip: str = "",
        placeholder: str = "",
        live: bool = False,
        enter: Action | None = None,
        align: float = 0,
        quiet: bool = False,
        retry: bool = False,
    ) -> None:
        """A box to type in; `label` is not shown. Enter or leaving it calls `accept`, which may refuse
        with SolarError. If `live`, every letter does. Enter then calls `enter`, and ends the typing
        unless there may be a `retry`. A `quiet` one shows its box only when it is wanted."""
        paint, rect = self.paint, self.take(ROW)
        inner = rect.inflate(-2 * paint.px(_INSET), 0)

        def index_at(at: Point) -> int:
            x = at[0]
            typed, shift = (buffer.text, buffer.shift) if buffer else ("", 0)
            return min(range(len(typed) + 1), key=lambda n: abs(inner.x - shift + paint.width(typed[:n]) - x))

        field = TextField(id, label, rect, text, accept, index_at, None, live, enter, tip=tip, retry=retry)
        self.add(field)
        buffer = field.buffer = self.gui.buffer if self.gui.focus == field.key else None
        if buffer:
            paint.box(rect, "sunken", "error" if buffer.refused else "accent", thickness=1.5)
            self._buffer(buffer, inner)
            if placeholder and not (buffer.text or buffer.composing):
                self.write(placeholder, inner, "muted")
        else:
            if self.hovered(field) or not quiet:
                paint.box(rect, "sunken", "muted" if self.hovered(field) else "edge")
            if paint.width(text) > inner.width:
                field.tip = text
            self.write(text or placeholder, inner, "text" if text else "muted", align=align)

    def fits_field(self, text: str) -> bool:
        return self.paint.width(text) <= self.area.width - 2 * self.paint.px(_INSET)

    def _buffer(self, buffer: TextBuffer, rect: Rect) -> None:
        paint, outer_clip = self.paint, self.paint.clip
        text, marked, index = buffer.shown
        caret = paint.width(text[:index])
        overflow = max(0, paint.width(text) - rect.width)
        buffer.shift = min(caret, overflow, max(buffer.shift, caret - rect.width))
        left, top, height = rect.x - buffer.shift, rect.y + paint.px(6), rect.height - 2 * paint.px(6)
        paint.clip = rect.inflate(paint.px(4), 0).clip(outer_clip)
        start, stop = (paint.width(text[:end]) for end in (marked.start, marked.stop))
        paint.fill(Rect(left + start, top, stop - start, height), "chosen")
        self.write(text, Rect(left, rect.y, paint.width(text) + 1, rect.height))
        paint.fill(Rect(left + caret, top, max(1, paint.px(1.4)), height), "accent")
        paint.clip = outer_clip

    def quantity(
        self,
        id: str,
        label: str,
        value: float,
        change: Change,
        dimension: Dimension = "number",
        unit: str | None = None,
        reference: float | None = None,
        tip: str = "",
        caption: bool = True,
        blank: bool = False,
    ) -> None:
        """A named field for an SI value. It takes any unit, or a multiple ("x2") of `reference` or itself.

        A `blank` one shows only its unit.
        """
        cell = self.beside(label, min(142, self.width * 0.55)) if caption else self
        shown_in = sensible_unit(value, dimension) if unit is None else unit
        base = value if reference is None else reference

        def accept(text: str) -> None:
            if text.strip() or not blank:
                change(read_quantity(text, dimension, shown_in, base))

        if blank:
            cell.field(id, label, "", accept, tip, shown_in, align=1)
            return
        texts = (format_quantity(value, dimension, figures, shown_in) for figures in (4, 3, 2))
        text = next(filter(cell.fits_field, texts), None)
        cell.field(id, label, text or format_quantity(value, dimension, unit=shown_in), accept, tip, align=1)

    def slider(
        self,
        id: str,
        label: str,
        value: float,
        change: Change,
        low: float,
        high: float,
        dimension: Dimension = "number",
        log: bool = False,
        unit: str | None = None,
        tip: str = "",
    ) -> None:
        """A `quantity` with a `track` below it. A typed value must be between its ends, too."""

        def within_ends(typed: float) -> None:
            margin = 1e-3  # the ends are shown rounded
            if not low - margin * abs(low) <= typed <= high + margin * abs(high):
                ends = " to ".join(format_quantity(end, dimension, unit=unit) for end in (low, high))
                raise SolarError(f"{label} runs from {ends}. Give a value in that range.")
            change(min(high, max(low, typed)))

        self.quantity(id, label, value, within_ends, dimension, unit, tip=tip)
        self.space(-4)
        self.track(f"{id}/slider", f"{label} slider", value, change, low, high, log, tip=tip)

    def track(
        self,
        id: str,
        label: str,
        value: float,
        change: Change,
        low: float,
        high: float,
        log: bool = False,
        detent: float | None = None,
        tip: str = "",
        height: float = 22,
    ) -> Slider:
        """A bare slider. It is marked at `detent`, snaps to it, and fills from it."""

        def fraction_of(amount: float) -> float:
            amount = min(high, max(low, amount))
            if high <= low:
                return 0.0
            return math.log(amount / low) / math.log(high / low) if log else (amount - low) / (high - low)

        def move(fraction: float) -> None:
            if detent is not None and math.isclose(fraction, home, abs_tol=1e-9):
                change(detent)
            else:
                amount = low * (high / low) ** fraction if log else low + fraction * (high - low)
                change(min(high, max(low, amount)))

        paint, px, rect = self.paint, self.paint.px, self.take(height)
        home, fraction = fraction_of(low if detent is None else detent), fraction_of(value)
        rail = Rect(rect.x + px(8), rect.centery - px(2), rect.width - 2 * px(8), 2 * px(2))
        detents = () if detent is None else (home,)
        slider = self.add(
            Slider(id, label, rect, rail, fraction, move, detents=detents, value=value, tip=tip)
        )
        start, knob = (rail.x + round(part * rail.width) for part in (home, fraction))
        paint.box(rail, "edge", radius=2)
        paint.box(Rect(min(start, knob), rail.y, abs(knob - start), rail.height), "accent", radius=2)
        if detent is not None:
            paint.fill(Rect(start - px(1), rect.centery - px(6), px(2), 2 * px(6)), "muted")
        paint.disc((knob, rect.centery), 8 if self.hovered(slider) else 7, "accent", "panel")
        return slider

    def chart(self, chart: Chart, height: float = 180) -> None:
        rect = self.take(height)
        self.say(description_of(chart), rect, "img")
        if rect.colliderect(self.paint.clip):
            draw_chart(self.paint, rect, chart)
