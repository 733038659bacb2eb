"""What lasts as long as one run is open: its model, its view, its playback and its features."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar

from solar.app.features import Feature, Tool
from solar.app.model import PlayableModel, TimelineMark
from solar.app.playback import Playback
from solar.app.window import Window
from solar.base.constants import AU
from solar.base.readings import Hidden
from solar.base.units import parse_quantity
from solar.scenarios import Scenario
from solar.simulation.edits.basic import Configure, Edit
from solar.simulation.simulation import Simulation
from solar.simulation.state.body_state import BodyState
from solar.view.options import ViewTable
from solar.view.view import View
from solar.work.student_work import StudentWork

AnyFeature = TypeVar("AnyFeature", bound=Feature)

_RETRY_EVERY = 0.25  # s
_WAITING = "This will happen as soon as Solar has got ready for it. You can carry on meanwhile."
_WIDER_THAN_PLANETS = 1000 * AU  # gravity that is softened over more than this is between crowds of stars
_FEW_BODIES = 50  # among more than this, the first is selected at the start only if it outweighs the rest


def view_options(scenario: Scenario) -> ViewTable:
    return ViewTable(scenario.sections.get("view", scenario.view))


class OpenRun:
    def __init__(self, window: Window, model: PlayableModel, work: StudentWork) -> None:
        self._window, self.model, self.scenario, self.work = window, model, model.scenario, work
        self.view = View(view_options(self.scenario), model.sim)
        self.view.everyday_units = model.omits_figures = self.is_simple
        self.playback = Playback(model, self.scenario.speed)
        self.draft: Scenario | None = None  # the lesson that is being written in it
        self.export_folder: Path | None = None  # its own, once Export has been pressed
        self.tools: list[Tool] = []
        self.features: list[Feature] = []
        self.waiting_edits: deque[Callable[[], bool]] = deque()  # for a kernel that is being compiled
        self._retry_at = 0.0
        self._restore(saved if isinstance(saved := self.scenario.sections.get("window"), dict) else {})
        self._as_opened: object = ([mark.time for mark in self.edits], work.changes)

    @property
    def edits(self) -> list[TimelineMark]:
        return [mark for mark in self.model.marks() if mark.edit]

    @property
    def changed(self) -> bool:
        """Whether anybody has edited its world, or written anything, as against only watching."""
        return ([mark.time for mark in self.edits], self.work.changes) != self._as_opened

    @property
    def is_simple(self) -> bool:
        """Whether it is a lesson for young pupils, with everyday units and only its own controls."""
        return bool(self.work.progress and self.work.progress.lesson.simple)

    @property
    def is_star_field(self) -> bool:
        """Whether its bodies stand for galaxies, clusters or gas, which have no ground or regular orbits."""
        start = self.scenario.world
        return bool(start and start.settings.softening > _WIDER_THAN_PLANETS)

    def count_as_changed(self) -> None:
        self._as_opened = None

    def _restore(self, saved: dict[str, Any]) -> None:
        if self.model.sim and len(bodies := self.sim.bodies):
            if bodies.is_named(focus := self.view.options.camera.focus):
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
        return {
            "view": self.view.options.to_table(),
            "window": {"speed": self.playback.speed, "selected": self.selected},
            **{feature.section: feature.state() for feature in self.features if feature.section},
            **self.work.sections(),
        }

    def capture_session(self) -> Any:
        return self.model.capture_session(self.sections())

    def capture(self) -> Any:
        """The run and the student's work, for the export."""
        extras = self.work.export_extras()
        for feature in self.features:
            extras |= feature.export_extras()
        return self.model.capture(selected=self.selected, hidden=self.hidden, **extras)

    def scenario_for_reset(self) -> Scenario:
        scenario = self.scenario
        for feature in self.features:
            scenario = feature.for_reset(scenario)
        return scenario

    def feature(self, kind: type[AnyFeature]) -> AnyFeature:
        return next(feature for feature in self.features if isinstance(feature, kind))

    @property
    def sim(self) -> Simulation:
        assert self.model.sim is not None, "only a feature of a run with bodies asks for it"
        return self.model.sim

    @property
    def selected(self) -> int | None:
        """The id of the selected body, while there is such a body."""
        body, sim = self.view.selected, self.model.sim
        return body if sim and body is not None and sim.bodies.has(body) else None

    def state_of(self, body: int) -> BodyState:
        return BodyState.of(self.sim.bodies, self.sim.settings, body)

    def id_named(self, name: str) -> int | None:
        return self.sim.bodies.id_of(name) if self.sim.bodies.is_named(name) else None

    def select(self, body: int | None) -> None:
        self.view.selected = body
        if body is not None:
            self.sim.watch(body)
        self._window.refresh()

    def select_newest(self) -> None:
        self.select(int(self.sim.bodies.ids[-1]))

    def apply(self, edit: Edit | Callable[[], Edit], then: Callable[[], object] | None = None) -> None:
        """Change the world, now or as soon as the kernels for it are compiled. An edit that depends on the
        world is given as a function that makes it. A refusal raises SolarError, which the window shows."""
        window, gesture = self._window, self._window.gesture

        def attempt() -> bool:
            made, before = edit() if callable(edit) else edit, self.sim.world_without_meteors
            if not self.sim.is_ready_for(made):
                return False
            self.sim.apply(made, gesture=gesture)
            for feature in self.features:
                feature.edited(made, before)
            window.gui.popups.withdraw("welcome")
            window.refresh()
            if then:
                then()
            return True

        if not attempt():
            self.waiting_edits.append(attempt)
            window.toast(
                _WAITING, actions=[("cancel", "Cancel", self.waiting_edits.clear)], topic="waiting", stay=True
            )

    def retry_waiting_edits(self) -> None:
        gui = self._window.gui
        if self.waiting_edits and gui.clock() >= self._retry_at:
            attempt = self.waiting_edits.popleft()
            if not attempt():
                self.waiting_edits.appendleft(attempt)
                self._retry_at = gui.clock() + _RETRY_EVERY
        if not self.waiting_edits:
            gui.popups.withdraw("waiting")

    def configure(self, setting: str, value: object) -> None:
        self.apply(Configure({setting: value}))

    @property
    def hidden(self) -> Hidden:
        return self.model.hidden

    def hide(self, hidden: Hidden) -> None:
        self.model.hidden = self.view.hidden = hidden

    def undo(self) -> None:
        if self.model.can_undo:
            self.playback.pause()
            self._window.toast(f"Undone. {self.model.undo()}", topic="run")

    def redo(self) -> None:
        if self.model.can_redo:
            self.playback.pause()
            self._window.toast(f"Redone. {self.model.redo()}", topic="run")
            if self.model.time < self.model.span[1]:
                self.playback.go_to(self.model.span[1])


class Opener(Protocol):
    """The ways to put another run in place of the open one, for the few panels that do."""

    run: OpenRun

    def open(self, source: str | Path) -> None: ...
    def open_for(self, pupil: str) -> None: ...
    def vary(self, **changes: Any) -> None: ...
    def reset(self) -> None: ...
    def begin(self, model: PlayableModel, work: StudentWork | None = None) -> None: ...
    def show(self, run: OpenRun) -> None: ...
