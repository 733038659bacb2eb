"""All that Solar keeps for the person at one window: their work, homework set, autosaves and preferences."""

from dataclasses import replace
from typing import Any

from solar.base.saving import SaveError
from solar.homework.versions import TeachersCopies
from solar.platform.storage import Storage
from solar.scenarios import Scenario
from solar.work.attempts import Attempt, Attempts, Heading
from solar.work.autosaves import Autosaves
from solar.work.drafts import KeptDraft, drafts_in
from solar.work.preferences import Preferences
from solar.work.student_work import StudentWork


class Store:
    def __init__(self, storage: Storage) -> None:
        self.storage, self.folder = storage, storage.folder
        self.preferences = Preferences.load(storage)
        self.autosaves = Autosaves(storage)
        self.copies = TeachersCopies(storage)
        self.pupil = ""  # whose work is opened from now on
        self.unsaved: dict[StudentWork | KeptDraft, SaveError] = {}  # held until the disk will take them

    def prefer(self, **changes: Any) -> None:
        if (preferences := replace(self.preferences, **changes)) != self.preferences:
            self.preferences = preferences
            replace(Preferences.load(self.storage), **changes).save(self.storage)  # with another window's

    def latest_attempt(self, scenario: str) -> Attempt | None:
        return next((one.attempt for one in Attempts(self.storage, Heading(scenario, self.pupil))), None)

    def open_work(self, scenario: Scenario) -> StudentWork:
        """Saved work is its own pupil's, and does not change who is at the keyboard."""
        if scenario.pupil and not scenario.is_saved_work:
            self.pupil = scenario.pupil
        self.copies.take(() if scenario.is_saved_work else scenario.teachers_copy)
        work = StudentWork(scenario, self.storage, scenario.pupil if scenario.lesson else self.pupil)
        for held in (one for one in self.unsaved if isinstance(one, StudentWork)):
            if held.attempts.folder == work.attempts.folder and not work.from_session:
                work.take_over_from(held)
                self.unsaved[work] = self.unsaved.pop(held)
                break
        return work

    def new_draft(self) -> KeptDraft:
        return KeptDraft(self.storage)

    def drafts(self) -> list[KeptDraft]:
        """The lessons that were left unsaved, with any that the disk would not take."""
        return [*(one for one in self.unsaved if isinstance(one, KeptDraft)), *drafts_in(self.storage)]

    def save_work(self, *works: StudentWork | KeptDraft) -> None:
        """Write those that have changed. Any that cannot be written are held in `unsaved`."""
        for work in works:
            try:
                work.save()
                self.unsaved.pop(work, None)
            except SaveError as error:
                self.unsaved[work] = error
