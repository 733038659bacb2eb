"""What the window shows of a table whose headings are not enough, and its best guess at each column."""

import math
import re
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from functools import partial

from solar.base.errors import SolarError
from solar.base.units import split_quantity
from solar.files.questions import HeadingsNeeded, PreviewColumn
from solar.files.tables.cells import printed
from solar.files.tables.headers import FIELDS, size_of
from solar.files.tables.records import BodyTable
from solar.scenarios.known import KnownBody, known_body

# The fields on offer. Each one's name is also a heading that is read as that field.
NAMES = {
    "name": "Name",
    "primary": "Orbits",
    "mass": "Mass",
    "radius": "Radius",
    "diameter": "Diameter",
    "density": "Density",
    "distance": "Distance",
    "height": "Height above surface",
    "period": "Orbital period",
    "speed": "Launch speed",
    "a": "Semi-major axis",
    "e": "Eccentricity",
    "periapsis": "Periapsis",
    "apoapsis": "Apoapsis",
    "inclination": "Inclination",
    "node": "Ascending node",
    "argument": "Argument of periapsis",
    "mean_anomaly": "Mean anomaly",
    "epoch": "Epoch",
    "central_mass": "Central mass",
    **{field: field for field in ("x", "y", "z", "vx", "vy", "vz")},
}
UNITS = {
    "mass": ("kg", "10²¹ kg", "10²⁴ kg", "Earth masses", "Jupiter masses", "solar masses"),
    "length": ("m", "km", "thousand km", "million km", "AU", "miles", "Earth radii", "Jupiter radii"),
    "time": ("seconds", "minutes", "hours", "days", "years"),
    "speed": ("m/s", "km/s", "AU/day"),
    "density": ("kg/m³", "g/cm³"),
    "angle": ("degrees", "radians"),
}

_SAMPLES, _MOST_COLUMNS = 3, 60
_SPELLINGS = {
    "eccentricity": "e",
    "inclination": "inclination",
    "mass": "mass",
    "weight": "mass",
    "epoch": "epoch",
    "parent": "primary",
    "radius": "radius",
    "diameter": "diameter",
}
_SOMETHING_ELSE = re.compile(r"ratio|ring|core|ax[ie]|rotat|spin|err|sigma|uncert|discover", re.IGNORECASE)


def heading_for(field: str, unit: str) -> str:
    return f"{NAMES[field]} ({unit})" if unit and units_of(field) else NAMES[field]


def units_of(field: str) -> tuple[str, ...]:
    return UNITS.get(FIELDS[field][0] or "", ()) if field else ()


def doubtful(table: BodyTable) -> dict[int, str]:
    """The unknown headings that look like a field which the table lacks, by place."""
    given, found = set(table.places), {}
    given |= {"radius", "diameter"} if given & {"radius", "diameter"} else set()
    given |= {"e", "inclination"} if "x" in given else set()
    for place, title in table.unknown.items():
        words = re.findall(r"[^\W\d_]{4,20}", title.casefold())[:4]
        near = [match for word in words for match in get_close_matches(word, _SPELLINGS, 1, 0.78)]
        field = _SPELLINGS[near[0]] if near else "mass" if re.search(r"kg\W*$", title) else ""
        if field and field not in given and not _SOMETHING_ELSE.search(title):
            found[place] = field
    return found


def headings_needed(table: BodyTable, message: str, without_units: Collection[int] = ()) -> SolarError:
    """A plain refusal if there are no figures to show, or too many columns."""
    rows = table.rows_with_figures()[:50]
    if not rows or not 1 < len(table.titles) <= _MOST_COLUMNS:
        return SolarError(message)
    guesses, fields = doubtful(table), {place: field for field, place in table.places.items()}
    names = [known_body(row.get(table.places.get("name", 0), "")) for row in rows]
    columns = []
    for place, title in enumerate(table.titles):
        cells = [row.get(place, "") for row in rows]
        field = fields.get(place) or guesses.get(place, "")
        heading = table.headings.get(field)
        unit_as = partial(_likely_unit, title, cells, names)
        unit = heading.unit if heading and heading.unit else unit_as(field)
        in_doubt = place in without_units or place in guesses or (not without_units and not field)
        if samples := tuple(filter(None, cells))[:_SAMPLES]:
            bare = any(printed(cell).figure[-1:].isdigit() for cell in cells)
            shown = title or f"Column {place + 1}"
            columns.append(PreviewColumn(place, shown, samples, field, unit, in_doubt, bare, unit_as))
    return HeadingsNeeded(message, columns)


def _likely_unit(title: str, cells: list[str], bodies: list[KnownBody | None], field: str) -> str:
    """The one in brackets in the heading, or else the one that makes a real body's figure right."""
    if units_of(field) and (bracket := re.search(r"[(\[](.+)[)\]]", title)):
        with suppress(SolarError):
            return bracket[1] if size_of(bracket[1], field) else ""
    for cell, body in zip(cells, bodies, strict=True):
        with suppress(SolarError):
            if (real := body and _real_figure(body, field)) and (number := split_quantity(cell, ".")[0]) > 0:
                fits = (
                    u for u in units_of(field) if math.isclose(number * size_of(u, field), real, rel_tol=0.1)
                )
                if unit := next(fits, ""):
                    return unit
    return ""


def _real_figure(body: KnownBody, field: str) -> float:
    figures = {"mass": body.mass, "radius": body.radius, "diameter": 2 * body.radius}
    if orbit := body.published:
        figures |= {
            "a": orbit.a,
            "distance": orbit.a,
            "period": orbit.period,
            "inclination": orbit.inclination,
        }
        figures |= {"periapsis": orbit.perihelion, "apoapsis": orbit.aphelion}
    return figures.get(field, 0.0)
