"""Themes: named colours, read from assets/themes."""

import tomllib
from dataclasses import dataclass
from functools import cache

from solar.base.paths import ASSETS

Rgb = tuple[int, int, int]
Ink = str | Rgb  # the name of one of the theme's colours, or a colour of the caller's own


@dataclass(frozen=True)
class Theme:
    title: str
    light: bool
    colours: dict[str, Rgb]
    series: tuple[Rgb, ...]

    def __getitem__(self, ink: Ink) -> Rgb:
        return self.colours[ink] if isinstance(ink, str) else ink


def _rgb(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


@cache
def themes() -> dict[str, Theme]:
    """Every theme, by its file's name."""
    found = {}
    for path in sorted((ASSETS / "themes").glob("*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        title, light, series = table.pop("title"), table.pop("light"), table.pop("series")
        colours = {name: _rgb(code) for name, code in table.items()}
        found[path.stem] = Theme(title, light, colours, tuple(map(_rgb, series)))
    return found
