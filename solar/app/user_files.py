"""The one place where the window chooses, saves and opens the user's files. A browser replaces it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

import pygame

from solar.export.folder import unused
from solar.platform import desktop
from solar.platform.jobs import Jobs
from solar.platform.runner import Result
from solar.ui.browser import FileBrowser, Purpose
from solar.ui.controls import Action, Offer
from solar.ui.gui import Gui

Chosen = Callable[[Path], object]
Extras = tuple[str, Sequence[Path]]  # files that go with one that was saved, and what a button calls them


class UserFiles:
    has_folders = True  # that the user can look in and choose
    show_licences: Callable[[], object] | None = None  # where they are not files beside the program

    def __init__(self, gui: Gui, jobs: Jobs, results: Path) -> None:
        self._gui, self._jobs = gui, jobs
        self.results = results  # the folder for all that is saved without asking where
        self.chosen_markbook: Path | None = None  # where there is no folder to find the class's last one in
        self._last_folder: Path | None = None  # where a file was last opened or saved

    def new_path(self, name: str) -> Path:
        """For a file that is saved without asking where, and may be opened again."""
        return unused(self.results / name)

    def choose(
        self,
        purpose: Purpose,
        title: str,
        hint: str,
        suffixes: Collection[str],
        then: Chosen,
        name: str = "",
        on_close: Action | None = None,
        folder: Path | None = None,  # to begin in
    ) -> None:
        def chosen(path: Path) -> None:
            self._last_folder = path.parent
            then(path)

        folder = folder or self._last_folder or self.results
        FileBrowser(self._gui, purpose, folder, chosen, suffixes, name, hint).show(title, on_close)

    def choose_where(
        self, title: str, hint: str, name: str, then: Chosen, on_close: Action | None = None
    ) -> None:
        """To save a file, for which `name` is suggested. `on_close` follows Save and Cancel alike."""
        self.choose("save", title, hint, [Path(name).suffix], then, name, on_close)

    def reopen(self, file: Path, title: str, hint: str, then: Chosen) -> None:
        """A file that was handed over, as the user has since changed it. A browser has to ask for it."""
        then(file)

    def choose_results(self, then: Callable[[], object]) -> None:
        def chosen(folder: Path) -> None:
            self.results = folder
            then()

        hint = "Workbooks, plots, screenshots and hand-ins will go here."
        FileBrowser(self._gui, "folder", self.results, chosen, hint=hint).show("Choose a results folder")

    def save(
        self, write: Callable[[], Result], then: Callable[[Result], object], doing: str = "Saving…"
    ) -> None:
        """As a job, which the window finishes before it closes."""
        self._jobs.start(write, then, doing, saves=True)

    def open_outside(self, path: Path) -> None:
        """Hand a file or a folder to the desktop."""
        self._jobs.start(partial(desktop.open_outside, path))

    def copy_text(self, text: str) -> None:
        pygame.scrap.put_text(text)

    def place(self, path: Path) -> str:
        """What to call it in a message."""
        return str(path.resolve())

    def hand_over(
        self, file: Path, to_open: str = "", extras: Extras | None = None
    ) -> tuple[str, list[Offer]]:
        """Call this once for a file that has been saved. Returns what to say, and the buttons to offer.

        `to_open` labels a button that opens it, where there can be one.
        """
        offers: list[Offer] = [("open", to_open, partial(self.open_outside, file))] if to_open else []
        offers.append(("show-folder", "Show folder", partial(self.open_outside, file.parent)))
        return f"Saved {self.place(file)}", offers

    def announce(
        self,
        file: Path,
        *notes: str,
        to_open: str = "",
        extras: Extras | None = None,
        offers: Sequence[Offer] = (),
        ink: str = "good",
        topic: str = "run",
        stay: bool = False,
    ) -> None:
        """Hand it over, in a toast."""
        words, own = self.hand_over(file, to_open, extras)
        self._gui.popups.toast("\n".join([words, *notes]), ink, [*own, *offers], topic, stay)
