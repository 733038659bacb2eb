"""A report as an Excel workbook."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.hyperlink import Hyperlink

from solar.base.report import CellFormula, Column, Report, Table
from solar.export.archive import packed
from solar.export.charts import CHART_ROWS, native_chart
from solar.export.seal import BLANK_SEAL, sealed
from solar.export.sheets import HEADER_FILL, HEADER_FONT, NAVY, SheetWriter, format_for, sheet_titles

FRONT = "Start here"
_SHORT_TABLE = 40  # rows; a longer one has its charts beside it, where they are seen without scrolling down
_TEXT_SPAN = 110  # characters in a line of notes
_CHART_SPAN = 86  # the same measure, for a chart and a gap


def workbook_bytes(report: Report) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.title, book.properties.creator = "A run of Solar", "Solar"
    book.properties.identifier = BLANK_SEAL
    book.calculation.fullCalcOnLoad = True
    titles = sheet_titles([FRONT, *(table.title for table in report.tables)])
    front, *others = sheets = [SheetWriter(book.create_sheet(title)) for title in titles]
    _write_front(front, report, titles[1:])
    for sheet, table in zip(others, report.tables, strict=True):
        _write_table(sheet, table)
    for sheet in sheets:
        sheet.worksheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
        sheet.worksheet.page_setup.fitToHeight = 0
    return sealed(packed(book, sheets))


def _write_front(sheet: SheetWriter, report: Report, titles: Sequence[str]) -> None:
    sheet.worksheet.sheet_view.showGridLines = False
    _set_widths(sheet, [46, 22, 58])
    sheet.put(1, 1, report.title).font = Font(name="Calibri", size=18, bold=True, color=NAVY)
    sheet.worksheet.row_dimensions[1].height = 30
    sheet.row = 2
    sheet.paragraph(report.summary, span=3)
    for heading, results in (
        ("Results", report.results),
        ("What was run", report.facts),
        ("Constants", report.constants),
    ):
        if results:
            sheet.heading(heading, span=3)
            sheet.results(results, column=2)
    for heading, paragraphs in (("Notes", report.notes), ("Things to try", report.suggestions)):
        if paragraphs:
            sheet.heading(heading, span=3)
        for paragraph in paragraphs:
            sheet.paragraph(paragraph, span=3)
    sheet.heading("The sheets", span=3)
    for title, table in zip(titles, report.tables, strict=True):
        link = sheet.put(sheet.row, 1, title)
        link.hyperlink = Hyperlink(link.coordinate, location=f"'{title}'!A1")
        link.font = Font(name="Calibri", size=11, color="0B57D0", underline="single")
        link.alignment = Alignment(vertical="top")
        sheet.paragraph(table.about, span=3, first=2)


def _write_table(sheet: SheetWriter, table: Table) -> None:
    columns, widths = zip(*map(_fitted, table.columns), strict=True)
    _set_widths(sheet, widths)
    for number, column in enumerate(columns, 1):
        _write_column(sheet, number, column)
    header_lines = max(
        -(-(len(column.header) + 3) // width) for column, width in zip(table.columns, widths, strict=True)
    )
    sheet.worksheet.row_dimensions[1].height = 15 * header_lines + 8
    sheet.worksheet.page_setup.orientation = "landscape"
    sheet.worksheet.print_title_rows = "1:1"
    sheet.worksheet.freeze_panes = "B2"
    sheet.row = len(table) + 2
    span = _columns_spanning(widths, _TEXT_SPAN)
    if table.results:
        sheet.heading("Results", span)
        sheet.results(table.results, _columns_spanning(widths, max(len(r.label) for r in table.results)) + 1)
    if len(table):
        _place_charts(sheet, table, widths)
    if table.notes:
        sheet.heading("Notes", span)
    for note in table.notes:
        sheet.paragraph(note, span)


def _write_column(sheet: SheetWriter, number: int, column: Column) -> None:
    wordy = _is_wordy(column)
    alignment = Alignment(horizontal="left" if wordy else "right", indent=int(wordy and number > 1))
    header = sheet.put(1, number, column.header)
    header.font, header.fill = HEADER_FONT, HEADER_FILL
    header.alignment = Alignment(alignment.horizontal, "center", wrap_text=True, indent=alignment.indent)
    for row, value in enumerate(np.asarray(column.values, dtype=object).tolist(), 2):
        cell = sheet.put(row, number, value, column.format)
        if isinstance(value, str):
            cell.alignment = alignment


def _place_charts(sheet: SheetWriter, table: Table, widths: Sequence[int]) -> None:
    beneath = len(table) <= _SHORT_TABLE
    for index, chart in enumerate(table.charts):
        if beneath:
            column, row = _columns_spanning(widths, index * _CHART_SPAN) + 1, sheet.row + 1
        else:
            column, row = len(widths) + 2, 3 + index * CHART_ROWS
        sheet.worksheet.add_chart(
            native_chart(chart, table, sheet.worksheet), f"{get_column_letter(column)}{row}"
        )
    if beneath and table.charts:
        sheet.row += CHART_ROWS


def _is_wordy(column: Column) -> bool:
    return column.format == "General" and all(isinstance(value, str | None) for value in column.values)


def _fitted(column: Column) -> tuple[Column, int]:
    """The column in a format that suits its largest number, and its width in characters."""
    values = [value.value if isinstance(value, CellFormula) else value for value in column.values]
    sizes = np.abs(np.array([value for value in values if not isinstance(value, str)], dtype=float))
    number_format, number_width = format_for(column.format, sizes[np.isfinite(sizes)].max(initial=0.0))
    text_width = max((len(value) + 1 for value in values if isinstance(value, str)), default=0)
    header_width = len(column.header) if len(column.header) <= 17 else len(column.header) // 2 + 4
    return replace(column, format=number_format), min(90, max(9, number_width, text_width, header_width) + 3)


def _set_widths(sheet: SheetWriter, widths: Sequence[int]) -> None:
    for number, width in enumerate(widths, 1):
        sheet.worksheet.column_dimensions[get_column_letter(number)].width = width


def _columns_spanning(widths: Sequence[int], characters: int) -> int:
    """How many columns, from the first, it takes to be that wide."""
    return min(len(widths), int(np.searchsorted(np.cumsum([0, *widths]), characters)))
