"""What an overlay draws with. Points are the simulation's own: metres, on its axes, at the time shown."""

from typing import Any, Protocol

from numpy.typing import ArrayLike

from solar.engine.text import RGB


class Overlay(Protocol):
    def paint(self, painter: "Painter") -> None: ...


class Painter:
    """Also has: sim (or None), bodies, selected, palette, options, ui_scale, size, metres_per_pixel.

    `about=id` places points as that body and its orbit are placed (for a moon, about its planet).
    Widths and radii are in pixels at a UI scale of 1.
    """

    sim: Any

    def line(self, points: ArrayLike, colour: RGB, width: float = 1.5, opacity: ArrayLike = 1.0,
             dashed: bool = False, about: int | None = None) -> None:
        """A path through n x 3 points. A row of NaN breaks it. `opacity` is one number, or one a point."""

    def segments(self, starts: ArrayLike, ends: ArrayLike, colour: RGB, width: float = 1.0,
                 opacity: float = 1.0) -> None:
        """Many separate straight lines."""

    def dots(self, points: ArrayLike, colour: RGB, radius: ArrayLike = 3.0, opacity: ArrayLike = 1.0,
             about: int | None = None) -> None:
        """Round dots."""

    def polygon(self, points: ArrayLike, colour: RGB, opacity: float = 0.3, about: int | None = None) -> None:
        """A filled fan from the first point, beneath all lines and bodies."""

    def arrow(self, start: ArrayLike, direction: ArrayLike, length: float, colour: RGB, text: str = "",
              width: float = 2.5, dashed: bool = False, about: int | None = None) -> tuple[float, float] | None:
        """An arrow `length` pixels long when seen side-on, over the bodies. Returns its tip's pixel."""

    def sphere(self, centre: ArrayLike, radius: float, colour: RGB, opacity: float = 1.0) -> None:
        """A glowing ball, `radius` metres; one that is not opaque shows what is inside it."""

    def label(self, point: ArrayLike, text: str, colour: RGB | None = None, about: int | None = None) -> None:
        """Text beside a point, placed clear of other labels, or left out if there is no room."""

    def note(self, text: str, colour: RGB | None = None) -> None:
        """A line in the key above the badge, with a swatch if it has a colour."""
