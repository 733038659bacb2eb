"""Writing one lesson. It outlasts each run, and keeps the window's scene in step with the draft."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from solar.app.open_run import Opener
from solar.app.orbit_model import OrbitModel
from solar.app.window import Window
from solar.base.errors import KeyPath, SolarError
from solar.editor.checking import Checked, check
from solar.editor.draft import STEPS, Draft
from solar.editor.panels.capture import DRAFT_RUN, Recorder, set_scene
from solar.homework.assignment import in_a_file_name
from solar.homework.panels.setting import SetHomework
from solar.lessons import read_lesson
from solar.lessons.lesson import Lesson
from solar.lessons.reading import DISPLAY_KEYS
from solar.lessons.solutions import perform, run_up_to
from solar.platform.runner import Job
from solar.platform.storage import Storage
from solar.scenarios import Scenario
from solar.simulation.simulation import Simulation
from solar.work.student_work import StudentWork

SCENE_KEYS = ("fresh", "scene", *DISPLAY_KEYS, "do")


class Trial(StudentWork):
    """The work of each of the editor's runs. None of it is stored."""

    writing: "Writing"

    @property
    def has_unsaved_changes(self) -> bool:
        return False

    def write(self) -> None: ...


def number_in(path: KeyPath, key: str) -> int:
    """Which of the "steps" or "questions" it lies in, counted from 1. Zero for none."""
    after = path[path.index(key) + 1 :] if key in path else ()
    return after[0] + 1 if after and isinstance(after[0], int) else 0


class Writing:
    def __init__(self, window: Window, opener: Opener, draft: Draft) -> None:
        self.window, self.opener, self.draft = window, opener, draft
        self.page = 0  # a step's number, or zero for the whole lesson
        self.question = 0  # the number of the one that is unfolded
        self.insists = False  # that empty fields be filled in
        self.scrolled: int | None = None  # None: to whatever is new
        self.recorder: Recorder | None = None
        self.checked = Checked({}, None, {})
        self.unfilled: set[KeyPath] = set()  # the faults that are only empty fields
        self.lesson: Lesson | None = None
        self._checked_text = self._asked_text = ""
        self._scene_shown: object = None
        self._checking: Job[Any] | None = None
        self._staging: Job[Any] | None = None
        self._next: Callable[[], object] | None = None

    @property
    def index(self) -> int:
        return max(0, self.page - 1)

    @property
    def step(self) -> KeyPath:
        return (*STEPS, self.index)

    @property
    def to_set(self) -> Scenario | None:
        if self.checked.faults or not (scenario := self.checked.scenario):
            return None
        homework = {"homework": self.draft.homework} if self.draft.homework else {}
        return replace(scenario, document={**scenario.document, **homework})

    def faults_on(self, page: int, even_if_empty: bool) -> dict[KeyPath, str]:
        """Those of an empty field have no words."""
        return {
            path: "" if path in self.unfilled else words
            for path, words in self.checked.faults.items()
            if number_in(path, "steps") == page and (even_if_empty or path not in self.unfilled)
        }

    def turn_to(self, page: int) -> None:
        """A step that is marked in the list shows why."""
        faults = self.faults_on(page, even_if_empty=self.page not in (0, page))
        self.page, self.insists = page, bool(faults)
        self.unfold(number_in(next(iter(faults), ()), "questions"))

    def unfold(self, question: int) -> None:
        self.question, self.scrolled = question, None

    def type_in(self, path: KeyPath) -> None:
        self.insists, gui = False, self.window.gui
        gui.refresh()
        if gui.start_typing("/".join(map(str, path))) and gui.buffer:
            gui.buffer.select_all()

    # Checking the draft, and showing its scene.

    def tick(self) -> None:
        draft = self.draft
        draft.keep(self.window.store)
        self.page = min(self.page, len(draft.items(STEPS)))
        if draft.text != self._asked_text:
            self._check()
        elif draft.text != self._checked_text or self._staging or self.recorder:
            return
        elif self._scene() != self._scene_shown and self.lesson:
            self.show_scene()
        elif action := self._next:
            self._next = None
            action()
            self.window.refresh()

    def when_ready(self, action: Callable[[], object]) -> None:
        """Do it once the checks and the scene have caught up with the draft."""
        self._next = action
        self.tick()

    def _check(self) -> None:
        name, text = self.draft.name, self.draft.text

        def work() -> tuple[Checked, Lesson | None]:
            checked = check(name, text)
            return checked, read_lesson(checked.scenario) if checked.scenario else None

        def take(found: tuple[Checked, Lesson | None]) -> None:
            (self.checked, self.lesson), self._checked_text = found, text
            self.unfilled = {path for path in self.checked.faults if self.draft.get(path) in ("", [])}
            self.tick()

        if self._checking:
            self._checking.stop()
        self._asked_text, self._checking = text, self.window.jobs.start(work, take, "Checking…")

    def _scene(self) -> object:
        """All that decides what is on show."""
        steps = [[self.draft.get((*STEPS, k, key)) for key in SCENE_KEYS] for k in range(self.index + 1)]
        return steps, self.draft.document | {"name": "", "lesson": {}}

    def show_scene(self) -> None:
        """The chosen step's, with its actions done, and with nothing hidden or locked."""
        self._scene_shown, lesson, index = self._scene(), self.lesson, self.index
        if not (lesson and self.checked.scenario and lesson.steps[index:]):
            return

        def resume(_record: bool) -> Simulation:
            perform([lesson.steps[index]], sim := run_up_to(lesson, index))
            return sim

        def show(model: OrbitModel) -> None:
            self._staging = None
            if getattr(self.opener.run.work, "writing", None) is self:
                self.begin(model)
                self.tick()

        def failed(error: SolarError) -> None:
            self._staging = self._next = None
            self.window.fail(error)

        scene = replace(self.checked.scenario, world=lesson.start_of(index), resume=resume)
        self._staging = self.window.jobs.start(partial(laboratory, scene), show, "Setting up…", failed)

    def begin(self, model: OrbitModel, as_pupil: bool = False) -> None:
        scenario = model.scenario if as_pupil else replace(model.scenario, lesson={})
        work = Trial(scenario, Storage(self.window.store.folder / "trial"), "")
        work.writing = self
        if work.progress:
            work.progress.go_to(self.index)
            work.needs_setting_up = bool(self.index)
        self.opener.begin(model, work)

    # What the buttons do.

    def use_scene(self, with_bodies: bool) -> None:
        notes = []
        with self.draft.one_step():
            if with_bodies and self.draft.get((*self.step, "do")):
                self.draft.update({(*self.step, "do"): None, (*self.step, "pause_at"): None})
                notes.append("Its actions are part of the scene now. Undo brings them back.")
            notes += set_scene(self.window, self.opener.run, self.draft, self.index, with_bodies)
        self.tell(notes)

    def add_step(self) -> None:
        """After the chosen one. It takes up whatever has been changed in the window."""
        place = self.page or len(self.draft.items(STEPS))
        with self.draft.one_step():
            follows_on = place == self.index + 1
            self.draft.insert((*STEPS, place), {"title": ""})
            self.page = place + 1
            self.unfold(0)
            if follows_on or self.opener.run.changed:
                self.use_scene(self.opener.run.changed)
        self.type_in((*self.step, "title"))

    def record(self) -> None:
        def start() -> None:
            self.recorder = Recorder(self.window, self.opener.run)
            self.opener.run.features.append(self.recorder)

        if not self.draft.get((*self.step, "do")):
            self.use_scene(self.opener.run.changed)
        self._scene_shown = None
        self.when_ready(start)

    def stop_recording(self, keep: bool = True) -> None:
        recorder, self.recorder, self._scene_shown = self.recorder, None, None
        if recorder and keep:
            self.tell(recorder.keep(self.draft, self.index))

    def tell(self, notes: list[str]) -> None:
        if notes:
            self.window.toast("\n".join(notes), "warning", topic="editor")

    def _is_sound(self, page: int | None = None) -> bool:
        """If this page has a fault, or any page if none is given, turn to it."""
        for path in self.checked.faults:
            if page in (None, number_in(path, "steps")) or not self.lesson:
                self.turn_to(number_in(path, "steps"))
                self.question, self.insists = number_in(path, "questions"), True
                return False
        return True

    def try_it(self) -> None:
        """Other steps may still be unfinished."""
        if self._is_sound(self.index + 1) and self.checked.scenario:
            self.begin(OrbitModel(replace(self.checked.scenario, document={})), as_pupil=True)

    def set_homework(self) -> None:
        if self._is_sound():
            self.opener.run.draft = self.to_set
            SetHomework(self.window, self.opener).show()

    def save(self, elsewhere: bool = False) -> None:
        def write(path: Path) -> None:
            onward = [("set-homework", "Set homework…", partial(self.when_ready, self.set_homework))]
            tell = partial(self.window.files.announce, path, offers=onward)
            self.window.files.save(partial(self.draft.save, path), lambda _: tell())

        if self.draft.file and not elsewhere:
            write(self.draft.file)
        else:
            name = f"{in_a_file_name(str(self.draft.get(('name',), self.draft.name)))}.toml"
            self.window.files.choose_where("Save lesson", "Your own copy. It holds the answers.", name, write)


def laboratory(scenario: Scenario) -> OrbitModel:
    """It stays a lesson, so that the tabs have the readouts which a pupil will have."""
    return OrbitModel(replace(scenario, name=DRAFT_RUN, title="Writing a lesson", document={}, chapters=[]))
