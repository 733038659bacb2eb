"""Packing sheets into an .xlsx file, in memory and with their formulas' values.

openpyxl's own `save` needs room in the temporary folder, so a full disk would stop a save to any other. It
also stores no value with a formula, which is then blank in previews and in Excel's Protected View.
"""

import io
import re
from collections.abc import Sequence
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from solar.export.sheets import SheetWriter

_NO_VALUE = re.compile(rb"</f><v\s*(?:/>|></v>)")


def packed(book: Workbook, sheets: Sequence[SheetWriter]) -> bytes:
    file = io.BytesIO()
    _Packer(book, ZipFile(file, "w"), sheets).save()
    return file.getvalue()


class _Packer(ExcelWriter):
    def __init__(self, book: Workbook, archive: ZipFile, sheets: Sequence[SheetWriter]) -> None:
        super().__init__(book, archive)
        self.archive, self.values = archive, {sheet.worksheet.title: sheet.formula_values for sheet in sheets}

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts = ws._charts
        writer: Any = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._rels = writer._rels
        stored = (
            b"</f>" if value is None else b"</f><v>%r</v>" % float(value) for value in self.values[ws.title]
        )
        self.archive.writestr(ws.path[1:], _NO_VALUE.sub(lambda _: next(stored), writer.read()))
        self.manifest.append(ws)
