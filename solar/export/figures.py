"""Drawing a report's figures with matplotlib. It never opens a window of its own."""

import io
import math
import textwrap
from itertools import cycle
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from PIL import Image

from solar.base.chart import Chart, Series, shared_power, with_power
from solar.base.report import Figure
from solar.base.units import power_of_ten
from solar.export import lettering

_WIDTH, _HEIGHT, _SCALE = 1200, 600, 1.5
# Room around each plot for its title, ticks and labels, in pixels at scale 1.
_LEFT, _RIGHT, _ABOVE, _BELOW, _LINE = 78, 22, 34, 54, 17
_INK, _MUTED, _GRID = "#141a26", "#525c70", "#e3e6ec"
_COLOURS = ("#0b62b8", "#d55e00", "#222222", "#009e73", "#aa4499")  # told apart with any colour vision


def png_bytes(figure: Figure) -> bytes:
    with matplotlib.style.context(["default", _style()]):
        canvas = Canvas((_WIDTH / 100, _HEIGHT / 100), dpi=100 * _SCALE)
        renderer = FigureCanvasAgg(canvas)
        bottom, top = _write_around(canvas, figure)
        note_lines = max(len(chart.note.splitlines()) for chart in figure.charts)
        bottom, top, share = bottom + _BELOW, top - _ABOVE - _LINE * note_lines, _WIDTH / len(figure.charts)
        for index, chart in enumerate(figure.charts):
            box = np.array([index * share + _LEFT, bottom, share - _LEFT - _RIGHT, top - bottom])
            axes = canvas.add_axes(tuple(box / (_WIDTH, _HEIGHT, _WIDTH, _HEIGHT)))
            axes.set_title(lettering.drawable(chart.title), pad=6 + 0.72 * _LINE * note_lines)
            _draw_chart(axes, chart)
        renderer.draw()
    file = io.BytesIO()
    Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB").save(file, "PNG", compress_level=3)
    return file.getvalue()


def _write_around(canvas: Canvas, figure: Figure) -> tuple[float, float]:
    """Write the title and caption. Returns the bottom and top of the space between them."""
    title = textwrap.shorten(lettering.drawable(figure.title), int(_WIDTH / 11), placeholder="…")
    canvas.text(16 / _WIDTH, 1 - 12 / _HEIGHT, title, fontsize=13, fontweight="bold", va="top")
    lines = textwrap.wrap(lettering.drawable(figure.caption), int((_WIDTH - 32) / 6.6))
    canvas.text(16 / _WIDTH, 10 / _HEIGHT, "\n".join(lines), color=_MUTED, fontsize=9, linespacing=1.35)
    return 8 + _LINE * len(lines), _HEIGHT - 32


def _style() -> dict[str, Any]:
    return {
        "font.family": lettering.families(),
        "text.parse_math": False,  # a name may hold dollar signs
        "axes.edgecolor": _MUTED,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 10.5,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.titley": 1.0,
        "grid.color": _GRID,
        "legend.fontsize": 9,
        "legend.labelspacing": 0.3,
        "legend.edgecolor": _GRID,
        "legend.framealpha": 0.9,
        **dict.fromkeys(("text.color", "axes.labelcolor"), _INK),
        **dict.fromkeys(("xtick.color", "ytick.color"), _MUTED),
        **dict.fromkeys(("xtick.labelsize", "ytick.labelsize"), 9),
    }


def _draw_chart(axes: Axes, chart: Chart) -> None:
    if not chart.series:
        message = textwrap.fill(lettering.drawable(chart.empty), 40)
        axes.set(xticks=[], yticks=[], xlabel=chart.x_label, ylabel=chart.y_label)
        axes.text(0.5, 0.5, message, transform=axes.transAxes, ha="center", va="center")
        return
    colours = cycle(_COLOURS)
    drawn = [_draw_series(axes, one, _colour(one) or next(colours)) for one in chart.series]
    _set_axes(axes, chart)
    note = lettering.drawable(chart.note)
    axes.annotate(note, (0, 1), (0, 5), "axes fraction", "offset points", fontsize=9.5, va="bottom")
    keyed = {
        artist: lettering.drawable(one.label)
        for artist, one in zip(drawn, chart.series, strict=True)
        if one.label
    }
    avoid = [axes.legend(keyed.keys(), keyed.values()).get_window_extent()] if len(keyed) > 1 else []
    named = [point for one in chart.series for point in zip(*one.points.T, one.names, strict=False)]
    if named:
        lettering.name_points(axes, named, avoid, _MUTED)


def _colour(series: Series) -> Any:
    """A body's own colour is moved towards the ink if it is too like the paper."""
    if not isinstance(series.colour, tuple):
        named = {"accent": _COLOURS[0], "warning": _COLOURS[1], "muted": _MUTED}
        return named[series.colour] if series.colour else None
    colour = np.array(series.colour) / 255
    ink = np.array(to_rgb(_INK))
    contrast = np.dot(1 - colour, (0.30, 0.59, 0.11))
    return tuple(colour + (ink - colour) * max(0.0, 0.45 - contrast))


def _draw_series(axes: Axes, series: Series, colour: Any) -> Any:
    x, y = series.points.T
    if series.style == "bars":
        return axes.bar(x, y, 0.9 * (x[1] - x[0] if len(x) > 1 else 1), color=colour, alpha=0.75)
    if series.style == "points":
        return axes.plot(x, y, "o", color=colour, ms=7.5, mew=0.8, mec="white", zorder=3)[0]
    if series.style == "specks":
        return axes.plot(x, y, "o", color=colour, ms=1.8, mew=0)[0]
    if series.style == "faint":
        return axes.plot(x, y, color=colour, lw=0.7, alpha=0.45)[0]
    return axes.plot(x, y, color=colour, lw=1.5, ls=(0, (4, 3)) if series.style == "dashed" else "-")[0]


def _set_axes(axes: Axes, chart: Chart) -> None:
    if chart.log:
        axes.set(xscale="log", yscale="log")
    if chart.from_zero:
        axes.update_datalim([(0, 0)])
    axes.margins(0.07 if any(series.names for series in chart.series) else 0.03)
    if chart.square:
        axes.set_aspect("equal", adjustable="datalim")
        axes.apply_aspect()
    x_limits, y_limits = axes.get_xlim(), axes.get_ylim()
    _mark_axis(axes.xaxis, chart.x_label, x_limits + y_limits if chart.square else x_limits, chart.log)
    _mark_axis(axes.yaxis, chart.y_label, x_limits + y_limits if chart.square else y_limits, chart.log)


def _mark_axis(axis: Axis, label: str, limits: tuple[float, ...], log: bool) -> None:
    label = lettering.drawable(label)
    axis.set_minor_locator(NullLocator())
    if log and max(limits) > 100 * min(limits):  # else there are too few whole powers of ten to go by
        axis.set_major_locator(LogLocator(numticks=8))
        axis.set_major_formatter(lambda value, _: power_of_ten(round(math.log10(value))))
        axis.set_label_text(label)
        return
    power = shared_power(max(map(abs, limits)))
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: f"{round(value / 10.0**power, 9) + 0:.7g}".replace("-", "−"))
    axis.set_label_text(with_power(label, power))
