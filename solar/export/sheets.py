"""Writing cells: the look of the workbook, and the rule that text stays text."""

import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from solar.base.report import PRECISE, TEXT, CellFormula, Result, printable

CellStyle = dict[str, Any]  # XlsxWriter's properties of a format

NAVY = "#1F3864"
TITLE: CellStyle = {"font_size": 18, "bold": True, "font_color": NAVY, "valign": "vcenter"}
HEADING: CellStyle = {"font_size": 12, "bold": True, "font_color": NAVY, "bottom": 1, "bottom_color": NAVY}
WRAPPED: CellStyle = {"text_wrap": True, "valign": "top"}
LINE_HEIGHT = 15  # points
_FORMULA: CellStyle = {"bg_color": "#FFF6DD"}
_LONGEST_TITLE = 31  # Excel's limit, in UTF-16 units
_A4 = 9


class SheetWriter:
    """A worksheet that is filled from the top down. Rows and columns count from 0."""

    def __init__(self, book: Workbook, title: str) -> None:
        self.book, self.worksheet = book, book.add_worksheet(title)
        self.row = 0  # the next free one
        self.widths: Sequence[float] = ()
        self._formats: dict[tuple, Any] = {}
        self.worksheet.set_paper(_A4)
        self.worksheet.set_margins(0.5, 0.5, 0.5, 0.65)  # inches
        self.set_footer("")

    def set_footer(self, remark: str) -> None:
        self.worksheet.set_footer(f"&L&A&C{remark}&RPage &P")

    def set_widths(self, widths: Sequence[float], first: int = 0) -> None:
        self.widths = [*self.widths[:first], *widths]
        for column, width in enumerate(widths, first):
            self.worksheet.set_column(column, column, width)

    def format(self, style: CellStyle) -> Any:
        key = tuple(style.items())
        if key not in self._formats:
            self._formats[key] = self.book.add_format(style)
        return self._formats[key]

    def put(self, row: int, column: int, value: Any, style: CellStyle, span: int = 1) -> None:
        if span > 1:
            self.worksheet.merge_range(row, column, row, column + span - 1, "", self.format(style))
        if isinstance(value, CellFormula):
            stored = "" if value.value is None else value.value
            stored = printable(stored) if isinstance(stored, str) else float(stored)
            self.worksheet.write_formula(row, column, value.text, self.format(_FORMULA | style), stored)
        elif isinstance(value, str) and value:
            self.worksheet.write_string(row, column, _as_text(value), self.format(style))
        elif value not in (None, "") and math.isfinite(value):
            self.worksheet.write_number(row, column, value, self.format(style))
        else:
            self.worksheet.write_blank(row, column, None, self.format(style))

    def lines_in(self, text: str, column: int, span: int = 1) -> int:
        """No program fits a merged cell's height to its text, so it is estimated."""
        return len(textwrap.wrap(text, int(1.12 * sum(self.widths[column : column + span])))) or 1

    def heading(self, text: str, span: int) -> None:
        self.row += 1
        for column in range(span):
            self.put(self.row, column, "" if column else text, HEADING)
        self.row += 1

    def paragraph(self, text: str, span: int, first: int = 0) -> None:
        """Wrapped text, from the column `first` to the end of the first `span`."""
        self.put(self.row, first, text, WRAPPED, span - first)
        self.worksheet.set_row(self.row, LINE_HEIGHT * self.lines_in(text, first, span - first) + 2)
        self.row += 1

    def results(self, results: Sequence[Result], column: int) -> None:
        """A label, then from `column` on a value and its unit, on each row."""
        for result in results:
            size = abs(result.value) if isinstance(result.value, int | float) else 0.0
            side = "left" if isinstance(result.value, str) and len(result.value) > 24 else "right"
            self.put(self.row, 0, result.label, {})
            self.put(
                self.row,
                column,
                result.value,
                {"num_format": format_for(result.format, size)[0], "align": side},
            )
            if result.unit:
                self.put(self.row, column + 1, result.unit, {"align": "left", "indent": 1})
            if result.name:
                cell = xl_rowcol_to_cell(self.row, column, row_abs=True, col_abs=True)
                self.book.define_name(result.name, f"={quote_sheetname(self.worksheet.name)}!{cell}")
            self.row += 1


def _as_text(text: str) -> str:
    """XlsxWriter would copy text of the form <r>…</r> into the file as it stands, as its own markup."""
    text = "\n".join(map(printable, text.split("\n")))
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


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
