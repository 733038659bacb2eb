"""A scenario's [[bodies]] and [[meteors]]: their figures, and where each one starts."""

from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import G
from solar.base.errors import SolarError, unknown
from solar.base.keys import Keys, expect, inside
from solar.base.units import format_quantity
from solar.scenarios import ephemeris
from solar.scenarios.known import KnownBody, known_bodies, known_body
from solar.scenarios.looks import LOOK_KEYS, read_look
from solar.scenarios.orbit_keys import ORBIT_KEYS, orbit_state
from solar.simulation.state import limits
from solar.simulation.state.bodies import Bodies, Look, Meteors, sphere_radius, sphere_volume
from solar.simulation.state.settings import Settings

PLACE_KEYS = ("position", "velocity", "relative_to", "orbit")
BODY_KEYS = ("name", "like", "mass", "radius", "density", *PLACE_KEYS, "pinned", *LOOK_KEYS)
METEOR_KEYS = (*PLACE_KEYS, "group")

ROCK_DENSITY, GAS_DENSITY = 3000.0, 1400.0  # kg/m³: about the Moon's, and about the Sun's and Jupiter's
_DEEPEST_NESTING = 20  # moons of moons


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
        return not any(key in self.keys for key in PLACE_KEYS)


class ListedBodies:
    def __init__(self, entries: list[object], settings: Settings, date: datetime) -> None:
        limits.check_count(len(entries), limits.MOST_BODIES, "bodies")
        self._settings, self._date = settings, date
        self._members: dict[str, _ListedBody] = {}
        self.dated = False  # whether the date has moved anything
        self.radius_assumed: list[str] = []
        for number, entry in enumerate(entries, 1):
            name = entry.get("name", number) if isinstance(entry, dict) else number
            with inside(f"body {str(name)[:40]}"):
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

    def meteors(self, entries: list[object]) -> Meteors:
        limits.check_count(len(entries), limits.MOST_METEORS, "meteors")
        states, groups = np.empty((len(entries), 6)), []
        for row, entry in enumerate(entries):
            with inside(f"meteor {row + 1}"):
                keys = Keys(entry, METEOR_KEYS)
                states[row] = self._placed(keys, 0.0, 0.0, 0)
                groups.append(keys.choice("group", [str(group) for group in range(16)], "0"))
        return Meteors.of(states[:, :3], states[:, 3:], np.array(groups, dtype=np.int64))

    def _member(self, keys: Keys) -> _ListedBody:
        name = keys.read("name", limits.name)
        known = keys.read("like", _must_know, None) or known_body(name)
        mass, radius = self._mass_and_radius(keys, known, name)
        look = read_look(keys, known.look if known else None, name, mass)
        return _ListedBody(name, keys, mass, radius, look, known, keys.get("pinned", bool, False))

    def _mass_and_radius(self, keys: Keys, known: KnownBody | None, name: str) -> tuple[float, float]:
        if all(key in keys for key in ("mass", "radius", "density")):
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
            self.radius_assumed.append(name)
        density = keys.size("density", "density", ROCK_DENSITY if mass < 6e25 else GAS_DENSITY)
        return mass, float(sphere_radius(mass / density))

    def _state(self, member: _ListedBody, depth: int = 0) -> Floats:
        if depth > _DEEPEST_NESTING:
            raise _LoopError
        if member.state is None:
            try:
                if member.is_real:
                    member.state = self._real_state(member)
                else:
                    member.state = self._placed(member.keys, member.mass, member.radius, depth)
            except SolarError as error:
                raise SolarError(f"body {member.name[:40]}: {error}") from None
            except _LoopError:
                if depth:
                    raise
                raise SolarError(
                    f'body {member.name[:40]}: Its "primary" leads back to itself. Give one body a position.'
                ) from None
        return member.state

    def _real_state(self, member: _ListedBody) -> Floats:
        """Measured from the Sun, so that positions typed in the same file are too."""
        name = member.known.name if member.known and "like" not in member.keys else ""
        if name == "Sun" or (name not in ephemeris.NAMES and member is next(iter(self._members.values()))):
            return np.zeros(6)
        if name not in ephemeris.NAMES:
            raise SolarError('It has no place. Give it an "orbit", or a "position" and a "velocity".')
        self.dated = True
        states = ephemeris.states_on(self._date)
        if name == "Earth" and "moon" not in self._members:
            return ephemeris.earth_moon_barycentre(states) - states["Sun"]
        return states[name] - states["Sun"]

    def _placed(self, keys: Keys, mass: float, radius: float, depth: int) -> Floats:
        if "orbit" not in keys:
            position = keys.numbers("position", "length", 3)
            state = np.array([*position, *keys.numbers("velocity", "speed", 3, [0.0, 0.0, 0.0])])
            origin = keys.read("relative_to", self._named, None)
            return state + self._state(origin, depth + 1) if origin else state
        for rival in ("position", "velocity", "relative_to"):
            keys.one_of("orbit", rival)
        orbit = keys.read("orbit", lambda value: Keys(value, ORBIT_KEYS))
        first = next(iter(self._members.values()), None)
        primary, *companions = members = orbit.read("primary", self._all_named, [first] if first else ...)
        centre, central_mass = self._state(primary, depth + 1), sum(member.mass for member in members)
        if companions and central_mass:
            states = [self._state(member, depth + 1) for member in members]
            centre = np.average(states, axis=0, weights=[member.mass for member in members])
        held = primary.pinned or (self._settings.gravity.pins_first_body and primary is first)
        self.dated |= "periapsis_date" in orbit
        with inside("orbit"):
            state = orbit_state(
                orbit, G * (central_mass + (0 if held else mass)), primary.look.pole, self._date
            )
            distance = float(np.linalg.norm(state[:3]))
            if distance < (primary.radius + radius) * (1 - 1e-9) and self._settings.collisions != "pass":
                raise SolarError(
                    f"It would start inside {primary.name}, {format_quantity(distance, 'length')} from its "
                    "centre. Check the units, and measure distances from centre to centre."
                )
        return centre + state

    def _all_named(self, names: object) -> list[_ListedBody]:
        """One body, or a list of them to be taken as one mass."""
        members = [self._named(name) for name in (names if isinstance(names, list) and names else [names])]
        return list({member.name: member for member in members}.values())

    def _named(self, name: object) -> _ListedBody:
        member = self._members.get(expect(name, str).strip().casefold())
        if member is None:
            raise unknown("body", name, (member.name for member in self._members.values()))
        return member


class _LoopError(Exception):
    """Two bodies are each placed by the other."""


def _must_know(name: object) -> KnownBody:
    if known := known_body(str(name)):
        return known
    raise unknown("real body", name, (body.name for body in known_bodies().values()))


def _within_limits(value: float, what: str) -> float:
    return value if value <= limits.LARGEST[what][0] else float(limits.scalars(value, 1, what)[0])
