"""A lesson that is being written: its TOML, changed by path, with undo, and its file."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from solar.base.errors import KeyPath, SolarError
from solar.base.keys import as_list, inside
from solar.base.paths import DATA
from solar.base.saving import saving
from solar.base.toml_writing import toml_of
from solar.editor.numbering import renumbered
from solar.editor.short_keys import Table
from solar.editor.toml_text import TomlText
from solar.files.reading import LARGEST_TEXT, FileWatch, first_bytes, read_text
from solar.scenarios.document import Document, parse_toml
from solar.work.drafts import KeptDraft
from solar.work.store import Store

STEPS = ("lesson", "steps")
_State = tuple[str, Table]  # what Undo restores: the text, and the homework's table


class Draft:
    """A path is like ("lesson", "steps", 2, "questions", 0, "unit"), and values are plain Python."""

    def __init__(self, text: str, name: str = "My lesson", file: Path | None = None) -> None:
        self.name, self._watch = name, FileWatch(file)
        self._saved = self._kept_text = text
        self._saved_bytes = b""  # which have the file's own line ends and encoding
        self._kept: KeptDraft | None = None
        self.homework: Table = {}  # the table of one that this may correct, which is no part of its file
        self._earlier: list[_State] = []
        self._later: list[_State] = []
        self._typing_at: list[KeyPath] = []
        self._take(text)

    @classmethod
    def from_document(cls, document: Document, name: str = "My lesson") -> Self:
        return cls(toml_of({"lesson": {}} | document), name)

    @classmethod
    def from_file(cls, file: Path) -> Self:
        draft = cls("", file.stem, file)
        draft._read(file)
        draft._earlier.clear()
        return draft

    @classmethod
    def from_kept(cls, kept: KeptDraft) -> Self:
        draft = cls(kept.text, kept.name, Path(kept.file) if kept.file else None)
        draft._saved, draft._kept, draft.homework = kept.saved_text, kept, kept.homework
        return draft

    def get(self, path: KeyPath, default: Any = None) -> Any:
        value: Any = self.document
        try:
            for key in path:
                value = as_list(value)[key] if isinstance(key, int) else value[key]
        except (LookupError, TypeError):
            return default
        return value

    def items(self, path: KeyPath) -> list[Any]:
        return as_list(self.get(path, []))

    def set(self, path: KeyPath, value: Any, typing: bool = False) -> None:
        self.update({path: value}, typing)

    def update(self, changes: Mapping[KeyPath, Any], typing: bool = False) -> None:
        """None takes a key out. A run of `typing` at the same paths is one step to undo."""
        goes_on, before = typing and self._typing_at == list(changes), self.text
        with self.one_step(joins_last=goes_on):
            if goes_on:  # so that a key which is emptied and filled again keeps its place and its comment
                self._restore(*self._earlier[-1])
            for path, value in changes.items():
                self._set(path, value)
        self._typing_at = list(changes) if goes_on or (typing and self.text != before) else []

    def remove(self, path: KeyPath) -> None:
        """A list or a table that this leaves empty goes too."""
        if self.get(path) is not None:
            with self._rearranging(path, lambda entries: entries.pop(path[-1])):
                while path[1:] and isinstance(path[-2], str) and len(self.get(path[:-1])) == 1:
                    path = path[:-1]
                self._edit(path, TomlText.remove)

    def insert(self, path: KeyPath, value: Any) -> None:
        """The path ends with the place that it is to have."""
        with self._rearranging(path, lambda entries: entries.insert(path[-1], {})):
            if self.items(path[:-1]):
                self._edit(path, TomlText.insert, value)
            else:
                self._set(path[:-1], [value])

    def move(self, path: KeyPath, to: int) -> None:
        """`to` is the place that it is to have in the same list."""
        if to != path[-1] and 0 <= to < len(self.items(path[:-1])):
            with self._rearranging(path, lambda entries: entries.insert(to, entries.pop(path[-1]))):
                self._edit(path, TomlText.move, to)

    @contextmanager
    def one_step(self, joins_last: bool = False) -> Iterator[None]:
        """The changes in the block are undone together. If one is refused, none is made."""
        before, count = (self.text, self.homework), len(self._earlier)
        try:
            yield
        except SolarError:
            self._restore(*before)
            raise
        finally:
            has_changed = (self.text, self.homework) != before
            self._earlier[count:] = [before] if has_changed and not joins_last else []
            if has_changed:
                self._later, self._typing_at = [], []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._later)

    def undo(self) -> None:
        self._go(self._earlier, self._later)

    def redo(self) -> None:
        self._go(self._later, self._earlier)

    def _go(self, source: list[_State], other: list[_State]) -> None:
        if source:
            other.append((self.text, self.homework))
            self._typing_at = []
            self._restore(*source.pop())

    def _restore(self, text: str, homework: Table) -> None:
        self.homework = homework
        self._take(text)

    def _take(self, text: str) -> None:
        self.document, self.text = parse_toml(text), text

    def _edit(self, path: KeyPath, change: Callable[..., None], *arguments: Any) -> None:
        change(text := TomlText(self.text, path), *arguments)
        self._take(unicodedata.normalize("NFC", str(text)))  # as it will be read back

    def _set(self, path: KeyPath, value: Any) -> None:
        """Only what differs is written, so that the rest keeps its comments and its spelling."""
        old = self.get(path)
        if value is None:
            self.remove(path)
        elif old is None and isinstance(path[-1], int):
            self.insert(path, value)
        elif isinstance(value, dict) and isinstance(old, dict) and (value or isinstance(path[-1], int)):
            for key in value | old:
                self._set((*path, key), value.get(key))
        elif not isinstance(self.get(path[:-1]), dict) and isinstance(path[-1], str):
            self._set(path[:-1], {path[-1]: value})
        elif repr(value) != repr(old):
            self._make_lists(path)
            self._edit(path, TomlText.set, value)

    def _make_lists(self, path: KeyPath) -> None:
        """Of any values on the way that were written alone, with no square brackets."""
        for end, key in enumerate(path):
            if isinstance(key, int) and not isinstance(alone := self.get(path[:end], []), list):
                self._edit(path[:end], TomlText.make_list, alone)

    @contextmanager
    def _rearranging(self, path: KeyPath, change: Callable[[Any], object]) -> Iterator[None]:
        """Whatever names a step or a question by its number follows it. `change` does to a list what the
        block does to the text."""
        with self.one_step():
            following, self.homework = renumbered(self.document, self.homework, path, change)
            self._make_lists(path)
            yield
            self.update(following)

    # Its file, and the copy that is kept until it has been saved.

    @property
    def file(self) -> Path | None:
        return self._watch.file

    @property
    def is_saved(self) -> bool:
        return self.text == self._saved

    def save(self, file: Path) -> None:
        text = self.text
        if file.resolve().is_relative_to(DATA.resolve()):
            raise SolarError("That folder holds Solar's own lessons. Save yours in another.")
        if self.file and file.exists() and file.resolve() == self.file.resolve():
            with inside(f"{file.name} was changed outside Solar"):
                if read_text(file) != self._saved:
                    raise SolarError("Saving would lose that. Save this under another name.")
        lines = text.replace("\n", "\r\n") if b"\r" in self._saved_bytes else text
        data = (self._saved_bytes if text == self._saved else b"") or lines.encode(errors="replace")
        with saving(file) as opened:
            opened.write(data)
        self.name, self._saved, self._saved_bytes, self._watch = file.stem, text, data, FileWatch(file)
        self._kept_text = ""  # so that the kept copy is given up

    def reload(self, now: float | None = None) -> bool:
        """True if its file has changed, which is one step to undo. A broken one raises SolarError, once."""
        return bool(self._watch.has_changed(now) and self.file and self._read(self.file))

    def _read(self, file: Path) -> bool:
        with inside(file.name), self.one_step():
            if is_new := (text := read_text(file)) != self._saved:
                self._take(text)
                self._saved = self._kept_text = text  # what was typed before stays in the store
            self._saved_bytes = first_bytes(file, LARGEST_TEXT)
        return is_new

    def keep(self, store: Store) -> None:
        """Called in every frame."""
        if self.text != self._kept_text:
            self._kept = kept = self._kept or store.new_draft()
            kept.title, kept.name = str(self.get(("name",), self.name)), self.name
            kept.file, kept.text, kept.saved_text = str(self.file or ""), self.text, self._saved
            kept.homework, self._kept_text = self.homework, self.text
            store.save_work(kept)
