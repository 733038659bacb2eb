"""The rules that a world runs by."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from solar.base.errors import SolarError, unknown
from solar.base.keys import choose, expect, inside, within
from solar.base.units import Dimension


class Gravity(StrEnum):
    """Who pulls on whom. Each mode is also the plain word that files and flags use for it."""

    SUN = "sun"
    MUTUAL = "mutual"
    TREE = "tree"
    OFF = "off"

    @property
    def pulls(self) -> bool:
        """Whether anything pulls at all."""
        return self is not Gravity.OFF

    @property
    def pins_first_body(self) -> bool:
        """Whether the first body is held still, and is all that the others feel."""
        return self is Gravity.SUN

    @property
    def is_mutual(self) -> bool:
        """Whether every body pulls on every other."""
        return self in (Gravity.MUTUAL, Gravity.TREE)

    @property
    def uses_tree(self) -> bool:
        """Whether far-off bodies are lumped together."""
        return self is Gravity.TREE

    def sources(self, count: int) -> int:
        """How many of `count` bodies pull, counting from the first."""
        return count if self.is_mutual else min(count, int(self.pulls))


CHOICES = {
    "gravity": tuple(mode.value for mode in Gravity),
    "integrator": ("auto", "verlet", "euler-cromer", "euler", "rk4"),
    "collisions": ("merge", "bounce", "pass"),
}
# Each number's dimension, least value and greatest value.
RANGES: dict[str, tuple[Dimension, float, float]] = {
    "step": ("time", 1e-6, 1e18),
    "softening": ("length", 0.0, 1e24),
    "theta": ("number", 0.0, 2.0),
    "box": ("length", 0.0, 1e26),
    "boundary": ("length", 1.0, 1e30),
}


@dataclass(frozen=True)
class Settings:
    gravity: Gravity = Gravity.MUTUAL
    integrator: str = "auto"
    step: float | None = None  # s, for the fixed-step integrators; None picks one to suit the orbits
    softening: float = 0.0  # m, Plummer length
    theta: float = 0.5  # the tree's opening angle
    collisions: str = "merge"
    relativity: bool = False
    box: float = 0.0  # m, the side of a periodic box about the origin; 0 for open space
    boundary: float = 1e13  # m, beyond which an unbound meteor is dropped
    oblateness: bool = False  # whether the planets' bulges pull

    def __post_init__(self) -> None:
        object.__setattr__(self, "gravity", Gravity(self.gravity))

    def felt_by(self, row: int) -> "Settings":
        """The rules for the force on one body. All the others pull on a pinned Sun, and the pin holds it."""
        return replace(self, gravity=Gravity.MUTUAL) if self.gravity.pins_first_body and row == 0 else self

    def changed(self, **changes: Any) -> "Settings":
        """These settings with some replaced. Values may be typed text, and are checked."""
        settings = replace(self, **{name: _checked(name, value) for name, value in changes.items()})
        if settings.gravity.uses_tree and settings.box:
            raise SolarError("Grouped (tree) gravity does not work in a periodic box. Use mutual here.")
        return settings


NAMES = tuple(field.name for field in fields(Settings))


def _checked(name: str, value: Any) -> Any:
    if name not in NAMES:
        raise unknown("setting", name, NAMES)
    with inside(name):
        if name in CHOICES:
            return choose(value, CHOICES[name])
        if name in ("relativity", "oblateness"):
            return bool(value) if value in (True, False) else expect(value, bool)  # a script may give 1 or 0
        return None if name == "step" and value is None else within(value, *RANGES[name])
