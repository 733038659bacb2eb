"""The strip of live graphs below the scene."""

from functools import partial

from solar.app.features import Dock
from solar.app.lab.cards.graphs import GraphsCard
from solar.app.lab.cards.kepler import KeplerCard
from solar.ui.form import Form
from solar.ui.layout import FILL

_HEIGHT, _NARROWEST, _ROOMY = 236, 215, 600
_PERIOD = 0.1  # s between redraws while time runs


class ChartDock:
    def __init__(self, graphs: GraphsCard, kepler: KeplerCard) -> None:
        self.graphs, self.kepler = graphs, kepler
        self._shown = ""  # when there is room for only one

    def docks(self) -> list[Dock]:
        wanted = self.graphs.on or self.kepler.on
        return [Dock("graphs", "bottom", _HEIGHT, self._build, period=_PERIOD)] if wanted else []

    def _build(self, form: Form) -> None:
        names = ["Kepler"] * self.kepler.on + list(self.graphs.instruments.graphs)
        if len(names) > max(1, form.width // _NARROWEST):
            self._shown = self._shown if self._shown in names else names[0]
            titles, show = {name: name.capitalize() for name in names}, partial(setattr, self, "_shown")
            form.space(-6)
            form.choice("Graph on show", titles, self._shown, show, caption=False)
            names = [self._shown]
        height = max(90.0, form.room - 1)
        for cell, name in zip(form.columns(*[FILL] * len(names)), names, strict=True):
            chart = self.kepler.chart() if name == "Kepler" else self.graphs.chart(name, cell.width > _ROOMY)
            cell.chart(chart, height)
