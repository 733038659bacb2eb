"""Closing the window without losing anything: first the user's files, then their work, then the run.

Each of those that holds it up has a dialog. To dismiss the dialog is to stay.
"""

from collections.abc import Callable

from solar.app.autosaver import WORK_NOT_SAVED
from solar.app.exports import Exports
from solar.app.open_run import Opener
from solar.app.window import Window
from solar.ui.form import Form

_SAVING_FILE, _WORK_NOT_SAVED = "saving-file", "work-not-saved"  # the dialogs' ids
_SAVING_RUN, _RUN_NOT_SAVED = "saving-run", "run-not-saved"


class Closing:
    def __init__(
        self, window: Window, opener: Opener, exports: Exports, save_session: Callable[[], None]
    ) -> None:
        self.window, self.opener, self.exports, self._save_session = window, opener, exports, save_session
        self._popups = window.gui.popups

    @property
    def _dialog(self) -> str:
        return self._popups.dialog.name if self._popups.dialog else ""

    def ask(self) -> None:
        """Asking again while a question is up is the same as answering "Close anyway"."""
        if self._dialog == _RUN_NOT_SAVED:
            self._close()
        elif self._dialog == _WORK_NOT_SAVED:
            self._end_run()
        elif self._dialog != _SAVING_RUN:
            self.window.jobs.save_failed = False
            self._check_work()

    def tick(self) -> None:
        jobs = self.window.jobs
        if self._dialog == _SAVING_FILE and jobs.save_failed:
            self._popups.close_dialog()  # and stay open to say so
        elif self._dialog == _SAVING_FILE and not jobs.saving:
            self._check_work()
        elif self._dialog == _SAVING_RUN and not self.exports.writing:
            self._check_run()

    def _check_work(self) -> None:
        if self.window.jobs.saving:
            self._wait(_SAVING_FILE, "Saving your file", "your file has been saved")
            return
        store = self.window.store
        store.save_work(self.opener.run.work, *store.unsaved)
        if store.unsaved:
            self._popups.open_dialog(_WORK_NOT_SAVED, WORK_NOT_SAVED, self._ask_about_work)
        else:
            self._end_run()

    def _end_run(self) -> None:
        self.opener.run.playback.pause()
        self.exports.end_run(self.opener.run)
        self._check_run()

    def _check_run(self) -> None:
        if self.exports.writing:
            folder = self.window.files.results.resolve()
            self._wait(_SAVING_RUN, "Saving your run", f"the workbook is in {folder}")
        elif self.exports.unsaved:
            self._popups.open_dialog(_RUN_NOT_SAVED, "Your run is not saved", self._ask_about_run)
        else:
            self._close()

    def _close(self) -> None:
        self._popups.close_dialog()  # which stops any marking
        self.window.running = False

    def _wait(self, id: str, title: str, until: str) -> None:
        self._popups.open_dialog(
            id, title, lambda form: form.text(f"Solar will close when {until}.", "muted")
        )

    def _ask_about_work(self, form: Form) -> None:
        store, work = self.window.store, self.opener.run.work
        form.text(f"Solar cannot write in {store.folder}. A saved session holds the work that is open.")
        for other in store.unsaved:
            if other is not work:
                form.note(f'To keep your work on "{other.title}", open it again and save it.', "warning")
        form.space()
        save = ("save", "Save session…", self._save_session)
        back = ("back", "Go back", self._popups.close_dialog)
        form.buttons(save if work in store.unsaved else back, ("leave", "Close anyway", self._end_run))

    def _ask_about_run(self, form: Form) -> None:
        form.text(str(self.exports.problem))
        form.space()
        another = ("folder", "Choose another folder", self.exports.choose_folder)
        form.buttons(another, ("leave", "Close anyway", self._close))
