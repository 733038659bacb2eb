"""From a table's records to a scenario document: who orbits whom, and what had to be assumed."""

import math
from collections import defaultdict
from typing import Any

from solar.base.constants import AU, SUN_RADIUS
from solar.base.errors import SolarError, unknown
from solar.base.units import format_quantity
from solar.files.tables.grids import Grid
from solar.files.tables.records import BodyTable, Record
from solar.scenarios.document import Document, listed
from solar.scenarios.known import known_body
from solar.scenarios.looks import LIGHTEST_STAR
from solar.simulation.state.bodies import sphere_volume
from solar.simulation.state.relative import LEAST_COMPANION, OUTSIDE_A_PAIR

POSITION, VELOCITY = ("x", "y", "z"), ("vx", "vy", "vz")
ORBIT_SIZES = ("a", "distance", "periapsis", "apoapsis", "period")
ANGLES = ("inclination", "node", "argument", "anomaly", "mean_anomaly")
WIDEST_MOON_ORBIT = 0.2 * AU  # Jupiter's outermost moons
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # spreads any number of bodies round a circle
_CLOSE_TO_THE_SUN = 0.03 * AU  # farther than Saturn's Iapetus is from its planet
_HEAVIEST = 1e44  # kg: fifty times a large galaxy
_ABSURD = 1e15  # times a real body's mass
_THINNEST = 1e-9  # kg/m³: far thinner than a red supergiant

Body = dict[str, Any]


def table_document(grid: Grid) -> tuple[Document, list[str]]:
    """The scenario that a table describes, and notes on what was assumed."""
    table = BodyTable(grid)
    system = _System(table)
    bodies = system.bodies()
    notes = [f"{listed(names)}: {assumption}" for assumption, names in system.assumed.items()]
    document: Document = {"gravity": grid.gravity or "mutual", "bodies": bodies}
    if grid.gravity:
        table.note(
            f'Each body starts from its x, y, z and vx, vy, vz, under "{grid.gravity}" gravity as before. '
            "Other settings, pins and meteors are not in the sheet: a saved session keeps those."
        )
    else:
        if unused := table.unneeded + table.unused:
            table.note(f"Not used: {listed(unused)}.")
        table.note("Every body pulls on every other (mutual gravity).")
    if "x" not in table.headings:
        document["origin"] = "barycentre"
    return document, [*notes, *table.notes]


class _System:
    def __init__(self, table: BodyTable) -> None:
        self.table = table
        self.assumed: dict[str, list[str]] = defaultdict(list)
        self.records: dict[str, Record] = {}
        self.by_name: dict[str, Body] = {}  # both by case-folded name

    def bodies(self) -> list[Body]:
        self._check_headings()
        for number, record in enumerate(self.table.records, 1):
            name = record.name or f"Body {number}"
            if name.casefold() in self.records:
                raise record.problem("name", "Another body has this name. Give each its own.")
            self.records[name.casefold()] = record
            self.by_name[name.casefold()] = {"name": name} | self._figures(record, name)
            self._check_mass(name.casefold())
        placed = [key for key, record in self.records.items() if record.has("x")]
        for key in placed:
            self.by_name[key] |= _state(self.records[key])
        orbits = {key: self._orbit(record) for key, record in self.records.items() if key not in placed}
        if self.table.grid.gravity and not orbits:  # our own sheet is a whole world, in its own order
            return list(self.by_name.values())
        if any(self.records[key].has("primary") for key in placed):
            self.table.note("Every x, y and z was measured from one origin, whatever the body orbits.")
        centre = self._centre({key: orbit for key, orbit in orbits.items() if orbit})
        for index, (key, orbit) in enumerate(orbits.items()):
            if orbit:
                self._put_in_orbit(key, orbit, centre, index * GOLDEN_ANGLE)
            elif key != centre:
                raise self._unplaced(key)
        self._go_round_any_binary(centre)
        return [self.by_name.pop(centre), *self.by_name.values()]

    def _check_headings(self) -> None:
        given = self.table.headings.keys()
        if not given & {"x", *ORBIT_SIZES}:
            others = f" These were not understood: {listed(self.table.unused)}." if self.table.unused else ""
            raise SolarError(
                'It does not say where the bodies are. Add a heading such as "Distance (AU)", '
                f'"Semi-major axis (km)", or x, y, z, vx, vy and vz.{others}'
            )
        size = [field for field in ("radius", "diameter", "density") if field in given][:1]
        orbit = [field for field in ORBIT_SIZES if field in given][:1]
        self.table.require_units(
            ["mass", *size, *([*POSITION, *VELOCITY] if "x" in given else [*orbit, *ANGLES])]
        )

    def _figures(self, record: Record, name: str) -> Body:
        figures = {field: _positive(record, field) for field in ("mass", "radius") if record.has(field)}
        if "radius" not in figures and record.has("diameter"):
            figures["radius"] = _positive(record, "diameter") / 2
        if len(figures) == 1 and record.has("density"):
            figures["density"] = _positive(record, "density")
        if len(figures) == 2:
            return figures
        if known := known_body(name):
            for field in sorted({"mass", "radius"} - figures.keys()):
                self.assumed[f"no {field} was given, so the real one was used."].append(name)
            return {"mass": known.mass, "radius": known.radius} | figures
        if "mass" not in figures:
            raise record.problem("mass", 'A mass is needed, under a heading such as "Mass (kg)".')
        return figures  # the scenario says what radius it assumes

    def _check_mass(self, key: str) -> None:
        """A power of ten that a heading lacks, or that a cell repeats, gives an absurd mass."""
        record, body, mass, real = self.records[key], self.by_name[key], self._mass(key), known_body(key)
        if mass > _HEAVIEST or (real and mass and not 1 / _ABSURD < mass / real.mass < _ABSURD):
            cure = 'Give the power of ten once: in the cell, or in a heading like "Mass (10^24 kg)".'
            raise record.problem("mass", f"This comes to {format_quantity(mass, 'mass')}. {cure}")
        if 0 < mass < _THINNEST * sphere_volume(body.get("radius", 0.0)):
            self.assumed["far too light for its size. Is a power of ten missing?"].append(body["name"])

    def _orbit(self, record: Record) -> Body:
        """The orbit's size and shape, in a scenario's keys. Empty for a body with no distance."""
        field = next((field for field in ORBIT_SIZES if record.has(field)), None)
        if field is None or not (size := _positive(record, field)):
            return {}
        if field == "distance" and record.has("speed") and not (record.has("e") or record.has("periapsis")):
            return {"distance": size, "speed": _positive(record, "speed")}
        orbit = {"a" if field == "distance" else field: size}
        if record.has("e") and field in ("a", "distance", "period"):
            orbit["e"] = _positive(record, "e")
        elif record.has("periapsis", "apoapsis"):
            orbit = {end: _positive(record, end) for end in ("periapsis", "apoapsis")}
        else:
            other = next((f for f in ("e", "periapsis", "apoapsis") if f != field and record.has(f)), None)
            orbit |= {other: _positive(record, other)} if other else {}
        return orbit

    def _mass(self, key: str) -> float:
        body = self.by_name[key]
        if key not in self.records and (added := known_body(key)):
            return added.mass
        return body["mass"] if "mass" in body else sphere_volume(body["radius"]) * body["density"]

    def _centre(self, orbits: dict[str, Body]) -> str:
        """The body that the others go round: the table's own, or a real one that is added to it."""
        still = [key for key in self.records if key not in orbits]
        if still:
            heaviest = max(still, key=self._mass)
            body = self.by_name[heaviest]
            if "position" in body:
                nearest = min(math.hypot(*self.by_name[key].get("position", [AU])) for key in still)
                owns_centre = nearest < SUN_RADIUS
                for key in still if owns_centre else ():
                    self._check_primary_is_listed(self.records[key])
            else:
                named = any(self._key(other.text("primary")) == heaviest for other in self.records.values())
                owns_centre = named or bool(orbits and all(map(_is_moon_sized, orbits.values())))
            if owns_centre or self._mass(heaviest) > LIGHTEST_STAR or heaviest == self._key("Sun"):
                body.setdefault("position", [0, 0, 0])
                return heaviest
        primaries = {
            self._primary(key, orbit) or self._key("Sun") for key, orbit in orbits.items()
        } - self.records.keys()
        known = known_body(primaries.pop()) if len(primaries) == 1 else None
        name = known.name if known else "Sun"
        if central := self.records.get(self._key(name)):
            raise central.problem("distance", "The central body has no orbit: leave this empty.")
        self.table.note(f"The table has no central body, so the bodies orbit the real {name}.")
        self.by_name[name.casefold()] = {"name": name, "position": [0, 0, 0]}
        return name.casefold()

    def _key(self, name: str) -> str:
        """The record that a name means, whether or not either of them starts with "the"."""
        bare = name.casefold().removeprefix("the ")
        return next((key for key in (name.casefold(), f"the {bare}") if key in self.records), bare)

    def _primary(self, key: str, orbit: Body) -> str:
        """What the table says that a body orbits or, for a real moon at a moon's distance, its planet."""
        record, known = self.records[key], known_body(key)
        if record.has("primary"):
            return self._key(record.text("primary"))
        if known and known.look.kind == "moon" and _is_moon_sized(orbit):
            return self._key(known.primary)
        heading = self.table.headings.get("distance")
        return self._key(heading.centre) if heading and not record.has("a") else ""

    def _check_primary_is_listed(self, record: Record) -> None:
        if record.has("primary") and self._key(record.text("primary")) not in self.by_name:
            raise record.problem("primary", unknown("body", record.text("primary"), self.records))

    def _put_in_orbit(self, key: str, orbit: Body, centre: str, spread: float) -> None:
        record, body = self.records[key], self.by_name[key]
        name, primary = body["name"], self._primary(key, orbit) or centre
        if primary not in self.by_name:
            self._check_primary_is_listed(record)
            if _is_moon_sized(orbit) and known_body(key):
                self.assumed[f"left out, since {primary.title()} is not in the table."].append(name)
                del self.by_name[key]
                return
            primary = centre
        primary_name = self.by_name[primary]["name"]
        if primary != centre and not record.has("primary"):
            self.assumed[f"put in orbit round {primary_name}."].append(name)
        elif record.text("distance").endswith(("*", "†")) and not record.has("primary"):
            raise record.problem("distance", 'This has a footnote. Remove it, or add an "Orbits" heading.')
        elif primary == "sun" and not record.has("primary") and 0 < orbit.get("a", 0) < _CLOSE_TO_THE_SUN:
            self.assumed['put very near the Sun. For a moon, name its planet under "Orbits".'].append(name)
        if "speed" in orbit:
            speed = format_quantity(orbit["speed"], "speed") if len(self.records) == 1 else "the given speed"
            self.assumed[f"launched sideways at {speed}."].append(name)
        elif len(orbit) == 1:
            self.assumed["the orbit was taken to be a circle."].append(name)
        angles = _angles(record)
        if not angles.keys() & {"argument", "anomaly", "mean_anomaly"}:
            angles["argument"] = spread
            self.table.note("Bodies with no starting angle were spread round their orbits.")
        body["orbit"] = {"primary": primary_name} | orbit | angles

    def _go_round_any_binary(self, centre: str) -> None:
        """Well outside the central body and a heavy companion, an orbit is about both."""
        name = self.by_name[centre]["name"]
        orbits = {key: body["orbit"] for key, body in self.by_name.items() if "orbit" in body}
        sizes = {key: _size(orbit) for key, orbit in orbits.items() if orbit["primary"] == name}
        companion = max(sizes, key=self._mass, default=None)
        if not (companion and sizes[companion]):
            return
        if self._mass(companion) > LEAST_COMPANION * self._mass(centre):
            pair = [name, self.by_name[companion]["name"]]
            for key in (key for key, size in sizes.items() if size > OUTSIDE_A_PAIR * sizes[companion]):
                orbits[key]["primary"] = pair
                self.assumed[f"put in orbit round {' and '.join(pair)}."].append(self.by_name[key]["name"])

    def _unplaced(self, key: str) -> SolarError:
        field = next(field for field in ("x", *ORBIT_SIZES) if field in self.table.headings)
        return self.records[key].problem(
            field, "A value is needed here. Only the central body can go without."
        )


def _size(orbit: Body) -> float:
    """Zero for an orbit that is given by its period."""
    return next((orbit[field] for field in ("a", "distance", "periapsis") if field in orbit), 0.0)


def _is_moon_sized(orbit: Body) -> bool:
    return 0 < _size(orbit) < WIDEST_MOON_ORBIT


def _positive(record: Record, field: str) -> float:
    value = record.value(field)
    if value < 0:
        raise record.problem(field, "This cannot be negative.")
    return value


def _state(record: Record) -> Body:
    """Position and velocity. A flat table may leave out z."""
    needed = [field for field in POSITION + VELOCITY if field in record.table.headings or "z" not in field]
    values = {field: record.value(field) for field in needed}
    return {
        "position": [values.get(field, 0.0) for field in POSITION],
        "velocity": [values.get(field, 0.0) for field in VELOCITY],
    }


def _angles(record: Record) -> Body:
    angles = {field: record.value(field) for field in ANGLES if record.has(field)}
    if "anomaly" in angles:
        angles.pop("mean_anomaly", None)
    # Longitudes are measured from the x axis: ϖ = Ω + ω, and L = ϖ + M.
    node = angles.get("node", 0.0)
    if record.has("periapsis_longitude"):
        angles.setdefault("argument", record.value("periapsis_longitude") - node)
    if record.has("mean_longitude") and "anomaly" not in angles:
        angles.setdefault("mean_anomaly", record.value("mean_longitude") - node - angles.get("argument", 0.0))
    return angles
