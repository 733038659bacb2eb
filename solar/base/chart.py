"""The one description of a chart. The window, matplotlib and a workbook each draw it in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from solar.base.arrays import Floats
from solar.base.units import power_of_ten

# Bars stand on evenly spaced x. The window and a workbook put a point at the top of each.
Style = Literal["line", "dashed", "faint", "points", "specks", "bars"]
Colour = Literal["accent", "warning", "muted"] | tuple[int, int, int]
UNJOINED: tuple[Style, ...] = ("points", "specks", "bars")


@dataclass(frozen=True, eq=False)
class Series:
    """In a sheet's chart, `x` and `y` are columns of its table, so that the chart follows their cells."""

    label: str  # for the key; leave it empty to stay out of the key
    x: ArrayLike
    y: ArrayLike
    style: Style = "line"
    colour: Colour | None = None  # None takes the theme's next
    names: Sequence[str] = ()  # written beside the points
    count: int | None = None  # only this many points, from the first
    trend: bool = False  # whether a spreadsheet adds its own straight trend line
    error_bars: tuple[ArrayLike, ArrayLike] | None = None  # how far each reaches either way, in x and in y

    @property
    def points(self) -> Floats:
        """A row of x and y for each."""
        x, y = np.asarray(self.x, dtype=float), np.asarray(self.y, dtype=float)
        count = self.count or min(len(x), len(y))  # one column may end before another
        return np.column_stack([x[:count], y[:count]])

    @cached_property
    def finite_points(self) -> Floats:
        points = self.points
        return points[(np.abs(points) < 1e300).all(axis=1)]


@dataclass(frozen=True, eq=False)
class Chart:
    x_label: str
    y_label: str
    series: Sequence[Series]
    title: str = ""  # the window has no room for it
    from_zero: bool = False  # whether the axes must take in the origin
    empty: str = "No data yet"  # shown when there are no points
    # Only matplotlib draws these.
    note: str = ""  # a line or two under the title
    log: bool = False  # both axes
    square: bool = False  # one scale for both axes, as on a map

    @property
    def has_points(self) -> bool:
        return any(len(series.finite_points) for series in self.series)


def raised(symbol: str, power: float, is_unit: bool = False) -> str:
    """As on an axis: T², √r or 1/r², and for a unit, m⁻² or (m/s)²."""
    whole = symbol if symbol.isalpha() or power == 1 else f"({symbol})"
    over, power = ("1/", -power) if power < 0 and not is_unit else ("", power)
    if power == 0.5:
        return f"√{whole}"
    return over + whole + ("" if power == 1 else power_of_ten(int(power)).removeprefix("10"))


def with_power(label: str, power: int) -> str:
    """An axis's label, with the power of ten that its numbers leave out: "Mass (10²⁴ kg)"."""
    if not power:
        return label
    name, bracket, unit = label.rpartition(" (")
    if bracket and unit.endswith(")"):
        return f"{name} ({power_of_ten(power)} {unit}"
    return f"{label} (× {power_of_ten(power)})"


def shared_power(largest: float) -> int:
    """The power of ten to leave out of an axis's numbers. Ordinary ones are written in full."""
    power = int(np.floor(np.log10(largest)))
    return 0 if -3 < power < 4 else power
