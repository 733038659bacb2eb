"""The File menu and its dialogs."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from solar.base.errors import SolarError
from solar.export.folder import LONGEST_NAME, checked_name
from solar.files import OPENABLE, save_setup
from solar.ui.browser import FileBrowser
from solar.ui.form import Form

if TYPE_CHECKING:
    from solar.app.app import App


def menu(app: App, form: Form) -> None:
    form.menu_item("Open…", partial(open_file, app), "folder", "Ctrl+O")
    form.menu_item("Save session…", partial(save_session, app), "save", "Ctrl+S")
    if app.stage.sim:
        form.menu_item("Save set-up to hand out…", partial(save_set_up, app), "file")
    form.space(4)
    form.rule()
    form.menu_item("Keep this run…", partial(keep_run, app), "table")
    form.menu_item("Screenshot", app.exports.screenshot, "camera", "S")
    form.menu_item("Show the results folder", app.exports.show_folder, "eye")
    form.menu_item("Choose a results folder…", partial(choose_folder, app), "right")


def _start_in(app: App) -> Path:
    return app.sessions.folder or app.exports.folder


def open_file(app: App) -> None:
    def chosen(path: Path) -> None:
        app.sessions.folder = path.parent
        app.open(path)

    hint = "A session, a scenario, a table of bodies or a JPL Horizons file. Or drop one on the window."
    FileBrowser(app.desk, "open", _start_in(app), chosen, OPENABLE, hint=hint).show("Open")


def save_session(app: App) -> None:
    hint = "Everything is saved, so that you can go on exactly where you left off."
    name = f"{app.scenario.name}.solar"
    FileBrowser(app.desk, "save", _start_in(app), app.sessions.save, [".solar"], name, hint).show(
        "Save session"
    )


def save_set_up(app: App) -> None:
    if app.hides():
        raise SolarError("A set-up lists every mass, and the lesson is hiding one. Finish the lesson first.")

    def chosen(path: Path) -> None:
        app.sessions.folder = path.parent
        sections = app.sections()
        tables = {
            "view": sections["view"],
            "instruments": sections.get("instruments", {}).get("settings", {}),
        }
        write = partial(save_setup, path, app.sim.world, app.scenario, **tables)
        app.jobs.start(
            write, lambda notes: app.toast("\n".join([f"Saved {path}", *notes]), "good"), "Saving…"
        )

    hint = "The bodies and settings as they are now, in a text file that you can edit and share."
    name = f"my-{app.scenario.name.removeprefix('my-')}.toml"
    FileBrowser(app.desk, "save", _start_in(app), chosen, [".toml"], name, hint).show("Save set-up")


def choose_folder(app: App) -> None:
    hint = "Workbooks, plots and screenshots will go here."
    FileBrowser(app.desk, "folder", app.exports.folder, app.exports.move_to, hint=hint).show(
        "Choose a results folder"
    )


def keep_run(app: App) -> None:
    name = " ".join(re.findall(r"[\w'-]+", app.scenario.title))[:LONGEST_NAME]

    def rename(text: str) -> None:
        nonlocal name
        name = text

    def keep() -> None:
        if not name.strip():
            raise SolarError("Type a name for this run.")
        app.exports.export(keep_as=checked_name(name))
        app.desk.overlays.close_dialog()

    def build(form: Form) -> None:
        form.text(
            "Its workbook and plots get a folder of their own, which later runs never replace.", "muted"
        )
        form.field("Name", name, rename, live=True, enter=keep)
        form.space()
        form.answer("Keep", keep)

    app.desk.overlays.open_dialog("Keep this run", build, focus="Name")
