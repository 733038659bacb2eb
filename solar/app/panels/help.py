"""The help, and the hint on first launch."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import Rect

from solar.app.features import Shortcut
from solar.ui.form import Form
from solar.ui.layout import FILL

if TYPE_CHECKING:
    from solar.app.app import App

_BASICS = (
    (
        "move",
        "Look around",
        "Drag to turn, and scroll or pinch to zoom. Hold Shift to slide. The arrow keys work too.",
    ),
    ("planet", "Change a body", "Click it, then move a slider or type a value: 6e24 kg, 2 Mearth, or x10."),
    ("restart", "Go back", "Drag the timeline to rewind. Restart keeps your changes; Reset clears them."),
    ("table", "Get the numbers", "Each run is saved as a workbook. Export writes it now."),
    ("right", "Without a mouse", "Tab moves between controls, Enter presses one, and the arrows adjust it."),
)
WELCOME = "Drag to look around, and scroll to zoom. Then try the Mass slider, and watch the orbits answer."


def welcome(app: App) -> None:
    if (
        not app.preferences.welcomed and app.scenario.name == "solar-system"
    ):  # the others speak for themselves
        app.desk.overlays.withdraw("run")
        app.toast(WELCOME, topic="welcome", stay=True)
        app.prefer(welcomed=True)


def show(app: App, shortcuts: Sequence[Shortcut]) -> None:
    listed = [shortcut for shortcut in shortcuts if shortcut.meaning]

    def build(form: Form) -> None:
        basics, *columns = form.columns(FILL, FILL, FILL, gap=22)
        for icon, title, text in _BASICS:
            mark, words = basics.columns(24, FILL)
            form.paint.icon(icon, mark.take(18).center, "accent")
            words.text(title, style="strong")
            words.space(-5)
            words.hint(text)
            basics.space(4)
        for number, shortcut in enumerate(listed):
            _key(columns[2 * number >= len(listed)], shortcut)

    app.desk.overlays.open_dialog("How to use Solar", build, width=920)


def _key(form: Form, shortcut: Shortcut) -> None:
    keys = shortcut.keys.replace("Ctrl", "Cmd") if sys.platform == "darwin" else shortcut.keys
    cap, meaning = form.columns(58, FILL)
    rect, width = cap.take(18), max(form.paint.px(22), form.paint.width(keys, "small") + form.paint.px(10))
    rect = Rect(rect.right - width, rect.y, width, rect.height)
    form.paint.box(rect, "raised", "edge", radius=4)
    form.write(keys, rect, style="small", align=0.5)
    meaning.space(1)
    meaning.text(shortcut.meaning, style="small")
