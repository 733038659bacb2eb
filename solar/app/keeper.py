"""Has the student's work written in every frame that changes it, and says so if that cannot be done."""

from collections.abc import Callable

from solar.app import attempts
from solar.app.window import Window
from solar.app.work import StudentWork
from solar.app.work_store import WorkStore
from solar.base.saving import SaveError
from solar.lessons.excerpt import Homework
from solar.scenarios import Scenario
from solar.ui.editing import TextField
from solar.ui.form import Form

LOOK_EVERY = 0.5  # s, for another window's writing, or for a disk that has recovered
_NOT_KEPT = "Your answers and notes are not saved"


class Keeper:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.pupil = ""  # whose work is opened from now on
        self._unkept: list[StudentWork] = []  # held until the disk will take them
        self._look_at = 0.0

    def store_of(self, scenario: str) -> WorkStore:
        return WorkStore(self.window.home, scenario, self.pupil)

    def open(self, scenario: Scenario) -> StudentWork:
        """Saved work is its own pupil's, and does not change who is at the keyboard."""
        if scenario.pupil and not scenario.is_saved_work:
            self.pupil = scenario.pupil
        homework = Homework.of(scenario)
        kept_under = f"{homework.lesson} {homework.id}" if homework.id else scenario.name
        store = WorkStore(self.window.home, kept_under, scenario.pupil if scenario.lesson else self.pupil)
        work = StudentWork(scenario, store)
        for held in self._unkept:
            if held.store.folder == store.folder and not work.from_session:
                work.take_over_from(held)
                self._unkept[self._unkept.index(held)] = work
                break
        return work

    def tick(self, work: StudentWork) -> None:
        window = self.window
        if work not in self._unkept:
            self.keep(work)
        if window.gui.clock() >= self._look_at:
            self._look_at = window.gui.clock() + LOOK_EVERY
            self.keep(*self._unkept)
            if work.catch_up():
                if isinstance(box := window.gui.focused, TextField) and box.live:
                    window.gui.focus_on(None)  # its draft holds the old words
                window.refresh()

    def keep(self, *works: StudentWork) -> None:
        for work in works:
            try:
                work.keep()
            except SaveError as error:
                if not self._unkept:
                    self.window.toast(f"{_NOT_KEPT}. {self._cure(error)}", "error", topic="unkept", stay=True)
                self._unkept += [] if work in self._unkept else [work]
            else:
                if work in self._unkept:
                    self._unkept.remove(work)
        if not self._unkept:
            self.window.gui.popups.withdraw("unkept")

    def _cure(self, error: SaveError) -> str:
        cause = getattr(error.__cause__, "strerror", None) or "it is in use"
        return f"Solar cannot write in {self.window.home}: {cause}. Keep them with File, Save session."

    def ask_before_closing(
        self, work: StudentWork, save: Callable[[], object], close: Callable[[], object]
    ) -> None:
        """Close at once if all the work is on the disk, or if this question is already up."""
        popups = self.window.gui.popups
        self.keep(work, *self._unkept)
        if not self._unkept or (popups.dialog and popups.dialog.name == _NOT_KEPT):
            close()
            return

        def leave() -> None:
            self._unkept.clear()
            popups.close_dialog()
            close()

        def build(form: Form) -> None:
            form.text(
                f"Solar cannot write in {self.window.home}. A saved session holds the work that is open."
            )
            for other in self._unkept:
                if other is not work:
                    form.note(f'To keep your work on "{other.title}", open it again and save it.', "warning")
            form.space()
            keep = {"Save session…": save} if work in self._unkept else {"Go back": popups.close_dialog}
            form.buttons({**keep, "Close anyway": leave})

        popups.open_dialog(_NOT_KEPT, build)

    def introduce(self, work: StudentWork) -> None:
        """Say where the work on show has come from, unless that is plain."""
        window, progress = self.window, work.progress
        others = {attempts.TITLE: lambda: attempts.show(window, work)}
        if work.store.unreadable:
            file = max(work.store.unreadable)
            text = (
                f"Some stored work is damaged, or comes from a newer Solar. It is left as it is, in {file}."
            )
            window.toast(text, "warning", topic="work", stay=True)
        elif work.left_behind:
            text = f"This lesson has changed. Your answers to its old questions are under {attempts.TITLE}."
            window.toast(text, "warning", others, "work", stay=True)
        elif work.from_session and work.other_attempts():
            window.toast(
                "This is the work that was saved in the file. Your other work is safe.",
                "good",
                others,
                "work",
            )
        elif progress and work.file and progress.furthest:
            again = {"Start again": lambda: attempts.start_again(window, work)}
            window.toast("Welcome back. This is where you left off.", "good", again, "work")
