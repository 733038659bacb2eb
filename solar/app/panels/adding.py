"""The Add tab: more planets and meteors, at a click."""

from functools import partial

from solar.app.features import Feature, Shortcut, Tab
from solar.scenarios import random_meteors, random_planets
from solar.simulation.edits.basic import ClearMeteors
from solar.ui.form import Form
from solar.ui.layout import FILL


class Adding(Feature):
    def tabs(self) -> list[Tab]:
        return [Tab("Add", "plus", self._build)]

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("M", "Add 100 meteors", partial(self._add_meteors, 100))]

    def _add_planets(self, count: int) -> None:
        app = self.app
        app.apply(random_planets(app.sim.world, count))
        if count == 1:
            app.select(int(app.sim.bodies.ids[-1]))

    def _add_meteors(self, count: int) -> None:
        self.app.apply(random_meteors(self.app.sim.world, count))

    def _build(self, form: Form) -> None:
        app, meteors = self.app, self.app.sim.meteor_count
        if form.section("Planets"):
            form.hint("Each has a random size and orbit. The bin in the Body tab removes one.")
            for cell, count in zip(form.columns(FILL, FILL, FILL), (1, 10, 100), strict=True):
                cell.button(f"+{count}", partial(self._add_planets, count), "planet")
        if form.section("Meteors"):
            form.hint(
                "They have no mass, and feel every body. Each one's line points along its acceleration."
            )
            for cell, count in zip(form.columns(FILL, FILL, FILL), (1, 100, 1000), strict=True):
                cell.button(f"+{count:,}", partial(self._add_meteors, count), "star")
            count_cell, clear = form.columns(FILL, 120)
            count_cell.label(f"{meteors:,} in flight", "muted")
            clear.button(
                "Remove all", partial(app.apply, ClearMeteors()), "trash", look="flat", enabled=meteors > 0
            )
