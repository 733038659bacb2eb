"""A scenario's `[vary]` table: numbers that differ from pupil to pupil, written into it as {name}.

Work that has been handed in is marked with these numbers, so the way that they are drawn must never change.
"""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from solar.base.errors import SolarError, unknown
from solar.base.keys import Keys, expect, inside
from solar.scenarios.document import Document

LONGEST_NAME = 60  # letters, of a pupil's
MOST_VARIED = 40
_LONGEST_VALUE = 500  # letters
_RANGE = ("from", "to", "step")
_PLACEHOLDER = re.compile(r"\{([A-Za-z]\w*)\}")
_NUMBER = re.compile(r"\s*(-?\d{1,30}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,2})?)(\s*[^\d\s.,].*|\s*)")


def pupil_name(typed: object) -> str:
    """A name as it is shown. A blank one is nobody's."""
    name = " ".join(unicodedata.normalize("NFC", expect(typed, str)).split())
    name = "".join(letter for letter in name if unicodedata.category(letter) not in ("Cc", "Cs"))
    if len(name) > LONGEST_NAME:
        raise SolarError(f"A name can have up to {LONGEST_NAME} letters. Give a shorter one.")
    return name if pupil_key(name) else ""


def pupil_key(name: str) -> str:
    """The same however a name is spaced or capitalised, Turkish i with and without its dot included."""
    folded = unicodedata.normalize("NFKD", name).upper().casefold().replace("i\N{COMBINING DOT ABOVE}", "i")
    letters = (one for one in folded if not one.isspace() and unicodedata.category(one) != "Cf")
    return unicodedata.normalize("NFC", "".join(letters))


def own_values(document: Mapping[str, Any], pupil: str) -> dict[str, str]:
    """What each {name} stands for. With no pupil, these are the usual values."""
    with inside("vary"):
        table = expect(document.get("vary", {}), dict)
        if len(table) > MOST_VARIED:
            raise SolarError(f"There are {len(table)} of these, and the limit is {MOST_VARIED}. Use fewer.")
        values = {}
        for name, entry in table.items():
            with inside(name[:40]):
                if not _PLACEHOLDER.fullmatch(f"{{{name}}}"):
                    raise SolarError('Name it with one word, like "moon_distance".')
                keys = Keys(entry, ("usual", "own", *_RANGE, "with"))
                usual = keys.read("usual", _value)
                own = _drawn(keys, f"{keys.choice('with', table, name)}:{pupil_key(pupil)}")
                values[name] = own if pupil else usual
        return values


def filled_in(document: Document, pupil: str) -> Document:
    """The document as this pupil has it, with no `vary` left."""
    values = own_values(document, pupil)

    def value_of(match: re.Match[str]) -> str:
        if match[1] not in values:
            raise SolarError(f"vary: {unknown('name', match[1], values)}")
        return values[match[1]]

    def fill(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: fill(value) for key, value in part.items()}
        if isinstance(part, list):
            return [fill(item) for item in part]
        return _PLACEHOLDER.sub(value_of, part) if isinstance(part, str) else part

    rest = {key: value for key, value in document.items() if key != "vary"}
    return fill(rest) if values else rest


def _value(given: object) -> str:
    text = str(given) if type(given) in (int, float) else expect(given, str)
    if len(text) > _LONGEST_VALUE:
        raise SolarError(f"This is longer than {_LONGEST_VALUE} letters. Shorten it.")
    return text


def _place_among(count: int, seed: str) -> int:
    """One seed falls at the same fraction of any list, which is what keeps `with` in step."""
    return int.from_bytes(hashlib.sha256(seed.encode()).digest()[:8], "big") * count >> 64


def _drawn(keys: Keys, seed: str) -> str:
    for key in _RANGE:
        keys.one_of("own", key)
    if "own" in keys:
        choices = keys.read("own", lambda own: [*map(_value, own if isinstance(own, list) else [own])])
        if not choices:
            raise SolarError("own: Give at least one value.")
        return choices[_place_among(len(choices), seed)]
    (low, unit), (high, high_unit), (step, step_unit) = (keys.read(key, _number_and_unit) for key in _RANGE)
    if not unit.strip() == high_unit.strip() == step_unit.strip():
        raise SolarError('Give "from", "to" and "step" in the same unit.')
    if not 0 < step <= high - low:
        raise SolarError('"to" must be above "from" by at least one "step", which must be above zero.')
    value = low + step * _place_among(int((high - low) / step) + 1, seed)
    in_standard_form = value and not Decimal("1e-4") <= abs(value) < Decimal("1e9")
    return (f"{value.normalize():e}".replace("e+", "e") if in_standard_form else f"{value:f}") + unit


def _number_and_unit(given: object) -> tuple[Decimal, str]:
    """Decimal, so that 0.1 + 0.2 is shown as 0.3."""
    if not (match := _NUMBER.fullmatch(_value(given))):
        raise SolarError(f'"{str(given)[:40]}" is not a plain number. Write it like "400 km" or "1.5e27 kg".')
    return Decimal(match[1]), match[2].rstrip()
