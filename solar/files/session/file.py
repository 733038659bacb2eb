"""The archive itself: two parts, written atomically and read within limits."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

from solar.base.errors import SolarError
from solar.base.saving import saving
from solar.files.reading import MEGABYTE, check_size, check_unpacked_size, first_bytes
from solar.scenarios.document import check_format

FORMAT = 1
DOCUMENT, ARRAYS = "session.json", "arrays.bin"
LIMITS = {DOCUMENT: 100 * MEGABYTE, ARRAYS: 1000 * MEGABYTE}


def damaged() -> SolarError:
    return SolarError(
        "This is not a whole Solar session: it is cut off or damaged. Copy it again, or open an earlier one."
    )


def is_session(path: Path) -> bool:
    """A zip starts with the name of its first part, so even a renamed or cut-off session is known."""
    start = first_bytes(path, 64)
    return path.suffix.casefold() == ".solar" or (start.startswith(b"PK") and DOCUMENT.encode() in start)


def write_archive(path: Path, document: dict[str, Any], arrays: list[bytes]) -> None:
    text = json.dumps({"format": FORMAT} | document, separators=(",", ":"))
    check_size("This session's description takes", len(text), LIMITS[DOCUMENT])
    check_size("This session takes", sum(map(len, arrays)), LIMITS[ARRAYS])
    with saving(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(DOCUMENT, text, zipfile.ZIP_DEFLATED)
        with archive.open(ARRAYS, "w") as part:  # as they are: the digits of a trajectory do not compress
            part.writelines(arrays)


def read_archive(path: Path) -> tuple[dict[str, Any], bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            document = json.loads(_part(archive, DOCUMENT))
            check_format(document["format"], FORMAT)
            return document, _part(archive, ARRAYS)
    except SolarError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        LookupError,
        TypeError,
        ValueError,
        RuntimeError,
    ):
        raise damaged() from None


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    part = archive.getinfo(name)
    check_unpacked_size([part], LIMITS[name])
    with archive.open(part) as file:
        return file.read(part.file_size + 1)
