"""A spreadsheet's own charts, which a student can restyle and add trend lines to."""

from itertools import cycle
from typing import Any

import numpy as np
from openpyxl.chart import Reference, ScatterChart
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.series_factory import SeriesFactory
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.title import title_maker
from openpyxl.chart.trendline import Trendline
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties
from openpyxl.worksheet.worksheet import Worksheet

from solar.base.report import SheetChart, Style, Table, printable

CHART_ROWS = 20  # its height and a gap
_COLOURS = ("0B62B8", "D55E00", "1A1A1A", "009E73", "AA4499")
_POINT = 12_700  # in a drawing's units


def native_chart(chart: SheetChart, table: Table, worksheet: Worksheet) -> ScatterChart:
    headers = [column.header for column in table.columns]

    def cells(header: str, first_row: int) -> Reference:
        return Reference(
            worksheet, headers.index(header) + 1, first_row, max_row=(chart.rows or len(table)) + 1
        )

    def values(header: str) -> Any:
        return np.asarray(table.columns[headers.index(header)].values, dtype=float)

    native: Any = ScatterChart(scatterStyle="lineMarker", varyColors=False)
    native.width, native.height, native.roundedCorners = 15.5, 9.5, False  # cm
    native.title = _title(chart.title, 12)
    for (header, style), colour in zip(chart.series, cycle(_COLOURS)):
        series = SeriesFactory(cells(header, 1), cells(chart.x, 2), title_from_data=True)
        _style_series(series, style, colour)
        native.series.append(series)
    _style_axis(native.x_axis, chart.x, values(chart.x), "b")
    _style_axis(native.y_axis, chart.y_label, np.hstack([values(header) for header, _ in chart.series]), "l")
    if chart.trend:
        native.series[0].trendline = Trendline(trendlineType="linear", dispEq=False, dispRSqr=False)
        native.y_axis.scaling.min = np.floor(np.nanmin(values(chart.series[0][0])))
    if len(chart.series) > 1:
        native.legend.position = "b"
    else:
        native.legend = None
    return native


def _title(text: str, size: int) -> Any:
    title: Any = title_maker(printable(text))
    title.overlay = False
    title.tx.rich.p[0].r[0].rPr = CharacterProperties(sz=100 * size, b=size > 10)
    return title


def _style_series(series: Any, style: Style, colour: str) -> None:
    series.smooth = False
    if style in ("points", "specks", "bars"):
        series.graphicalProperties = GraphicalProperties(solidFill=colour, ln=LineProperties(noFill=True))
        series.marker.symbol, series.marker.size = "circle", 2 if style == "specks" else 7
        series.marker.graphicalProperties = GraphicalProperties(
            solidFill=colour, ln=LineProperties(solidFill=colour)
        )
    else:
        dash: Any = "dash" if style == "dashed" else "solid"
        series.graphicalProperties.line = LineProperties(solidFill=colour, w=int(1.5 * _POINT), prstDash=dash)
        series.marker.symbol = "none"


def _style_axis(axis: Any, label: str, values: Any, side: str) -> None:
    sizes = np.abs(values[np.isfinite(values)])
    axis.delete, axis.axPos, axis.title = False, side, _title(label, 10)
    axis.tickLblPos = "low"  # at the edge, even when the axes cross in the middle
    axis.number_format = "General" if not sizes.any() or 1e-3 < sizes.max() < 1e6 else "0.0##E+00"
    axis.majorGridlines = ChartLines(GraphicalProperties(ln=LineProperties(solidFill="E3E6EC")))
