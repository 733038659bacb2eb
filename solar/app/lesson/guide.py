"""Takes the window through a lesson: sets each step up, does it on request, and marks the answers."""

from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakKeyDictionary

from solar.app.app import App
from solar.app.jobs import in_thread
from solar.app.lab.bench import bench_of
from solar.app.lab.notebook import Notebook
from solar.app.orbit_stage import OrbitStage
from solar.base.errors import SolarError
from solar.lessons import SECTION, Progress, progress_in
from solar.lessons.actions import Action, Wait
from solar.lessons.lesson import Arrangement, Question, Step
from solar.lessons.rehearsal import right_answers, run_up_to
from solar.scenarios import Scenario
from solar.simulation.simulation import Simulation
from solar.view.options import ViewOptions

_LONGEST_SHOW = 5.0  # s of real time for "Do it for me" to spend on one stretch of the run


@dataclass
class _Sitting:
    """What outlasts each experiment, and the Reset button."""

    progress: Progress
    answers: Future[dict[str, float]]
    demonstrate: bool = False  # the next run is being set up by "Do it for me"


_SITTINGS: WeakKeyDictionary[Scenario, _Sitting] = WeakKeyDictionary()


class Guide:
    """Made afresh for each run, as every feature is."""

    def __init__(self, app: App) -> None:
        self.app = app
        resumed = app.scenario not in _SITTINGS and SECTION in app.scenario.sections
        if app.scenario not in _SITTINGS:
            _SITTINGS[app.scenario] = self._sit()
        self._sitting = _SITTINGS[app.scenario]
        self.progress, self.lesson = self._sitting.progress, self._sitting.progress.lesson
        self._to_do: deque[Action | Wait | Arrangement] = deque()
        self._waiting_for: float | None = None
        self._own_speed = app.playback.speed
        app.playback.pause()
        self._hide()
        if app.scenario.resume and SECTION in app.scenario.sections:  # a session's run: the one it saved
            self.progress.experiment = app.scenario.sections[SECTION]["experiment"]
        if not resumed:
            self._arrange_afresh()
        elif self.step and self.on_the_bench:
            app.playback.stop_at = self._pause_ahead(self.step.display)
        if self._sitting.demonstrate and self.step:
            self._to_do.extend(self.step.actions)
        self._sitting.demonstrate = False

    def _sit(self) -> _Sitting:
        progress = progress_in(self.app.scenario)
        assert progress
        answers = in_thread(partial(right_answers, progress.lesson))
        self.app.jobs.watch(answers, lambda _: None)  # so that a fault in the lesson is told at once
        return _Sitting(progress, answers)

    @property
    def step(self) -> Step | None:
        """None on the summary, after the last."""
        steps, index = self.lesson.steps, self.progress.step
        return steps[index] if index < len(steps) else None

    @property
    def on_the_bench(self) -> bool:
        """Whether the experiment that is set up is the one which this step speaks of."""
        return not self.step or self.lesson.experiment_of(self.progress.step) == self.progress.experiment

    @property
    def measured(self) -> dict[str, float]:
        """The right answers, once they have been found."""
        answers = self._sitting.answers
        return answers.result() if answers.done() and not answers.exception() else {}

    # Moving through the lesson.

    def turn(self, pages: int) -> None:
        """Going back only shows the earlier page, so that rereading never spoils an experiment."""
        progress, furthest = self.progress, self.progress.furthest
        progress.go_to(progress.step + pages)
        cut_short = self.showing and self.on_the_bench  # this step may rely on the rest of it
        if self.showing:
            self.app.playback.pause()
            self.tick()
        self._hide()
        self.app.desk.focus_on(None)
        if pages > 0 and self.step:
            later_experiment = self.lesson.experiment_of(progress.step) > progress.experiment
            if later_experiment or cut_short or (progress.step > furthest and self._played_too_soon):
                self.set_up()
            elif self.on_the_bench:
                self._arrange(self.step.display)

    @property
    def _played_too_soon(self) -> bool:
        """This step counts on an untouched world, but the student has already had a go with it."""
        sim, index = self.app.sim, self.progress.step
        untouched = not any(step.actions for step in self.lesson.steps_before(index))
        return untouched and (sim.time > self.lesson.start_of(index).time or bool(sim.changes))

    def begin_again(self) -> None:
        self.app.exports.end_run()
        self._sitting.progress = self.progress = Progress(self.lesson)
        self.set_up()

    def set_up(self, demonstrate: bool = False) -> None:
        """Start this step's experiment afresh, with its earlier steps done. The notebook is kept."""
        app, index = self.app, self.progress.step

        def change(sim: Simulation) -> None:
            if app.scenario is not before or self.progress.step != index:
                return
            self.progress.experiment = self.lesson.experiment_of(index)
            self._sitting.demonstrate = demonstrate
            kept = {Notebook.section: app.sections()[Notebook.section]}
            scenario = replace(
                before, world=self.lesson.start_of(index), resume=None, sections=kept, notes=()
            )
            _SITTINGS[scenario] = self._sitting
            app.begin(OrbitStage(scenario, sim))

        before = app.scenario
        if any(
            isinstance(action, Wait) for step in self.lesson.steps_before(index) for action in step.actions
        ):
            app.jobs.start(partial(run_up_to, self.lesson, index), change, "Setting up…")
        else:
            change(run_up_to(self.lesson, index))

    def _arrange_afresh(self) -> None:
        """As the steps of this experiment, up to the present one, would have left the window."""
        app, progress = self.app, self.progress
        index = progress.step if self.step and self.on_the_bench else progress.experiment
        app.view.options = ViewOptions.from_table(app.scenario.view)
        bench_of(app).instruments.take(app.scenario.instruments)
        for step in self.lesson.steps_before(index):
            for display in (step.display, *step.actions):
                if isinstance(display, Arrangement):
                    self._arrange(display)
        self._arrange(self.lesson.steps[index].display)

    def _arrange(self, display: Arrangement) -> None:
        app, instruments = self.app, bench_of(self.app).instruments
        vars(app.view.options).update(vars(app.view.options.updated(display.view)))
        if app.sim.bodies.is_named(display.select):
            app.select(app.sim.bodies.id_of(display.select))
        vars(instruments).update(vars(instruments.updated(display.instruments)))
        if display.tab:
            app.workspace.show_tab(display.tab)
        if display.speed:
            app.playback.usual_speed = app.playback.speed = display.speed
        if not self.showing:
            app.playback.stop_at = self._pause_ahead(display)

    def _pause_ahead(self, display: Arrangement) -> float | None:
        return display.pause_at if display.pause_at and display.pause_at > self.app.sim.time else None

    def _hide(self) -> None:
        self.app.view.hidden.clear()
        self.app.view.hidden.update(self.progress.hidden)

    # "Do it for me"

    @property
    def showing(self) -> bool:
        return bool(self._to_do) or self._waiting_for is not None

    def tick(self) -> None:
        app = self.app
        if self._waiting_for is not None and not app.playback.moving:
            if app.sim.time < self._waiting_for * (1 - 1e-12):  # the student has taken over
                self._to_do.clear()
            app.playback.speed, self._waiting_for = self._own_speed, None
        while self._to_do and self._waiting_for is None:
            self._do(self._to_do.popleft())
            app.refresh()

    def _do(self, action: Action | Wait | Arrangement) -> None:
        app = self.app
        if isinstance(action, Arrangement):
            self._arrange(action)
        elif isinstance(action, Action):
            app.apply(action.edit(app.sim.world))
            app.toast(app.sim.changes[-1].withholding(app.stage.hidden).text, topic="run")
        else:
            duration, self._own_speed = action.duration(app.sim), app.playback.speed
            self._waiting_for = app.sim.time + duration
            app.playback.set_speed(max(self._own_speed, duration / _LONGEST_SHOW))
            app.playback.play(until=self._waiting_for)

    # Answers.

    def reply(self, words: str) -> None:
        self.progress.replies[self.progress.step] = words.strip()
        self._hide()

    def check(self, question: Question) -> None:
        answer = self.progress.answer_to(question)
        if not answer.typed.strip():
            raise SolarError("Type your answer in the box first.")
        question.unit.read(answer.typed)

        def mark(measured: dict[str, float]) -> None:
            own = None
            with suppress(SolarError):
                own = question.measure.value(self.app.sim, measured) if self.on_the_bench else None
            answer.mark(question, measured[question.key], own)
            self._hide()

        if self.measured:
            mark(self.measured)
        else:
            self.app.jobs.watch(self._sitting.answers, mark, "Measuring…")

    def give_up(self, question: Question) -> None:
        self.progress.answer_to(question).shown = True
        self._hide()
