"""The strip of live graphs below the scene."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from solar.app.features import Dock
from solar.ui.chart import Chart
from solar.ui.form import Form
from solar.ui.layout import FILL

if TYPE_CHECKING:
    from solar.app.lab.bench import Bench

_HEIGHT, _NARROWEST = 236, 215
_PERIOD = 0.1  # s between redraws while time runs


class ChartDock:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._shown = ""  # when there is room for only one

    def docks(self) -> list[Dock]:
        wanted = self.bench.graphs.on or self.bench.kepler.on
        return [Dock("graphs", "bottom", _HEIGHT, self._build, period=_PERIOD)] if wanted else []

    def _charts(self) -> dict[str, Callable[[], Chart]]:
        bench = self.bench
        charts: dict[str, Callable[[], Chart]] = {"Kepler": bench.kepler.chart} if bench.kepler.on else {}
        return charts | {
            name.capitalize(): partial(bench.graphs.chart, name) for name in bench.instruments.graphs
        }

    def _build(self, form: Form) -> None:
        charts = self._charts()
        if len(charts) > max(1, form.width // _NARROWEST):
            self._shown = self._shown if self._shown in charts else next(iter(charts))
            form.space(-6)
            names, show = {name: name for name in charts}, partial(setattr, self, "_shown")
            form.choice("Graph on show", names, self._shown, show, caption=False)
            charts = {self._shown: charts[self._shown]}
        height = max(90.0, form.room - 1)
        for cell, chart in zip(form.columns(*[FILL] * len(charts)), charts.values(), strict=True):
            cell.chart(chart(), height)
