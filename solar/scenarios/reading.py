"""Getting at a user's file: its bytes, its text, or the parts of its archive, within stated limits."""

import zipfile
from pathlib import Path

import charset_normalizer

from solar.base.errors import SolarError

MEGABYTE = 1_000_000
LARGEST_TEXT = 20 * MEGABYTE


def first_bytes(path: Path, count: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise SolarError(f"It could not be opened: {error.strerror}.") from error


def read_text(path: Path) -> str:
    """The file's text, in whichever encoding it was saved, with plain line ends."""
    data = first_bytes(path, LARGEST_TEXT + 1)
    check_size("It is", len(data), LARGEST_TEXT)
    decoded = charset_normalizer.from_bytes(data).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise SolarError("It is not a kind of file that Solar reads. Save it as .csv or .xlsx.")
    if not text.strip():
        raise SolarError("It is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_unpacked_size(parts: list[zipfile.ZipInfo], limit: int) -> None:
    """Refuse before unpacking. zipfile never yields more of a part than the size listed here."""
    check_size("It unpacks to", sum(part.file_size for part in parts), limit)


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise SolarError(
            f"{what} more than {limit // MEGABYTE} MB, which is Solar's limit. Use a smaller file."
        )
