"""Takes the window through a lesson: sets each step up, does it on request, and marks the answers."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from solar.app.features import Feature
from solar.app.open_run import Opener, OpenRun
from solar.app.orbit_model import OrbitModel
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.base.notation import NotOneNumber
from solar.lessons import Progress
from solar.lessons.actions import Action, Wait
from solar.lessons.lesson import Arrangement, Question, Step, arrangements
from solar.lessons.solutions import run_up_to
from solar.measure.instruments import Instruments
from solar.platform.runner import Job
from solar.scenarios import Scenario
from solar.simulation.simulation import Simulation
from solar.sky.panels.clock import SkyClock
from solar.view.options import ViewTable

_LONGEST_SHOW = 5.0  # s of real time for "Do it for me" to spend on one stretch of the run


class Check(NamedTuple):
    question: Question
    remark: str = ""  # why the answer was not marked, and so cost no try


def arrange(window: Window, run: OpenRun, instruments: Instruments, display: Arrangement) -> None:
    run.view.options.update(display.view)
    if run.sim.bodies.is_named(display.select):
        run.select(run.sim.bodies.id_of(display.select))
    instruments.update(display.instruments)
    if display.tab:
        tab = display.tab.lower()  # a lesson file gives the id a capital
        window.show_tab("measure" if tab == "notes" else tab)
    if display.speed:
        run.playback.usual_speed = run.playback.speed = display.speed


class Guide(Feature):
    def __init__(self, window: Window, run: OpenRun, instruments: Instruments, opener: Opener) -> None:
        self.window, self.run, self.work = window, run, run.work
        self._instruments, self._opener = instruments, opener
        self.lesson = self.progress.lesson
        window.jobs.watch(self.work.right_answers, doing="Measuring…")  # a fault is told at once
        self._to_do: deque[Action | Wait | Arrangement] = deque()
        self._waiting_for: float | None = None
        self._own_speed = run.playback.speed
        self.latest_check: Check | None = None
        self._index: int | None = self._page  # of the step whose scene this run is
        self._asked_for: int | None = self._page  # the scene that is on its way, or else this one
        self._tab = ""  # that was on show when the student left it
        self._setting_up: Job[Simulation] | None = None
        run.playback.pause()
        self._hide()
        if self.work.just_resumed:
            self._resume()
        else:
            self._arrange_afresh(0 if self.work.needs_setting_up else self._page)
        self.work.just_resumed = False

    def _hide(self) -> None:
        """In homework, doing one step's experiment in another step's scene shows no more of its answers."""
        changes = self.run.sim.changes if self.lesson.limited else ()
        changed = {name for change in changes for name in change.bodies}
        self.run.hide(self.progress.hidden_in(self.lesson.experiments_tried(self._page, changed)))

    def _resume(self) -> None:
        """A session holds one run, which may be that of another experiment than its step's."""
        lesson, progress, index = self.lesson, self.progress, self._page
        if lesson.experiment_of(index) != progress.experiment:
            reached = range(len(lesson.steps[: progress.furthest + 1]))
            index = max((k for k in reached if lesson.experiment_of(k) == progress.experiment), default=0)
        self._index = self._asked_for = index
        self._show_latest_tab(index)
        self.run.playback.stop_at = self._pause_ahead(lesson.steps[index].display)

    @property
    def progress(self) -> Progress:
        assert self.work.progress
        return self.work.progress

    @property
    def step(self) -> Step | None:
        """None on the summary, after the last."""
        steps, index = self.lesson.steps, self.progress.step
        return steps[index] if index < len(steps) else None

    @property
    def _page(self) -> int:
        """The step whose scene is wanted. The summary has the last one's."""
        return min(self.progress.step, len(self.lesson.steps) - 1)

    @property
    def is_set_up(self) -> bool:
        """False in the moment between turning to a step and its scene being ready."""
        return self._index == self._page

    @property
    def step_on_show(self) -> Step | None:
        """The one whose scene is in the window, and whose controls therefore work."""
        return self.lesson.steps[self._index] if self.step and self._index is not None else None

    # Moving through the lesson. Each step has a run of its own, so that no other can spoil its scene.

    def turn(self, pages: int) -> None:
        self.finish_reply()
        self.progress.go_to(self.progress.step + pages)
        self.window.gui.focus_on(None)
        self._show_scene()

    def _show_scene(self) -> None:
        """As the student left it, or else as its step begins."""
        self._ask_for(self._page)
        if self.is_set_up:
            return
        if left := self.work.runs.get(self._page):
            self._leave()
            self.window.tab = left.feature(Guide)._tab
            self._opener.show(left)
        else:
            self.set_up()

    def _leave(self) -> None:
        self.run.playback.pause()
        self.progress.experiment = self.lesson.experiment_of(self._page)
        self._tab, self._asked_for = self.window.tab, self._index
        if self._index is not None:
            self.work.runs[self._index] = self.run

    def _ask_for(self, index: int) -> None:
        self._asked_for = index
        if self._setting_up:
            self._setting_up.stop()

    def demonstrate(self) -> None:
        self.progress.demonstrated.add(self.progress.step)
        self.set_up(demonstrate=True)

    def set_up(self, demonstrate: bool = False) -> None:
        """Start this step's experiment afresh, with its earlier steps done. The notebook is kept."""
        run, index = self.run, self._page

        def change(sim: Simulation) -> None:
            if self._opener.run is not run or self._page != index:
                return
            self._leave()
            self._opener.begin(OrbitModel(self._scenario_of(index), sim), self.work)
            if run.changed:
                self._opener.run.count_as_changed()
            if demonstrate:
                self._opener.run.feature(Guide)._to_do.extend(self.lesson.steps[index].actions)

        self._ask_for(index)
        work = partial(run_up_to, self.lesson, index)
        earlier = (action for step in self.lesson.steps_before(index) for action in step.actions)
        if self.window.compiling or any(isinstance(action, Wait) for action in earlier):
            self._setting_up = self.window.jobs.start(work, change, "Setting up…")
        else:
            change(work())

    def _scenario_of(self, index: int) -> Scenario:
        world = self.lesson.start_of(index)
        return replace(self.run.scenario, world=world, resume=None, sections={}, notes=())

    def for_reset(self, scenario: Scenario) -> Scenario:
        index = self._page
        return replace(self._scenario_of(index), resume=lambda _: run_up_to(self.lesson, index))

    def _arrange_afresh(self, index: int) -> None:
        """As the steps of its experiment, up to this one, would have left the window."""
        self.run.view.options = ViewTable(self.run.scenario.view)
        self._instruments.take(self.run.scenario.instruments)
        for display in arrangements(self.lesson.steps_before(index)):
            self._arrange(display)
        self._show_latest_tab(index)
        self._arrange(self.lesson.steps[index].display)

    def _show_latest_tab(self, index: int) -> None:
        """Unlike the rest of an arrangement, a tab outlasts its experiment."""
        step = self.lesson.steps[index]
        displays = [*arrangements(self.lesson.as_written[: step.number - 1]), step.display]
        self.window.tab = ""
        self._arrange(Arrangement(tab=next((one.tab for one in reversed(displays) if one.tab), "")))

    def _arrange(self, display: Arrangement) -> None:
        arrange(self.window, self.run, self._instruments, display)
        if not self.demonstrating:
            self.run.playback.stop_at = self._pause_ahead(display)

    def _pause_ahead(self, display: Arrangement) -> float | None:
        return display.pause_at if display.pause_at and display.pause_at > self.run.sim.time else None

    # "Do it for me"

    @property
    def demonstrating(self) -> bool:
        return bool(self._to_do) or self._waiting_for is not None

    def carry_out(self, actions: Iterable[Action | Wait | Arrangement]) -> None:
        self._to_do.extend(actions)
        self.tick(0.0)

    def tick(self, elapsed: float) -> None:
        run = self.run
        self._hide()
        if self.work.needs_setting_up:
            self.work.needs_setting_up, self._index, self._asked_for = False, None, None
            self.work.runs.clear()
        if self._asked_for != self._page:
            self._show_scene()
            return
        if self._waiting_for is not None and not run.playback.moving:
            if run.sim.time < self._waiting_for * (1 - 1e-12):  # the student has taken over
                self._to_do.clear()
            run.playback.speed, self._waiting_for = self._own_speed, None
        while self._to_do and self._waiting_for is None and not run.waiting_edits:
            self._do(self._to_do.popleft())
            self.window.refresh()

    def _do(self, action: Action | Wait | Arrangement) -> None:
        run = self.run
        if isinstance(action, Arrangement):
            self._arrange(action)
        elif isinstance(action, Action):
            run.apply(lambda: action.edit(run.sim.world), None if self.lesson.simple else self._tell_change)
        else:
            duration, self._own_speed = action.duration(run.sim), run.playback.speed
            self._waiting_for = run.sim.time + duration
            if action.at_once or duration < 0:
                run.feature(SkyClock).go_to(self._waiting_for)
            else:
                run.playback.set_speed(max(self._own_speed, duration / _LONGEST_SHOW))
                run.playback.play(until=self._waiting_for)

    def _tell_change(self) -> None:
        self.window.toast(self.run.sim.changes[-1].withholding(self.run.hidden).text, topic="run")

    # Answers.

    def type_reply(self, words: str) -> None:
        """Until it is finished, it brings no explanation, and is not fixed as a prediction."""
        progress = self.progress
        if not progress.replied(progress.step):
            progress.typing.add(progress.step)
        progress.reply(words)

    def finish_reply(self) -> None:
        self.progress.typing.discard(self.progress.step)

    def check(self, question: Question) -> None:
        answer = self.progress.answer_to(question)
        if not answer.typed.strip():
            remark = "Choose an answer first." if question.choices else "Type your answer in the box first."
            self.latest_check = Check(question, remark)
            return
        if not (formula := question.measure):
            self._mark(question, {}, None)
            return
        at_once = bool(self.work.measured) and not formula.looks_ahead
        sim = None if not self.is_set_up else self.run.sim if at_once else self.run.sim.fork()
        typed, right_answers = answer.typed, self.work.right_answers

        def measure() -> tuple[dict[str, float], float | None]:
            measured = right_answers.result()
            with suppress(SolarError):
                return measured, formula.value(sim, measured) if sim else None
            return measured, None

        def mark(values: tuple[dict[str, float], float | None]) -> None:
            if answer.typed == typed and not answer.settled:
                self._mark(question, *values)

        if at_once:
            mark(measure())
        else:
            self.window.jobs.start(measure, mark, "Measuring…")

    def _mark(self, question: Question, measured: dict[str, float], own: float | None) -> None:
        typed = self.progress.answer_to(question).typed
        self.work.recall_tries()
        try:
            if not (answer := self.progress.answer_to(question)).settled:
                answer.typed = typed
                answer.mark(question, measured, own)
            self.latest_check = Check(question)
        except SolarError as error:
            is_beyond_them = self.lesson.simple and isinstance(error, NotOneNumber)  # it shows standard form
            remark = "Type one number, like 12 or 2.5." if is_beyond_them else str(error)
            self.latest_check = Check(question, remark)

    def give_up(self, question: Question) -> None:
        self.progress.answer_to(question).shown = True
