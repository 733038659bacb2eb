"""A scenario as plain keys and values. TOML files, tables and Horizons output are all read into this form."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, TypeVar

from solar.base.errors import SolarError, unknown
from solar.base.units import Dimension, parse_quantity

FORMAT = 1
Document = dict[str, Any]
Value = TypeVar("Value")

_TYPE_NAMES = {
    str: '"text in quotes"',
    bool: "true or false",
    int: "a whole number",
    list: "a list, in [square brackets]",
    dict: "a table of keys",
}


def parse_toml(text: str) -> Document:
    # Text copied from a web page has no-break spaces, which TOML allows only inside quotes.
    text = re.sub(r'("[^"\n]*")|\xa0', lambda match: match[1] or " ", text) if "\xa0" in text else text
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        shown = text.split("\n")[int(line[1]) - 1].strip()[:80] if line else ""
        raise SolarError(
            f"It is not valid TOML: {error}. {shown and f'The line is <{shown}>. '}"
            'Text, and any number with a unit, goes in "straight quotes".'
        ) from None
    check_format(document.get("format", FORMAT), FORMAT)
    return document


def check_format(number: object, newest: int) -> None:
    if type(number) is not int or number < 1:
        raise SolarError(f"Its format number should be {newest}, not {repr(number)[:40]}.")
    if number > newest:
        raise SolarError(
            f"It comes from a newer version of Solar (format {number}; this one reads up to {newest}). "
            "Update Solar to open it."
        )


@contextmanager
def inside(where: str) -> Iterator[None]:
    """Put `where` in front of any message from the block, so that errors carry their address."""
    try:
        yield
    except SolarError as error:
        raise SolarError(f"{where}: {error}") from None


def listed(names: Iterable[object], most: int = 10) -> str:
    """A list for a message, cut short if long."""
    shown = [str(name)[:40] for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")


class Keys:
    """One table of a document. It refuses unknown keys, and values of the wrong type."""

    def __init__(self, values: object, valid: Collection[str]) -> None:
        self.values: Mapping[str, Any] = expect(values, dict)
        for key in self.values:
            if key not in valid:
                raise unknown("key", key, valid)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def read(self, key: str, convert: Callable[[Any], Value], default: Any = ...) -> Value:
        """The key's value, converted. With no default, the key must be there."""
        if key not in self.values:
            if default is ...:
                raise SolarError(f'The key "{key}" is missing. Add it.')
            return default
        try:
            return convert(self.values[key])
        except SolarError as error:
            raise SolarError(f"{key}: {error}") from None

    def get(self, key: str, kind: type[Value], default: Any = ...) -> Value:
        return self.read(key, lambda value: expect(value, kind), default)

    def quantity(self, key: str, dimension: Dimension, default: Any = ...) -> float:
        return self.read(key, lambda value: parse_quantity(value, dimension), default)

    def size(self, key: str, dimension: Dimension, default: Any = ...) -> float:
        """A quantity that cannot be negative."""
        value = self.quantity(key, dimension, default)
        if key in self and value < 0:
            raise SolarError(f"{key}: This cannot be negative. Give a positive value.")
        return value

    def numbers(self, key: str, dimension: Dimension, count: int, default: Any = ...) -> list[float]:
        def convert(value: object) -> list[float]:
            if not isinstance(value, list) or len(value) != count:
                raise SolarError(f"Expected {count} numbers in [square brackets], not {str(value)[:40]}.")
            return [parse_quantity(item, dimension) for item in value]

        return self.read(key, convert, default)

    def choice(self, key: str, choices: Collection[str], default: Any = ...) -> str:
        return self.read(key, lambda value: choose(value, choices), default)

    def one_of(self, *keys: str) -> str | None:
        """Which of these rival keys is given, if any."""
        given = [key for key in keys if key in self]
        if len(given) > 1:
            raise SolarError(f'Give either "{given[0]}" or "{given[1]}", not both.')
        return given[0] if given else None


def expect(value: Any, kind: type[Value]) -> Value:
    if type(value) is not kind:
        raise SolarError(f"Expected {_TYPE_NAMES[kind]}, not {str(value)[:40]}.")
    return value


def choose(value: object, choices: Collection[str]) -> str:
    """The choice that `value` names, in any letter case."""
    for choice in choices:
        if choice.casefold() == str(value).strip().casefold():
            return choice
    raise unknown("value", value, choices)


def parse_date(value: object) -> datetime:
    """An ISO date or date-time, on the ephemeris time scale (TDB)."""
    try:
        moment = datetime.fromisoformat(value.isoformat() if isinstance(value, date) else str(value).strip())
    except ValueError:
        raise SolarError(
            f'"{str(value)[:40]}" is not a date. Write year-month-day, like 2030-06-21 or 2030-06-21T18:30.'
        ) from None
    if moment.tzinfo:
        raise SolarError(f'Dates are on the ephemeris time scale (TDB): leave the time zone off "{value}".')
    return moment
