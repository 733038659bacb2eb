"""A workbook as the zip archive that it is: storing its formulas' values, and sealing it.

The seal is a digest of the other parts, kept among the document's properties. Saving the workbook in any
program rewrites those parts, so a seal that no longer fits means that someone has worked on it.
"""

import hashlib
import io
import re
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

BLANK_SEAL = "solar-1:unsealed"  # 1 is the format of the seal
_PROPERTIES = "docProps/core.xml"
_NO_VALUE = re.compile(rb"</f><v\s*(?:/>|></v>)")


def finished(workbook: bytes, formula_values: Sequence[Sequence[float | None]]) -> bytes:
    """`formula_values` holds, for each sheet, its formulas' values in reading order.

    openpyxl stores none, which leaves the cells blank in previews and in Excel's Protected View.
    """
    sheets = {f"xl/worksheets/sheet{number}.xml": values for number, values in enumerate(formula_values, 1)}
    output = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            if name != _PROPERTIES:
                new.writestr(name, _with_values(old.read(name), sheets.get(name, ())))
        new.writestr(_PROPERTIES, old.read(_PROPERTIES).replace(BLANK_SEAL.encode(), _seal(new)))
    return output.getvalue()


def is_as_written(path: Path) -> bool:
    try:
        with ZipFile(path) as archive, archive.open(_PROPERTIES) as properties:
            return _seal(archive) in properties.read(100_000)
    except (BadZipFile, KeyError, RuntimeError):  # not ours at all, or given a password
        return False


def _with_values(sheet: bytes, values: Sequence[float | None]) -> bytes:
    stored = (b"</f>" if value is None else f"</f><v>{float(value)!r}</v>".encode() for value in values)
    return _NO_VALUE.sub(lambda _: next(stored), sheet) if values else sheet


def _seal(archive: ZipFile) -> bytes:
    parts = [
        (part.filename, part.file_size, part.CRC)
        for part in archive.infolist()
        if part.filename != _PROPERTIES
    ]
    return b"solar-1:" + hashlib.sha256(repr(parts).encode()).hexdigest().encode()
