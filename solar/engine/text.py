"""The one typeface: DejaVu Sans, which matplotlib ships, and which has Greek and superscripts."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

RGB = tuple[int, int, int]


@cache
def _folder() -> Path:
    """Found without importing matplotlib, which takes half a second."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin, "matplotlib is a dependency"
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"


@lru_cache(maxsize=64)
def font(size: int, bold: bool = False) -> pygame.font.Font:
    """The font at `size` pixels to the em."""
    pygame.font.init()
    pygame.register_quit(font.cache_clear)  # a font does not outlive pygame.quit()
    return pygame.font.Font(_folder() / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"), size)


@lru_cache(maxsize=2048)
def rendered(text: str, size: int, colour: RGB, bold: bool = False) -> pygame.Surface:
    """`text` on a clear background. The surface is shared, so do not draw on it."""
    return font(size, bold).render(text.replace("\0", ""), True, colour)


@lru_cache(maxsize=512)
def outlined(text: str, size: int, colour: RGB, outline: RGB, bold: bool = False) -> pygame.Surface:
    """`text` with a rim of `outline`, so that it can be read over anything."""
    rim, reach = rendered(text, size, outline, bold), max(1, size // 12)
    image = pygame.Surface((rim.width + 2 * reach, rim.height + 2 * reach), pygame.SRCALPHA)
    image.fill((*outline, 0))
    image.blits([(rim, (x, y)) for x in (0, reach, 2 * reach) for y in (0, reach, 2 * reach)])
    image.blit(rendered(text, size, colour, bold), (reach, reach))
    return image
