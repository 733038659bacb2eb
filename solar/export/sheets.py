"""Writing cells: the look of the workbook, and the rule that text stays text."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.worksheet import Worksheet

from solar.base.report import PRECISE, TEXT, CellFormula, Result, printable

NAVY = "1F3864"
HEADER_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
HEADER_FILL = PatternFill("solid", fgColor=NAVY)
_FORMULA_FILL = PatternFill("solid", fgColor="FFF6DD")
_HEADING_FONT = Font(name="Calibri", size=12, bold=True, color=NAVY)
_RULE = Border(bottom=Side("thin", color=NAVY))
_LINE_HEIGHT = 15  # points
_LONGEST_TITLE = 31  # Excel's limit, in UTF-16 units


class SheetWriter:
    """A worksheet that is filled from the top down."""

    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        self.row = 1  # the next free one
        self._formulas: dict[tuple[int, int], float | None] = {}

    @property
    def formula_values(self) -> list[float | None]:
        return [value for _, value in sorted(self._formulas.items())]

    def put(self, row: int, column: int, value: Any, number_format: str = TEXT) -> Cell:
        cell = self.worksheet.cell(row, column)
        assert isinstance(cell, Cell)
        if isinstance(value, str):
            cell.value = printable(value)
            cell.data_type = "s"  # or "=1+1" would be a formula, and "#N/A" an error
        elif isinstance(value, CellFormula):
            cell.value, cell.number_format, cell.fill = value.text, number_format, _FORMULA_FILL
            self._formulas[row, column] = value.value
        elif value is not None and math.isfinite(value):
            cell.value, cell.number_format = value, number_format
        return cell

    def heading(self, text: str, span: int) -> None:
        self.row += 1
        self.put(self.row, 1, text).font = _HEADING_FONT
        for column in range(1, span + 1):
            self.worksheet.cell(self.row, column).border = _RULE
        self.row += 1

    def paragraph(self, text: str, span: int, first: int = 1) -> Cell:
        """Wrapped text across some columns. No program fits a merged cell's height, so it is estimated."""
        cell = self.put(self.row, first, text)
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        self.worksheet.merge_cells(None, self.row, first, self.row, span)
        widths = [column.width for column in self.worksheet.column_dimensions.values()]
        lines = math.ceil(len(text) / 1.05 / sum(widths[first - 1 : span])) or 1
        self.worksheet.row_dimensions[self.row].height = _LINE_HEIGHT * lines + 2
        self.row += 1
        return cell

    def results(self, results: Sequence[Result], column: int) -> None:
        """A label, then from `column` on a value and its unit, on each row."""
        for result in results:
            self.put(self.row, 1, result.label)
            size = abs(result.value) if isinstance(result.value, int | float) else 0.0
            cell = self.put(self.row, column, result.value, format_for(result.format, size)[0])
            cell.alignment = Alignment(
                horizontal="left" if len(str(result.value)) > 24 and cell.data_type == "s" else "right"
            )
            if result.unit:
                self.put(self.row, column + 1, result.unit).alignment = Alignment("left", indent=1)
            if result.name and self.worksheet.parent:
                place = f"'{self.worksheet.title}'!${cell.column_letter}${self.row}"
                self.worksheet.parent.defined_names.add(DefinedName(result.name, attr_text=place))
            self.row += 1


def format_for(wanted: str, largest: float) -> tuple[str, int]:
    """A format for numbers up to `largest`, and their width. One too wide for its cell shows as ###."""
    if wanted == TEXT or "E" in wanted:
        return wanted, 9 if wanted == TEXT else len(wanted) + 1
    if largest >= 1e12:
        return format_for(PRECISE, largest)
    return wanted, len(f"-{largest:,.{len(wanted.partition('.')[2])}f}")


def sheet_titles(wanted: Iterable[str]) -> list[str]:
    """Titles that Excel accepts and that differ from one another. The first to ask for one gets it."""
    titles: list[str] = []
    taken = {"history"}  # Excel keeps it for itself
    for name in wanted:
        stem = re.sub(r"[/\\?*\[\]:']", "_", printable(name))
        for number in range(1, len(taken) + 2):
            suffix = f" ({number})" if number > 1 else ""
            room = 2 * (_LONGEST_TITLE - len(suffix))
            title = stem.encode("utf-16-le")[:room].decode("utf-16-le", "ignore") + suffix
            if title.casefold() not in taken:
                break
        taken.add(title.casefold())
        titles.append(title)
    return titles
