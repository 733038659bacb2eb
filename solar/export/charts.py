"""A spreadsheet's own charts, which a student can restyle and add trend lines to."""

from itertools import cycle
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.report import CellFormula, SheetChart, Style, Table, printable
from solar.export.sheets import SheetWriter

_COLOURS = ("#0B62B8", "#D55E00", "#1A1A1A", "#009E73", "#AA4499")
_FONT = {"name": "Arial"}


def native_chart(chart: SheetChart, table: Table, sheet: SheetWriter, first_column: int = 0) -> Any:
    """Of a table that starts at `first_column`. The values of its points are stored with it."""
    headers = [column.header for column in table.columns]

    def cells(header: str, first: int = 1, last: int = chart.rows or len(table)) -> list[Any]:
        column = first_column + headers.index(header)
        return [
            sheet.worksheet.name,
            first,
            column,
            min(last, len(table.columns[headers.index(header)].values)),
            column,
        ]

    def values(header: str) -> Floats:
        column = table.columns[headers.index(header)].values
        return np.array(
            [cell.value if isinstance(cell, CellFormula) else cell for cell in column], dtype=float
        )

    native = sheet.book.add_chart({"type": "scatter", "subtype": "straight_with_markers"})
    native.set_title({"name": _as_title(chart.title), "name_font": _FONT | {"size": 11}})
    if chart.line:
        x, y = chart.line
        native.add_series(
            {"name": cells(y, 0, 0), "categories": cells(x), "values": cells(y), **_look("line", _COLOURS[1])}
        )
    y_axis = _axis(chart.y_label, np.hstack([values(header) for header, _ in chart.series]))
    for number, ((header, style), colour) in enumerate(zip(chart.series, cycle(_COLOURS))):
        series: dict[str, Any] = {
            "name": cells(header, 0, 0),
            "categories": cells(chart.x),
            "values": cells(header),
        }
        if chart.trend and not number:
            series["trendline"], y_axis["min"] = {"type": "linear"}, np.floor(np.nanmin(values(header)))
        native.add_series(series | _look(style, colour))
    x_axis = _axis(chart.x, values(chart.x))
    if x_axis["num_format"] != "General":  # level, such long numbers would run together
        x_axis["num_font"]["rotation"] = -45
    native.set_x_axis(x_axis)
    native.set_y_axis(y_axis)
    native.set_legend({"position": "bottom"} if len(chart.series) > 1 else {"none": True})
    return native


def _as_title(text: str) -> str:
    """XlsxWriter takes a title such as "Distance from X!A1" for a reference to a cell."""
    return printable(text).replace("!", "!\N{ZERO WIDTH SPACE}")


def _look(style: Style, colour: str) -> dict[str, Any]:
    if style in ("points", "specks", "bars"):
        marker = {"type": "circle", "size": 2 if style == "specks" else 7}
        return {
            "line": {"none": True},
            "marker": marker | {"fill": {"color": colour}, "border": {"color": colour}},
        }
    line = {"color": colour, "width": 1.5, "dash_type": "dash" if style == "dashed" else "solid"}
    return {"line": line, "marker": {"type": "none"}}


def _axis(label: str, values: Floats) -> dict[str, Any]:
    sizes = np.abs(values[np.isfinite(values)])
    return {
        "name": _as_title(label),
        "name_font": _FONT | {"size": 10, "bold": False},
        "num_font": _FONT | {"size": 9},
        "label_position": "low",  # at the edge, even when the axes cross in the middle
        "num_format": "General" if not sizes.any() or 0.01 < sizes.max() < 1e6 else "0.0##E+00",
        "major_gridlines": {"visible": True, "line": {"color": "#E3E6EC"}},
    }
