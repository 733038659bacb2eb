"""The gallery of scenarios and lessons."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from solar.base.paths import ASSETS
from solar.scenarios import Listing, catalogue
from solar.ui.controls import Button
from solar.ui.form import Form
from solar.ui.layout import FILL

if TYPE_CHECKING:
    from solar.app.app import App

_CARD_WIDTH = 200  # at the least
_SUMMARY_LINES = 3


def show(app: App) -> None:
    groups: dict[str, list[Listing]] = {}
    for listing in catalogue():
        groups.setdefault(listing.group, []).append(listing)
    chosen = next(
        (name for name, group in groups.items() if any(s.name == app.scenario.name for s in group)), None
    )

    def choose(group: str) -> None:
        nonlocal chosen
        chosen = group

    def build(form: Form) -> None:
        group = chosen or next(iter(groups))
        form.choice(
            "Kind", {name: name[:1].upper() + name[1:] for name in groups}, group, choose, caption=False
        )
        form.space()
        across, top = max(1, int(form.width // _CARD_WIDTH)), form.y
        for first in range(0, len(groups[group]), across):
            for cell, listing in zip(
                form.columns(*[FILL] * across, gap=12), groups[group][first:], strict=False
            ):
                _card(app, cell, listing)
            form.space()
        form.take_pixels(
            max(0, top + form.paint.px(min(520, form.room + (form.y - top) / form.paint.scale)) - form.y)
        )

    app.desk.overlays.open_dialog("Scenarios", build, width=960)


@lru_cache(maxsize=64)
def _thumbnail(name: str, size: tuple[int, int]) -> Surface | None:
    path = ASSETS / "gallery" / f"{name}.jpg"
    return pygame.transform.smoothscale(pygame.image.load(path), size) if path.is_file() else None


def _card(app: App, form: Form, listing: Listing) -> None:
    def choose() -> None:
        app.desk.overlays.close_dialog()
        app.open(listing.name)

    paint, px = form.paint, form.paint.px
    width, line = form.area.width - 2 * px(6), paint.line_height("small")
    rect = form.take_pixels(width * 9 // 16 + px(42) + _SUMMARY_LINES * line)
    lines = paint.wrap(listing.summary, width - px(8), "small")
    cut = len(lines) > _SUMMARY_LINES or paint.width(listing.title, "strong") > width - px(8)
    button = form.add(
        Button(listing.title, rect, choose, tip=f"{listing.title}. {listing.summary}" if cut else "")
    )
    if not rect.colliderect(paint.clip):
        return
    present = listing.name == app.scenario.name
    paint.box(rect, "hover" if form.hovered(button) else "raised", "accent" if present else None, 10, 2)
    frame = Rect(rect.x + px(6), rect.y + px(6), width, width * 9 // 16)
    if picture := _thumbnail(listing.name, frame.size):
        paint.blit(picture, frame.topleft)
    else:
        paint.box(frame, "sunken")
        paint.icon("orbit", frame.center, "disabled", 40)
    words = Rect(frame.x + px(4), frame.bottom + px(6), width - px(8), px(20))
    form.write(listing.title, words, style="strong")
    shown = [*lines[: _SUMMARY_LINES - 1], " ".join(lines[_SUMMARY_LINES - 1 :])]
    paint.lines(shown, words.move(0, px(22)), "muted", "small")
