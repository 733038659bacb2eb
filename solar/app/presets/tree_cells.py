"""The switch that shows the tree's cells, under the Physics tab."""

from functools import partial

from solar.app.app import App
from solar.app.features import Feature, Tab
from solar.ui.form import Form
from solar.view.annotations.cells import CellOverlay


class TreeCells(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._overlay = CellOverlay()
        app.view.overlays.append(self._overlay)

    def tabs(self) -> list[Tab]:
        return [Tab("Physics", "orbit", self._build)]

    def _build(self, form: Form) -> None:
        if self.app.sim.settings.gravity == "tree":
            tip = "Space is cut into eighths until each cell holds a few bodies. A far cell pulls as one."
            form.toggle("Show the tree's cells", self._overlay.on, partial(setattr, self._overlay, "on"), tip)
