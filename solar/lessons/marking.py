"""Reading a student's typed answer, and saying something useful about it."""

import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import get_args

from solar.base.errors import SolarError
from solar.base.units import (
    Dimension,
    format_number,
    format_quantity,
    parse_quantity,
    split_quantity,
    unit_size,
)

NOT_YET = "Not yet."
_NEAR = 3  # tolerances
_NAMED_FOR_A_BODY = ("Msun", "Mjup", "Mearth", "Rsun", "Rjup", "Rearth")
_UNSPACED = ("", "°", "′", "″", "%")
_LEAD_IN = re.compile(r"^\s*(?:about|[≈~=x×])\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Unit:
    """The unit that an answer is asked for in."""

    symbol: str = ""
    dimension: Dimension | None = "number"  # None for an SI unit that Solar cannot convert, such as s²/m³

    @classmethod
    def named(cls, symbol: str) -> "Unit":
        for dimension in get_args(Dimension):
            with suppress(SolarError):
                unit_size(symbol, dimension)
                return cls(symbol, dimension)
        raise SolarError(
            f'Solar does not know the unit "{symbol[:40]}". Use one like km, AU, d, km/s, kg or N/kg, '
            'or give any other SI unit as "si_unit".'
        )

    def read(self, typed: object) -> float:
        """The SI value of what was typed, in any unit that fits. A bare number is in this one."""
        if not isinstance(typed, str):
            return parse_quantity(typed, self.dimension or "number", self.symbol if self.dimension else "")
        text = _LEAD_IN.sub("", typed)
        if self.dimension:
            return parse_quantity(text, self.dimension, self.symbol)
        number, unit = split_quantity(text)
        if unit and _spelling(unit) != _spelling(self.symbol):
            raise SolarError(f"Give this in {self.symbol}. The number alone will do.")
        return parse_quantity(number, "number")

    def show(self, value: float, figures: int = 4) -> str:
        if self.dimension:
            return format_quantity(value, self.dimension, figures, self.symbol)
        return self._with_symbol(format_number(value, figures))

    def show_in_full(self, value: float, figures: int) -> str:
        """With every figure, even of a small angle, which `show` would round away."""
        if self.dimension == "angle" and abs(number := value / self.read(1)) < 1:
            return self._with_symbol(format_number(number, figures))
        return self.show(value, figures)

    def _with_symbol(self, digits: str) -> str:
        """In standard form a sign keeps its space, or 10⁻³° would be read as 10⁻³⁰."""
        unspaced = self.symbol in _UNSPACED and "×" not in digits
        return digits + self.symbol if unspaced else f"{digits} {self.symbol}"

    def plain_feedback(self, typed: str, right: float, own: float | None, tolerance: "Tolerance") -> str:
        """What to say to a wrong answer, if this unit is for those too young for the usual words."""
        return ""


def _spelling(unit: str) -> str:
    """The same for s²/m³, s^2/m^3 and s2 m-3."""
    return re.sub(r"[\s^·/−-]", "", unicodedata.normalize("NFKC", unit)).casefold()


@dataclass(frozen=True)
class Tolerance:
    fraction: float = 0.0  # of the right answer
    amount: float = 0.0  # SI

    def about(self, right: float) -> float:
        return self.amount + self.fraction * abs(right)

    def figures(self, right: float) -> int:
        """Enough significant figures to show an answer more finely than it is marked."""
        return min(12, max(4, math.ceil(math.log10(abs(right) / self.about(right))) + 1)) if right else 1

    def allows(self, value: float, right: float) -> bool:
        return abs(value - right) <= self.about(right) * (1 + 1e-9)


def fault(
    typed: str,
    right: float,
    own: float | None,
    unit: Unit,
    tolerance: Tolerance,
    slips: Iterable[tuple[float, str]] = (),
) -> str | None:
    """What is wrong with an answer, or None if it is right. `own` is what the student's run shows, and
    `slips` has each foreseen wrong answer, with what to say to it."""
    value = unit.read(typed)
    _refuse_the_answer_as_a_unit(typed, right, unit, tolerance)
    if tolerance.allows(value, right):
        return None
    for wrong, feedback in slips:
        if tolerance.allows(value, wrong):
            return feedback
    if feedback := unit.plain_feedback(typed, right, own, tolerance):
        return feedback
    if own is not None and tolerance.allows(value, own):
        return (
            "You have read your experiment well, but it is not the one that this step describes. "
            "Check each instruction, or press **Try again**."
        )
    if tolerance.allows(-value, right):
        return "The size is right. Look at the sign."
    if abs(value - right) <= _NEAR * tolerance.about(right):
        return "Close. Measure again with more care, and keep more figures."
    if unit.symbol and tolerance.allows(split_quantity(_LEAD_IN.sub("", typed))[0], right):
        return f"That number is right in SI units, but this box is in {unit.symbol}. Type its unit after it."
    if _same_digits(value, right, tolerance):
        return "The digits are right, but not the power of ten. Check your units."
    return NOT_YET


def same_words(typed: str, expected: str) -> bool:
    """However they are spaced or capitalised, and with or without "the" or a full stop."""

    def bare(text: str) -> str:
        words = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".!")
        return re.sub(r"^(the|an?) ", "", words).replace(" ", "")

    return bare(typed) == bare(expected)


def _refuse_the_answer_as_a_unit(typed: str, right: float, unit: Unit, tolerance: Tolerance) -> None:
    """The Sun's mass is 1 Msun, whatever it may be."""
    given = split_quantity(_LEAD_IN.sub("", typed))[1]
    if not given or unit.dimension not in ("mass", "length"):
        return
    size = unit_size(given, unit.dimension)
    for name in _NAMED_FOR_A_BODY:
        is_it = Unit.named(name).dimension == unit.dimension and unit_size(name, unit.dimension) == size
        if is_it and tolerance.allows(size, right) and size != unit.read(1):
            raise SolarError(f"{given} is the very thing that you are asked for. Give it in {unit.symbol}.")


def _same_digits(value: float, right: float, tolerance: Tolerance) -> bool:
    if value * right <= 0 or tolerance.about(right) > abs(right) / 5:
        return False
    shift = math.log10(abs(value)) - math.log10(abs(right))
    return tolerance.allows(right * 10 ** (shift - round(shift)), right)
