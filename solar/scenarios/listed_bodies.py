"""A scenario's [[bodies]] and [[meteors]]: their figures, and where each one starts."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import YEAR, G
from solar.base.errors import SolarError, unknown
from solar.base.keys import Keys, expect, inside
from solar.base.units import format_quantity
from solar.physics.orbits import Conic, coasted
from solar.scenarios import ephemeris
from solar.scenarios.document import listed, parse_date
from solar.scenarios.ephemeris import FIRST_YEAR, LAST_YEAR
from solar.scenarios.epochs import brought_to
from solar.scenarios.known import KnownBody, known_bodies, known_body
from solar.scenarios.looks import LOOK_KEYS, read_look
from solar.scenarios.orbit_keys import ORBIT_KEYS, orbit_state
from solar.scenarios.stages import read_stages
from solar.simulation.processes.ageing import Ageing
from solar.simulation.state import limits
from solar.simulation.state.bodies import Bodies, Look, Meteors, sphere_radius, sphere_volume
from solar.simulation.state.settings import Settings

PLACE_KEYS = ("position", "velocity", "relative_to", "orbit")
_SIZE_KEYS = ("mass", "radius", "density")
BODY_KEYS = ("name", "like", *_SIZE_KEYS, *PLACE_KEYS, "epoch", "pinned", "stages", *LOOK_KEYS)
METEOR_KEYS = (*PLACE_KEYS, "group")

ROCK_DENSITY, GAS_DENSITY = 3000.0, 1400.0  # kg/m³: about the Moon's, and about the Sun's and Jupiter's
_DEEPEST_NESTING = 20  # moons of moons
_MOST_LAPS = 200  # of a planet: after more, integrating a body from its epoch would take too long
_MOST_YEARS = 3000  # from their epochs, over all the bodies: each is integrated by itself
_RADIUS_ASSUMED = (
    f"no radius was given, so a density of {ROCK_DENSITY:.0f} kg/m³ was assumed "
    f"({GAS_DENSITY:.0f} for a giant planet or a star)."
)
_COASTED = "moved on from the epoch to the date along an undisturbed orbit."
_COASTED_IN_PART = f"the planets' pull was left out before {FIRST_YEAR} and after {LAST_YEAR}."


@dataclass
class _ListedBody:
    name: str
    keys: Keys
    mass: float
    radius: float
    look: Look
    known: KnownBody | None
    pinned: bool
    state: Floats | None = None

    @property
    def is_real(self) -> bool:
        """Whether it starts where the real body is."""
        return not any(key in self.keys for key in (*PLACE_KEYS, "epoch"))

    @property
    def real_name(self) -> str:
        """Its name in the ephemeris, if that is where it starts."""
        name = self.known.name if self.known and "like" not in self.keys else ""
        return name if self.is_real and name in ephemeris.NAMES else ""


class ListedBodies:
    def __init__(self, entries: list[object], settings: Settings, date: datetime) -> None:
        limits.check_count(len(entries), limits.MOST_BODIES, "bodies")
        self._settings, self._date = settings, date
        self._members: dict[str, _ListedBody] = {}
        self._waiting: list[str] = []  # bodies that are being placed, each by the next
        self.dated = False  # whether the date has moved anything
        self._years_travelled = 0.0
        self._noted: dict[str, list[str]] = {_RADIUS_ASSUMED: [], _COASTED: [], _COASTED_IN_PART: []}
        for number, entry in enumerate(entries, 1):
            name = entry.get("name", number) if isinstance(entry, dict) else number
            with inside(f"body {str(name)[:40]}", "bodies", number - 1):
                member = self._member(Keys(entry, BODY_KEYS))
                if self._members.setdefault(member.name.casefold(), member) is not member:
                    raise SolarError("Another body has this name. Give each its own.")

    def bodies(self) -> Bodies:
        members = list(self._members.values())
        states = np.array([self._state(member) for member in members]).reshape(-1, 6)
        bodies = Bodies.of(
            [member.name for member in members],
            [member.mass for member in members],
            [member.radius for member in members],
            states[:, :3],
            states[:, 3:],
            [member.look for member in members],
            [member.pinned for member in members],
        )
        real = np.array([(m.known.mass, m.known.radius) if m.known else (m.mass, m.radius) for m in members])
        given = np.column_stack([bodies.masses, bodies.radii])
        # A rounded textbook figure is its own ×1; a Sun of twice the mass is ×2.
        real = np.where(np.isclose(given, real.reshape(-1, 2), rtol=0.05), given, real.reshape(-1, 2))
        return replace(bodies, real_masses=real[:, 0].copy(), real_radii=real[:, 1].copy())

    def scripts(self, bodies: Bodies) -> Iterator[Ageing]:
        for row, member in enumerate(self._members.values()):
            if "stages" in member.keys:
                with inside(f"body {member.name[:40]}: stages"):
                    yield read_stages(bodies, row, expect(member.keys.values["stages"], list))

    def notes(self, date_given: bool) -> list[str]:
        notes = [f"{listed(names)}: {note}" for note, names in self._noted.items() if names]
        if date_given and not self.dated:
            notes.append("This set-up is the same on any date, so the date only sets the calendar.")
        return notes

    def moons(self) -> list[str]:
        """The bodies that are meant to go round something other than the first."""

        def primaries(member: _ListedBody) -> list[_ListedBody]:
            if member.real_name == "Moon" and "earth" in self._members:
                return [self._members["earth"]]
            return self._all_named(member.keys.values.get("orbit", {}).get("primary", self._first.name))

        members = self._members.values()
        return [member.name for member in members if any(p is not self._first for p in primaries(member))]

    def meteors(self, entries: list[object]) -> Meteors:
        limits.check_count(len(entries), limits.MOST_METEORS, "meteors")
        states, groups = np.empty((len(entries), 6)), []
        for row, entry in enumerate(entries):
            with inside(f"meteor {row + 1}"):
                keys = Keys(entry, METEOR_KEYS)
                states[row] = self._placed(keys, 0.0, 0.0)
                groups.append(keys.choice("group", [str(group) for group in range(16)], "0"))
        return Meteors.of(states[:, :3], states[:, 3:], np.array(groups, dtype=np.int64))

    def _member(self, keys: Keys) -> _ListedBody:
        name = keys.read("name", limits.name)
        known = keys.read("like", _must_know, None) or known_body(name)
        mass, radius = self._mass_and_radius(keys, known, name)
        look = read_look(keys, known.look if known else None, name, mass)
        return _ListedBody(name, keys, mass, radius, look, known, keys.get("pinned", bool, False))

    def _mass_and_radius(self, keys: Keys, known: KnownBody | None, name: str) -> tuple[float, float]:
        if all(key in keys for key in _SIZE_KEYS):
            raise SolarError("Mass, radius and density depend on one another. Give two of them.")
        if "density" in keys and not keys.size("density", "density"):
            raise SolarError("density: This cannot be zero. Give a positive value.")
        if "density" in keys and "mass" not in keys:
            radius = _within_limits(keys.size("radius", "length", known.radius if known else ...), "radius")
            return _within_limits(keys.size("density", "density") * sphere_volume(radius), "mass"), radius
        mass = _within_limits(keys.size("mass", "mass", known.mass if known else ...), "mass")
        if "radius" in keys or (known and "density" not in keys):
            return mass, _within_limits(keys.size("radius", "length", known and known.radius), "radius")
        if "density" not in keys:
            self._noted[_RADIUS_ASSUMED].append(name)
        return mass, assumed_radius(mass, keys.size("density", "density", None))

    def _state(self, member: _ListedBody) -> Floats:
        if member.state is None:
            if member.name in self._waiting or len(self._waiting) > _DEEPEST_NESTING:
                raise SolarError('Its "primary" leads back to itself. Give one body a position.')
            self._waiting.append(member.name)
            try:
                if member.is_real:
                    member.state = self._real_state(member)
                else:
                    member.state = self._placed(member.keys, member.mass, member.radius)
            except SolarError as error:
                raise SolarError(f"body {member.name[:40]}: {error}") from None
            self._waiting.pop()
        return member.state

    def _real_state(self, member: _ListedBody) -> Floats:
        """Measured from the Sun, so that positions typed in the same file are too."""
        name = member.real_name
        if name == "Sun" or (not name and member is self._first):
            return np.zeros(6)
        if not name:
            raise SolarError('It has no place. Give it an "orbit", or a "position" and a "velocity".')
        self.dated = True
        states = ephemeris.states_on(self._date, for_moon="moon" in self._members)
        if name == "Earth" and "moon" not in self._members:
            return ephemeris.earth_moon_barycentre(states) - states["Sun"]
        return states[name] - states["Sun"]

    def _placed(self, keys: Keys, mass: float, radius: float) -> Floats:
        epoch = keys.read("epoch", parse_date, self._date)
        self.dated |= "epoch" in keys
        if "epoch" in keys and not ("orbit" in keys or "position" in keys):
            raise SolarError('An "epoch" is the date of an "orbit" or a "position". Give one of those too.')
        if "orbit" in keys:
            for rival in ("position", "velocity", "relative_to"):
                keys.one_of("orbit", rival)
            orbit = keys.read("orbit", lambda value: Keys(value, ORBIT_KEYS))
            about = orbit.read("primary", self._all_named, [self._first] if self._members else ...)
            offset = self._in_orbit(orbit, about, mass, radius, epoch)
        else:
            position = keys.numbers("position", "length", 3)
            offset = np.array([*position, *keys.numbers("velocity", "speed", 3, [0.0, 0.0, 0.0])])
            about = [keys.read("relative_to", self._named)] if "relative_to" in keys else []
        if epoch != self._date:
            with inside("epoch"):
                return self._brought(keys, offset, about, mass, epoch)
        return self._centre(about) + offset if about else offset

    def _in_orbit(
        self, orbit: Keys, about: list[_ListedBody], mass: float, radius: float, date: datetime
    ) -> Floats:
        primary = about[0]
        self.dated |= "periapsis_date" in orbit
        with inside("orbit"):
            offset = orbit_state(orbit, self._gm(about, mass), primary.look.spin.pole, date)
            distance = float(np.linalg.norm(offset[:3]))
            if distance < (primary.radius + radius) * (1 - 1e-9) and self._settings.collisions != "pass":
                raise SolarError(
                    f"It would start inside {primary.name}, {format_quantity(distance, 'length')} from its "
                    "centre. Check the units, and measure distances from centre to centre."
                )
        return offset

    def _brought(
        self, keys: Keys, offset: Floats, about: list[_ListedBody], mass: float, epoch: datetime
    ) -> Floats:
        """The state on the date, of a body that was at `offset` at its epoch."""
        name, seconds = keys.get("name", str), (self._date - epoch).total_seconds()
        centre = about[0].real_name if len(about) == 1 else "" if about else "Sun"
        if not about:
            if self._first.keys is keys:
                raise SolarError("The first body has nothing to go round. Leave its epoch out.")
            about, offset = [self._first], offset - self._state(self._first)
        gm = self._gm(about, mass)
        if not (gm and offset[:3].any()):
            raise SolarError("It has no orbit to follow from its epoch. Give it a primary that has a mass.")
        among_planets = any(member.real_name not in ("", "Sun") for member in self._members.values())
        period = Conic.through(offset[:3], offset[3:], gm).period or math.inf
        if not (among_planets and centre) or (centre != "Sun" and abs(seconds) / period > _MOST_LAPS):
            self._noted[_COASTED].append(name)
            return self._centre(about) + coasted(offset[None], gm, seconds)[0]
        if centre != "Sun":
            places = ephemeris.states_on(epoch)
            offset = offset + places[centre] - places["Sun"]
        elif not FIRST_YEAR <= epoch.year <= LAST_YEAR:
            self._noted[_COASTED_IN_PART].append(name)
        self._years_travelled += min(1 + abs(seconds) / YEAR, LAST_YEAR - FIRST_YEAR)
        if self._years_travelled > _MOST_YEARS:
            raise SolarError(
                f"With this one, the bodies have over {_MOST_YEARS:,} years to travel from their epochs, "
                "which is Solar's limit. Choose a nearer date, or fewer bodies."
            )
        itself = known_body(name)
        return brought_to(self._date, offset, -seconds, without=[itself.name] if itself else [])[0]

    @property
    def _first(self) -> _ListedBody:
        return next(iter(self._members.values()))

    def _gm(self, about: list[_ListedBody], mass: float) -> float:
        held = about[0].pinned or (self._settings.gravity.pins_first_body and about[0] is self._first)
        return G * (sum(member.mass for member in about) + (0 if held else mass))

    def _centre(self, about: list[_ListedBody]) -> Floats:
        states, masses = [self._state(member) for member in about], [m.mass for m in about]
        return np.average(states, axis=0, weights=masses) if len(about) > 1 and any(masses) else states[0]

    def _all_named(self, names: object) -> list[_ListedBody]:
        """One body, or a list of them to be taken as one mass."""
        members = [self._named(name) for name in (names if isinstance(names, list) and names else [names])]
        return list({member.name: member for member in members}.values())

    def _named(self, name: object) -> _ListedBody:
        member = self._members.get(expect(name, str).strip().casefold())
        if member is None:
            raise unknown("body", name, (member.name for member in self._members.values()))
        return member


def assumed_radius(mass: float, density: float | None = None) -> float:
    return float(sphere_radius(mass / (density or (ROCK_DENSITY if mass < 6e25 else GAS_DENSITY))))


def _must_know(name: object) -> KnownBody:
    if known := known_body(str(name)):
        return known
    raise unknown("real body", name, (body.name for body in known_bodies().values()))


def _within_limits(value: float, what: str) -> float:
    return value if value <= limits.LARGEST[what][0] else float(limits.scalars(value, 1, what)[0])
