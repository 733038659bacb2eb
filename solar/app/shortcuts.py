"""The keys. The help is made from the same list."""

import string
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Event

from solar.app.features import Shortcut
from solar.app.open_run import OpenRun
from solar.app.panels import gallery, help
from solar.app.panels.files import FileMenu
from solar.app.pointer import ZOOM_STEP
from solar.app.window import Window
from solar.ui.controls import COMMAND

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_SIGNS = set(string.punctuation)
_KEPT = " ,<>[]+=?"
_NUDGE = 14  # as far as a drag of so many pixels


@dataclass(frozen=True, kw_only=True)
class Typing(Shortcut):
    """While this is listed, the keys that write an answer are no shortcuts, unless Alt is held."""

    take: Callable[[str], object]  # is given the letter, which is empty for a key that rubs out


def every(window: Window, run: OpenRun, files: FileMenu) -> list[Shortcut]:
    def show_help() -> None:
        help.show(window, listed)

    view, playback, exports, nudge = run.view, run.playback, files.exports, window.gui.px(_NUDGE)
    listed = [
        Shortcut("Space", "Play or pause", playback.toggle),
        Shortcut(".", "Step forwards", partial(playback.step_by, 1), repeats=True),
        Shortcut(",", "Step back", partial(playback.step_by, -1), repeats=True),
        Shortcut("<", "Previous mark on the timeline", partial(playback.go_to_mark, -1)),
        Shortcut(">", "Next mark", partial(playback.go_to_mark, 1)),
        Shortcut("]", "Faster", partial(playback.scale_speed, 2)),
        Shortcut("[", "Slower", partial(playback.scale_speed, 0.5)),
        Shortcut("R", "" if window.is_bare else "Restart from my last change", playback.restart),
        Shortcut("Ctrl+R", "Reset the scenario", files.opener.reset),
        Shortcut("Ctrl+Z", "Undo", run.undo),
        Shortcut("Ctrl+Y", "Redo", run.redo),
        Shortcut("Ctrl+Shift+Z", "", run.redo),
        Shortcut("+", "Zoom in", partial(view.zoom, ZOOM_STEP), repeats=True),
        Shortcut("=", "", partial(view.zoom, ZOOM_STEP), repeats=True),
        Shortcut("-", "Zoom out", partial(view.zoom, 1 / ZOOM_STEP), repeats=True),
        Shortcut("A", "Show all", view.show_all),
        Shortcut("1", "From the top", partial(view.look_from, "top")),
        Shortcut("2", "Tilted", partial(view.look_from, "tilted")),
        Shortcut("3", "From the side", partial(view.look_from, "side")),
        Shortcut("G", "Scenarios", partial(gallery.show_scenarios, window, files.opener)),
        Shortcut("Ctrl+O", "Open a file", files.open_file),
        Shortcut("Ctrl+S", "Save the session", files.save_session),
        Shortcut("Ctrl+E", "" if window.is_bare else "Export the workbook", partial(exports.export, run)),
        Shortcut("S", "Screenshot", partial(exports.screenshot, run)),
        Shortcut("F12", "", partial(exports.screenshot, run)),
        Shortcut("P", "Hide or show the side panel", window.toggle_side),
        Shortcut("F11", "Full screen", lambda: window.prefer(full_screen=not window.display.full_screen)),
        Shortcut("Escape", "", partial(_escape, window)),
        Shortcut("F1", "This help", show_help),
        Shortcut("?", "", show_help),
    ]
    for name, (x, y) in _ARROWS.items():
        listed.append(Shortcut(name, "", partial(view.orbit, nudge * x, nudge * y), repeats=True))
        listed.append(Shortcut(f"Shift+{name}", "", partial(view.pan, nudge * x, nudge * y), repeats=True))
    listed = [shortcut for shortcut in listed if shortcut.keys not in window.display.kept_keys]
    listed += [shortcut for feature in run.features for shortcut in feature.shortcuts()]
    return listed


def _escape(window: Window) -> None:
    if shown := window.gui.popups.toast_on_show:
        window.gui.popups.withdraw(shown[0].topic)
    elif window.display.full_screen:
        window.prefer(full_screen=False)


def _spellings(event: Event) -> list[str]:
    """A key by its name, and then by the sign it types, since keyboards put signs in different places."""
    name = pygame.key.name(event.key, use_compat=False).removeprefix("Keypad ")
    if event.mod & COMMAND and not event.mod & pygame.KMOD_ALT:
        return ["Ctrl+" + "Shift+" * bool(event.mod & pygame.KMOD_SHIFT) + name]
    shifted, sign = bool(event.mod & pygame.KMOD_SHIFT), getattr(event, "unicode", "").upper()
    is_another_sign = shifted and sign in _SIGNS  # Shift and the comma is ; in Germany, and no step back
    return [f"Shift+{name}"] * shifted + [sign] + [name] * (not is_another_sign)


def pressed(shortcuts: list[Shortcut], event: Event) -> Shortcut | None:
    by_keys, letter = {shortcut.keys: shortcut for shortcut in shortcuts}, _letter_typed(event)
    if letter is not None and (typing := next((one for one in shortcuts if isinstance(one, Typing)), None)):
        return Shortcut(letter, "", partial(typing.take, letter))
    return next((by_keys[keys] for keys in _spellings(event) if keys in by_keys), None)


def _letter_typed(event: Event) -> str | None:
    """The space bar still plays, and the signs that begin no answer still move the clock and the camera."""
    letter = getattr(event, "unicode", "")
    if event.mod & pygame.KMOD_LALT:
        return None
    if event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
        return ""
    return (
        letter
        if letter and letter.isprintable() and letter not in _KEPT and not event.mod & COMMAND
        else None
    )
