"""Sessions that are saved unasked, so that a crash loses next to nothing.

A living window holds a claim on each of its own. So one that can be claimed has been abandoned.
"""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from solar.platform import runner
from solar.platform.storage import Storage

# A window has an autosave of each kind, so that a run that was only watched never replaces a changed one.
# Each is the part of the file's name that comes before ".solar".
WATCHED, CHANGED, WITH_UNSAVED_WORK = ".watched", ".changed", ".unkept"
_MOST_ABANDONED = 5  # of each kind, but any that hold the only copy of some work are all kept


def _kind(autosave: Path) -> str:
    return Path(autosave.stem).suffix


def holds_only_copy(autosave: Path) -> bool:
    """Of the student's work: it could not be stored, or the autosave is from a Solar that had no store."""
    return _kind(autosave) not in (CHANGED, WATCHED)


class Autosaves:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._stem = f"autosave-{secrets.token_hex(4)}"
        self._claims: dict[Path, ExitStack] = {}
        self.writing = runner.start(lambda: None)  # the latest write; each follows the one before

    def write(self, kind: str, writer: Callable[[Path], None]) -> runner.Job[None]:
        self.writing = runner.start(partial(writer, self._claimed(kind)), after=self.writing)
        return self.writing

    def abandoned(self) -> dict[Path, float]:
        """Each with its time: the newest first, but those only watched last of all. Old ones are removed."""
        times = {}
        for path in self._storage.contents(self._storage.folder):
            if path.match("autosave-*.solar"):
                with suppress(OSError), self._storage.claim(path):
                    times[path] = self._storage.modified(path)
        found = sorted(times, key=lambda path: (_kind(path) != WATCHED, times[path]), reverse=True)
        for kind in (CHANGED, WATCHED):
            for path in [path for path in found if _kind(path) == kind][_MOST_ABANDONED:]:
                self.discard(path)
                found.remove(path)
        return {path: times[path] for path in found}

    def adopt(self, abandoned: Path) -> None:
        """It becomes this window's, so that there is never a moment without one."""
        self.writing.wait()
        with suppress(OSError):
            self._storage.move(abandoned, self._claimed(CHANGED))

    def discard(self, autosave: Path) -> None:
        with suppress(OSError):
            self._storage.remove(autosave)

    def give_up(self, kind: str, keep: bool = False) -> None:
        path = self._path(kind)
        with self._claims.pop(path, ExitStack()):
            if not keep:
                self.discard(path)

    def close(self, keep: bool) -> None:
        self.writing.wait()
        for kind in (WATCHED, CHANGED, WITH_UNSAVED_WORK):
            self.give_up(kind, keep)

    def _path(self, kind: str) -> Path:
        return self._storage.folder / f"{self._stem}{kind}.solar"

    def _claimed(self, kind: str) -> Path:
        path = self._path(kind)
        if path not in self._claims:
            with suppress(OSError), ExitStack() as claim:  # if this fails then writing does, and says why
                claim.enter_context(self._storage.claim(path))
                self._claims[path] = claim.pop_all()
        return path
