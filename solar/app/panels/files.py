"""The File menu and its dialogs."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Literal

from solar.app.exports import Exports
from solar.app.keeper import Keeper
from solar.app.open_run import Opener
from solar.app.panels import gallery
from solar.app.sessions import Sessions
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.files import OPENABLE, save_setup
from solar.ui.browser import FileBrowser
from solar.ui.form import Form


class FileMenu:
    def __init__(
        self, window: Window, exports: Exports, sessions: Sessions, keeper: Keeper, opener: Opener
    ) -> None:
        self.keeper = keeper
        self.window, self.exports, self.sessions, self.opener = window, exports, sessions, opener
        self._folder: Path | None = None  # where a file was last opened or saved

    def build(self, form: Form) -> None:
        run, exports = self.opener.run, self.exports
        form.menu_item("Open…", self.open_file, "folder", "Ctrl+O")
        form.menu_item("Save session…", self.save_session, "save", "Ctrl+S")
        if run.model.sim:
            form.menu_item("Save set-up to hand out…", self._save_set_up, "file")
        form.space(4)
        form.rule()
        form.menu_item("Keep this run…", partial(exports.keep_run, run), "table")
        form.menu_item("Screenshot", partial(exports.screenshot, run), "camera", "S")
        form.menu_item("Show the results folder", exports.show_folder, "eye")
        form.menu_item("Choose a results folder…", exports.choose_folder, "right")

    def _browse(
        self,
        purpose: Literal["open", "save"],
        use: Callable[[Path], None],
        kinds: Collection[str],
        *words: str,
    ) -> FileBrowser:
        def chosen(path: Path) -> None:
            self._folder = path.parent
            use(path)

        return FileBrowser(
            self.window.gui, purpose, self._folder or self.exports.folder, chosen, kinds, *words
        )

    def show_gallery(self) -> None:
        gallery.show(
            self.window.gui.popups, self.opener.run.scenario.name, self.opener.open, self.keeper.store_of
        )

    def open_file(self) -> None:
        hint = "A session, scenario, table, catalogue or JPL Horizons file. Or drop one on the window."
        self._browse("open", self.opener.open, OPENABLE, "", hint).show("Open")

    def save_session(self) -> None:
        hint = "Everything is saved, so that you can go on exactly where you left off."
        save, name = partial(self.sessions.save, self.opener.run), f"{self.opener.run.scenario.name}.solar"
        self._browse("save", save, [".solar"], name, hint).show("Save session")

    def _save_set_up(self) -> None:
        run, window = self.opener.run, self.window
        if run.hidden.hides("mass"):
            raise SolarError(
                "A set-up lists every mass, and the lesson is hiding one. Finish the lesson first."
            )

        def save(path: Path) -> None:
            def tell(notes: list[str]) -> None:
                window.toast("\n".join([f"Saved {path}", *notes]), "good")

            sections = run.sections()
            tables = {"view": sections["view"], "instruments": sections["instruments"]["settings"]}
            window.jobs.start(
                partial(save_setup, path, run.sim.world, run.scenario, **tables), tell, "Saving…"
            )

        hint = "The bodies and settings as they are now, in a text file that you can edit and share."
        name = f"my-{run.scenario.name.removeprefix('my-')}.toml"
        self._browse("save", save, [".toml"], name, hint).show("Save set-up")
