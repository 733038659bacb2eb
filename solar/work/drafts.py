"""Lessons that are being written, kept until they are saved. Each window writes to a file of its own."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from solar.base.keys import Keys
from solar.platform.storage import Storage
from solar.scenarios.document import check_format

FORMAT = 1
_TEXTS = ("title", "name", "file", "text", "saved_text")


@dataclass(eq=False)
class KeptDraft:
    storage: Storage
    title: str = ""
    name: str = ""
    file: str = ""  # the teacher's own, if it has one yet
    text: str = ""
    saved_text: str = ""
    homework: dict[str, Any] = field(default_factory=dict)  # the table of one that it corrects
    when: datetime = field(default_factory=datetime.now)
    replaces: Path | None = None  # where it was found
    _id: str = field(default_factory=lambda: secrets.token_hex(8))

    def save(self) -> None:
        """With nothing unsaved in it, it is removed. If this raises SaveError, it can be tried again."""
        path = self.storage.folder / "drafts" / f"{self._id}.json"
        if is_needed := self.text != self.saved_text:
            document = {"format": FORMAT, **{key: getattr(self, key) for key in (*_TEXTS, "homework")}}
            self.storage.write(path, json.dumps(document).encode())
        for old in filter(None, (self.replaces, None if is_needed else path)):
            with suppress(OSError):
                self.storage.remove(old)
        self.replaces = None


def drafts_in(storage: Storage) -> list[KeptDraft]:
    """The newest first. Any that is damaged, or from a newer Solar, is left where it is."""
    found = []
    for path in storage.contents(storage.folder / "drafts"):
        with suppress(OSError, ValueError, RecursionError):
            keys = Keys(json.loads(storage.read(path)), ("format", "homework", *_TEXTS))
            check_format(keys.get("format", int), FORMAT)
            texts, homework = {key: keys.get(key, str) for key in _TEXTS}, keys.get("homework", dict, {})
            when = datetime.fromtimestamp(storage.modified(path))
            found.append(KeptDraft(storage, homework=homework, when=when, replaces=path, **texts))
    return sorted(found, key=lambda kept: kept.when, reverse=True)
