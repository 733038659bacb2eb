"""`View`: a simulation in, a picture out. Pixels are counted from the corner of the surface drawn on."""

from typing import Any

import pygame

from solar.base.arrays import Floats
from solar.view.options import ViewOptions
from solar.view.painter import Overlay
from solar.view.palette import PALETTES

Pixel = tuple[float, float]
ANGLES = {"top": 90.0, "tilted": 32.0, "side": 0.0}


def warm_up() -> None:
    """Compile every drawing kernel and make the first surfaces. It uses no fonts, so any thread may call it."""


class View:
    """Make a new one for each scenario: its first frame fits the log scale to the bodies."""

    def __init__(self, options: ViewOptions | None = None) -> None:
        self.options = options or ViewOptions()
        self.theme = "dark"  # or "light"
        self.ui_scale = 1.0  # pixel density times text size
        self.selected: int | None = None  # a body's id
        self.overlays: list[Overlay] = []
        self.ghost: Any = None  # a control run, kept at the same time by its owner
        self.keep_clear: list[pygame.Rect] = []  # where panels cover the scene: labels stay out
        self.hidden: set[str] = set()  # such as "Jupiter.mass"

    def draw(self, surface: pygame.Surface, sim: Any, dt: float = 0.0) -> None:
        """Fill a 32-bit surface or subsurface. `dt` is real seconds since the last frame.

        With no `sim`, only the sky and the overlays are drawn, framed by `options.extent`.
        """
        surface.fill(PALETTES[self.theme].sky)

    @property
    def animating(self) -> bool:
        """Whether the next frame would differ though nothing else changed. If not, it need not be drawn."""
        return False

    def orbit(self, dx: float, dy: float) -> None:
        """Turn the camera by a drag of so many pixels."""

    def pan(self, dx: float, dy: float) -> None:
        """Slide the picture by so many pixels."""

    def zoom(self, factor: float) -> None:
        """Move closer (above 1) or away (below 1)."""

    def follow(self, body: int | None) -> None:
        """Glide to a body and stay with it, at the same zoom; or let go."""

    def close_up(self, body: int) -> None:
        """Follow a body, and glide in to its sunlit side."""

    def look_from(self, angle: str) -> None:
        """Glide to one of `ANGLES`."""

    def show_all(self) -> None:
        """Let go, and pull back until every body is in the picture."""

    def suggest(self, extent: float, centre: Floats | None = None) -> None:
        """An automatic zoom. Ignored once the user has zoomed or panned, until `show_all`."""

    def set_frame(self, frame: str, *bodies: int) -> None:
        """Choose "fixed", "barycentre", "centred" (on one body) or "rotating" (with two)."""

    def pick(self, pixel: Pixel) -> int | None:
        """The id of the body, or of the label, at or near a pixel of the last frame."""

    def to_screen(self, point: Floats, about: int | None = None) -> Pixel | None:
        """Where a point of the simulation is drawn; None if it is behind the camera."""

    def to_world(self, pixel: Pixel, about: int | None = None) -> Floats | None:
        """The point under a pixel, in the ecliptic, or level with body `about`. None if the ray misses."""

    def body_on_screen(self, body: int) -> tuple[float, float, float] | None:
        """A body's x, y and radius in pixels."""
