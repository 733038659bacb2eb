"""The keys. The help is made from the same list."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Event

from solar.app.features import Shortcut
from solar.app.panels import files, gallery, help, kepler
from solar.app.pointer import ZOOM_STEP
from solar.ui.controls import COMMAND

if TYPE_CHECKING:
    from solar.app.app import App

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_NUDGE = 14  # as far as a drag of so many pixels


def every(app: App) -> list[Shortcut]:
    view, playback, nudge = app.view, app.playback, app.desk.px(_NUDGE)
    listed = [
        Shortcut("Space", "Play or pause", playback.toggle),
        Shortcut(".", "Step forwards", partial(playback.step_by, 1), repeats=True),
        Shortcut(",", "Step back", partial(playback.step_by, -1), repeats=True),
        Shortcut("<", "Previous mark on the timeline", partial(playback.go_to_mark, -1)),
        Shortcut(">", "Next mark", partial(playback.go_to_mark, 1)),
        Shortcut("]", "Faster", partial(playback.scale_speed, 2)),
        Shortcut("[", "Slower", partial(playback.scale_speed, 0.5)),
        Shortcut("R", "Restart from my last change", app.restart),
        Shortcut("Ctrl+R", "Reset the scenario", app.reset),
        Shortcut("Ctrl+Z", "Undo", app.undo),
        Shortcut("Ctrl+Y", "Redo", app.redo),
        Shortcut("Ctrl+Shift+Z", "", app.redo),
        Shortcut("+", "Zoom in", partial(view.zoom, ZOOM_STEP), repeats=True),
        Shortcut("=", "", partial(view.zoom, ZOOM_STEP), repeats=True),
        Shortcut("-", "Zoom out", partial(view.zoom, 1 / ZOOM_STEP), repeats=True),
        Shortcut("A", "Show all", view.show_all),
        Shortcut("1", "From the top", partial(view.look_from, "top")),
        Shortcut("2", "Tilted", partial(view.look_from, "tilted")),
        Shortcut("3", "From the side", partial(view.look_from, "side")),
        Shortcut("G", "Scenarios", partial(gallery.show, app)),
        Shortcut("Ctrl+O", "Open a file", partial(files.open_file, app)),
        Shortcut("Ctrl+S", "Save the session", partial(files.save_session, app)),
        Shortcut("Ctrl+E", "Export the workbook", app.exports.export),
        Shortcut("S", "Screenshot", app.exports.screenshot),
        Shortcut("F12", "", app.exports.screenshot),
        Shortcut("P", "Hide or show the side panel", app.workspace.toggle_side),
        Shortcut("F11", "Full screen", lambda: app.prefer(full_screen=not app.display.full_screen)),
        Shortcut("Escape", "", partial(_escape, app)),
        Shortcut("F1", "This help", partial(show_help, app)),
        Shortcut("?", "", partial(show_help, app)),
    ]
    for name, (x, y) in _ARROWS.items():
        listed.append(Shortcut(name, "", partial(view.orbit, nudge * x, nudge * y), repeats=True))
        listed.append(Shortcut(f"Shift+{name}", "", partial(view.pan, nudge * x, nudge * y), repeats=True))
    if app.stage.sim:
        listed.append(Shortcut("K", "Kepler plot", partial(kepler.show, app)))
    return listed + [shortcut for feature in app.features for shortcut in feature.shortcuts()]


def _escape(app: App) -> None:
    if toasts := app.desk.overlays.toasts:
        app.desk.overlays.withdraw(toasts[-1][0].topic)
    elif app.display.full_screen:
        app.prefer(full_screen=False)


def show_help(app: App) -> None:
    help.show(app, every(app))


def _spellings(event: Event) -> list[str]:
    """A key by its name, and then by the sign it types, since keyboards put signs in different places."""
    name = pygame.key.name(event.key, use_compat=False).removeprefix("Keypad ")
    if event.mod & COMMAND and not event.mod & pygame.KMOD_ALT:
        return ["Ctrl+" + "Shift+" * bool(event.mod & pygame.KMOD_SHIFT) + name]
    shifted = bool(event.mod & pygame.KMOD_SHIFT)
    return [f"Shift+{name}"] * shifted + [getattr(event, "unicode", "").upper(), name]


def press(app: App, event: Event, repeated: bool) -> None:
    by_keys = {shortcut.keys: shortcut for shortcut in every(app)}
    shortcut = next((by_keys[keys] for keys in _spellings(event) if keys in by_keys), None)
    if shortcut and (shortcut.repeats or not repeated):
        shortcut.action()
        app.refresh()
