"""Whatever a student has written is on the disk, and only their own edit of it takes it off."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

import pygame
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.app.keeping.conftest import write, write_lesson
from tests.app.window import WindowUser

NAMES = ("first", "second")
BOXES = ("Your reply", "Your answer", "Note")
names, any_window, boxes = st.sampled_from(NAMES), st.integers(0, 1), st.sampled_from(BOXES)


class Page(NamedTuple):
    reply: str = ""
    answer: str = ""
    note: str = ""


def on_show(window):
    return Page(*(window.find(box).text if box in window.labels() else "" for box in BOXES))


def in_file(path):
    stored = json.loads(path.read_bytes())
    answer = stored["lesson"]["answers"].get("1.1", {}).get("typed", "")
    note = "".join(row.get("Note", "") for row in stored["notebook"])
    return stored["scenario"], Page(stored["lesson"]["replies"].get("0", ""), answer, note)


class Classroom(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.lessons = {name: write_lesson(self.folder, name) for name in NAMES}
        self.windows = []
        self.latest = dict.fromkeys(NAMES, Page())  # what each lesson should open with
        self.set_aside = {name: [] for name in NAMES}
        self.words = 0

    def teardown(self):
        for window in self.windows:
            window.close()
        shutil.rmtree(self.folder)

    def turn_to(self, number):
        """It takes a person a second to move to another window."""
        window = self.windows[number % len(self.windows)]
        window.now += 1
        window.frame()
        window.settle()
        for toast, _ in window.gui.popups.toasts:
            assert toast.ink != "error", toast.text
        window.gui.popups.toasts.clear()
        window.frame()
        name = window.run.scenario.name
        assert on_show(window) == self.latest[name]
        return window, name

    def add_a_word(self, window, box, page):
        self.words += 1
        if box not in window.labels():
            window.click("Record this reading")
        write(window, box, f"w{self.words}.")
        field = Page._fields[BOXES.index(box)]
        return page._replace(**{field: f"{getattr(page, field)}w{self.words}."})

    def launch(self, name):
        self.windows.append(WindowUser(self.folder, self.lessons[name]))
        self.turn_to(-1)

    @initialize()
    def begin(self):
        self.launch("first")
        self.type(0, "Your reply")

    @precondition(lambda self: len(self.windows) < 2)
    @rule(name=names)
    def open_a_second_window(self, name):
        self.launch(name)

    @rule(number=any_window, box=boxes)
    def type(self, number, box):
        window, name = self.turn_to(number)
        self.latest[name] = self.add_a_word(window, box, self.latest[name])

    @precondition(lambda self: len(self.windows) == 2)
    @rule(first=boxes, second=boxes)
    def type_in_both_at_once(self, first, second):
        (one, name), (other, other_name) = self.turn_to(0), self.turn_to(1)
        if other_name != name:
            self.switch(1, name)
        page = self.latest[name]
        self.set_aside[name].append(self.add_a_word(one, first, page))
        self.latest[name] = self.add_a_word(other, second, page)

    @rule(number=any_window, name=names)
    def switch(self, number, name):
        self.turn_to(number)[0].open(self.lessons[name])
        assert self.turn_to(number)[1] == name

    @rule(number=any_window)
    def reset(self, number):
        window, _ = self.turn_to(number)
        window.click("Reset")
        window.settle()

    @rule(number=any_window, undo=st.booleans())
    def start_again(self, number, undo):
        window, name = self.turn_to(number)
        if self.latest[name] == Page():
            return
        window.gui.focus_on(None)
        for key in ("right", "left"):
            window.press(key, pygame.KMOD_LCTRL)
        window.click("Start this lesson again")
        assert on_show(window) == Page()
        if undo:
            window.click("Undo", -1)
        else:
            self.set_aside[name].append(self.latest[name])
            self.latest[name] = Page()

    @rule(number=any_window)
    def go_back_to_an_earlier_attempt(self, number):
        window, name = self.turn_to(number)
        if self.set_aside[name]:
            window.click("Earlier attempts")
            window.click("Go back to this one")
            self.set_aside[name].remove(page := on_show(window))
            self.set_aside[name] += [self.latest[name]] if self.latest[name] != Page() else []
            self.latest[name] = page

    @rule(number=any_window)
    def wait_for_the_autosave(self, number):
        self.turn_to(number)[0].autosave()

    @rule(number=any_window, name=names, killed=st.booleans())
    def end(self, number, name, killed):
        window = self.windows.pop(number % len(self.windows))
        window.kill() if killed else window.post(pygame.QUIT)
        window.close()
        if not self.windows:
            self.launch(name)

    @rule(number=any_window, answer=st.sampled_from(["Recover it", "Recover it", "Discard it"]), name=names)
    def crash_and_answer_the_offer(self, number, answer, name):
        """The autosave is always behind what was typed last."""
        self.type(number, "Your reply")
        self.wait_for_the_autosave(number)
        self.type(number, "Your answer")
        self.end(number, name, killed=True)
        window, _ = self.turn_to(0)
        window.app.offer_recovery()
        window.frame()
        window.click(answer)
        window.settle()
        window.app.window.show_tab("Notes")
        self.turn_to(0)

    @invariant()
    def all_that_was_written_is_on_the_disk(self):
        stored = [in_file(path) for path in self.folder.glob("home/work/*/*.json")]
        for name in NAMES:
            written = [page for page in (self.latest[name], *self.set_aside[name]) if page != Page()]
            assert sorted(page for owner, page in stored if owner == name and page != Page()) == sorted(
                written
            )


TestClassroom = Classroom.TestCase
TestClassroom.settings = settings(
    max_examples=10,
    stateful_step_count=20,
    deadline=None,
    derandomize=True,
    phases=[Phase.generate],  # shrinking would open thousands of windows
    suppress_health_check=list(HealthCheck),
)
