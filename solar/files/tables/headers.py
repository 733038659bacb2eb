"""What a table's headings mean: "Mass / 10^24 kg" is the field `mass`, in units of 10²⁴ kg."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from solar.base.constants import AU, EARTH_RADIUS, G
from solar.base.errors import SolarError
from solar.base.unit_words import MULTIPLES, as_symbols
from solar.base.units import Dimension, split_quantity, unit_size

HEADER_SEARCH = 60  # rows or columns of titles and notes that may come before the headings

_MEAN = "(?:(?:vol|volumetric|mean|average|avg|equatorial|planet|planet's|planetary|body) )*"
_APSIS = "(?:helion|apsis|gee|centre|center|astron)(?: distance)?"
_REMARK = r"(?: [(\[][^)\]]*[)\]])?"
_ORBITAL = "(?:orbit(?:al)? )?"
_GROUND = "(?:the )?(?:earth(?:'s)? )?(?:surface|ground|sea level)"
_HEIGHT = f"(?:height|altitude|alt)(?: (?:above|over|from) (?:{_GROUND}|(?:the )?earth))?"
_CENTRE = "(?:host star|parent star|central (?:body|star)|stellar|star|host|central|primary|parent)(?:'s)?"
_OF_BODY = "(?: of (?:the )?(?:planet|body|object))?"

# Each field's dimension (None for text), and the headings that people give it. Spaces are optional.
FIELDS: dict[str, tuple[Dimension | None, str]] = {
    "central_mass": ("mass", f"{_CENTRE} mass|mass of (?:the |its )?{_CENTRE}|m star|st mass"),
    "central_radius": ("length", f"{_CENTRE} radius|radius of (?:the |its )?{_CENTRE}|r star|st rad"),
    "periapsis_date": (
        None,
        f"(?:(?:date|time) of peri{_APSIS}|peri{_APSIS} (?:date|time|passage)|tp"
        f"|(?:last|next) peri{_APSIS}){_REMARK}",
    ),
    "epoch": (None, f"epoch(?: of (?:the )?elements| date| m?jd)?{_REMARK}"),
    "direction": (None, r"(?:orbit(?:al)? )?(?:direction|sense)(?: of (?:the )?orbit)?|retrograde\??"),
    "periapsis_height": ("length", f"peri{_APSIS} {_HEIGHT}|(?:min(?:imum)?|lowest) {_HEIGHT}"),
    "apoapsis_height": ("length", f"apo?{_APSIS} {_HEIGHT}|(?:max(?:imum)?|highest) {_HEIGHT}"),
    "height": ("length", f"{_MEAN}{_ORBITAL}{_HEIGHT}|distance (?:above|from) {_GROUND}"),
    "gm": ("mass", "gm"),
    "name": (None, f"(?:(?:celestial )?(?:body|planet|object|moon|satellite)s?(?: name)?|names?{_OF_BODY})"),
    "primary": (
        None,
        "(?:primary|parent|host)(?: body| planet| star)?(?: name)?|orbits(?: a?round)?|orbiting"
        "|central (?:body|star)|(?:moon|satellite) of|goes a?round",
    ),
    "mass": ("mass", f"{_MEAN}(?:launch )?mass{_OF_BODY}|m"),
    "radius": ("length", f"{_MEAN}radius{_OF_BODY}|r(?!\\s[xyz]\\b)"),
    "diameter": ("length", f"{_MEAN}diam(?:eter)?{_OF_BODY}"),
    "density": ("density", f"{_MEAN}density"),
    "distance": (
        "length",
        f"{_MEAN}(?:{_ORBITAL}dist(?:ance)?|orbit(?:al)? radius|radius of (?:the )?orbit|orbit"
        r"|(?-i:d)|d(?=.*\bau\b))",  # D may be a diameter
    ),
    "a": ("length", f"{_ORBITAL}semi major(?: axis)?|sma|a"),
    "periapsis": ("length", f"peri{_APSIS}|(?-i:q)"),
    "apoapsis": ("length", f"apo?{_APSIS}|(?-i:Q)"),
    "period": (
        "time",
        "(?:(?:sidereal|orbit|orbital|time|revolution) )*period(?: of (?:revolution|orbit))?"
        "|(?:length of )?year(?: length)?|t|p",
    ),
    "e": ("number", f"{_ORBITAL}ecc(?:entricity)?(?: of (?:the )?orbit)?|ec|e"),
    "inclination": ("angle", f"{_ORBITAL}inc(?:l|lination)?(?: of (?:the )?orbit)?|i"),
    "node": ("angle", "(?:long(?:itude)? (?:of )?(?:the )?)?(?:asc(?:ending)? )?node|om|raan|(?-i:Ω)"),
    "argument": ("angle", f"arg(?:ument)?(?: (?:of )?peri(?:{_APSIS})?)?|w|(?-i:ω)"),
    "periapsis_longitude": ("angle", f"long(?:itude)? (?:of )?peri(?:{_APSIS})?|(?-i:ϖ)"),
    "anomaly": ("angle", "(?:true )?anomaly|(?:start(?:ing)? )?angle|phase"),
    "mean_anomaly": ("angle", "mean anomaly|ma|m"),
    "mean_longitude": ("angle", "mean long(?:itude)?|l"),
    "speed": ("speed", "(?:(?:launch|start|starting|initial) )?(?:speed|velocity|v)(?!\\s[xyz]\\b)"),
    **{axis: ("length", f"(?:pos(?:ition)? |r )?{axis}0?|{axis} pos(?:ition)?") for axis in "xyz"},
    **{
        f"v{axis}": ("speed", f"(?:v|vel|velocity|speed) {axis}0?|{axis} (?:vel|velocity|speed)")
        for axis in "xyz"
    },
}
# After the name may come "from Jupiter", a symbol such as ", a" or "(a)", and then the unit.
_FROM = r" (?:from|to) (?:the |its )?(?P<centre>[^\W\d]+)(?:'s(?: (?:centre|center|equator))?)?"
_AFTER = rf"(?![^\W\d])(?:{_FROM})?(?P<rest>.*)"
_SYMBOL = re.compile(r"^,? (?:[^\W\d]|\([^\W\d]\))(?= ?[(\[/])")
_PATTERNS = {
    field: re.compile(f"(?:{names.replace(' ', '[ .-]*')}){_AFTER}", re.IGNORECASE)
    for field, (_, names) in FIELDS.items()
}
_ANY_CENTRE = {"star", "centre", "center", "primary", "parent", "planet", "origin", "ecliptic", "equator"}

_EARTHS = r"(?:(?:relative|compared) to )?earths?(?: ?= ?1)?"
# Shorthand that only headings use, and that no one types as an answer. {} is M or R.
_SHORTHAND = {
    rf"{_EARTHS}|[mr] ?(?:e|⊕|earth)": "{}earth",
    r"(?:sun|solar)s?(?: ?= ?1)?|[mr] ?(?:☉|sun|sol)": "{}sun",
    r"jupiters?(?: ?= ?1)?|[mr] ?(?:j|jup|jupiter)": "{}jup",
    r"(kg|km|mi|min|hrs?|yrs?|deg)\.": r"\1",
    r"(k?m) ?(?:per )?s(?:ec|econd)?": r"\1/s",
    r"(kg|g) ?(c?m)3": r"\1/\g<2>3",
}


@dataclass(frozen=True)
class Heading:
    text: str
    field: str
    unit: str  # as written, with any multiple: "10^6 km"
    centre: str  # "Jupiter", in "Distance from Jupiter"

    @property
    def dimension(self) -> Dimension | None:
        return FIELDS[self.field][0]


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading | None:
    """None if it is not a field that Solar uses."""
    if len(text) > 80:
        return None
    words = re.sub(r"[†‡ᵃᵇᶜᵈ]|(?<=[^\W\d])\*(?= |$)|\[\d{1,2}\]|(?<=\))\s*\[\w\]", "", text)  # footnote marks
    words = re.sub(r"_|(?<=[a-z]{3})(?=[A-Z])", " ", words).strip("#*: ")  # snake_case and camelCase
    for field, pattern in _PATTERNS.items():
        if not (match := pattern.fullmatch(words)):
            continue
        centre = "" if (match["centre"] or "").casefold() in _ANY_CENTRE else match["centre"] or ""
        for rest in (match["rest"], _SYMBOL.sub("", match["rest"])):
            unit = re.sub(r"^[-\s/,:.]*(?:in )?", "", re.sub(r"\s*[()\[\]{}]\s*", " ", rest)).strip()
            heading = Heading(text, field, unit, centre)
            if not unit or _has_known_unit(heading):
                return heading
        # A bracket after a whole word holds a unit, even a bad one. Other words make another heading.
        if match.start("rest") > 2 and re.match(r"\s*[(\[/](?! ?(?:deg|°))", rest):
            return heading
    return None


def _has_known_unit(heading: Heading) -> bool:
    with suppress(SolarError):
        return heading.dimension is not None and size_of(heading.unit, heading.field) > 0
    return False


@lru_cache(maxsize=256)
def size_of(unit: str, field: str) -> float:
    """The SI size of a unit as tables write it: "10^24 kg", "million km", "Earth = 1"."""
    dimension = FIELDS[field][0] or "number"
    multiple, name = split_multiple(unit)
    if field == "gm":
        if not (match := re.fullmatch(r"(k?)m\^?[3³][ /]*s\^?[-⁻]?[2²]", name.casefold())):
            raise SolarError(f'"{unit[:40]}" is not a unit of GM. Use km³/s² or m³/s².')
        return multiple * (1e9 if match[1] else 1.0) / G
    if dimension == "length" and re.fullmatch(_EARTHS, name, re.IGNORECASE):
        return multiple * {"radius": EARTH_RADIUS, "diameter": 2 * EARTH_RADIUS}.get(field, AU)  # Earth's own
    for words, symbol in _SHORTHAND.items():
        if match := re.fullmatch(words, name, re.IGNORECASE):
            name = match.expand(symbol).format("M" if dimension == "mass" else "R")
    return multiple * unit_size(as_symbols(name), dimension)


@lru_cache(maxsize=256)
def split_multiple(unit: str) -> tuple[float, str]:
    unit = unit.replace("**", "^").replace("Mkm", "million km")
    unit = re.sub(r"^([^\d]+?)\s*[x×*]\s*(10\S+)$", r"\2 \1", unit)  # "kg x 10^24"
    unit = re.sub(r"^[x×*]\s*(?=10)", "", unit, flags=re.IGNORECASE)
    if match := re.match(rf"({'|'.join(MULTIPLES)})s?(?: of)?\s*", unit, re.IGNORECASE):
        return MULTIPLES[match[1].casefold()], unit[match.end() :]
    if match := lost_power(unit):
        return 10.0 ** int(match[1]), unit[match.end() :].strip()
    return split_quantity(unit, ".") if unit[:1].isdecimal() else (1.0, unit)


def lost_power(unit: str) -> re.Match[str] | None:
    """Copying 10²⁴ kg from a web page gives "1024kg"."""
    return re.match(r"[x×*]?\s*10([1-9][0-9]?)(?=\s*[^\W\d])", unit)


@dataclass(frozen=True)
class Header:
    """Where the headings are."""

    recognised: tuple[int, int]  # how many fields are named, and how many of them with a unit that we know
    index: int
    bodies_in_columns: bool


def find_header(rows: Sequence[Sequence[str | float]]) -> Header:
    """The row or column that names most fields. What follows the last row of figures is only notes."""
    top = rows[:HEADER_SEARCH]
    end = max((index for index, row in enumerate(top) if has_figures(row)), default=HEADER_SEARCH)
    columns = [[row[index] for row in top if index < len(row)] for index in range(HEADER_SEARCH)]
    candidates = [Header(_recognised(row), index, False) for index, row in enumerate(top[: end + 1])]
    candidates += [Header(_recognised(column), index, True) for index, column in enumerate(columns)]
    return max(candidates, key=lambda header: header.recognised)


def has_figures(row: Sequence[str | float]) -> bool:
    return len(row) > 1 and any(re.match(r"[^\w(\[]{0,2}\d", str(cell)) for cell in row)


def _recognised(cells: Sequence[str | float]) -> tuple[int, int]:
    texts = (cell for cell in cells[:HEADER_SEARCH] if isinstance(cell, str))
    headings = {heading.field: heading for heading in map(read_heading, texts) if heading}
    return len(headings), sum(map(_has_known_unit, headings.values()))
