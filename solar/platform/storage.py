"""Where Solar keeps things from one launch to the next. A browser replaces this class.

Each thing is named by a path in `folder`. Writing raises SaveError, and the rest raise OSError.
"""

from contextlib import AbstractContextManager, suppress
from pathlib import Path

from solar.base.saving import saving
from solar.platform.lock import locked


class Storage:
    keeps_sessions = True  # whether there is room to autosave them

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def caution(self) -> str:
        """What a pupil should know before trusting it with their homework."""
        return "Your work is kept only on this computer, and a school's may wipe it when you log off."

    def place(self, path: Path) -> str:
        """What to call it in a message."""
        return str(path)

    def contents(self, folder: Path) -> list[Path]:
        """Nothing, if the folder is missing or cannot be read."""
        with suppress(OSError):
            return list(folder.iterdir())
        return []

    def read(self, path: Path) -> bytes:
        return path.read_bytes()

    def modified(self, path: Path) -> float:
        return path.stat().st_mtime

    def write(self, path: Path, data: bytes) -> None:
        """It is either whole or as it was, whatever happens half-way."""
        with saving(path) as file:
            file.write(data)

    def move(self, path: Path, to: Path) -> None:
        path.replace(to)

    def remove(self, path: Path) -> None:
        path.unlink(missing_ok=True)

    def claim(self, path: Path) -> AbstractContextManager[None]:
        """While one window holds this, another's claim on the same thing is refused."""
        return locked(path.with_suffix(".lock"))
