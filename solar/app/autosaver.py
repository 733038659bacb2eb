"""Saving unasked: the student's work in every frame that changes it, and the whole session every minute."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from solar.app.open_run import OpenRun
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.files import write_session
from solar.ui.editing import TextField
from solar.work.autosaves import CHANGED, WATCHED, WITH_UNSAVED_WORK
from solar.work.student_work import StudentWork

WORK_NOT_SAVED = "Your work is not saved"
_AUTOSAVE_EVERY = 60.0  # s
_LOOK_EVERY = 0.5  # s, for another window's writing, or for a disk that has recovered


class Autosaver:
    def __init__(self, window: Window, save_by_hand: Callable[[], object]) -> None:
        self._save_by_hand = save_by_hand
        self.window, self.store, self.autosaves = window, window.store, window.store.autosaves
        self._look_at, self._autosave_at = 0.0, window.gui.clock() + _AUTOSAVE_EVERY
        self._autosaved: object = None
        self._warned_of_work = self._warned_of_session = False

    def tick(self, run: OpenRun) -> None:
        now = self.window.gui.clock()
        if run.work not in self.store.unsaved:
            self.store.save_work(run.work)
        if now >= self._look_at:
            self._look_at = now + _LOOK_EVERY
            self.store.save_work(*self.store.unsaved)
            self._catch_up(run.work)
        self._warn_of_unsaved_work()
        if now >= self._autosave_at and self.autosaves.writing.done:
            self._autosave_at = now + _AUTOSAVE_EVERY
            self.save_session(run)

    def _catch_up(self, work: StudentWork) -> None:
        if work.catch_up():
            gui = self.window.gui
            if isinstance(gui.focused, TextField) and gui.focused.live:
                gui.focus_on(None)  # its buffer holds the old words
            self.window.refresh()

    def _warn_of_unsaved_work(self) -> None:
        work, error = next(iter(self.store.unsaved.items()), (None, None))
        if not error:
            self.window.gui.popups.withdraw("unsaved")
        elif not self._warned_of_work:
            cause = getattr(error.__cause__, "strerror", None) or "it is in use"
            is_pupils = isinstance(work, StudentWork)
            how = "File, Save session" if is_pupils else "Save, as a file of your own"
            place = self.store.storage.place(self.store.folder)
            cure = f"Solar cannot write in {place}: {cause}. Keep it with {how}."
            save = [("save", "Save it now", self._save_by_hand)] if is_pupils else []
            self.window.toast(f"{WORK_NOT_SAVED}. {cure}", "error", save, "unsaved", stay=True)
        self._warned_of_work = bool(error)

    def save_session(self, run: OpenRun) -> None:
        fingerprint = (id(run.model), run.model.time, self.window.gesture)
        if fingerprint == self._autosaved or not self.store.storage.keeps_sessions:
            return
        self._autosaved = fingerprint
        kind = WITH_UNSAVED_WORK if run.work.has_unsaved_changes else CHANGED if run.changed else WATCHED

        def written(_: None) -> None:
            if kind == CHANGED:
                self.autosaves.give_up(WATCHED)

        job = self.autosaves.write(kind, partial(write_session, session=run.capture_session()))
        self.window.jobs.watch(job, written, failed=self._warn_of_session)

    def _warn_of_session(self, _error: SolarError) -> None:
        if not self._warned_of_session:
            self._warned_of_session = True
            text = f"Solar cannot autosave in {self.store.folder}. Keep your work with File, Save session."
            self.window.toast(text, "warning")

    def offer_recovery(self, recover: Callable[[Path], None]) -> None:
        if not (abandoned := self.autosaves.abandoned()):
            return
        path, saved = next(iter(abandoned.items()))
        when = datetime.fromtimestamp(saved)
        text = f"Solar did not close properly. Your session from {when:%H:%M on %d %b} was saved."
        actions = [
            ("recover", "Recover it", partial(recover, path)),
            ("discard", "Discard it", partial(self.autosaves.discard, path)),
        ]
        self.window.toast(text, "warning", actions, "recovery", stay=True)
