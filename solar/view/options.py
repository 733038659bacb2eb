"""Every choice about how a scene is shown, as plain data that a file can hold."""

import math
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from solar.base.errors import SolarError, unknown
from solar.base.units import Dimension, parse_quantity

CHOICES = {
    "scale": ("log", "true"),
    "sizes": ("log", "true", "magnified", "mass"),
    "frame": ("fixed", "barycentre", "centred", "rotating"),
}
BODIES_IN_FRAME = {"fixed": 0, "barycentre": 0, "centred": 1, "rotating": 2}

# The least and greatest value of each number.
_RANGES = {
    "magnification": (0.0, 1e9),
    "trail_length": (0.01, 20.0),
    "extent": (0.0, 1e30),
    "azimuth": (-1e9, 1e9),
    "elevation": (-90.0, 90.0),
}


@dataclass
class ViewOptions:
    """Change a field at any time: the view follows it smoothly. The camera's moves are written here too."""

    scale: str = "log"  # of distances
    sizes: str = "log"  # of bodies; "mass" draws particles in proportion to the cube root of their mass
    magnification: float = 0.0  # for "magnified" sizes; 0 chooses one that fits
    trails: bool = True
    trail_length: float = 0.8  # in full turns of the body's heading
    orbits: bool = True  # the orbit each body would follow if only its primary pulled on it
    labels: bool = True
    meteor_lines: bool = True
    meteor_colours: tuple[str, ...] = ()  # "#rrggbb" for each group of meteors
    stars: bool = True
    engine: bool = False  # the engine view: wireframe, normals, culled faces and draw order
    ghost: bool = False  # show the control run, if the view has been given one
    frame: str = "fixed"
    frame_bodies: tuple[str, ...] = ()  # names: one for "centred", two for "rotating"
    focus: str = ""  # the name of the body that the camera follows
    extent: float = 0.0  # m from the middle of the picture to its nearest edge; 0 fits the focus, or all
    azimuth: float = -90.0  # degrees: the camera's longitude
    elevation: float = 33.0  # degrees above the ecliptic

    def to_table(self) -> dict[str, Any]:
        """A table fit for TOML or JSON, which `from_table` reads back."""
        options = self if self._frame_is_whole else replace(self, frame="fixed", frame_bodies=())
        return {key: list(v) if isinstance(v, tuple) else v for key, v in asdict(options).items()}

    @property
    def _frame_is_whole(self) -> bool:
        return len(set(filter(None, self.frame_bodies))) >= BODIES_IN_FRAME[self.frame]

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "ViewOptions":
        """The defaults, but for what a `[view]` table sets."""
        return cls().updated(table)

    def updated(self, table: Mapping[str, Any]) -> "ViewOptions":
        """A copy with the table's values, all checked."""
        if not isinstance(table, Mapping):
            raise SolarError('"view" must be a table. Start it with the line [view].')
        defaults = {field.name: field.default for field in fields(self)}
        for key in table:
            if key not in defaults:
                raise unknown("[view] key", key, defaults)
        options = replace(self, **{key: _checked(key, value, defaults[key]) for key, value in table.items()})
        if not options._frame_is_whole:
            example = '["Earth"]' if options.frame == "centred" else '["Sun", "Jupiter"]'
            raise SolarError(f'[view] frame = "{options.frame}" needs names, as in frame_bodies = {example}.')
        return options


def _checked(key: str, value: Any, default: Any) -> Any:
    try:
        if key in CHOICES:
            return _choice(key, value)
        if key in _RANGES:
            return _number(key, value)
        if isinstance(default, tuple):
            return _texts(key, value)
        if not isinstance(value, type(default)):
            raise SolarError(
                "Write true or false." if isinstance(default, bool) else "Give a name in quotes."
            )
    except SolarError as error:
        raise SolarError(f"[view] {key}: {error}") from None
    return value


def _choice(key: str, value: Any) -> str:
    word = str(value).strip().lower()  # so that scale = true, with no quotes, is understood
    if word not in CHOICES[key]:
        raise unknown("choice", value, CHOICES[key])
    return word


def _number(key: str, value: Any) -> float:
    dimension: Dimension = "length" if key == "extent" else "number"
    if key in ("azimuth", "elevation") and isinstance(value, str):
        number = math.degrees(parse_quantity(value, "angle", "deg"))
    else:
        number = parse_quantity(value, dimension)
    least, greatest = _RANGES[key]
    if not least <= number <= greatest:
        raise SolarError(f"{number:g} is out of range. Give a value from {least:g} to {greatest:g}.")
    return number


def _texts(key: str, value: Any) -> tuple[str, ...]:
    texts = [value] if isinstance(value, str) else value
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise SolarError("Give a list in square brackets, with each item in quotes.")
    if key == "meteor_colours" and not all(re.fullmatch("#[0-9a-fA-F]{6}", text) for text in texts):
        raise SolarError('Write each colour like "#40d8ff".')
    return tuple(texts)
