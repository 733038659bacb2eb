"""The File and Teachers menus. A feature's `menu` module adds to them with `items` and `teachers_items`."""

from functools import partial
from pathlib import Path

from solar.app.exports import Exports
from solar.app.open_run import Opener
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.files import OPENABLE, save_setup, write_session
from solar.registry import parts
from solar.ui.form import Form


class FileMenu:
    def __init__(self, window: Window, exports: Exports, opener: Opener) -> None:
        self.window, self.files, self.exports, self.opener = window, window.files, exports, opener

    def build(self, form: Form) -> None:
        run, exports = self.opener.run, self.exports
        form.menu_item("open", "Open…", self.open_file, "folder", "Ctrl+O")
        form.menu_item("save-session", "Save session…", self.save_session, "save", "Ctrl+S")
        form.menu_item("screenshot", "Screenshot", partial(exports.screenshot, run), "camera", "S")
        if self.files.has_folders:
            form.menu_item("show-results", "Show the results folder", exports.show_folder, "eye")
        for menu in parts("menu"):
            if hasattr(menu, "items"):
                menu.items(form, self)

    def build_for_teachers(self, form: Form) -> None:
        for menu in reversed(parts("menu")):  # homework is set more often than a lesson is written
            if hasattr(menu, "teachers_items"):
                menu.teachers_items(form, self)
        if self.opener.run.model.sim:
            form.menu_item("save-set-up", "Save set-up to hand out…", self._save_to_hand_out, "save")

    def open_file(self) -> None:
        hint = (
            "Homework, a session, scenario, table, catalogue or JPL Horizons file. Or drop one on the window."
        )
        self.files.choose("open", "Open", hint, OPENABLE, self.opener.open)

    def save_session(self) -> None:
        hint = "Everything is saved, so that you can go on exactly where you left off."
        name = f"{self.opener.run.scenario.name}.solar"
        self.files.choose_where("Save session", hint, name, self.save_session_as)

    def save_session_as(self, path: Path) -> None:
        write = partial(write_session, path, self.opener.run.capture_session())
        self.files.save(write, lambda _: self.files.announce(path, topic="export"))

    def _save_to_hand_out(self) -> None:
        run = self.opener.run
        if run.hidden.hides("mass"):
            raise SolarError(
                "A set-up lists every mass, and the lesson is hiding one. Finish the lesson first."
            )

        def save(path: Path) -> None:
            sections = run.sections()
            tables = {"view": sections["view"], "instruments": sections["instruments"]["settings"]}
            write = partial(save_setup, path, run.sim.world, run.scenario, **tables)
            self.files.save(write, lambda notes: self.files.announce(path, *notes, topic="export"))

        hint = "The bodies and settings as they are now, in a text file that you can edit and share."
        self.files.choose_where("Save set-up", hint, f"my-{run.scenario.name.removeprefix('my-')}.toml", save)
