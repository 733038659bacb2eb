"""The top bar: which scenario this is, undo and redo, results, files and help."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from solar.app import shortcuts
from solar.app.panels import files, gallery, kepler
from solar.app.preferences import TEXT_SIZES
from solar.ui.controls import Control
from solar.ui.form import Form
from solar.ui.layout import FILL, ROW
from solar.ui.theme import themes

if TYPE_CHECKING:
    from solar.app.app import App


def build(app: App, form: Form) -> None:
    stage, roomy = app.stage, form.width > (1260 if app.scenario.not_newtonian else 940)
    labelled = [
        form.button_width(label, icon=True) if roomy else 34 for label in ("Kepler plot", "Export", "File")
    ]
    scenarios, title, undo, redo, _, plot, export, file, _, settings, guide, side = form.columns(
        form.button_width("Scenarios", icon=True), FILL, 34, 34, 10, *labelled, 10, 34, 34, 34, gap=2
    )
    scenarios.button("Scenarios", partial(gallery.show, app), "grid", "Choose a scenario or a lesson (G)")
    _title(app, title)
    undo.button("Undo", app.undo, "undo", "take back my last change (Ctrl+Z)", "flat", stage.can_undo)
    redo.button("Redo", app.redo, "redo", "make it again (Ctrl+Y)", "flat", stage.can_redo)
    if stage.sim:
        plot.button(
            "Kepler plot", partial(kepler.show, app), "chart", "T² against a³ for these orbits (K)", "flat"
        )
    export.button(
        "Export", app.exports.export, "table", "Write this run's workbook and plots (Ctrl+E)", "flat"
    )
    file.menu_button("File", partial(files.menu, app), "folder", "Open, save and keep your work")
    settings.menu_button("Settings", partial(_settings, app), "settings", "theme and text size", width=310)
    guide.button("Help", partial(shortcuts.show_help, app), "help", "how to use Solar (F1)", "flat")
    side.button("Side panel", app.workspace.toggle_side, "sidebar", "hide or show it (P)", "flat")


def _title(app: App, form: Form) -> None:
    """The scenario's name; then what is being done in the background, or else what is not Newton's law."""
    paint, px = form.paint, form.paint.px
    rect = form.take(ROW).inflate(-px(20), 0)
    name = Rect(rect.topleft, (min(rect.width, paint.width(app.scenario.title, "strong")), rect.height))
    form.write(app.scenario.title, name, style="strong")
    form.add(Control("About", name, tip=app.scenario.summary, focusable=False))
    rest = Rect(name.right + px(38), rect.y, rect.right - name.right - px(38), rect.height)
    doing, caveats = app.jobs.doing, " ".join(app.stage.caveats())
    if (doing or caveats) and rest.width > px(20):
        ink = "accent" if doing else "warning"
        paint.icon("stopwatch" if doing else "info", (rest.x - px(13), rest.centery), ink, 16)
        first, *others = paint.wrap(doing or caveats, rest.width, "small")
        half_line = paint.line_height("small") // 2 if others else 0
        form.write(first, rest.move(0, -half_line), ink, "small")
        if others:
            form.write(" ".join(others), rest.move(0, half_line), ink, "small")
        form.add(Control("Not Newton's law", rest, tip=caveats, focusable=bool(caveats)))


def _settings(app: App, form: Form) -> None:
    preferences = app.preferences
    _, form, _ = form.columns(4, FILL, 4)
    form.space()
    names = {name: theme.title for name, theme in themes().items()}
    form.choice(
        "Theme", names, preferences.theme, lambda name: app.prefer(theme=name), "Light suits a projector"
    )
    form.choice("Text size", TEXT_SIZES, preferences.text_size, lambda size: app.prefer(text_size=size))
    form.space()
    form.toggle("Full screen (F11)", app.display.full_screen, lambda on: app.prefer(full_screen=on))
