"""The state of the window: the run on show, and what any panel or tool may do to it."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from solar.app.announcer import Announcer
from solar.app.display import Display
from solar.app.exports import Exports
from solar.app.features import Feature, Tool
from solar.app.jobs import Jobs
from solar.app.playback import Playback
from solar.app.pointer import Pointer
from solar.app.preferences import Preferences
from solar.app.sessions import Sessions
from solar.app.stage import Stage, stage_for
from solar.app.workspace import Workspace
from solar.base.errors import SolarError
from solar.base.units import parse_quantity
from solar.files import load_scenario
from solar.scenarios import Scenario
from solar.simulation.edits.basic import Edit
from solar.simulation.simulation import Simulation
from solar.ui.controls import Control
from solar.ui.desk import Desk
from solar.ui.theme import themes
from solar.view.options import ViewOptions
from solar.view.view import View

_PARTS_OF_A_RUN = ("view", "stage", "scenario", "playback", "tools", "pointer", "announcer", "features")
_FEW_BODIES = 50  # among more than this, the first is selected at the start only if it outweighs the rest


def _view_options(scenario: Scenario) -> ViewOptions:
    return ViewOptions.from_table(scenario.sections.get("view", scenario.view))


class App:
    def __init__(
        self,
        display: Display,
        home: Path,
        folder: Path,
        stages: Sequence[type[Stage]],
        features: Sequence[type[Feature]],
        automatic_export: bool = True,
    ) -> None:
        self.display, self.home = display, home
        self._stage_kinds, self._feature_kinds = stages, features
        self.preferences = Preferences.load(home)
        self.desk = Desk(themes()[self.preferences.theme])
        self.toast = self.desk.overlays.toast
        self.jobs = Jobs(self.fail, self.refresh)
        self.workspace = Workspace(self)
        self.exports = Exports(self, folder, automatic_export)
        self.sessions = Sessions(self)
        # Counts presses of buttons and keys, since the edits of one drag are one undo. It starts beyond
        # any number in a saved session.
        self.gesture = time.time_ns() // 1000
        self.scene_stale = True
        self.running = True
        self._openings = 0

    # The run

    def begin(self, stage: Stage) -> None:
        """Put a run on show."""
        scenario = stage.scenario
        self.view = View(_view_options(scenario))
        self.stage, self.scenario, self.view.hidden = stage, scenario, stage.hidden
        self.playback = Playback(stage, scenario.speed)
        self.tools: list[Tool] = []
        self.pointer, self.announcer = Pointer(self), Announcer(self)
        self._restore(saved if isinstance(saved := scenario.sections.get("window"), dict) else {})
        self.features: list[Feature] = []
        self.features += [kind(self) for kind in self._feature_kinds if kind.suits(self)]
        self._show_run()

    def _show_run(self) -> None:
        self.desk.let_go()
        self.workspace.begin()
        self.display.window.title = f"{self.scenario.title} – Solar"
        self.refresh()

    def _way_back(self) -> Callable[[], None]:
        """A function that puts the present run on show again."""
        parts = {name: getattr(self, name) for name in _PARTS_OF_A_RUN}

        def go_back() -> None:
            vars(self).update(parts)
            self._show_run()

        return go_back

    def _restore(self, saved: dict[str, Any]) -> None:
        if self.stage.sim and len(bodies := self.sim.bodies):
            if bodies.is_named(focus := self.view.options.focus):
                self.select(bodies.id_of(focus))
            elif len(bodies) <= _FEW_BODIES or bodies.masses[0] > bodies.masses.sum() / 2:
                self.select(int(bodies.ids[0]))
        if saved:
            self.playback.pause()
            self.playback.set_speed(parse_quantity(saved.get("speed", self.playback.speed), "time"))
            selected = saved.get("selected")
            self.view.selected = selected if type(selected) is int and 0 <= selected < 2**62 else None
            if self.selected is not None:
                self.select(self.selected)

    def sections(self) -> dict[str, Any]:
        """All that a saved session holds besides the model."""
        own = {
            "view": self.view.options.to_table(),
            "window": {"speed": self.playback.speed, "selected": self.selected},
        }
        return own | {feature.section: feature.state() for feature in self.features if feature.section}

    def open(self, source: str | Path) -> None:
        """Change to a built-in scenario or a file."""
        self.replace_run(lambda: load_scenario(source), self.introduce)

    def vary(self, **changes: Any) -> None:
        """Start this scenario again with another `date` or other `parameters`, as it is being looked at."""
        scenario, options, speed = self.scenario, self.view.options, self.playback.speed

        def keep_looking() -> None:
            self.view.options, self.playback.speed = options, speed

        self.replace_run(lambda: scenario.varied(**changes), keep_looking)

    def reset(self) -> None:
        """Back to the scenario as it was opened."""
        scenario, playing, go_back = self.scenario, self.playback.playing, self._way_back()

        def announce() -> None:
            self.playback.playing &= playing
            self.toast("Everything is as it began.", actions={"Take me back": go_back}, topic="run")

        self.replace_run(lambda: scenario, announce)

    def replace_run(self, load: Callable[[], Scenario], then: Callable[[], object]) -> None:
        """Load on another thread. The present run goes on until that has worked, and is then exported."""

        def prepare() -> Stage:
            scenario = load()
            _view_options(scenario)  # to refuse bad ones in good time
            return stage_for(scenario, self._stage_kinds)

        def change(stage: Stage) -> None:
            if opening == self._openings:  # else a later choice has overtaken this one
                self.exports.end_run()
                if stage.scenario.name != self.scenario.name:
                    self.workspace.tab = ""  # its first
                self._begin_or_keep(stage)
                self.exports.begin()
                then()

        opening = self._openings = self._openings + 1
        self.jobs.start(prepare, change, "Opening…")

    def _begin_or_keep(self, stage: Stage) -> None:
        """A feature may still refuse the scenario, as the lesson panel does a faulty lesson."""
        go_back = self._way_back()
        try:
            self.begin(stage)
        except SolarError:
            go_back()
            raise

    def introduce(self) -> None:
        """Say what to look for, and what was assumed in reading the file."""
        overlays, scenario = self.desk.overlays, self.scenario
        for topic in ("run", "news", "notes", "welcome"):
            overlays.withdraw(topic)
        self.desk.update()
        said_already = any(scenario.summary in panel.words for panel in self.desk.panels)
        if scenario.summary and not (scenario.lesson or said_already):
            self.toast(scenario.summary, topic="run")
        if scenario.notes:
            self.toast("\n".join(scenario.notes), "warning", topic="notes", stay=True)

    # For panels and tools

    @property
    def sim(self) -> Simulation:
        assert self.stage.sim is not None, "only a feature that suits a simulation asks for it"
        return self.stage.sim

    @property
    def selected(self) -> int | None:
        """The id of the selected body, while there is such a body."""
        body, sim = self.view.selected, self.stage.sim
        return body if sim and body is not None and sim.bodies.has(body) else None

    def select(self, body: int | None) -> None:
        self.view.selected = body
        if body is not None:
            self.sim.watch(body)
        self.refresh()

    def apply(self, edit: Edit) -> None:
        """Change the world. A refusal raises SolarError, which the window shows."""
        self.sim.apply(edit, gesture=self.gesture)
        self.desk.overlays.withdraw("welcome")
        self.refresh()

    def hides(self, name: str | None = None) -> bool:
        """Whether a lesson is hiding this body's mass; with no name, anyone's. Whatever would give a
        mass away (a density, a force, an energy) asks here before it is shown."""
        return bool(self.view.hidden) if name is None else f"{name}.mass" in self.view.hidden

    def undo(self) -> None:
        if self.stage.can_undo:
            self.playback.pause()
            self.toast(f"Undone. {self.stage.undo()}", topic="run")

    def redo(self) -> None:
        if self.stage.can_redo:
            self.playback.pause()
            self.toast(f"Redone. {self.stage.redo()}", topic="run")

    def restart(self) -> None:
        self.playback.go_to(self.stage.set_up_at)

    def prefer(self, **changes: Any) -> None:
        if "full_screen" in changes and changes["full_screen"] != self.display.full_screen:
            self.display.set_full_screen(changes["full_screen"])
        if (preferences := replace(self.preferences, **changes)) != self.preferences:
            self.preferences = preferences
            preferences.save(self.home)

    @property
    def dragging(self) -> bool:
        return self.pointer.busy or (isinstance(self.desk.held, Control) and self.desk.held.drags)

    def refresh(self) -> None:
        """Draw the scene and the panels afresh. Input on a panel does this by itself. During a drag, which
        may ask at every frame, the panels that are not being dragged keep to their usual pace."""
        self.scene_stale = True
        if not self.dragging:
            self.desk.refresh()

    def fail(self, error: SolarError) -> None:
        self.toast(str(error), "error")
        self.refresh()
