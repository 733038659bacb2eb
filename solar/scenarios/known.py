"""The real bodies that Solar knows by name, from data/bodies.toml."""

import math
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from solar.base.constants import G
from solar.base.paths import DATA
from solar.base.units import Dimension, parse_quantity
from solar.scenarios.looks import parse_colour
from solar.simulation.state.bodies import Look

PLANETS = ("Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune")

_OBLIQUITY = math.radians(84381.448 / 3600)  # IAU 1976, which defines JPL's ecliptic of J2000
_COS, _SIN = math.cos(_OBLIQUITY), math.sin(_OBLIQUITY)
EQUATOR_TO_ECLIPTIC = np.array([[1, 0, 0], [0, _COS, _SIN], [0, -_SIN, _COS]])


@dataclass(frozen=True)
class Published:
    """An orbit as NASA's fact sheet gives it, in SI."""

    a: float
    period: float
    perihelion: float
    aphelion: float
    e: float
    inclination: float
    tilt: float


_PUBLISHED: tuple[Dimension, ...] = ("length", "time", "length", "length", "number", "angle", "angle")


@dataclass(frozen=True)
class KnownBody:
    name: str
    mass: float
    radius: float
    look: Look
    primary: str  # empty for the Sun
    published: Published | None


def known_body(name: str) -> KnownBody | None:
    """Names match in any letter case, with or without "the"."""
    return known_bodies().get(name.strip().casefold().removeprefix("the "))


@cache
def known_bodies() -> dict[str, KnownBody]:
    table = tomllib.loads((DATA / "bodies.toml").read_text(encoding="utf-8"))
    return {name.casefold(): _known(name, entry) for name, entry in table.items()}


def _known(name: str, entry: dict[str, Any]) -> KnownBody:
    ascension, declination = np.radians(entry["pole"])
    across = math.cos(declination)
    pole = EQUATOR_TO_ECLIPTIC @ [
        across * math.cos(ascension),
        across * math.sin(ascension),
        math.sin(declination),
    ]
    look = Look(
        kind=entry["kind"],
        surface=name.casefold(),
        colour=parse_colour(entry["colour"]),
        rings=tuple(entry.get("rings", ())) or None,
        pole=tuple(pole.tolist()),
        day=parse_quantity(entry["day"], "time"),
    )
    published = None
    if figures := entry.get("published"):
        dimensions = zip(Published.__annotations__, _PUBLISHED, strict=True)
        published = Published(*(parse_quantity(figures[key], dimension) for key, dimension in dimensions))
    radius = parse_quantity(entry["radius"], "length")
    return KnownBody(name, entry["gm"] / G, radius, look, entry.get("primary", ""), published)
