"""Telling whether a workbook is still as Solar wrote it.

A workbook is a zip archive. Its seal is a digest of the other parts, kept among the document's properties.
Saving it in any program rewrites those parts, so a seal that no longer fits means someone has worked on it.
"""

import hashlib
import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

BLANK_SEAL = "solar-1:unsealed"  # 1 is the format of the seal
_PROPERTIES = "docProps/core.xml"


def sealed(workbook: bytes) -> bytes:
    """Compressed, and with its seal in place of `BLANK_SEAL`."""
    output = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            if name != _PROPERTIES:
                new.writestr(name, old.read(name))
        new.writestr(_PROPERTIES, old.read(_PROPERTIES).replace(BLANK_SEAL.encode(), _seal(new)))
    return output.getvalue()


def is_as_written(path: Path) -> bool:
    try:
        with ZipFile(path) as archive, archive.open(_PROPERTIES) as properties:
            return _seal(archive) in properties.read(100_000)
    except (BadZipFile, KeyError, RuntimeError):  # not ours at all, or given a password
        return False


def _seal(archive: ZipFile) -> bytes:
    parts = [
        (part.filename, part.file_size, part.CRC)
        for part in archive.infolist()
        if part.filename != _PROPERTIES
    ]
    return b"solar-1:" + hashlib.sha256(repr(parts).encode()).hexdigest().encode()
