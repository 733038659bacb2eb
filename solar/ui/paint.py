"""Drawing text, rounded boxes and icons. Whatever is dear to make is made once and kept."""

import io
import re
import tomllib
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import pygame
from pygame import Font, Rect, Surface

from solar.base.paths import ASSETS
from solar.base.spacing import with_unbroken_numbers
from solar.base.typefaces import OTHER_FONTS
from solar.engine.text import font
from solar.ui.theme import Ink, Rgb, Theme

Point = tuple[int, int]
Face = tuple[int, bool]  # height in pixels, and whether it is bold

# Each style of text: its size at a scale of one, and whether it is bold.
STYLES = {
    "body": (13, False),
    "strong": (13, True),
    "small": (11.5, False),
    "title": (17, True),
    "huge": (34, True),
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LOWERED = str.maketrans(_RAISED, "0123456789−")
_ASIAN = "\u0900-\u0e7f\u2e80-\ud7ff\uff00-\uffef"  # Indic, Thai, Chinese, Japanese and Korean
_LONGEST_LINE = 400  # letters: more than any panel can show


@lru_cache(maxsize=64)
def _installed(size: int) -> list[Font]:
    pygame.register_quit(_installed.cache_clear)  # a font does not outlive pygame.quit()
    return [Font(path, size) for name in OTHER_FONTS if (path := pygame.font.match_font(name))]


other_fonts: Callable[[int], list[Any]] = _installed  # of a size; a browser puts its own here


def _run(piece: str, size: int, bold: bool) -> tuple[str, Font, int]:
    """The typeface's own raised digits are too small to read across a room, so an exponent is set in
    ordinary ones, a little smaller."""
    own = font(size, bold)
    if piece[0] in _RAISED:
        return piece.translate(_LOWERED), font(round(size * 0.78), bold), -(size // 9)
    if re.match(f"[{_ASIAN}]", piece):  # a font draws any letter that it lacks as it does U+FFFF
        best = min([own, *other_fonts(size)], key=lambda f: f.metrics(piece).count(*f.metrics("\uffff")))
        return piece, best, own.get_ascent() - best.get_ascent()
    return piece, own, 0


def _runs(text: str, face: Face) -> list[tuple[str, Font, int]]:
    """The text in pieces, each with its font and how many pixels down it is drawn."""
    pieces = re.split(f"([{_RAISED}]+|[{_ASIAN}]+)", _printable(text))
    return [_run(piece, *face) for piece in pieces if piece]


@lru_cache(maxsize=1024)
def _rendered(text: str, face: Face, colour: Rgb) -> Surface:
    runs = _runs(text, face)
    if len(runs) == 1 and runs[0][1] is font(*face) and _width(text, face):
        return runs[0][1].render(runs[0][0], True, colour)
    height = font(*face).size("g")[1]  # at some sizes its tail hangs below the font's own height
    image, x = Surface((_width(text, face), height), pygame.SRCALPHA), 0
    for piece, typeface, down in runs:
        if width := typeface.size(piece)[0]:  # a font refuses to draw only invisible letters
            image.blit(typeface.render(piece, True, colour), (x, down))
            x += width
    return image


@lru_cache(maxsize=4096)
def _width(text: str, face: Face) -> int:
    return sum(typeface.size(piece)[0] for piece, typeface, _ in _runs(text, face))


def _printable(text: str) -> str:
    """A file or a body may be named with control codes, or with bytes that are not letters at all."""
    return re.sub("[\x00-\x1f\ud800-\udfff]", "?", text)


def _letters_that_fit(text: str, face: Face, width: int) -> int:
    counts = range(1, min(len(text), _LONGEST_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: _width(text[:count], face))


@lru_cache(maxsize=1024)
def _shortened(text: str, face: Face, width: int) -> str:
    if _width(text[:_LONGEST_LINE], face) <= width:
        return text[:_LONGEST_LINE]
    return text[: _letters_that_fit(text, face, width - _width("…", face))].rstrip() + "…"


@lru_cache(maxsize=512)
def _wrapped(text: str, face: Face, width: int) -> tuple[str, ...]:
    lines = []
    for rest in with_unbroken_numbers(text).split("\n"):
        while (fits := max(1, _letters_that_fit(rest, face, width))) < len(rest):
            gap = rest.rfind(" ", 0, fits + 1)
            end = gap if gap > 0 else fits
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def _svg(shapes: str, side: float, pixels: int) -> Surface:
    document = f'<svg width="{pixels}" height="{pixels}" viewBox="0 0 {side} {side}">{shapes}</svg>'
    return pygame.image.load(io.BytesIO(document.encode()), "shape.svg").convert(
        Surface((1, 1), pygame.SRCALPHA)
    )


def _code(colour: Rgb | None) -> str:
    return "#" + bytes(colour).hex() if colour else "none"


@cache
def _icon_shapes() -> dict[str, str]:
    return tomllib.loads((ASSETS / "icons.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=256)
def _icon(name: str, pixels: int, colour: Rgb) -> Surface:
    pen = 'fill="none" stroke="INK" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"'
    return _svg(f"<g {pen}>{_icon_shapes()[name]}</g>".replace("INK", _code(colour)), 24, pixels)


@lru_cache(maxsize=512)
def _disc(radius: int, fill: Rgb | None, outline: Rgb | None, thickness: int) -> Surface:
    """A smooth disc, whose quarters are also the corners of a box."""
    inner = radius - thickness / 2 if outline else radius
    paints = f'fill="{_code(fill)}" stroke="{_code(outline)}" stroke-width="{thickness}"'
    return _svg(f'<circle cx="{radius}" cy="{radius}" r="{inner}" {paints}/>', 2 * radius, 2 * radius)


def _draw_box(surface: Surface, rect: Rect, r: int, fill: Rgb | None, outline: Rgb | None, pen: int) -> None:
    """A rounded rectangle: four quarters of a disc, with plain fills between them."""
    (x, y, width, height), clip = rect, surface.get_clip()
    if fill:
        surface.fill(fill, clip.clip(x + r, y, width - 2 * r, height))
        for left in (x, rect.right - r):
            surface.fill(fill, clip.clip(left, y + r, r, height - 2 * r))
    if outline:
        for top in (y, rect.bottom - pen):
            surface.fill(outline, clip.clip(x + r, top, width - 2 * r, pen))
        for left in (x, rect.right - pen):
            surface.fill(outline, clip.clip(left, y + r, pen, height - 2 * r))
    if r:
        disc = _disc(r, fill, outline, pen)
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            surface.blit(disc, (x + right * (width - r), y + low * (height - r)), (right * r, low * r, r, r))


class Painter:
    """Draws in window pixels, on a surface whose top left corner is at `origin`."""

    def __init__(self, surface: Surface, origin: Point, theme: Theme, scale: float) -> None:
        self.surface, self.theme, self.scale = surface, theme, scale
        self._shift = (-origin[0], -origin[1])

    def px(self, length: float) -> int:
        """A length at a scale of one, in pixels."""
        return round(length * self.scale)

    @property
    def clip(self) -> Rect:
        return self.surface.get_clip().move(-self._shift[0], -self._shift[1])

    @clip.setter
    def clip(self, rect: Rect) -> None:
        self.surface.set_clip(rect.move(self._shift))

    def _shows(self, rect: Rect) -> bool:
        return self.surface.get_clip().colliderect(rect.move(self._shift))

    def _face(self, style: str) -> Face:
        size, bold = STYLES[style]
        return round(size * self.scale), bold

    def width(self, text: str, style: str = "body") -> int:
        return _width(text[:_LONGEST_LINE], self._face(style))

    def line_height(self, style: str = "body") -> int:
        return self.px(STYLES[style][0] * 1.42)

    def wrap(self, text: str, width: int, style: str = "body") -> tuple[str, ...]:
        return _wrapped(text, self._face(style), width)

    def lettering(self, text: str, ink: Ink = "text", style: str = "body") -> Surface:
        return _rendered(text, self._face(style), self.theme[ink])

    def text(self, text: str, rect: Rect, ink: Ink = "text", style: str = "body", align: float = 0) -> None:
        """One line, cut to fit. `align` is 0 for left, 0.5 for centred and 1 for right."""
        if self._shows(rect):
            face = self._face(style)
            image = _rendered(_shortened(text, face, rect.width), face, self.theme[ink])
            left = rect.x + round(align * (rect.width - image.get_width()))
            self.blit(image, (left, rect.centery - image.get_height() // 2))

    def lines(
        self, lines: Sequence[str], rect: Rect, ink: Ink, style: str = "body", align: float = 0
    ) -> None:
        height = self.line_height(style)
        for number, line in enumerate(lines):
            self.text(line, Rect(rect.x, rect.y + number * height, rect.width, height), ink, style, align)

    def blit(self, image: Surface, corner: Point) -> None:
        self.surface.blit(image, (corner[0] + self._shift[0], corner[1] + self._shift[1]))

    def fill(self, rect: Rect, ink: Ink) -> None:
        self.surface.fill(self.theme[ink], rect.move(self._shift).clip(self.surface.get_clip()))

    def icon(self, name: str, centre: Point, ink: Ink = "text", size: float = 18) -> None:
        side = self.px(size)
        self.blit(_icon(name, side, self.theme[ink]), (centre[0] - side // 2, centre[1] - side // 2))

    def disc(self, centre: Point, radius: float, fill: Ink | None, outline: Ink | None = None) -> None:
        side = 2 * self.px(radius)
        self.box(Rect(centre[0] - side // 2, centre[1] - side // 2, side, side), fill, outline, radius)

    def box(
        self,
        rect: Rect,
        fill: Ink | None,
        outline: Ink | None = None,
        radius: float = 6,
        thickness: float = 1,
    ) -> None:
        if not ((fill or outline) and min(rect.size) > 0 and self._shows(rect)):
            return
        r, pen = min(self.px(radius), rect.width // 2, rect.height // 2), max(1, self.px(thickness))
        inks = self.theme[fill] if fill else None, self.theme[outline] if outline else None
        _draw_box(self.surface, rect.move(self._shift), r, *inks, pen)

    def path(self, points: Sequence[Sequence[float]], ink: Ink, thickness: float = 1) -> None:
        """A smooth line through points that lie on or near the surface."""
        if len(points) < 2:
            return
        for nudge in range(max(1, self.px(thickness))):
            offset = nudge - (self.px(thickness) - 1) / 2
            for dx, dy in {(offset, 0.0), (0.0, offset)}:
                moved = [(x + self._shift[0] + dx, y + self._shift[1] + dy) for x, y in points]
                pygame.draw.aalines(self.surface, self.theme[ink], False, moved)
