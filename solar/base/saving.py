"""Writing a file so that it is either whole or untouched, whatever happens half-way."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from solar.base.errors import SolarError


class SaveError(SolarError):
    """The file could not be written: a full disk, a read-only folder, or a bad name."""


class LockedError(SaveError):
    """The folder is writable, but the old file would not give way: another program has it open."""


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` when the block ends well. Makes the folder if need be."""
    draft = path.parent / f".solar-{secrets.token_hex(6)}.tmp"  # unique, since two windows may share a folder
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _put_in_place(draft, path)
    except OSError as error:
        cause = error.strerror or error
        raise SaveError(f"Could not save {path}: {cause}. Choose another folder or name.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _put_in_place(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError as error:
        raise LockedError(
            f"Could not replace {path}: it is read-only or open in another program. "
            "Close it there, or choose another name."
        ) from error
