"""Where headings leave a doubt, the figures often settle it: a period and a distance weigh their centre."""

import math
import re
from collections.abc import Sequence
from statistics import median

from solar.base.constants import EARTH_MASS, SUN_MASS
from solar.files.tables.real_bodies import real_planet
from solar.files.tables.records import BodyTable, Record
from solar.physics.orbits import central_mass
from solar.scenarios.known import PLANETS_AND_PLUTO, known_body

AGREEMENT = 0.03  # planets tug each other, so a book's mean figures obey Kepler's law only to about 1%
_SAME_MASS = 0.1  # a mass goes as a³/T², so its error is up to five times theirs
_ORBIT_UNITS = re.compile(r"\bau\b|a\.u|astronomical", re.IGNORECASE)


def stated_size(record: Record) -> float:
    """The semi-major axis that the row's distances give; zero if they give none."""
    for fields in (("a",), ("distance",), ("periapsis", "apoapsis")):
        if all(sizes := [record.optional(field) for field in fields]):
            return sum(map(abs, sizes)) / len(sizes)
    return 0.0


def _timed(records: Sequence[Record]) -> list[tuple[float, float]]:
    pairs = ((stated_size(record), abs(record.optional("period"))) for record in records)
    return [(size, period) for size, period in pairs if 1e-3 < size < 1e25 and 1e-6 < period < 1e20]


def _misfit(pairs: Sequence[tuple[float, float]], mass: float, surface: float = 0.0) -> float:
    """How far the middle row is from Kepler's third law, as a share of the mass."""
    return median(abs(math.log(central_mass(size + surface, period) / mass)) for size, period in pairs)


def weighed(records: Sequence[Record]) -> float:
    """The central mass that all the periods and distances agree on; zero if they do not."""
    masses = [central_mass(*pair) for pair in _timed(records)]
    return median(masses) if masses and max(masses) < (1 + 3 * _SAME_MASS) * min(masses) else 0.0


def planet_by_periods(records: Sequence[Record]) -> str:
    """The real planet that the periods and distances, or heights, fit; empty if there is none."""
    pairs = _timed(records)
    planets = filter(None, map(known_body, PLANETS_AND_PLUTO if pairs else ()))
    fits = [(min(_misfit(pairs, p.mass), _misfit(pairs, p.mass, p.radius)), p.name) for p in planets]
    return min(fits)[1] if fits and min(fits)[0] < _SAME_MASS else ""


def heights_shown_by(records: Sequence[Record], mass: float, radius: float) -> str | None:
    """What shows that the distances are heights above the surface. Empty if they are not; else None."""
    if (pairs := _timed(records)) and mass and radius:
        from_centre, from_surface = _misfit(pairs, mass), _misfit(pairs, mass, radius)
        if from_surface < _SAME_MASS < from_centre:
            return "the periods"
        if from_centre < _SAME_MASS:
            return ""
    lengths = (record.optional(field) for record in records for field in ("a", "distance", "periapsis"))
    return "figures less than its radius" if any(0 < length < radius for length in lengths) else None


def is_from_centre(record: Record, mass: float, radius: float) -> bool:
    """Whether its own period says so, as the Moon's may in a table of satellites' heights."""
    pairs, together = _timed([record]), mass + record.optional("mass")
    return bool(pairs and mass) and _misfit(pairs, together) < _misfit(pairs, mass, radius)


def radius_is_of_orbit(table: BodyTable) -> bool:
    """Whether "Radius" is the orbit's, as in a table for Kepler's third law."""
    heading = table.headings.get("radius")
    if not heading or table.headings.keys() & {"x", "a", "distance", "periapsis", "apoapsis", "height"}:
        return False
    if _ORBIT_UNITS.search(" ".join([heading.unit, *(record.text("radius") for record in table.records)])):
        return True
    votes = []
    for record in table.records[:50]:
        radius, period = record.optional("radius"), abs(record.optional("period"))
        if radius and (known := known_body(record.name)):
            votes.append(radius > 20 * known.radius)
        elif 1e-3 < radius < 1e25 and 1e-6 < period < 1e20:
            planet = real_planet(record.text("primary") or record.section)
            masses = [planet.mass] if planet else _likely_centres(table, record)
            votes.append(any(_misfit([(radius, period)], mass) < 3 * _SAME_MASS for mass in masses))
    return 2 * sum(votes) > len(votes)


def _likely_centres(table: BodyTable, record: Record) -> list[float]:
    unmoving = (other.optional("mass") for other in table.records[:50] if not other.has("period"))
    given = [mass for mass in (record.optional("central_mass"), *unmoving) if mass > 0]
    return given or ([SUN_MASS] if record.has("mass") else [SUN_MASS, EARTH_MASS])
