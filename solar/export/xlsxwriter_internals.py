"""All that depends on XlsxWriter's private parts. Together they save a quarter of a workbook's time."""

import io
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.packager import Packager
from xlsxwriter.worksheet import Worksheet


class _Worksheet(Worksheet):
    def _xml_number_element(self, number: float, attributes: Any = ()) -> None:
        """The original also searches each cell's address and style number for characters to escape."""
        written = ""
        for key, value in attributes:
            written += f' {key}="{value}"'
        self.fh.write(f"<c{written}><v>{number:.16G}</v></c>")


class _Packager(Packager):
    def __init__(self, parts: dict[str, bytes]) -> None:
        super().__init__()
        self._parts = parts

    def _create_package(self) -> list[Any]:
        for file, name, is_binary in super()._create_package():
            self._parts[name] = file.getvalue() if is_binary else file.getvalue().encode()
        return []  # of the parts that are still to be compressed


class UnzippedWorkbook(Workbook):
    """Closing it fills `parts`, by their names in the archive, so they can be changed before it is zipped."""

    worksheet_class = _Worksheet

    def __init__(self, options: dict[str, Any]) -> None:
        # In memory, since a full temporary folder must not stop a save to any other.
        super().__init__(io.BytesIO(), options | {"in_memory": True})
        self.parts: dict[str, bytes] = {}

    def _get_packager(self) -> Packager:
        return _Packager(self.parts)
