"""Puts the window, the student's work and the open run together, and changes one run for another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from solar.app import returning, shortcuts
from solar.app.announcer import Announcer
from solar.app.autosaver import Autosaver
from solar.app.closing import Closing
from solar.app.exports import Automatic, Exports
from solar.app.features import Shortcut
from solar.app.model import PlayableModel
from solar.app.open_run import OpenRun, view_options
from solar.app.panels import file_questions
from solar.app.panels.files import FileMenu
from solar.app.panels.time_bar import TimeBar
from solar.app.panels.top_bar import TopBar
from solar.app.pointer import Pointer
from solar.app.registry import add_features, model_for
from solar.app.window import Window
from solar.app.workspace import Workspace
from solar.base.errors import SolarError
from solar.files import load_scenario
from solar.files.questions import FileQuestion
from solar.files.reading import FileWatch
from solar.lessons import read_lesson
from solar.platform.jobs import Failed
from solar.platform.runner import Job
from solar.scenarios import Scenario
from solar.scenarios.assembly import assemble
from solar.scenarios.builtin import built_in_document
from solar.work.autosaves import holds_only_copy
from solar.work.student_work import StudentWork


def _afresh(lesson: Scenario, **options: Any) -> Scenario:
    return replace(assemble(lesson.name, dict(lesson.document), options), file=lesson.file)


class App:
    """Only the launch and the loop see this. A panel is handed the parts that it needs."""

    def __init__(self, window: Window, model: PlayableModel, automatic_export: Automatic) -> None:
        self.window, self.store = window, window.store
        self.exports = Exports(window, automatic_export)
        self.file_menu = FileMenu(window, self.exports, self)
        self.closing = Closing(window, self, self.exports, self.file_menu.save_session)
        self._autosaver = Autosaver(window, self.file_menu.save_session)
        self._opening: Job[PlayableModel] | None = None
        self._leaving: StudentWork | None = None  # for the world that its attempt belongs to
        self._watch = FileWatch(None)
        self.begin(model)
        if self.run.edits and not (model.scenario.opening or model.scenario.resume):  # made by `--set`
            self.run.count_as_changed()

    def begin(self, model: PlayableModel, work: StudentWork | None = None) -> None:
        """Open a run. If a feature refuses it, as a faulty lesson is refused, the present one stays."""
        run = OpenRun(self.window, model, work or self.store.open_work(model.scenario))
        add_features(self.window, run, self, self.exports)
        self.show(run)

    def show(self, run: OpenRun) -> None:
        window, self.run = self.window, run
        window.gui.popups.withdraw("run", "reset", "news", "welcome", "reload")
        window.display.set_title(" – ".join(filter(None, (run.scenario.title, run.scenario.pupil, "Solar"))))
        self.pointer, self.announcer = Pointer(window, run), Announcer(window, run.playback)
        top_bar = TopBar(window, run, self.file_menu, self.shortcuts)
        with window.gui.replacing_panels():  # a step's scene may be ready at any moment
            self.workspace = Workspace(window, run, top_bar.build, TimeBar(window, run, self).build)
        window.refresh()

    def shortcuts(self) -> list[Shortcut]:
        return shortcuts.every(self.window, self.run, self.file_menu)

    def open(self, source: str | Path) -> None:
        """Change to a built-in scenario or a file."""
        self._stop_opening()
        if not self._is_in_lesson(source):
            self._replace_run(partial(self._load, source), self.refused)

    def _load(self, source: str | Path) -> Scenario:
        """A lesson has the numbers of whoever last gave their name."""
        scenario = load_scenario(source, ask=True)
        is_theirs = (
            self.store.pupil and scenario.lesson and not (scenario.is_saved_work or scenario.is_homework)
        )
        return scenario.varied(pupil=self.store.pupil) if is_theirs else scenario

    def open_for(self, pupil: str) -> None:
        """This scenario with another pupil's numbers and work. What is open with no name becomes theirs."""
        before, self.store.pupil = self.run, pupil
        is_nameless = not (before.work.attempts.heading.pupil or before.work.from_session)

        def introduce() -> None:
            work, nameless = self.run.work, returning.nameless_work(self.run.work)
            if is_nameless and nameless and work.is_blank:
                work.go_back_to(nameless)
            self.introduce()

        scenario = before.scenario
        self._replace_run(
            lambda: _afresh(scenario, pupil=pupil) if scenario.document else scenario, then=introduce
        )

    def _is_in_lesson(self, source: str | Path) -> bool:
        """Whether that built-in lesson is open already, with the student's own work."""
        scenario = self.run.scenario
        if source != scenario.name or not scenario.lesson or self.run.work.from_session:
            return False
        written = scenario.document.get("lesson", scenario.lesson)
        return written == built_in_document(scenario.name).get("lesson")

    def refused(self, error: SolarError) -> None:
        """Say why a file did not open or, if a word from the user would open it, ask."""
        if isinstance(error, FileQuestion):
            file_questions.ask(self.window.gui, error, self._replace_run)
        else:
            self.window.fail(error)

    def vary(self, **changes: Any) -> None:
        """Start this scenario again with another `date` or other `parameters`, as it is being looked at."""
        before = self.run

        def keep_looking() -> None:
            self.run.view.options, self.run.playback.speed = before.view.options, before.playback.speed
            self.run.count_as_changed()

        self._replace_run(partial(before.scenario.varied, **changes), then=keep_looking)

    def reset(self) -> None:
        """Back to the scenario as it was opened. The student's work is kept."""
        before, playing = self.run, self.run.playback.playing

        def take_back() -> None:
            if self.run.changed:
                self.exports.end_run(self.run)
            self.show(before)

        def announce() -> None:
            self.run.playback.playing &= playing
            go_back = [("take-back", "Take me back", take_back)]
            self.window.toast("The scenario was reset.", actions=go_back, topic="reset", keep=True)

        self._replace_run(before.scenario_for_reset, then=announce, work=before.work)

    def offer_recovery(self) -> None:
        self._autosaver.offer_recovery(self._recover)

    def _recover(self, autosave: Path) -> None:
        def take_up_work() -> None:
            run, work = self.run, self.run.work
            if not holds_only_copy(autosave):
                work.carry_on()  # the store has what was written after the autosave
            if work.from_session:
                work.write()
            run.count_as_changed()
            self.exports.forget()
            self.store.autosaves.adopt(autosave)
            self.window.toast("Your session is back. Press Play to go on.", "good", topic="run")

        self._replace_run(partial(load_scenario, autosave), then=take_up_work)

    def _replace_run(
        self,
        load: Callable[[], Scenario],
        failed: Failed | None = None,
        then: Callable[[], object] | None = None,  # in place of introducing it
        work: StudentWork | None = None,
    ) -> None:
        """Load as a job. The present run goes on until that has worked, and is then exported."""

        def prepare() -> PlayableModel:
            scenario = load()
            view_options(scenario)  # to refuse bad ones in good time
            with suppress(SolarError):  # a fault is told as the run begins
                read_lesson(scenario)  # which may load the table of towns, too slowly for a frame
            return model_for(scenario)

        def change(model: PlayableModel) -> None:
            self.store.save_work(self.run.work)
            self.exports.end_run(self.run)
            if model.scenario.name != self.run.scenario.name:
                self.window.tab = ""  # its first
            self.window.gui.let_go()
            self.begin(model, work)
            if not work:
                self.window.gui.popups.withdraw("work")
            self.exports.begin(self.run)
            (then or self.introduce)()

        self._stop_opening()
        self._opening = self.window.jobs.start(prepare, change, "Opening…", failed)

    def _stop_opening(self) -> None:
        """A later choice overtakes one that is still loading."""
        if self._opening:
            self._opening.stop()

    def introduce(self) -> None:
        """Say what to look for, and what was assumed in reading the file."""
        gui, scenario = self.window.gui, self.run.scenario
        gui.popups.withdraw("notes")
        gui.update()
        said_already = any(scenario.summary in panel.words for panel in gui.panels)
        if scenario.summary and not (scenario.lesson or said_already or self.workspace.suggestions.offered):
            self.window.toast(scenario.summary, topic="run")
        if scenario.notes:
            self.window.toast("\n".join(scenario.notes), "warning", topic="notes", stay=True)
        returning.introduce(self.window, self)

    def tick(self) -> None:
        """Called in every frame, once its input has been dealt with."""
        scenario, work = self.run.scenario, self.run.work
        returning.check_marks(self.window, self)
        self._autosaver.tick(self.run)
        self.closing.tick()
        if work.needs_another_day and work is not self._leaving:
            self._leaving = work
            self._replace_run(partial(_afresh, scenario, pupil=scenario.pupil, today=work.today))
        if scenario.file and scenario.lesson and not scenario.is_homework:
            self._follow(scenario.file)

    def _follow(self, file: Path) -> None:
        """A lesson is opened again when its file is edited. If that fails, the present one stays."""
        gui = self.window.gui
        if file != self._watch.file:
            self._watch = FileWatch(file)
            self._watch.has_changed()
        elif not gui.popups.dialog and self._watch.has_changed(gui.clock()):
            say = partial(self.window.toast, topic="reload")
            self._replace_run(
                partial(self._load, file),
                then=partial(say, f"{file.name} has changed, and has been opened again."),
                failed=lambda error: say(str(error), "error", stay=True),
            )

    def close(self) -> None:
        """The autosaves are not needed any more, unless the run or the work could not be written."""
        self.window.jobs.wait(only_saving=True)
        self.store.save_work(self.run.work)
        needed = bool(self.exports.unsaved or self.run.work.has_unsaved_changes)
        if needed:
            self._autosaver.save_session(self.run)
        self.store.autosaves.close(keep=needed)
