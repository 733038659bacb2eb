"""Which instruments are on and how they are set, as plain data that a file can hold."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from solar.base.errors import SolarError
from solar.base.units import Dimension, format_quantity, parse_quantity, sensible_unit
from solar.scenarios.document import Keys, choose, expect, inside

ARROWS = ("velocity", "force", "acceleration")
GRAPHS = (
    "distance",
    "speed",
    "force",
    "acceleration",
    "energy",
    "energy per kg",
    "system energy",
    "angle",
    "periapsis direction",
)
LENGTH_UNITS = ("auto", "m", "km", "Gm", "AU")
MOST_GRAPHS = 3
HIGHEST_POWER = 5
_LARGEST = 1e30


@dataclass
class Instruments:
    """Change a field at any time. A place is text that `solar.measure.places` can find."""

    body: str = ""  # the one that the instruments read: the latest to be selected
    length_unit: str = "auto"  # from LENGTH_UNITS
    arrows: tuple[str, ...] = ()  # from ARROWS
    arrows_on_all: bool = False  # otherwise on the body and the one it is paired with
    ruler: tuple[str, ...] = ()  # the places at its two ends
    stopwatch: bool = False
    geometry: bool = False  # foci, apsides and axes
    sectors: bool = False
    sector_time: float = 0.0  # s; 0 chooses a round time that suits the orbit
    probe: bool = False
    probe_from: str = ""  # a place; empty for the body
    probe_towards: str = ""  # a place; empty for the x axis
    probe_distance: float = 0.0  # m; 0 follows the pointer
    probe_angle: float = 0.0  # degrees anticlockwise from `probe_towards`
    field_lines: bool = False
    equipotentials: bool = False
    graphs: tuple[str, ...] = ()  # from GRAPHS
    graph_time: float = 0.0  # s across each graph; 0 shows the whole run
    kepler: bool = False
    kepler_powers: tuple[int, ...] = (1, 1)  # of T, and of a
    kepler_log: bool = False
    lagrange: tuple[str, ...] = ()  # the names of a pair of bodies
    contours: bool = True  # of the effective potential, under the Lagrange points
    handles: bool = False  # for dragging the body and its velocity

    def to_table(self) -> dict[str, Any]:
        """A table fit for TOML or JSON, which `from_table` reads back."""
        return {key: list(v) if isinstance(v, tuple) else v for key, v in asdict(self).items()}

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "Instruments":
        """Everything off, but for what an `[instruments]` table sets."""
        return cls().updated(table)

    def updated(self, table: Mapping[str, Any]) -> "Instruments":
        """A copy with the table's values, all checked."""
        defaults = {field.name: field.default for field in fields(self)}
        with inside("[instruments]"):
            keys = Keys(dict(table) if isinstance(table, Mapping) else table, defaults)
            changes: dict[str, Any] = {
                key: keys.read(key, _READERS[key]) if key in _READERS else keys.get(key, type(defaults[key]))
                for key in keys.values
            }
        return replace(self, **changes)

    def take(self, table: Mapping[str, Any]) -> None:
        """Be set as the table says, with all else off. The same body is read, unless it names another."""
        vars(self).update(vars(Instruments(body=self.body).updated(table)))

    def show(self, value: float, dimension: Dimension, figures: int = 5) -> str:
        """An SI value as the instruments display it."""
        return format_quantity(value, dimension, figures, self.unit_for(value, dimension))

    def unit_for(self, value: float, dimension: Dimension) -> str:
        if dimension == "length" and self.length_unit != "auto":
            return self.length_unit
        if dimension == "specific energy" and 1e5 <= abs(value) < 1e8:
            return "MJ/kg"
        return sensible_unit(value, dimension)

    @property
    def need_true_scale(self) -> bool:
        """Whether one is on whose lengths, areas or shapes a logarithmic scale would falsify."""
        maps = self.probe or self.field_lines or self.equipotentials or self.lagrange
        return bool(self.ruler or self.geometry or self.sectors or maps)


def _some_of(choices: Collection[str], most: int) -> Callable[[Any], tuple[str, ...]]:
    def read(value: Any) -> tuple[str, ...]:
        listed = [] if value is False else [value] if isinstance(value, str) else expect(value, list)
        chosen = tuple(dict.fromkeys(choose(item, choices) for item in listed))
        if len(chosen) > most:
            raise SolarError(f"There is room for {most} at a time. Leave some out.")
        return chosen

    return read


def _pair(value: Any) -> tuple[str, ...]:
    if value is False or value == []:
        return ()
    if not isinstance(value, list) or [type(item) for item in value] != [str, str]:
        raise SolarError('Give two names, like ["Sun", "Earth"], or [] for off.')
    if value[0].strip().casefold() == value[1].strip().casefold():
        raise SolarError(f'"{value[0][:40]}" is there twice. Give two different names.')
    return tuple(value)


def _powers(value: Any) -> tuple[int, ...]:
    whole = isinstance(value, list) and [type(item) for item in value] == [int, int]
    if not whole or not all(1 <= power <= HIGHEST_POWER for power in value):
        raise SolarError(f"Give the powers of T and of a, like [1, 1], each from 1 to {HIGHEST_POWER}.")
    return tuple(value)


def _size(dimension: Dimension) -> Callable[[Any], float]:
    def read(value: Any) -> float:
        if not 0 <= (size := parse_quantity(value, dimension)) <= _LARGEST:
            raise SolarError(f"{str(value)[:40]} is out of range. Give a {dimension} from 0 to {_LARGEST:g}.")
        return size

    return read


def _degrees(value: Any) -> float:
    if isinstance(value, str):
        return math.degrees(parse_quantity(value, "angle", "deg"))
    return parse_quantity(value, "number")


_READERS: dict[str, Callable[[Any], Any]] = {
    "length_unit": lambda value: choose(value, LENGTH_UNITS),
    "arrows": _some_of(ARROWS, len(ARROWS)),
    "graphs": _some_of(GRAPHS, MOST_GRAPHS),
    "ruler": _pair,
    "lagrange": _pair,
    "kepler_powers": _powers,
    "sector_time": _size("time"),
    "graph_time": _size("time"),
    "probe_distance": _size("length"),
    "probe_angle": _degrees,
}
