"""Drawing a chart in the window, quickly enough to follow its data as they change."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise

import numpy as np
from pygame import Rect

from solar.base.arrays import Floats
from solar.base.chart import UNJOINED, Chart, Series, Style, shared_power, with_power
from solar.ui.paint import Painter
from solar.ui.theme import Ink

Ranges = tuple[tuple[float, float], tuple[float, float]]  # the least and greatest x, and then y

_MOST_POINTS = 600
_SYMBOLS = "●■▲◆▼★"  # so that lines differ in more than colour


@dataclass(frozen=True)
class Axis:
    """A range with round numbers along it. Large and small ones share a power of ten."""

    low: float
    high: float
    ticks: dict[float, str]
    power: int

    @classmethod
    def covering(cls, low: float, high: float, most_ticks: int) -> "Axis":
        size = max(abs(low), abs(high), 1e-300) if low or high else 1.0
        if high - low < 1e-4 * size:  # constant, or as good as: show it flat, not as magnified rounding
            low, high = low - 0.05 * size, high + 0.05 * size
        rough = (high - low) / max(2, most_ticks)
        decade = 10.0 ** math.floor(math.log10(rough))
        steps = [decade * multiple for multiple in (0.5, 1, 2, 5, 10)]
        wide_enough = next(k for k, step in enumerate(steps) if step >= rough * (1 - 1e-9))
        step = steps[wide_enough]
        if len(values := _multiples(step, low, high)) < 2:  # one tick gives no scale
            step = steps[wide_enough - 1]
            first, *_, last = _multiples(step, low, high)
            values = [first, last]
        power = shared_power(size)
        decimals = max(0, power - math.floor(math.log10(step) + 1e-9))
        ticks = {value: f"{value / 10.0**power:.{decimals}f}".replace("-", "−") for value in values}
        return cls(low, high, ticks, power)

    def fraction(self, values: Floats | float) -> Floats | float:
        return (values - self.low) / (self.high - self.low)

    def titled(self, label: str) -> str:
        return with_power(label, self.power)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _error_bars(series: Series) -> Floats:
    """The two ends of each."""
    if series.error_bars is None:
        return np.empty((0, 2, 2))
    reaches = np.asarray(series.error_bars, float)[..., None] * np.eye(2)[:, None]  # along x, and along y
    ends = [np.stack([series.points - one, series.points + one], axis=1)[one.any(axis=1)] for one in reaches]
    return np.concatenate(ends)


def _thinned(points: Floats) -> Floats:
    """Fewer points, keeping each stretch's highest and lowest so that no peak is lost."""
    if len(points) <= _MOST_POINTS:
        return points
    stretch = math.ceil(2 * len(points) / _MOST_POINTS)
    starts = np.arange(0, len(points) - stretch + 1, stretch)
    heights = points[: len(starts) * stretch, 1].reshape(-1, stretch)
    kept = [[0, len(points) - 1], starts + heights.argmin(axis=1), starts + heights.argmax(axis=1)]
    return points[np.unique(np.concatenate(kept))]


def description_of(chart: Chart) -> str:
    """For a screen reader."""
    if not chart.has_points:
        return chart.empty
    labels = (series.label for series in chart.series if series.label)
    return ", ".join([f"Graph of {chart.y_label} against {chart.x_label}", *labels])


def draw_chart(paint: Painter, rect: Rect, chart: Chart) -> None:
    px, line = paint.px, paint.line_height("small")
    paint.box(rect, "sunken", "line", radius=8)
    if not chart.has_points:
        lines = paint.wrap(chart.empty, rect.width - px(16))
        place = rect.inflate(-px(16), len(lines) * paint.line_height() - rect.height)
        paint.lines(lines, place, "muted", align=0.5)
        return
    data = [series.finite_points for series in chart.series]
    inks = [s.colour or paint.theme.series[n % len(paint.theme.series)] for n, s in enumerate(chart.series)]
    symbols = _symbols(chart.series)
    top = _draw_key(paint, inside_frame(paint, rect), zip(chart.series, inks, symbols, strict=True))
    bars = [_error_bars(series) for series in chart.series]
    everything = np.vstack(
        [*data, *(ends.reshape(-1, 2) for ends in bars), np.zeros((int(chart.from_zero), 2))]
    )
    low, high = everything.min(axis=0), everything.max(axis=0)
    margin = (high - low) * (0.04 if any(series.style in UNJOINED for series in chart.series) else 0, 0.06)
    low, high = np.where(low == 0, low, low - margin), high + margin
    ranges = (low[0], high[0]), (low[1], high[1])
    plot, across, up = draw_axes(paint, rect, top, top + line + px(6), (chart.x_label, chart.y_label), ranges)
    taken = [Rect(inside_frame(paint, rect).x, top, paint.width(up.titled(chart.y_label), "small"), line)]

    def to_pixels(points: Floats) -> Floats:
        xs = plot.x + across.fraction(points[:, 0]) * plot.width
        return np.column_stack([xs, plot.bottom - up.fraction(points[:, 1]) * plot.height])

    drawn = [to_pixels(_thinned(points)) for points in data]
    joined = [one for one, series in zip(drawn, chart.series, strict=True) if series.style not in UNJOINED]
    for series, pixels, its_bars, ink, symbol in zip(chart.series, drawn, bars, inks, symbols, strict=True):
        for ends in map(to_pixels, its_bars):
            cap = np.sign(ends[1] - ends[0])[::-1] * px(3)
            for stroke in (ends, *(np.array([end - cap, end + cap]) for end in ends)):
                paint.path(stroke.tolist(), "text")
        _draw_series(paint, pixels, series.style, ink)
        if symbol and len(pixels):
            for part in (np.arange(3) + (1 + _SYMBOLS.index(symbol)) / 7) / 3:
                _draw_symbol(paint, pixels[int(part * len(pixels))], symbol, ink)
        if len(series.names) == len(pixels):
            _draw_labels(paint, plot, pixels, series.names, taken, joined)


def _symbols(all_series: Sequence[Series]) -> list[str]:
    """One for each named solid line, if there are several."""
    solid = [bool(series.label) and series.style == "line" for series in all_series]
    symbols = cycle(_SYMBOLS)
    return [next(symbols) if marked and sum(solid) > 1 else "" for marked in solid]


def _draw_symbol(paint: Painter, pixel: Sequence[float], symbol: str, ink: Ink) -> None:
    image = paint.lettering(symbol, ink, "small")
    x, y = image.get_bounding_rect().center
    paint.blit(image, (round(pixel[0]) - x, round(pixel[1]) - y))


def _draw_key(paint: Painter, rect: Rect, entries: Iterable[tuple[Series, Ink, str]]) -> int:
    """Name the series along the top, and say how far down that reached."""
    px, line = paint.px, paint.line_height("small")
    named = [entry for entry in entries if entry[0].label]
    x, y = rect.topleft
    for series, ink, symbol in named:
        width = paint.width(series.label, "small")
        if x > rect.x and x + px(22) + width > rect.right:
            x, y = rect.x, y + line
        ends = [x + px(9)] if series.style in UNJOINED else [x, x + px(18)]
        _draw_series(paint, np.array([(end, y + line // 2) for end in ends], float), series.style, ink)
        _draw_symbol(paint, (x + px(9), y + line // 2), symbol, ink)
        paint.text(series.label, Rect(x + px(22), y, rect.right - x - px(22), line), "muted", "small")
        x += width + px(34)
    return y + line + px(2) if named else y


def inside_frame(paint: Painter, frame: Rect) -> Rect:
    return frame.inflate(-paint.px(20), -paint.px(12))


def draw_axes(
    paint: Painter, frame: Rect, label_top: int, plot_top: int, labels: tuple[str, str], ranges: Ranges
) -> tuple[Rect, Axis, Axis]:
    """The labels, numbers and grid, x before y. Returns the room that is left to plot in, and its axes."""
    px, line, inner = paint.px, paint.line_height("small"), inside_frame(paint, frame)
    height = max(1, inner.bottom - plot_top - 2 * line - px(2))
    up = Axis.covering(*ranges[1], height // px(24))
    gutter = max((paint.width(text, "small") for text in up.ticks.values()), default=0) + px(6)
    plot = Rect(inner.x + gutter, plot_top, max(1, inner.width - gutter - px(4)), height)
    across = Axis.covering(*ranges[0], plot.width // px(52))
    below = Rect(plot.x, inner.bottom - line, plot.width, line)
    paint.text(across.titled(labels[0]), below, "text", "small", 0.5)
    paint.text(up.titled(labels[1]), Rect(inner.x, label_top, inner.width, line), "text", "small")
    _draw_grid(paint, frame, plot, across, up)
    return plot, across, up


def _draw_grid(paint: Painter, frame: Rect, plot: Rect, across: Axis, up: Axis) -> None:
    px, line = paint.px, paint.line_height("small")
    for value, text in up.ticks.items():
        y = plot.bottom - round(float(up.fraction(value)) * plot.height)
        paint.fill(Rect(plot.x, y, plot.width, 1), "line" if value else "edge")
        paint.text(text, Rect(frame.x, y - line // 2, plot.x - frame.x - px(5), line), "muted", "small", 1)
    for value, text in across.ticks.items():
        x = plot.x + round(float(across.fraction(value)) * plot.width)
        paint.fill(Rect(x, plot.y, 1, plot.height), "line" if value else "edge")
        width = paint.width(text, "small")
        paint.text(
            text, Rect(x - width // 2, plot.bottom + px(2), width, line).clamp(frame), "muted", "small"
        )


def _draw_series(paint: Painter, pixels: Floats, style: Style, ink: Ink) -> None:
    if style in UNJOINED or len(pixels) == 1:
        for x, y in pixels.round().astype(int).tolist():
            paint.disc((x, y), 4 if len(pixels) < 100 else 2, ink)
    elif style != "dashed":
        paint.path(pixels.tolist(), ink, 1.6)
    elif len(pixels):
        along = np.concatenate([[0], np.hypot(*np.diff(pixels, axis=0).T).cumsum()])
        marks = np.arange(0, along[-1] + 1, max(paint.px(5), along[-1] / _MOST_POINTS))
        ends = np.column_stack([np.interp(marks, along, pixels[:, axis]) for axis in (0, 1)]).tolist()
        for start in range(0, len(ends) - 1, 2):
            paint.path(ends[start : start + 2], ink, 1.6)


def _draw_labels(
    paint: Painter, plot: Rect, pixels: Floats, labels: Sequence[str], taken: list[Rect], lines: list[Floats]
) -> None:
    """Name each point that stands apart, where that covers no other name or point and, if it can, no line."""
    gap, room = paint.px(4), plot.union(plot.move(0, -paint.line_height("small")))
    dots = [Rect(x - gap, y - gap, 2 * gap, 2 * gap) for x, y in pixels.tolist()]
    for dot, label in zip(dots, labels, strict=True):
        name = Rect(0, 0, paint.width(label, "small"), paint.line_height("small"))
        corners = [
            name.move_to(topleft=(dot.right + gap, dot.centery)),
            name.move_to(bottomright=(dot.left - gap, dot.centery)),
            name.move_to(midbottom=dot.midtop),
            name.move_to(topright=dot.bottomright),
        ]
        free = [one for one in corners if room.contains(one) and one.collidelist(taken + dots) < 0]
        if free and len(dot.collidelistall(dots)) == 1:
            taken.append(min(free, key=lambda one: any(_crosses(line, one) for line in lines)))
            paint.text(label, taken[-1], "text", "small")


def _crosses(line: Floats, rect: Rect) -> bool:
    return any(rect.clipline(*ends) for ends in pairwise(line.tolist()))
