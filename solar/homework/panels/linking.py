"""The teacher's dialog for the link to a homework that has been set."""

from functools import partial

from solar.app.window import Window
from solar.homework import link
from solar.scenarios.document import Document
from solar.ui.form import Form
from solar.ui.layout import FILL

_ABOUT = (
    "The link opens this homework in a browser. It holds the whole of it, so nothing is put on the site. "
    "To mark on another computer, you will need your teacher's copy."
)


class HomeworkLink:
    def __init__(self, window: Window, assignment: Document) -> None:
        self.window, self._assignment = window, assignment
        self._site, self._fragment, self._copied = window.preferences.site, "", ""

    def show(self) -> None:
        self._fragment = link.fragment_of(self._assignment)
        self.window.gui.popups.open_dialog("homework-link", "Link to this homework", self._build, 560)

    def _build(self, form: Form) -> None:
        form.hint(_ABOUT)
        form.text("Where is Solar on your school's site?")
        take, example = partial(setattr, self, "_site"), "https://example.org/solar/"
        form.field("site", "Address", self._site, take, "", example, live=True, enter=self._copy)
        if (length := len(f"{self._site}#{self._fragment}")) > link.LONG:
            cut = f"Classroom, Teams and Outlook may cut one of over {link.LONG:,}"
            form.note(f"This link has {length:,} letters. {cut}, so post the file too.", "warning")
        if self._copied and self._copied == self._site:
            form.note("The link is copied. Paste it into your post to the class, and try it there.", "good")
        form.space(4)
        _, done, copy = form.columns(FILL, 90, form.button_width("Copy the link"))
        done.button("done", "Done", self.window.gui.popups.close_dialog)
        copy.button("copy", "Copy the link", self._copy, look="primary")

    def _copy(self) -> None:
        self._site = site = link.site_address(self._site)
        self.window.prefer(site=site)
        self.window.files.copy_text(f"{site}#{self._fragment}")
        self._copied = site
