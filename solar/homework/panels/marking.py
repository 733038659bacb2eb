"""The teacher's dialog for marking a folder, and then making the slips."""

from functools import partial
from pathlib import Path

from solar.app.window import Window
from solar.base.errors import SolarError
from solar.base.report import printable
from solar.homework.assignment import in_a_file_name
from solar.homework.jobs import NOT_SECURE, Marked, mark, write_slips
from solar.ui.controls import Offer
from solar.ui.form import Form
from solar.ui.layout import FILL

CHOOSE = "Choose a markbook"
BEFORE_SLIPS = "Type any marks and comments of your own in the markbook, and save it, before making slips."
_MOST_LISTED = 4  # files that were not marked; the markbook has them all


class MarkHomework:
    """The markbook goes in the results folder, since pupils may be able to read the other."""

    def __init__(self, window: Window, folder: Path) -> None:
        self.window, self._folder = window, folder
        self._marked: Marked | None = None

    def show(self) -> None:
        jobs, files, as_set = self.window.jobs, self.window.files, list(self.window.store.copies.documents())
        name = f"Markbook - {in_a_file_name(self._folder.name.removesuffix('.zip'))}.xlsx"
        chosen, files.chosen_markbook = files.chosen_markbook, None
        self._job = jobs.worker.start(mark, self._folder, files.results, name, chosen, as_set)
        jobs.watch(self._job, self._hand_over, failed=self._fail)
        self.window.gui.popups.open_dialog("mark-homework", "Mark homework", self._build, 560, self._job.stop)

    def _hand_over(self, marked: Marked) -> None:
        self._marked = marked
        if marked.markbook:
            self._saved, self._offers = self.window.files.hand_over(marked.markbook, "Open the markbook")

    def _fail(self, error: SolarError) -> None:
        self.window.gui.popups.close_dialog()
        self.window.fail(error)

    def _build(self, form: Form) -> None:
        if self._marked:
            self._report(form, self._marked)
            return
        share, words = self._job.progress or (0.0, "Getting ready…")
        form.text(words)
        form.progress(share)
        form.columns(FILL, 90)[1].button("stop", "Stop", self.window.gui.popups.close_dialog)

    def _report(self, form: Form, marked: Marked) -> None:
        for lesson in marked.lessons:
            form.note(lesson, "good")
        for caution in marked.cautions:
            form.note(caution, "warning")
        if skipped := marked.skipped:
            lines = [*map(printable, skipped[:_MOST_LISTED]), *["…"] * (len(skipped) > _MOST_LISTED)]
            form.note("\n".join([f"Files not marked: {len(skipped)}", *lines]), "warning")
        files = self.window.files
        if not marked.markbook:
            form.text(f"There is nothing to mark in {files.place(self._folder)}. Choose the pupils' files.")
            return
        form.hint("\n".join([self._saved, *marked.messages]))
        form.hint(f"{NOT_SECURE}\n{BEFORE_SLIPS}")
        make = partial(files.reopen, marked.markbook, CHOOSE, BEFORE_SLIPS, partial(make_slips, self.window))
        slips: Offer = ("slips", "Make feedback slips", make)
        first, *others = self._offers
        *cells, last = form.columns(*[130] * len(others), FILL, FILL)
        for cell, offer in zip(cells, [*others, slips], strict=True):
            cell.button(*offer)
        last.button(*first, "table", look="primary")


def make_slips(window: Window, markbook: Path) -> None:
    def tell(result: tuple[Path, str]) -> None:
        every_slip, news = result
        extras = "each pupil's slip", sorted({*every_slip.parent.iterdir()} - {every_slip})
        window.files.announce(every_slip, news, to_open="Open to print", extras=extras, stay=True)

    window.gui.popups.close_dialog()
    job = window.jobs.worker.start(write_slips, markbook, window.files.results)
    window.jobs.watch(job, tell, "Making the slips…", saves=True)
