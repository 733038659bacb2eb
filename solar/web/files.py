"""The user's files in a browser: they come from its picker or a drop, and leave as downloads.

In between they lie in the page's memory, in folders that no message may show.
"""

import io
import os
import secrets
import shutil
import zipfile
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from solar.app.user_files import Chosen, Extras, UserFiles
from solar.base.errors import SolarError
from solar.export.folder import unused
from solar.files.reading import MEGABYTE
from solar.platform.jobs import Jobs
from solar.ui.browser import Purpose
from solar.ui.controls import Action, Offer
from solar.ui.gui import Gui

RESULTS = Path("/tmp/files/results")
_MOST_KEPT = 10 * MEGABYTE  # of earlier files, which a button such as Try it may yet open
_CLASS = "Choose the class's zip, or all of their files."
_MARKBOOK_FIRST = "To keep marks that you have typed in an earlier markbook, first choose that by itself."


class BrowserFiles(UserFiles):
    has_folders = False

    def __init__(self, page: Any, gui: Gui, jobs: Jobs, results: Path) -> None:
        """`page` is from files.js."""
        super().__init__(gui, jobs, results)
        self._page = page
        self.show_licences = lambda: page.showLicences()
        self._folders: list[Path] = []  # the oldest first
        self._asked: tuple[Purpose, Chosen] = ("open", _drop)

    def new_path(self, name: str) -> Path:
        """In a folder of its own. The oldest files make way for it."""
        sizes = [sum(file.stat().st_size for file in folder.rglob("*")) for folder in self._folders]
        while len(sizes) > 1 and sum(sizes) > _MOST_KEPT:
            shutil.rmtree(self._folders.pop(0))
            sizes.pop(0)
        self._folders.append(folder := self.results.with_name(secrets.token_hex(6)))
        folder.mkdir(parents=True)
        return folder / name

    def choose(
        self,
        purpose: Purpose,
        title: str,
        hint: str,
        suffixes: Collection[str],
        then: Chosen,
        name: str = "",
        on_close: Action | None = None,
        folder: Path | None = None,
    ) -> None:
        """Any file may be picked, since Solar knows one by what is in it."""
        if purpose == "save":
            then(self.new_path(name))
        else:
            self._asked, self.chosen_markbook, is_class = (purpose, then), None, purpose == "folder"
            self._page.pick(title, f"{_CLASS} {_MARKBOOK_FIRST}" if is_class else hint, is_class)

    def reopen(self, file: Path, title: str, hint: str, then: Chosen) -> None:
        self.choose("open", title, hint, [file.suffix], then)

    def poll(self) -> None:
        """Act on any files that have been picked or dropped. Several at once are a class's."""
        if not (given := self._page.take()):
            return
        if given.fault:
            raise SolarError(given.fault)
        files = list(given.files)
        purpose, then = ("folder" if len(files) > 1 else "open", _drop) if given.dropped else self._asked
        if purpose != "folder":
            then(_write(files[0], self.new_path(files[0].name)))
        elif len(files) == 1 and files[0].name.casefold().endswith(".xlsx"):
            self._take_markbook(files[0])
        else:
            then(self._gather(files))

    def _take_markbook(self, file: Any) -> None:
        """Only one that is chosen by itself is the teacher's: a pupil could send one with their work."""
        shutil.rmtree(folder := self.results.with_name("markbook"), ignore_errors=True)
        self.chosen_markbook = _write(file, folder / file.name)
        self._page.pick("Now choose the class's work", f'{_CLASS} Your marks come from "{file.name}".', True)

    def _gather(self, files: list[Any]) -> Path:
        folder = self.new_path("Class")
        work = [_write(file, unused(folder / file.name)) for file in files]
        return work[0] if len(work) == 1 and work[0].suffix.casefold() == ".zip" else folder

    def copy_text(self, text: str) -> None:
        self._page.copy(text)

    def place(self, path: Path) -> str:
        return f'"{path.name}"'

    def hand_over(
        self, file: Path, to_open: str = "", extras: Extras | None = None
    ) -> tuple[str, list[Offer]]:
        """A page is not told if its download is blocked, so there is always a button for it."""
        download = partial(self._page.download, file.name, file.read_bytes())
        offers: list[Offer] = [("download", "Download again", download)]
        label, others = extras or ("", ())
        if others:
            packed = (others[0].name, others[0].read_bytes()) if len(others) == 1 else _zipped(file, others)
            offers.append(("download-extras", f"Download {label}", partial(self._page.download, *packed)))
        download()
        for path in (file, *others):
            if path.is_relative_to(self.results):
                path.unlink()
        return f"Look in your downloads for {self.place(file)}.", offers


def _drop(path: Path) -> None:
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))


def _write(file: Any, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as opened:
        file.data.to_file(opened)
    os.utime(path, (file.modified, file.modified))  # by which marking tells the later of two sessions
    return path


def _zipped(file: Path, others: Sequence[Path]) -> tuple[str, bytes]:
    """Named for their folder. They are only stored, since deflating would hold up the page."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path in (file, *others):
            archive.write(path, path.name)
    return f"{file.parent.name}.zip", data.getvalue()
