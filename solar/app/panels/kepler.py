"""The Kepler plot, drawn in another process and shown in a dialog."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from solar.base.errors import SolarError
from solar.ui.form import Form

if TYPE_CHECKING:
    from solar.app.app import App
    from solar.export import Picture

_WIDTH, _HEIGHT = 1120, 560  # at most


def show(app: App) -> None:
    desk = app.desk
    width = min(desk.px(_WIDTH), desk.rect.width - desk.px(32)) - 2 * desk.px(20)
    size = (max(200, width), max(150, min(desk.px(_HEIGHT), desk.rect.height - desk.px(124))))
    theme = "light" if desk.theme.light else "dark"
    drawing = app.exports.exporter.kepler_picture(app.exports.capture(), size, theme, scale=desk.scale)
    image: Surface | None = None
    message = "Timing the orbits…"

    def drawn(picture: Picture) -> None:
        nonlocal image, message
        image, message = pygame.image.frombytes(picture.rgba, picture.size, "RGBA"), picture.caption

    def failed(error: SolarError) -> None:
        nonlocal message
        message = str(error)

    def build(form: Form) -> None:
        shrink = min(1.0, form.area.width / size[0])  # the window may have been made smaller since
        if image is None:
            form.write(message, form.take_pixels(round(size[1] * shrink)), "muted", align=0.5)
        else:
            form.picture(image if shrink == 1 else pygame.transform.smoothscale_by(image, shrink))
            form.panel.words.append(message)

    app.jobs.watch(drawing, drawn, failed=failed)
    desk.overlays.open_dialog("Kepler's third law", build, _WIDTH, on_close=drawing.cancel)
