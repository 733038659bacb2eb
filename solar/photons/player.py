"""The photon walk in the window: its model, its sliders and its live plots."""

from functools import partial
from typing import Any

from solar.app.features import Dock, Feature, Tab
from solar.app.model import PlayableModel, TimelineMark
from solar.app.open_run import OpenRun
from solar.app.panels.set_up import TAB, parameter_control, scenario_tab
from solar.app.window import Window
from solar.base.report import Report
from solar.base.units import format_quantity
from solar.photons import PhotonWalk, Release
from solar.photons.overlay import PhotonOverlay
from solar.scenarios import Scenario
from solar.scenarios.builders.photon_walk import parameters_for
from solar.ui.form import Form
from solar.view.view import View


def model_for(scenario: Scenario) -> PlayableModel | None:
    return PhotonModel(scenario) if isinstance(scenario.model, PhotonWalk) else None


def features(window: Window, run: OpenRun) -> list[Feature]:
    return [Photons(window, run.model, run.view)] if isinstance(run.model, PhotonModel) else []


class PhotonModel(PlayableModel):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.walk = PhotonWalk(scenario.model.saved())  # a copy, so that Reset finds the first as it was
        self.walk.findings()  # a saved walk is worked out again here, while the window is still loading
        self._undone: list[Release] = []
        self._gesture: int | None = None

    @property
    def timeline(self) -> PhotonWalk:
        return self.walk

    def marks(self) -> list[TimelineMark]:
        return [TimelineMark(release.time, release.text, True) for release in self.walk.releases[1:]]

    def set_off(self, gesture: int, **changes: Any) -> None:
        """The changes of one drag are one release, and one undo."""
        self.walk.set_off(replacing=gesture == self._gesture and self.can_undo, **changes)
        self._gesture, self._undone = gesture, []

    @property
    def can_undo(self) -> bool:
        return self.walk.release is not self.walk.releases[0]

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> str:
        self._undone.append(self.walk.take_back())
        return self._undone[-1].text

    def redo(self) -> str:
        release = self._undone.pop()
        self.walk.seek(release.time)
        self.walk.set_off(free_path=release.free_path, count=release.count)
        return release.text

    def capture(self, **extras: Any) -> Report:
        return self.walk.report()


class Photons(Feature):
    def __init__(self, window: Window, model: PhotonModel, view: View) -> None:
        self.window, self._model, self._walk = window, model, model.walk
        self._plots = True
        view.overlays.append(PhotonOverlay(self._walk))
        window.tab = TAB

    def tabs(self) -> list[Tab]:
        return scenario_tab(self._build)

    def docks(self) -> list[Dock]:
        return [Dock("photon plots", "left", 310, self._build_plots)] if self._plots else []

    def _set(self, name: str, value: float) -> None:
        self._model.set_off(self.window.gesture, **{name: value})

    def _build(self, form: Form) -> None:
        found, (free_path, photons) = self._walk.findings(), parameters_for(self._walk.radius)
        form.hint(self._model.scenario.summary)
        parameter_control(form, free_path, found.free_path, partial(self._set, "free_path"))
        parameter_control(form, photons, found.count, partial(self._set, "count"))
        form.hint("A change sets every photon off again from the centre.")
        form.toggle("plots", "Plots", self._plots, partial(setattr, self, "_plots"))
        if form.section("spread", "Spread"):
            tip = "Of the best line through the origin, for mean r² against N"
            form.readout("Gradient", _shown(found.gradient, "area"), tip)
            form.readout("Theory: 2λ²", _shown(2 * found.free_path**2, "area"))
        if form.section("escape", "Escape"):
            form.readout("Out so far", f"{len(found.escape_times):,} of {found.count:,}")
            form.readout("Theory: diffusion", f"{found.expected_out:,.0f}")
            form.readout(
                "Mean time", _shown(found.mean_escape_time, "time"), "Known once the last one is out"
            )
            form.readout("Theory: (R²/2λ + 0.71R)/c", _shown(found.expected_escape_time, "time"))

    def _build_plots(self, form: Form) -> None:
        found, height = self._walk.findings(), max(150, form.room / 2 - 8)
        for _, chart in (found.spread(), found.histogram()):
            form.chart(chart, height)


def _shown(value: float | None, dimension: Any) -> str:
    return "not yet" if value is None else format_quantity(value, dimension)
