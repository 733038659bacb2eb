"""A simple file list, for opening, saving or choosing a folder."""

import os
import re
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Literal

from solar.base.errors import SolarError
from solar.platform.folders import documents_folder
from solar.ui.buttons import LIST_ROW, ListRow
from solar.ui.form import Form
from solar.ui.gui import Gui
from solar.ui.layout import FILL, ROW

Purpose = Literal["open", "save", "folder"]

_VERBS = {"open": "Open", "save": "Save", "folder": "Use this folder"}
# Unlike Path's methods, these answer False for a name that is too long or a folder that is forbidden.
is_folder, is_file = os.path.isdir, os.path.isfile


class FileBrowser:
    def __init__(
        self,
        gui: Gui,
        purpose: Purpose,
        folder: Path,
        chosen: Callable[[Path], object],
        suffixes: Collection[str] = (),
        name: str = "",
        hint: str = "",
    ) -> None:
        self.gui, self.purpose, self.chosen = gui, purpose, chosen
        self.suffixes, self.name, self.hint = tuple(suffixes), name, hint
        self._replacing: Path | None = None
        folder = folder.absolute()
        self._go(next((place for place in (folder, *folder.parents) if is_folder(place)), folder))

    def show(self, title: str, on_close: Callable[[], object] | None = None) -> None:
        self.gui.popups.open_dialog("files", title, self._build, 640, on_close)
        self.gui.start_typing("name")

    def _go(self, folder: Path) -> None:
        self.folder, self._problem = folder, ""
        self._index: int | None = None
        _, folders, files = next(os.walk(folder, onerror=self._unreadable), ("", [], []))
        wanted = [name for name in files if name.lower().endswith(self.suffixes)]
        self._entries = [  # whether it is a file, and its name
            (file, name)
            for names, file in ((folders, False), (wanted, True))
            for name in sorted(names, key=str.casefold)
            if not name.startswith(".")
        ]

    def _unreadable(self, error: OSError) -> None:
        self._problem = f"This folder cannot be read: {error.strerror}."

    def _typed_path(self, text: str) -> Path:
        """Quotes come with a path that is copied from Windows Explorer."""
        return Path(os.path.normpath(self.folder / os.path.expanduser(text.strip().strip('"'))))  # noqa: PTH111

    def _type_folder(self, text: str) -> None:
        path = self._typed_path(text)
        if is_folder(path):
            self._go(path)
        elif self.purpose == "folder" and not is_file(path):
            self._go(path)
            self._problem = "This folder will be made."
        elif (self.purpose == "open" and is_file(path)) or self._stands_for_folder(path.name):
            self._finish(path)
        else:
            raise SolarError(f"There is no folder {path}. Check its spelling.")

    def _stands_for_folder(self, name: str) -> bool:
        return self.purpose == "folder" and ".zip" in self.suffixes and name.lower().endswith(".zip")

    @property
    def _picked(self) -> str:
        """The entry to use as a folder. With any other file picked, it is the folder that holds it."""
        file, name = (False, "") if self._index is None else self._entries[self._index]
        return "" if file and not self._stands_for_folder(name) else name

    def _type_name(self, text: str) -> None:
        self.name, self._replacing, self._index = text, None, None

    def _pick(self, index: int) -> None:
        file, name = self._entries[index]
        if file:
            self._type_name(name)
        self._index = index

    def _enter(self) -> None:
        if self._index is not None and not self._entries[self._index][0]:
            self._go(self.folder / self._entries[self._index][1])
        else:
            self._confirm()

    def _confirm(self) -> None:
        path = self._typed_path(self.name)
        if self.purpose == "folder":
            self._finish(self.folder / self._picked)
        elif self.purpose == "open" and self._index is not None and not self._entries[self._index][0]:
            self._enter()
        elif not self.name.strip():
            raise SolarError("Choose a file, or type its name.")
        elif is_folder(path):
            self._go(path)
            self.name = ""
        elif self.purpose == "save":
            self._confirm_save(path)
        elif is_file(path):
            self._finish(path)
        else:
            raise SolarError(f"There is no file {path}. Check its spelling.")

    def _confirm_save(self, path: Path) -> None:
        if re.search(r'[<>:"|?*]', path.name):
            raise SolarError("A file's name cannot hold < > : \" | ? or *. Leave them out.")
        if not path.name.lower().endswith(self.suffixes):
            path = path.with_name(path.name + self.suffixes[0])
        if is_file(path) and path != self._replacing:
            self._replacing = path
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self.gui.popups.close_dialog()
        self.chosen(path)

    def _build(self, form: Form) -> None:
        form.hint(self.hint)
        up, where, home, documents = form.columns(ROW, FILL, ROW, ROW)
        parent = partial(self._go, self.folder.parent)
        up.button("up", "Up a folder", parent, "up", enabled=bool(self.folder.name))
        where.field("folder", "Folder", str(self.folder), self._type_folder)
        home.button("home-folder", "Home folder", partial(self._go, Path.home()), "reset")
        place = documents_folder()
        documents.button("documents", "Documents", partial(self._go, place), "file", enabled=is_folder(place))
        self._list(form, LIST_ROW * max(3, min(11, int((form.room - 125) // LIST_ROW))))
        if self.purpose != "folder":
            form.field("name", "Name", self.name, self._type_name, "", "File name", True, self._confirm)
        if self._replacing:
            form.note(f"{self._replacing.name} is already here. Replace it, or type another name.", "warning")
        form.space(4)
        verb = "Use this zip" if self._stands_for_folder(self._picked) else _VERBS[self.purpose]
        form.confirm_or_cancel("Replace" if self._replacing else verb, self._confirm)

    def _list(self, form: Form, height: float) -> None:
        if not self._entries:
            form.list_frame(height, self._problem or "Nothing to show here.")
            return

        def row(index: int) -> ListRow:
            file, name = self._entries[index]
            return ListRow(name, name, icon="file" if file else "folder")

        id, label = f"in/{self.folder}", f"Files in {self.folder}"
        frame = form.list_frame(height)
        frame.rows(id, label, len(self._entries), row, self._index, self._pick, height, self._enter)
