"""A simple lesson's units: hours and minutes, few figures, no standard form, and plain feedback."""

import math
import re
from dataclasses import dataclass

from solar.lessons.marking import Tolerance, Unit

_SIXTIETHS = {"h": "min", "min": "s"}
_WHOLE = ("N", "cm", "km", "kg", "%")
# As on a clock, 16:38, or with the last unit left off, 16 h 38.
_TWO_PARTS = re.compile(r"\s*(\d+)\s*(:|h|hours?|min|minutes?)\s*([0-5]?\d)\s*", re.IGNORECASE)
_POINT_FOR_A_COLON = re.compile(r"\s*(\d+)[.,]([0-5]\d)\s*")


@dataclass(frozen=True)
class EverydayUnit(Unit):
    def read(self, typed: object) -> float:
        if isinstance(typed, str) and self.symbol in _SIXTIETHS and (parts := _TWO_PARTS.fullmatch(typed)):
            unit = self.symbol if parts[2] == ":" else "h" if parts[2][0] in "hH" else "min"
            typed = f"{parts[1]} {unit} {parts[3]} {_SIXTIETHS[unit]}"
        return super().read(typed)

    def show(self, value: float, figures: int = 4) -> str:
        number = value / self.read(1)
        if not math.isfinite(number) or abs(number) >= 1e12:
            return super().show(value, figures)
        if self.symbol in _SIXTIETHS:
            whole, part = divmod(round(60 * abs(number)), 60)
            sign, rest = "−" * (round(60 * number) < 0), f" {part} {_SIXTIETHS[self.symbol]}" * bool(part)
            return f"{sign}{whole} {self.symbol}{rest}"
        places = 0 if self.symbol in _WHOLE or (not self.symbol and number == round(number)) else 1
        digits = f"{number:z,.{places}f}".replace(",", "\N{NARROW NO-BREAK SPACE}").replace("-", "−")
        return self._with_symbol(digits)

    def show_in_full(self, value: float, figures: int) -> str:
        return self.show(value)

    def plain_feedback(self, typed: str, right: float, own: float | None, tolerance: Tolerance) -> str:
        value = self.read(typed)
        if self.symbol in _SIXTIETHS and (parts := _POINT_FOR_A_COLON.fullmatch(typed)):
            meant = f"{parts[1]} {self.symbol} {parts[2]} {_SIXTIETHS[self.symbol]}"
            if tolerance.allows(self.read(meant), right):
                return f"Nearly. Write it like this: {meant}."
        if own is not None and tolerance.allows(value, own):
            return "You read that well, but the step is not done as it says. Read the steps again."
        if abs(value - right) <= 3 * tolerance.about(right):
            return "That is close. Look again."
        return "Not yet. That is too big." if value > right else "Not yet. That is too small."
