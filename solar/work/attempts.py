"""A student's work on the disk: a folder for each pupil and scenario, and a file for each attempt.

No file is ever changed. A window writes its work as a new file, and only then removes the one that it had
carried on from. So a kill leaves one of the two, and two windows that write at once leave two attempts.
"""

import hashlib
import json
import re
import secrets
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from solar.base.errors import SolarError
from solar.base.keys import Keys
from solar.lessons.excerpt import Homework
from solar.lessons.wording import Wording
from solar.platform.storage import Storage
from solar.scenarios import Scenario
from solar.scenarios.document import check_format, parse_date
from solar.scenarios.variation import pupil_key

FORMAT = 2  # format 1 lacks `title`, `set_up` and `today`
MOST_ROWS = 1000
TIME, BODY, NOTE = "Time (s)", "Body", "Note"
Entry = dict[str, Any]  # a row of the notebook, by its columns' headers

_FILE_NAME = re.compile(r"(\d{9})-[0-9a-f]{8}\.json")  # numbered in order, since a clock may be wrong
_HEADING_KEYS = ("scenario", "pupil", "title", "set_up")
_KEYS = ("format", *_HEADING_KEYS, "saved", "notebook", "lesson", "wording", "finished", "today")


def checked_notebook(saved: object) -> list[Entry]:
    def is_entry(entry: Any) -> bool:
        plain = isinstance(entry, dict) and all(isinstance(v, str | int | float) for v in entry.values())
        return plain and isinstance(entry.get(TIME), int | float)

    if not isinstance(saved, list) or len(saved) > MOST_ROWS or not all(map(is_entry, saved)):
        raise SolarError("The notebook in this file is damaged. Open another copy of it.")
    return [dict(entry) for entry in saved]


@dataclass(frozen=True)
class Heading:
    """Whose work it is, and on what."""

    scenario: str  # its name, or an assignment's lesson and id
    pupil: str = ""
    title: str = ""  # if the file states one
    set_up: str = ""  # a digest, by which a file that asks no questions is known under another name

    @classmethod
    def of(cls, scenario: Scenario, pupil: str) -> "Heading":
        homework, world = Homework.of(scenario), scenario.first_world or scenario.world
        title = "" if scenario.title == scenario.name else scenario.title
        digest = hashlib.sha256(json.dumps([title, scenario.summary]).encode())
        if world:
            digest.update(world.bodies.masses.tobytes() + json.dumps(list(world.bodies.names)).encode())
            digest.update(b"" if scenario.dated else world.bodies.positions.tobytes())
        name = f"{homework.lesson} {homework.id}" if homework.id else scenario.name
        return cls(name, pupil, title, digest.hexdigest()[:12])


@dataclass(frozen=True)
class Attempt:
    """One go at a lesson, or one notebook, as plain data."""

    notebook: list[Entry]
    lesson: Mapping[str, Any]  # the progress's table; empty if this is not a lesson
    wording: Wording  # of the lesson as it then was
    finished: int  # steps
    today: datetime | None = None  # the date of a lesson that states none

    @property
    def replies(self) -> list[tuple[str, str]]:
        """Each question that has been answered, and what was written."""
        return self.wording.replies_in(self.lesson)

    @property
    def written(self) -> tuple[object, ...]:
        """What the student has put into it, as against which page they are on."""
        return self.notebook, self.lesson.get("answers"), self.replies, self.lesson.get("number", 0)

    @property
    def blank(self) -> bool:
        return not any(self.written)


@dataclass(frozen=True)
class StoredAttempt:
    attempt: Attempt
    file: Path | None  # None if it could not be written
    saved: datetime
    heading: Heading


class Attempts:
    """One pupil's, at one scenario."""

    def __init__(self, storage: Storage, heading: Heading, also: Collection[Path] = ()) -> None:
        """`also` has any other folders of the same work, from when its file had another name or wording."""
        self._storage, self.heading = storage, heading
        named = storage.folder / "work" / _folder_name(heading.scenario, heading.pupil)
        self._folders = {named, *also}
        self.folder = min(also, default=named)  # to write in; the same, whichever name it is opened under
        self.unreadable: set[Path] = set()  # those that were passed over. They are left where they are.
        self._replaced: set[Path] = set()

    def files(self) -> list[Path]:
        """The newest first."""
        found = {path for folder in self._folders for path in _files_in(self._storage, folder)}
        return sorted(found - self._replaced, key=lambda path: path.name, reverse=True)

    def __iter__(self) -> Iterator[StoredAttempt]:
        """The newest first. The folder is listed afresh for each, since another window may be writing."""
        read: set[Path] = set()
        while file := next((file for file in self.files() if file not in read), None):
            read.add(file)
            try:
                yield _read(self._storage, file)
            except FileNotFoundError:
                continue
            except (OSError, ValueError, RecursionError):
                self.unreadable.add(file)

    def write(self, attempt: Attempt, replacing: Path | None) -> Path:
        number = max((int(file.name[:9]) for file in self.files()), default=0) + 1
        path = self.folder / f"{number:09}-{secrets.token_hex(4)}.json"
        document = {"format": FORMAT, **vars(self.heading), "saved": datetime.now(), **asdict(attempt)}
        self._storage.write(path, json.dumps(document, indent=1, default=datetime.isoformat).encode())
        if replacing:
            self.remove(replacing)
        return path

    def remove(self, file: Path) -> None:
        """Windows refuses while another program is reading it, so any that are left are tried again."""
        for replaced in [*self._replaced, file]:
            try:
                self._storage.remove(replaced)
                self._replaced.discard(replaced)
            except OSError:
                self._replaced.add(replaced)


def attempts_in(storage: Storage) -> list[StoredAttempt]:
    """Everyone's, on everything; the newest first."""
    found = []
    for folder in storage.contents(storage.folder / "work"):
        for file in _files_in(storage, folder):
            with suppress(OSError, ValueError, RecursionError):
                found.append(_read(storage, file))
    return sorted(found, key=lambda stored: stored.saved, reverse=True)


def _files_in(storage: Storage, folder: Path) -> list[Path]:
    return [path for path in storage.contents(folder) if _FILE_NAME.fullmatch(path.name)]


def _folder_name(scenario: str, pupil: str) -> str:
    """One that any system accepts, and the same for a pupil however their name is spaced or capitalised."""
    pupil = pupil_key(pupil)
    digest = hashlib.sha256(json.dumps([scenario, pupil]).encode()).hexdigest()[:12]
    return "-".join([*re.findall(r"[a-z0-9]+", f"{scenario} {pupil}".lower()[:48]), digest])


def _read(storage: Storage, file: Path) -> StoredAttempt:
    keys = Keys(json.loads(storage.read(file)), _KEYS)
    check_format(keys.get("format", int), FORMAT)
    wording, lesson = keys.read("wording", Wording.from_table), keys.get("lesson", dict)
    wording.check(lesson)
    saved = datetime.fromisoformat(keys.get("saved", str)).replace(tzinfo=None)
    day = keys.values.get("today", saved.date().isoformat())  # format 1's likeliest is the day it was saved
    notebook, today = keys.read("notebook", checked_notebook), parse_date(day) if day else None
    attempt = Attempt(notebook, lesson, wording, keys.get("finished", int), today)
    return StoredAttempt(attempt, file, saved, Heading(*(keys.get(key, str, "") for key in _HEADING_KEYS)))
