"""Asking the pupil's name, which chooses their numbers and their work."""

from collections.abc import Callable
from functools import partial

from solar.app.open_run import Opener
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.scenarios.variation import pupil_name
from solar.ui.controls import Action
from solar.ui.form import Form
from solar.ui.gui import Gui

WHY = "Your name chooses your own numbers, and keeps your work apart. Type the same name again to carry on."
FIELD = "name"  # the id of its box


class NamePrompt:
    """For a panel, or in a dialog of its own."""

    def __init__(self, use: Callable[[str], object], needed: bool = True) -> None:
        self._use, self._needed, self._typed = use, needed, ""

    def submit(self) -> None:
        if not (name := pupil_name(self._typed)) and self._needed:
            raise SolarError("Type your name in the box first.")
        self._use(name)

    def field(self, form: Form, enter: Action) -> None:
        take = partial(setattr, self, "_typed")
        form.field(FIELD, "Your name", self._typed, take, "", "First and last name", live=True, enter=enter)

    def show(self, gui: Gui, id: str, title: str, hint: str, verb: str) -> None:
        def submit_and_close() -> None:
            self.submit()
            gui.popups.close_dialog()

        def build(form: Form) -> None:
            form.hint(hint)
            self.field(form, submit_and_close)
            form.space(4)
            form.confirm_or_cancel(verb, submit_and_close)

        gui.ask(id, title, build, FIELD)


def change_pupil(window: Window, opener: Opener) -> None:
    """The work that is open stays under its own name."""
    is_homework = opener.run.scenario.is_homework
    hint = WHY if is_homework else f"{WHY} Leave it empty for the usual numbers."
    NamePrompt(opener.open_for, is_homework).show(window.gui, "pupil", "Who is working?", hint, "Start")
