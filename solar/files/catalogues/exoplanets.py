"""NASA's Exoplanet Archive: one star and its planets. Earth is far off along the x axis."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import Any

from solar.base.constants import AU, DAY, EARTH_MASS, JUPITER_MASS, SUN_MASS, SUN_RADIUS, G
from solar.base.errors import SolarError
from solar.base.units import format_quantity
from solar.files.catalogues.catalogue import Catalogue
from solar.files.catalogues.rows import Cells, Row, rows_under
from solar.files.dates import julian_day
from solar.files.notes import Notes
from solar.files.picking import find, named, plain, which_star
from solar.files.questions import Offered, PickNeeded
from solar.scenarios.document import Document, start_of_today
from solar.scenarios.listed_bodies import GAS_DENSITY
from solar.scenarios.orbit_keys import GOLDEN_ANGLE
from solar.scenarios.two_body import central_mass, semi_major_axis
from solar.simulation.state.bodies import sphere_volume

_STAR = ("hostname", "pl_hostname")
# Each figure's columns, best first, with their units. The Archive's radii are the IAU's equatorial ones.
_MASSES = {"pl_bmasse": EARTH_MASS, "pl_bmassj": JUPITER_MASS, "pl_masse": EARTH_MASS}
_MASSES |= {"pl_massj": JUPITER_MASS, "pl_msinie": EARTH_MASS, "pl_msinij": JUPITER_MASS}
_RADII = {"pl_rade": 6378.1e3, "pl_radj": 71_492e3}
_ORBIT = ("pl_orbper", "pl_orbsmax", "pl_orbeccen", "pl_orbincl", "pl_orblper", "pl_orbtper", "pl_tranmid")
_HEADINGS = {*_STAR, *_MASSES, *_RADII, *_ORBIT, "pl_name", "pl_letter", "default_flag", "pl_bmassprov"}
_HEADINGS |= {"pl_orbeccenlim", "cb_flag", "pl_cbflag", "st_mass", "st_rad", "st_teff"}
_LARGEST_ROCKY, _ROCKY_DENSITY = 1e7, 5500.0  # m, about 1.6 Earths; kg/m³, Earth's


def is_archive(keys: Sequence[str]) -> bool:
    return bool({*_STAR, "pl_name"} & set(keys) and {"pl_orbper", "pl_orbsmax"} & set(keys))


@dataclass(frozen=True)
class _Planet:
    name: str
    rows: list[Row]  # one for each paper, the Archive's default first

    def figure(self, units: dict[str, float]) -> float:
        """A positive figure in SI, from the first row that has one; else zero."""
        figures = ((row.number(column) or 0) * unit for row in self.rows for column, unit in units.items())
        return next((figure for figure in figures if figure > 0), 0.0)

    @property
    def period(self) -> float:
        return self.figure({"pl_orbper": DAY})

    @property
    def a(self) -> float:
        return self.figure({"pl_orbsmax": AU})


class Exoplanets(Catalogue):
    plural = "stars"

    def __init__(self, header: Cells, lines: Iterable[tuple[int, Cells]]) -> None:
        self._systems: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        rows = rows_under(header, lines, lambda row: sum(map(bool, row.cells)) > 1, _HEADINGS)
        for row in sorted(rows, key=lambda row: row.text("default_flag") == "0"):
            star = (row.text(*_STAR) or row.text("pl_name").rpartition(" ")[0] or "Star")[:100]
            name = row.text("pl_name")[:100] or f"{star} {row.text('pl_letter') or row.where}"
            self._systems[star][name].append(row)
        self.offered = [
            Offered(star, f"{len(planets)} planet{'s' * (len(planets) > 1)}", tuple(planets))
            for star, planets in self._systems.items()
        ]

    def question(self) -> PickNeeded | None:
        return which_star(self.offered) if len(self.offered) > 1 else None

    def _picked(self, picks: Sequence[str]) -> tuple[str, list[_Planet]]:
        names = named(picks)
        if not names and (question := self.question()):
            raise question
        star, *others = {
            self.offered[find(pick, self.offered, "star")].name for pick in names
        } or self._systems
        if others:
            raise SolarError("Those belong to different stars. Pick one star, or some of its planets.")
        planets, wanted = self._systems[star], set(map(plain, picks))
        only_some = wanted and wanted <= set(map(plain, planets)) - {plain(star)}
        return star, [_Planet(n, rows) for n, rows in planets.items() if not only_some or plain(n) in wanted]

    def document(self, picks: Sequence[str], date: datetime | None, notes: Notes) -> Document:
        date = date or start_of_today()
        name, planets = self._picked(picks)
        if lost := [planet.name for planet in planets if not (planet.period or planet.a)]:
            if len(lost) == len(planets):
                raise SolarError(f"No planet of {name} has a period or a distance. Pick another star.")
            notes.add("left out, with no period or distance.", *lost)
        planets = [planet for planet in planets if planet.name not in lost]
        star = _star(name, planets, notes)
        bodies = [star]
        for index, planet in enumerate(planets):
            size = _size(planet, notes)
            mass = star["mass"] + size["mass"]
            orbit = _orbit(planet, mass, julian_day(date), index * GOLDEN_ANGLE, notes)
            bodies.append({"name": planet.name, **size, "orbit": orbit})
            if len(planet.rows) > 1:
                notes.add("the default row was used, with any gaps filled from the others.", planet.name)
        return {
            "name": f"{name}, from the Exoplanet Archive",
            "summary": f"The star {name} and its planets. Earth is far off along the x axis.",
            "date": date,
            "origin": "barycentre",
            "bodies": bodies,
            "view": {"scale": "true"},
        }


def _star(name: str, planets: Sequence[_Planet], notes: Notes) -> dict[str, Any]:
    star = _Planet(name, [row for planet in planets for row in planet.rows])
    mass, radius = star.figure({"st_mass": SUN_MASS}), star.figure({"st_rad": SUN_RADIUS})
    weighed = [central_mass(planet.a, planet.period) for planet in planets if planet.a and planet.period]
    binary = any(row.text("cb_flag", "pl_cbflag") == "1" for row in star.rows)
    if weighed and (binary or not mass):
        mass = median(weighed)
        notes.add("the mass was worked out from the planets' periods and distances.", name)
    if not mass:
        raise SolarError(f"{name} has no mass (st_mass), and its planets do not give it. Pick another star.")
    if binary:
        notes.add("a pair of stars, shown as one.", name)
    temperature = star.figure({"st_teff": 1.0})
    known = {"radius": radius, "temperature": temperature if 100 <= temperature <= 1e6 else 0.0}
    return {"name": name, "kind": "star", "mass": mass} | {
        key: value for key, value in known.items() if value
    }


def _size(planet: _Planet, notes: Notes) -> dict[str, float]:
    mass, radius = planet.figure(_MASSES), planet.figure(_RADII)
    if mass and "sin" in planet.rows[0].text("pl_bmassprov").casefold():
        notes.add("the mass is the least that it can be (M sin i).", planet.name)
    if radius and not mass:
        density = _ROCKY_DENSITY if radius < _LARGEST_ROCKY else GAS_DENSITY
        mass = density * sphere_volume(radius)
        notes.add(f"no mass was given, so a density of {density:.0f} kg/m³ was assumed.", planet.name)
    elif not mass:
        mass = EARTH_MASS
        notes.add("no mass or radius was given, so Earth's mass was assumed.", planet.name)
    return {"mass": mass} | ({"radius": radius} if radius else {})


def _orbit(planet: _Planet, mass: float, today: float, spread: float, notes: Notes) -> dict[str, float]:
    """A period is timed to many figures, but a distance comes from it and the star's rough mass."""
    row = next((row for row in planet.rows if row.number("pl_orbper")), planet.rows[0])
    period, e = planet.period, row.number("pl_orbeccen")
    a = semi_major_axis(period, G * mass)
    if period and planet.a and abs(a / planet.a - 1) > 0.005:
        given, used = (format_quantity(length, "length", unit="AU") for length in (planet.a, a))
        notes.add(
            f"the period and the star's mass put it at {used}, not {given}. The period was kept.", planet.name
        )
    if e is None or row.text("pl_orbeccenlim") == "1":
        e = 0.0
        notes.add("no eccentricity has been measured, so the orbit is a circle.", planet.name)
    if not 0 <= e < 1:
        raise row.problem(f"An eccentricity of {e:g} is not a closed orbit.")
    # The Archive's angles are from the plane of the sky, so a transit comes 90° after the node.
    tilt, argument = (
        math.radians(90.0 if degrees is None else degrees)
        for degrees in map(row.number, ("pl_orbincl", "pl_orblper"))
    )
    transit, periapsis = row.number("pl_tranmid"), row.number("pl_orbtper")
    if period and transit:
        half = (math.pi / 2 - argument) / 2
        eccentric = 2 * math.atan2(math.sqrt(1 - e) * math.sin(half), math.sqrt(1 + e) * math.cos(half))
        mean = eccentric - e * math.sin(eccentric) + math.tau * (today - transit) * DAY / period
    elif period and periapsis:
        mean = math.tau * (today - periapsis) * DAY / period
    else:
        mean = spread
        notes.add(
            "no time of transit or periastron was given, so the starting place is made up.", planet.name
        )
    angles = {"inclination": math.pi / 2 - tilt, "node": -math.pi / 2, "argument": argument}
    return ({"period": period} if period else {"a": planet.a}) | {"e": e, **angles, "mean_anomaly": mean}
