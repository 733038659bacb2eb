"""Every choice about how a scene is shown, as plain data that a file can hold."""

from dataclasses import dataclass
from typing import Any, Self

from solar.base.errors import SolarError
from solar.base.keys import Options, choose, degrees, expect, option, within
from solar.scenarios.looks import parse_colour

CHOICES = {
    "scale": ("log", "true"),
    "sizes": ("log", "true", "magnified", "mass"),
    "shading": ("smooth", "flat"),
    "frame": ("fixed", "barycentre", "centred", "rotating"),
}
BODIES_IN_FRAME = {"fixed": 0, "barycentre": 0, "centred": 1, "rotating": 2}


def _texts(value: Any) -> tuple[str, ...]:
    """One alone needs no square brackets."""
    texts = value if isinstance(value, list | tuple) else [value]
    return tuple(expect(text, str) for text in texts)


def _colours(value: Any) -> tuple[str, ...]:
    return tuple("#" + bytes(parse_colour(text)).hex() for text in _texts(value))


@dataclass
class ViewOptions(Options):
    """Change a field at any time: the view follows it smoothly. The camera's moves are written here too."""

    heading = "[view]"

    scale: str = option("log", choose, CHOICES["scale"])  # of distances
    sizes: str = option("log", choose, CHOICES["sizes"])  # of bodies; "mass" goes by its cube root
    magnification: float = option(0.0, within, "number", 0, 1e9)  # if "magnified"; 0 chooses one that fits
    shading: str = option("smooth", choose, CHOICES["shading"])
    trails: bool = True
    trail_length: float = option(0.8, within, "number", 0.01, 20)  # in full turns of the body's heading
    orbits: bool = True  # the orbit each body would follow if only its primary pulled on it
    labels: bool = True
    meteor_lines: bool = True
    meteor_colours: tuple[str, ...] = option((), _colours)  # "#rrggbb" for each group of meteors
    stars: bool = True
    engine: bool = False  # the engine view: wireframe, normals, culled faces and draw order
    control: bool = option(False, key="ghost")  # show the control run, if the view has been given one
    frame: str = option("fixed", choose, CHOICES["frame"])
    frame_bodies: tuple[str, ...] = option((), _texts)  # names: one for "centred", two for "rotating"
    focus: str = ""  # the name of the body that the camera follows
    # m from the middle of the picture to its nearest edge; 0 fits the focus, or all
    extent: float = option(0.0, within, "length", 0, 1e30)
    azimuth: float = option(-90.0, degrees, 1e9)  # the camera's longitude
    elevation: float = option(33.0, degrees, 90)  # above the ecliptic

    @property
    def _frame_is_whole(self) -> bool:
        return len(set(filter(None, self.frame_bodies))) >= BODIES_IN_FRAME[self.frame]

    def to_table(self) -> dict[str, Any]:
        return super().to_table() | ({} if self._frame_is_whole else {"frame": "fixed", "frame_bodies": []})

    def updated(self, table: object) -> Self:
        options = super().updated(table)
        if not options._frame_is_whole:
            example = '["Earth"]' if options.frame == "centred" else '["Sun", "Jupiter"]'
            raise SolarError(f'[view] frame = "{options.frame}" needs names, as in frame_bodies = {example}.')
        return options
