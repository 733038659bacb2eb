"""Whole-window screens that need no simulation: loading, and a notice with a choice."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame
from pygame import Rect

from solar.app.display import Display
from solar.app.jobs import in_thread
from solar.app.preferences import Preferences
from solar.ui.form import Form
from solar.ui.gui import Gui
from solar.ui.panel import Build, Panel
from solar.ui.theme import themes

_PATIENCE = 3.0  # s, after which a wait needs explaining


def _show(display: Display, preferences: Preferences, build: Build, finished: Callable[[], bool]) -> bool:
    """Keep a card on screen until `finished()`. False if the window is closed first."""
    gui = Gui(themes()[preferences.theme])
    card = Panel(gui, "splash", build, anchor=0.45, padding=(32, 28), period=0)
    while not finished():
        surface = display.surface
        gui.restyle(surface.get_rect(), gui.theme, display.scale(preferences.text_size, (520, 470)))
        gui.show([card.place(gui.rect.inflate(min(0, gui.px(480) - surface.width), -gui.px(40)))])
        gui.update(live=True)
        surface.fill(gui.theme["sunken"])
        gui.draw(surface)
        display.window.flip()
        for event in (pygame.event.wait(40), *pygame.event.get()):
            if event.type == pygame.QUIT:
                return False
            gui.handle(display.in_pixels(event))
    return True


def load(
    display: Display, preferences: Preferences, steps: Sequence[tuple[str, Callable[[], object]]]
) -> bool:
    """Do each named step on another thread, behind a loading screen. False if the window is closed first."""
    started, current = time.monotonic(), 0

    def work() -> None:
        nonlocal current
        for number, (_, step) in enumerate(steps):
            current = number
            step()

    def build(form: Form) -> None:
        waited = time.monotonic() - started
        _draw_orrery(form, form.take(130), waited)
        form.text("Solar", style="huge", align=0.5)
        form.text(f"{steps[current][0]}…", "muted", align=0.5)
        form.space()
        bar = form.take(4)
        form.paint.box(bar, "line", radius=2)
        form.paint.box(
            Rect(bar.topleft, (bar.width * (current + 0.5) / len(steps), bar.height)), "accent", radius=2
        )
        form.space()
        patience = "The first launch tunes Solar to this computer. Later ones are quick."
        form.text(patience if waited > _PATIENCE else "", "muted", "small", 0.5)

    outcome = in_thread(work)
    if finished := _show(display, preferences, build, outcome.done):
        outcome.result()
    return finished


def _draw_orrery(form: Form, rect: Rect, seconds: float) -> None:
    paint = form.paint
    for radius, ink in zip((26, 44, 62), paint.theme.series[2::-1], strict=True):
        angle = radius + 3 * seconds * (26 / radius) ** 1.5  # Kepler's third law
        x, y = paint.px(radius * math.cos(angle)), paint.px(radius * math.sin(angle))
        paint.disc(rect.center, radius, None, "line")
        paint.disc((rect.centerx + x, rect.centery - y), 4, ink)
    paint.disc(rect.center, 11, (255, 200, 90))


def ask(
    display: Display, preferences: Preferences, title: str, text: str, answers: Mapping[str, bool]
) -> bool:
    """Show a notice until one of its buttons is pressed, and give that button's value."""
    given: list[bool] = []

    def build(form: Form) -> None:
        form.text(title, style="title")
        form.text(text)
        form.space()
        form.buttons({label: partial(given.append, value) for label, value in answers.items()})

    return _show(display, preferences, build, lambda: bool(given)) and given[0]
