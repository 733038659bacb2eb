"""Labels, each put in a free place beside its point and away from other bodies, or else left out."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame

from solar.engine.text import RGB, outlined

TEXT_SIZE = 13
LONGEST = 32  # characters
_CLEAR_LEAD = 6  # pixels by which a label is nearer to its own point than to a body, to leave no doubt
# The directions in which a label may stand from its point, best first.
_PLACES = ((1, -1), (1, 1), (-1, -1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1))


class Label(NamedTuple):
    text: str
    x: float
    y: float
    radius: float  # of the thing it names
    colour: RGB
    body: int | None = None
    bold: bool = False
    on_body: bool = False  # it names something on a body's face, so it may cover that
    away: tuple[float, float] = (0.0, 0.0)  # the side of its point that suits it best, if any does


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


class Labeller:
    def __init__(self) -> None:
        self.placed: list[tuple[pygame.Rect, Label]] = []
        self._places: dict[int | str, tuple[int, int]] = {}

    @property
    def words(self) -> list[str]:
        return [label.text for _, label in self.placed]

    def draw(
        self,
        surface: pygame.Surface,
        labels: list[Label],
        clear: list[pygame.Rect],
        outline: RGB,
        ui_scale: float,
    ) -> None:
        """Earlier labels choose first. Each keeps its last place if it can, so that none flits about."""
        taken, screen, places = list(clear), surface.get_rect(), {}
        bodies = [label for label in labels if label.body is not None]
        discs = [_square(body, 0.7 * body.radius) for body in bodies if 3 < body.radius < screen.h / 4]
        reaches = [_square(body, body.radius + 2 * _CLEAR_LEAD * ui_scale) for body in bodies]
        self.placed, size = [], round(TEXT_SIZE * ui_scale)
        for label in labels:
            image = outlined(label.text, size, label.colour, outline, label.bold)
            key = label.text if label.body is None else label.body
            places_to_try: Sequence[tuple[int, int]] = (self._places.get(key, _PLACES[0]), *_PLACES)
            if any(label.away):
                places_to_try = sorted(_PLACES, key=partial(_against, label.away))
            # A body's name is better left out than read as another's.
            best, best_lead = None, -math.inf if label.body is None else 0.0
            for place in places_to_try:
                rect = _beside(label, image.size, place, ui_scale)
                is_free = rect.collidelist(taken) < 0 and (label.on_body or rect.collidelist(discs) < 0)
                if is_free and screen.contains(rect):
                    near = [bodies[k] for k in rect.collidelistall(reaches)]
                    if (lead := _lead(rect, label, near)) > best_lead:
                        best, best_lead, places[key] = rect, lead, place
                    if lead >= _CLEAR_LEAD * ui_scale:
                        break
            if best:
                surface.blit(image, best)
                taken.append(best)
                self.placed.append((best, label))
        self._places = places


def _gap(rect: pygame.Rect, label: Label) -> float:
    across = max(rect.left - label.x, label.x - rect.right, 0)
    down = max(rect.top - label.y, label.y - rect.bottom, 0)
    return math.hypot(across, down) - label.radius


def _lead(rect: pygame.Rect, label: Label, bodies: list[Label]) -> float:
    """How much nearer `rect` is to the label's own point than to any body that the point is not on."""
    others = [body for body in bodies if math.hypot(body.x - label.x, body.y - label.y) > body.radius]
    return min(_gap(rect, body) for body in others) - _gap(rect, label) if others else math.inf


def _against(away: tuple[float, float], place: tuple[int, int]) -> float:
    return -(away[0] * place[0] + away[1] * place[1]) / math.hypot(*place)


def _square(label: Label, half: float) -> pygame.Rect:
    return pygame.Rect(label.x - half, label.y - half, 2 * half, 2 * half)


def _beside(label: Label, size: tuple[int, int], place: tuple[int, int], ui_scale: float) -> pygame.Rect:
    across, down = place
    gap = 0.72 * label.radius + 2 * ui_scale if across and down else label.radius + 4 * ui_scale
    x = label.x + across * gap + (across - 1) * size[0] / 2
    y = label.y + down * gap + (down - 1) * size[1] / 2
    return pygame.Rect((round(x), round(y)), size)
