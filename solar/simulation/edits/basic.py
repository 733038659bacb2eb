"""What an `Edit` is, and the edits that set, add and remove things."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.errors import SolarError
from solar.base.readings import Hidden
from solar.base.units import Dimension, format_quantity
from solar.simulation.edits.spinning import with_day, with_tilt
from solar.simulation.state import limits
from solar.simulation.state.bodies import NO_METEORS, Bodies, Meteors, sphere_radius, sphere_volume
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.settings import RANGES
from solar.simulation.state.world import World

DIMENSIONS: dict[str, Dimension] = {
    "mass": "mass",
    "radius": "length",
    "density": "density",
    "distance": "length",
    "speed": "speed",
    "tilt": "angle",
    "day": "time",
    **{name: dimension for name, (dimension, _, _) in RANGES.items()},
}
SPIN_QUANTITIES = ("tilt", "day")
_WORDS = {None: "automatic", True: "on", False: "off"}


@dataclass(frozen=True)
class Change:
    """What an edit did, for the timeline and the workbook."""

    time: float
    action: str  # such as "Changed Earth" or "Added 100 meteors"
    bodies: tuple[str, ...] = ()
    values: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)  # quantity: (before, after)

    @property
    def text(self) -> str:
        details = [
            f"{name} {_shown(name, old)} → {_shown(name, new)}" for name, (old, new) in self.values.items()
        ]
        return f"{self.action}: {', '.join(details)}" if details else self.action

    def withholding(self, hidden: Hidden) -> "Change":
        """Without the figures that would give away a hidden value, such as "Jupiter.mass"."""
        shown = {key: pair for key, pair in self.values.items() if not hidden.hides(key, *self.bodies)}
        return replace(self, values=shown)

    def followed_by(self, later: "Change") -> "Change":
        """One change that stands for both, as a slider's drag does for its many edits."""
        spanned = {name: (self.values.get(name, pair)[0], pair[1]) for name, pair in later.values.items()}
        return replace(self, values={**self.values, **spanned})


def in_words(value: Any) -> Any:
    """A switch as "on" or "off", and no value as "automatic". Numbers and words are left alone."""
    return value if isinstance(value, float) else _WORDS.get(value, value)


def _shown(name: str, value: Any) -> str:
    return format_quantity(value, DIMENSIONS[name]) if isinstance(value, float) else in_words(value)


class Edit(ABC):
    @property
    def disturbs_orbits(self) -> bool:
        """If so, periods are timed afresh."""
        return True

    @abstractmethod
    def apply(self, world: World) -> World:
        """The edited world. Raises SolarError if the edit cannot be made."""

    @abstractmethod
    def describe(self, before: World, after: World) -> Change: ...


@dataclass(frozen=True, eq=False)
class SetBody(Edit):
    """Mass alone keeps the radius; radius or density alone keeps the other; any two fix the third."""

    body: int
    mass: float | None = None
    radius: float | None = None
    density: float | None = None
    position: Any = None
    velocity: Any = None
    speed: float | None = None  # relative to its primary, in the direction that it is going
    pinned: bool | None = None
    tilt: float | None = None  # of its pole, from square to its orbit
    day: float | None = None  # one turn against the stars

    @property
    def disturbs_orbits(self) -> bool:
        given = {name for name, value in vars(self).items() if value is not None}
        return not given <= {"body", *SPIN_QUANTITIES}

    def apply(self, world: World) -> World:
        row = world.bodies.row_of(self.body)
        mass, radius = self._mass_and_radius(world.bodies, row)
        bodies = world.bodies.changed(row, masses=mass, radii=radius)
        if self.pinned is not None:
            bodies = bodies.changed(row, pinned=self.pinned)
        if self.position is not None:
            bodies = bodies.changed(row, positions=limits.vectors(self.position, 1, "position")[0])
        if self.velocity is not None:
            bodies = bodies.changed(row, velocities=limits.vectors(self.velocity, 1, "velocity")[0])
        if (self.speed or bodies.velocities[row].any()) and not self.pinned:
            _check_free(bodies, world, row)
        if self.speed is not None:
            velocity = self._velocity_at_speed(BodyState(bodies, world.settings, row))
            bodies = bodies.changed(row, velocities=limits.vectors(velocity, 1, "velocity")[0])
        for respun, value in ((with_tilt, self.tilt), (with_day, self.day)):
            if value is not None:
                spin = respun(BodyState(bodies, world.settings, row), value, world.since_j2000)
                bodies = bodies.changed(row, looks=replace(bodies.looks[row], spin=spin))
        return replace(world, bodies=bodies).held_still()

    def _mass_and_radius(self, bodies: Bodies, row: int) -> tuple[float, float]:
        asked = {"mass": self.mass, "radius": self.radius, "density": self.density}
        given = {
            name: limits.scalars(value, 1, name)[0] for name, value in asked.items() if value is not None
        }
        mass, radius = given.get("mass", bodies.masses[row]), given.get("radius", bodies.radii[row])
        if len(given) == 3:
            raise SolarError("Mass, radius and density depend on one another. Set two of them at most.")
        if 0 in (given.get("radius"), given.get("density")):
            raise SolarError("A radius or a density cannot be zero. Give a positive value.")
        if given.keys() == {"mass", "density"}:
            radius = float(sphere_radius(mass / given["density"]))
        elif "density" in given:
            if radius == 0:
                raise SolarError(f"{bodies.names[row]} is a point, so it has no density. Give it a radius.")
            mass = given["density"] * sphere_volume(radius)
        elif given.keys() == {"radius"} and bodies.radii[row] > 0:
            mass *= (radius / bodies.radii[row]) ** 3
        return limits.scalars(mass, 1, "mass")[0], limits.scalars(radius, 1, "radius")[0]

    def _velocity_at_speed(self, state: BodyState) -> Floats:
        speed = limits.scalars(self.speed or 0.0, 1, "speed")[0]
        present = np.linalg.norm(state.motion)
        if speed and not present:
            raise SolarError(f"{state.name} is at rest, so it has no direction. Set its velocity.")
        return state.velocity + state.motion * (speed / present - 1 if present else 0.0)

    def describe(self, before: World, after: World) -> Change:
        old, new = (BodyState.of(world.bodies, world.settings, self.body) for world in (before, after))
        values = _differences(self._figures(old), self._figures(new))
        return Change(before.time, f"Changed {old.name}", (old.name,), values)

    def _figures(self, state: BodyState) -> dict[str, Any]:
        figures = {"mass": state.mass, "radius": state.radius, "pinned": bool(state.bodies.pinned[state.row])}
        if any(value is not None for value in (self.position, self.velocity, self.speed)):
            figures |= {"distance": state.distance, "speed": state.speed}
        return figures | {
            name: getattr(state, name) for name in SPIN_QUANTITIES if vars(self)[name] is not None
        }


def _check_free(bodies: Bodies, world: World, row: int) -> None:
    if world.settings.gravity.pins_first_body and row == 0:
        raise SolarError(
            f"{bodies.names[0]} is pinned under Sun-only gravity. Use mutual gravity to move it."
        )
    if bodies.pinned[row]:
        raise SolarError(f"{bodies.names[row]} is pinned. Unpin it to move it.")


@dataclass(frozen=True, eq=False)
class AddBodies(Edit):
    bodies: Bodies

    def apply(self, world: World) -> World:
        return world.with_bodies(self.bodies)

    def describe(self, before: World, after: World) -> Change:
        if len(self.bodies) == 1:
            return Change(before.time, f"Added {self.bodies.names[0]}", (self.bodies.names[0],))
        return Change(before.time, f"Added {len(self.bodies):,} bodies")


@dataclass(frozen=True)
class RemoveBody(Edit):
    """Without the body that Sun-only gravity is about, the others go on under mutual gravity."""

    body: int

    def apply(self, world: World) -> World:
        if world.bodies.row_of(self.body) == 0 and world.settings.gravity.pins_first_body:
            world = world.with_settings(gravity="mutual")
        return replace(world, bodies=world.bodies.take(world.bodies.ids != self.body))

    def describe(self, before: World, after: World) -> Change:
        name = before.bodies.name_of(self.body)
        return Change(
            before.time, f"Removed {name}", (name,), _differences(vars(before.settings), vars(after.settings))
        )


@dataclass(frozen=True, eq=False)
class AddMeteors(Edit):
    disturbs_orbits = False
    meteors: Meteors

    def apply(self, world: World) -> World:
        return world.with_meteors(self.meteors)

    def describe(self, before: World, after: World) -> Change:
        count = len(self.meteors)
        return Change(before.time, "Added a meteor" if count == 1 else f"Added {count:,} meteors")


@dataclass(frozen=True)
class ClearMeteors(Edit):
    disturbs_orbits = False

    def apply(self, world: World) -> World:
        return replace(world, meteors=NO_METEORS)

    def describe(self, before: World, after: World) -> Change:
        return Change(before.time, "Removed all meteors")


@dataclass(frozen=True)
class Configure(Edit):
    """Change some settings: `Configure({"gravity": "mutual"})`."""

    changes: Mapping[str, Any]

    def apply(self, world: World) -> World:
        return world.with_settings(**self.changes)

    def describe(self, before: World, after: World) -> Change:
        return Change(
            before.time, "Changed settings", (), _differences(vars(before.settings), vars(after.settings))
        )


def _differences(old: dict[str, Any], new: dict[str, Any]) -> dict[str, tuple[Any, Any]]:
    return {name: (old[name], new[name]) for name in old if old[name] != new[name]}
