"""The Add tab: more planets and meteors, at a click."""

from functools import partial

from solar.app.features import Feature, Shortcut, Tab
from solar.app.open_run import OpenRun
from solar.scenarios import random_meteors, random_planets
from solar.simulation.edits.basic import ClearMeteors
from solar.ui.form import Form
from solar.ui.layout import FILL


class Adding(Feature):
    def __init__(self, run: OpenRun) -> None:
        self.run = run

    def tabs(self) -> list[Tab]:
        return [Tab("Add", "plus", self._build)]

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("M", "Add 100 meteors", partial(self._add_meteors, 100))]

    def _add_planets(self, count: int) -> None:
        run = self.run
        run.apply(lambda: random_planets(run.sim.world, count), run.select_newest if count == 1 else None)

    def _add_meteors(self, count: int) -> None:
        self.run.apply(lambda: random_meteors(self.run.sim.world, count))

    def _build(self, form: Form) -> None:
        run, meteors = self.run, self.run.sim.meteor_count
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
                "Remove all", partial(run.apply, ClearMeteors()), "trash", look="flat", enabled=meteors > 0
            )
