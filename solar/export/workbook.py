"""A report as an Excel workbook."""

import io
import math
import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
from xlsxwriter import Workbook

from solar.base.report import BACKING_COLUMN, TEXT, CellFormula, Column, Page, Report, Role, Table
from solar.export.charts import native_chart
from solar.export.seal import BLANK_SEAL, sealed
from solar.export.sheets import (
    HEADING,
    LINE_HEIGHT,
    NAVY,
    TITLE,
    WRAPPED,
    CellStyle,
    SheetWriter,
    format_for,
    sheet_titles,
)

FRONT = "Start here"
_SHORT_TABLE = 40  # rows; a longer one has its charts beside it, where they are seen without scrolling down
_PAGE_OF_ROWS = 30
# Widths, in characters.
_TEXT_SPAN = 110  # of a line of notes
_CHART_SPAN = 80  # of a chart and a gap
_CHART_COLUMNS = 10  # the same, in empty columns
_WIDEST_TEXT = 50  # of a column; longer text wraps
_MARGIN = 3  # of its width, that text does not reach
_UNWRAPPED = 250  # of a hidden column, so that its text makes no row taller
TALLEST_ROW = 409  # points: Excel's limit
_WIDEST_PAGE = 210  # across A4 on its side, in type of about 7 points
_PIXELS = 7  # in a character's width
_CHART_HEIGHT, _CHART_ROWS = 360, 20  # in pixels, and in rows with a gap
_PAGE_CHART_HEIGHT = 300
_PUPILS_TAB, _RAW_TAB = "#2E75B6", "#A6A6A6"

HEADER: CellStyle = {
    "bold": True,
    "font_color": "#FFFFFF",
    "bg_color": NAVY,
    "text_wrap": True,
    "valign": "vcenter",
}
_LINK: CellStyle = {"font_color": "#0B57D0", "underline": 1, "valign": "top"}
_ROLES: dict[Role, CellStyle] = {
    "title": TITLE,
    "heading": HEADING | {"font_size": 10},
    "label": {"bold": True},
    "note": WRAPPED | {"bg_color": "#FFFFFF"},
    "words": WRAPPED | {"align": "left", "indent": 1},
    "value": {"align": "right", "shrink": True},
    "input": WRAPPED | {"bg_color": "#DDEBF7", "border": 1, "border_color": "#7F9DB9", "align": "left"},
    "tick": {"bold": True, "align": "center", "font_color": NAVY, "bg_color": "#FFFFFF"},
}
_FONT = {"font_name": "Arial", "font_size": 10}  # every system has one as wide
_LEGEND_OR_TITLE_END = re.compile(rb"(?<=<c:layout/>)(?=</c:legend>|</c:title>)")


class SealedWorkbook(Workbook):
    """It is made in memory, since a full temporary folder must not stop a save to any other."""

    def __init__(self, title: str, category: str = "") -> None:
        self._unsealed = io.BytesIO()
        super().__init__(self._unsealed, {"in_memory": True, "default_format_properties": _FONT})
        self.set_properties({"title": title, "author": "Solar", "keywords": BLANK_SEAL, "category": category})

    def finished(self) -> bytes:
        self.close()
        with ZipFile(self._unsealed) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        for name, part in parts.items():
            if name.startswith("xl/charts/"):  # unless told not to, a program may lay these over the plot
                parts[name] = _LEGEND_OR_TITLE_END.sub(b'<c:overlay val="0"/>', part)
        return sealed(parts)


def workbook_bytes(report: Report, category: str = "") -> bytes:
    book = SealedWorkbook("A run of Solar", category)
    contents: list[Page | Table] = [*report.pages, *report.tables]
    titles = sheet_titles([FRONT, *(content.title for content in contents)])
    front, *others = (SheetWriter(book, title) for title in titles)
    front.worksheet.set_tab_color(_PUPILS_TAB)
    pupils, raw = dict[str, str](), dict[str, str]()
    for sheet, content in zip(others, contents, strict=True):
        is_raw = isinstance(content, Table) and content.raw
        (raw if is_raw else pupils)[sheet.worksheet.name] = content.about
        sheet.worksheet.set_tab_color(_RAW_TAB if is_raw else _PUPILS_TAB)
        if isinstance(content, Page):
            _write_page(sheet, content)
        else:
            write_table(sheet, content)
    _write_front(front, report, pupils, raw)
    return book.finished()


def _write_front(sheet: SheetWriter, report: Report, pupils: dict[str, str], raw: dict[str, str]) -> None:
    sheet.worksheet.hide_gridlines(2)
    sheet.worksheet.fit_to_pages(1, 0)
    sheet.set_widths([43, 19, 52])
    sheet.put(0, 0, report.title, TITLE)
    sheet.worksheet.set_row(0, 30)
    sheet.row = 1
    sheet.paragraph(report.summary, span=3)
    _list_sheets(sheet, "Your sheets (blue tabs)", pupils)
    for heading, results in (
        ("Results", report.results),
        ("What was run", report.facts),
        ("Constants", report.constants),
    ):
        if results:
            sheet.heading(heading, span=3)
            sheet.results(results, column=1)
    for heading, paragraphs in (("Notes", report.notes), ("Things to try", report.suggestions)):
        if paragraphs:
            sheet.heading(heading, span=3)
        for paragraph in paragraphs:
            sheet.paragraph(paragraph, span=3)
    sheet.worksheet.print_area(0, 0, sheet.row - 1, 2)
    if raw:
        _list_sheets(sheet, "Raw data, for looking things up (grey tabs)", raw)


def _list_sheets(sheet: SheetWriter, heading: str, contents: dict[str, str]) -> None:
    sheet.heading(heading, span=3)
    for title, about in contents.items():
        sheet.worksheet.write_url(sheet.row, 0, f"internal:'{title}'!A1")
        sheet.put(sheet.row, 0, title, _LINK)
        sheet.paragraph(about, span=3, first=1)


def _write_page(sheet: SheetWriter, page: Page) -> None:
    worksheet = sheet.worksheet
    sheet.set_widths(page.widths)
    for row, cells in enumerate(page.rows):
        column, lines = 0, 1.0
        for cell in cells:
            style = _ROLES[cell.role] | {"num_format": cell.format, "valign": "vcenter"}
            if cell.role == "heading" and column:
                style["align"] = "center"
            if cell.choices:
                # Choosing a name such as 1997 or =1+1 must not turn it into a number or a formula.
                style["num_format"] = "@" if isinstance(cell.value, str) else cell.format
                worksheet.data_validation(
                    row, column, row, column, {"validate": "list", "source": f"={cell.choices}"}
                )
            if isinstance(cell.value, str) and (cell.role in ("note", "words") or cell.choices):
                lines = max(lines, sheet.lines_in(cell.value, column, cell.span))
            sheet.put(row, column, cell.value, style, cell.span)
            column, lines = column + cell.span, max(lines, cell.lines)
        worksheet.set_row(row, {"title": 28, "heading": 20}.get(cells[0].role, 13 * lines + 3))
    for number, backing in enumerate(page.backing.columns, BACKING_COLUMN):
        _write_column(sheet, number, backing)
        worksheet.set_column(number, number, _UNWRAPPED, options={"hidden": True})
    for chart in page.backing.charts:
        native = native_chart(chart, page.backing, sheet, BACKING_COLUMN)
        native.show_hidden_data()
        native.set_size({"width": _PIXELS * sum(page.widths), "height": _PAGE_CHART_HEIGHT})
        worksheet.set_row_pixels(len(page.rows), _PAGE_CHART_HEIGHT + 10)
        worksheet.insert_chart(len(page.rows), 0, native, {"y_offset": 5})
    worksheet.hide_gridlines(2)
    worksheet.fit_to_pages(1, 1)
    worksheet.print_area(0, 0, len(page.rows), len(page.widths) - 1)


def write_table(sheet: SheetWriter, table: Table) -> None:
    columns, widths = zip(*map(_fitted, table.columns), strict=True)
    sheet.set_widths(widths)
    for number, column in enumerate(columns):
        _write_column(sheet, number, column)
    _fit_rows(sheet, columns, widths)
    header_lines = max(
        math.ceil((len(column.header) + 3) / width)
        for column, width in zip(table.columns, widths, strict=True)
    )
    sheet.worksheet.set_row(0, LINE_HEIGHT * header_lines + 8)
    sheet.worksheet.freeze_panes(1, 1)
    sheet.row = len(table) + 1
    span = _columns_spanning(widths, _TEXT_SPAN)
    if table.results:
        sheet.heading("Results", span)
        sheet.results(table.results, _columns_spanning(widths, max(len(r.label) for r in table.results)))
    if len(table):
        _place_charts(sheet, table, widths)
    if table.notes:
        sheet.heading("Notes", span)
    for note in table.notes:
        sheet.paragraph(note, span)
    _set_up_printing(sheet, table, widths)


def _fit_rows(sheet: SheetWriter, columns: Sequence[Column], widths: Sequence[int]) -> None:
    """Left to itself, LibreOffice can fit a row to its first wrapped cell and cut the others off."""
    lines: dict[int, int] = {}
    for column, width in zip(columns, widths, strict=True):
        for row, text in enumerate(column.values if _is_wordy(column) else (), 1):
            if text and len(text) > width - _MARGIN:
                lines[row] = max(lines.get(row, 1), len(textwrap.wrap(text, width - _MARGIN)))
    for row, count in lines.items():
        sheet.worksheet.set_row(row, min(LINE_HEIGHT * count + 2, TALLEST_ROW))


def _set_up_printing(sheet: SheetWriter, table: Table, widths: Sequence[int]) -> None:
    """A table too wide to read on one page goes across several."""
    worksheet, printed = sheet.worksheet, widths[: table.printed_columns]
    one_page = bool(table.charts) and sheet.row <= _SHORT_TABLE + 5  # so that its notes stay with its charts
    worksheet.set_landscape()
    worksheet.repeat_rows(0)
    worksheet.repeat_columns(0)
    worksheet.fit_to_pages(math.ceil(sum(printed) / _WIDEST_PAGE), int(one_page))
    if not table.printed_whole and len(table) > _SHORT_TABLE:
        with_chart = table.charts and printed == widths and sum(widths) + _CHART_SPAN < _WIDEST_PAGE
        worksheet.print_area(0, 0, _PAGE_OF_ROWS, len(printed) - 1 + (_CHART_COLUMNS if with_chart else 0))
        sheet.set_footer(f"The first {_PAGE_OF_ROWS} of {len(table):,} rows")
    elif len(printed) < len(widths):
        worksheet.print_area(0, 0, sheet.row, len(printed) - 1)


def _write_column(sheet: SheetWriter, number: int, column: Column) -> None:
    wordy = _is_wordy(column)
    side: CellStyle = {"align": "left", "indent": int(number > 0)} if wordy else {"align": "right"}
    sheet.put(0, number, column.header, HEADER | side)
    text: CellStyle = side | WRAPPED if wordy else side
    numeric: CellStyle = {"num_format": column.format, "valign": "top"}
    write_number, number_format = sheet.worksheet.write_number, sheet.format(numeric)
    for row, value in enumerate(np.asarray(column.values, dtype=object).tolist(), 1):
        if type(value) is float and math.isfinite(value):  # nearly every cell, so it has a short cut
            write_number(row, number, value, number_format)
        elif value is not None:
            sheet.put(row, number, value, text if isinstance(value, str) else numeric)


def _place_charts(sheet: SheetWriter, table: Table, widths: Sequence[int]) -> None:
    beneath, charts = len(table) <= _SHORT_TABLE, [chart for chart in table.charts if chart.series]
    for index, chart in enumerate(charts):
        native, span = native_chart(chart, table, sheet), _CHART_SPAN
        if beneath and table.printed_columns:
            span = min(span, sum(widths[: table.printed_columns]) // len(charts))
        native.set_size({"width": _PIXELS * span - 10, "height": _CHART_HEIGHT})
        if beneath:
            sheet.worksheet.insert_chart(sheet.row + 1, 0, native, {"x_offset": _PIXELS * span * index})
        else:
            sheet.worksheet.insert_chart(2 + index * _CHART_ROWS, len(widths) + 1, native)
    if beneath and charts:
        sheet.row += _CHART_ROWS - 1


def _is_wordy(column: Column) -> bool:
    return column.format == TEXT and all(isinstance(value, str | None) for value in column.values)


def _fitted(column: Column) -> tuple[Column, int]:
    """The column in a format that suits its largest number, and its width in characters."""
    values = [value.value if isinstance(value, CellFormula) else value for value in column.values]
    numbers = np.array([value for value in values if not isinstance(value, str)], dtype=float)
    text_width = max((len(value) + 1 for value in values if isinstance(value, str)), default=0)
    number_format, number_width = format_for(
        column.format, np.abs(numbers[np.isfinite(numbers)]).max(initial=0.0)
    )
    header_width = len(column.header) if len(column.header) <= 16 else len(column.header) // 2 + 3
    width = max(7, number_width, min(text_width, _WIDEST_TEXT), header_width) + 2
    return replace(column, format=number_format), width


def _columns_spanning(widths: Sequence[int], characters: int) -> int:
    """How many columns, from the first, it takes to be that wide."""
    return min(len(widths), int(np.searchsorted(np.cumsum([0, *widths]), characters)))
