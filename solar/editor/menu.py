"""Teachers, Write a lesson: what to start from."""

from functools import partial
from pathlib import Path

from solar.app.panels.files import FileMenu
from solar.base.errors import SolarError
from solar.editor.draft import Draft
from solar.editor.panels.capture import set_scene
from solar.editor.panels.writing import Trial, Writing, laboratory
from solar.files.reading import read_text
from solar.lessons.excerpt import Homework
from solar.scenarios import built_in_listings
from solar.scenarios.assembly import assemble
from solar.scenarios.builtin import built_in_paths
from solar.ui.form import Form
from solar.ui.layout import FILL, ROW
from solar.work.drafts import KeptDraft

_NOT_SET_HERE = "This homework was not set here, so it does not open in the editor."


def teachers_items(form: Form, menu: FileMenu) -> None:
    def show() -> None:
        menu.window.gui.popups.open_dialog("write-lesson", "Write a lesson", _Start(menu).build)

    form.menu_item("write-lesson", "Write a lesson…", show, "pencil")


class _Start:
    def __init__(self, menu: FileMenu) -> None:
        self.menu, self.window, self.run = menu, menu.window, menu.opener.run
        self._kept = self.window.store.drafts()
        self._lessons = {one.name: one.title for one in built_in_listings() if one.level}

    def build(self, form: Form) -> None:
        scenario = self.run.scenario
        if self._kept:
            form.heading("Carry on with an unsaved draft")
        for place, kept in enumerate(self._kept):
            title, discard = form.columns(FILL, ROW)
            words = f"{kept.title} ({kept.when:%d %b, %H:%M})"
            title.button(f"kept/{place}", words, partial(self._from_kept, kept))
            discard.button(
                f"discard/{place}", "Discard it", partial(self._discard, kept), "trash", look="flat"
            )
        form.heading("Start from")
        if scenario.is_homework and not self.window.store.copies.latest(Homework.of(scenario).id):
            form.hint(_NOT_SET_HERE)
        elif self.run.model.sim and not isinstance(self.run.work, Trial):
            if scenario.document:
                form.button("open-lesson", "The lesson that is open", self._from_lesson, look="primary")
            look = "plain" if scenario.document else "primary"
            form.button("scene", "The scene in the window", self._from_scene, look=look)
        hint = "One that you saved, or wrote by hand."
        choose = partial(self.window.files.choose, "open", "Open a lesson", hint, [".toml"], self._from_file)
        form.button("file", "A lesson's file…", choose)
        form.hint("Or a copy of a built-in lesson:")
        form.dropdown("built-in", "Built-in lesson", self._lessons, "", self._from_built_in)

    def _from_kept(self, kept: KeptDraft) -> None:
        self._begin(Draft.from_kept(kept))

    def _discard(self, kept: KeptDraft) -> None:
        def replace_text(text: str) -> None:
            kept.text = text
            self.window.store.save_work(kept)
            self._kept = self.window.store.drafts()

        undo = ("undo", "Undo", partial(replace_text, kept.text))
        replace_text(kept.saved_text)
        self.window.toast("The draft was discarded.", actions=[undo], topic="editor")

    def _from_scene(self) -> None:
        if self.run.hidden.hides("mass"):
            raise SolarError("A scene lists every mass, and the lesson is hiding one. Finish it first.")
        draft = Draft.from_document({"name": "My lesson", "lesson": {"steps": [{"title": ""}]}})
        notes = set_scene(self.window, self.run, draft, 0, with_bodies=True)
        self._begin(Draft(draft.text)).tell(notes)  # with nothing to undo

    def _from_built_in(self, name: str) -> None:
        self._begin(Draft(read_text(built_in_paths()[name]), f"my-{name}"))

    def _from_file(self, file: Path) -> None:
        draft = Draft.from_file(file)
        if not draft.get(("lesson",)):
            raise SolarError(
                f"{file.name} is not a lesson. Open it from the File menu, and start from its scene."
            )
        self._begin(draft)

    def _from_lesson(self) -> None:
        scenario = self.run.scenario
        if scenario.file and not (scenario.is_homework or scenario.is_saved_work):
            self._from_file(scenario.file)
        else:
            self._begin(Draft.from_document(dict(scenario.document), f"my-{scenario.name}"))

    def _begin(self, draft: Draft) -> Writing:
        if "homework" in draft.document:
            if not (copy := self.window.store.copies.latest(str(draft.get(("homework", "id"))))):
                raise SolarError(_NOT_SET_HERE)
            homework = copy.pop("homework")
            draft = Draft.from_document(copy, draft.name)
            draft.homework = homework
        self.window.gui.popups.close_dialog()
        self.menu.exports.end_run(self.run)
        writing = Writing(self.window, self.menu.opener, draft)
        writing.begin(laboratory(assemble("", {"bodies": []}, {})))  # until the draft has been read
        writing.type_in(("name",))
        return writing
