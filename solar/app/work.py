"""What the student has written. It outlasts a run, since one experiment often takes several."""

from concurrent.futures import Future
from functools import partial
from typing import Any

from solar.app.jobs import in_thread
from solar.base.errors import SolarError
from solar.lessons import SECTION, progress_in
from solar.lessons.solutions import right_answers
from solar.lessons.worksheet import worksheet
from solar.scenarios import Scenario

MOST_ROWS = 1000
TIME = "Time (s)"
Entry = dict[str, Any]  # a row of the notebook, by its columns' headers


def _checked(saved: object) -> list[Entry]:
    def is_entry(entry: Any) -> bool:
        plain = isinstance(entry, dict) and all(isinstance(v, str | int | float) for v in entry.values())
        return plain and isinstance(entry.get(TIME), int | float)

    if not isinstance(saved, list) or len(saved) > MOST_ROWS or not all(map(is_entry, saved)):
        raise SolarError("The notebook in this file is damaged. Open another copy of it.")
    return [dict(entry) for entry in saved]


class StudentWork:
    """Made when a scenario is opened. Reset, and a lesson's next experiment, carry on with the same one."""

    def __init__(self, scenario: Scenario, earlier: "StudentWork | None" = None) -> None:
        self.name: str = scenario.name
        saved = scenario.sections.get("notebook")
        self.notebook: list[Entry] = _checked(saved or [])
        if earlier and earlier.name == self.name and saved is None:
            self.notebook = earlier.notebook
        self.progress = progress_in(scenario)
        self.just_resumed = SECTION in scenario.sections  # until the lesson has been taken up again
        self.right_answers: Future[dict[str, float]] = (
            in_thread(partial(right_answers, self.progress.lesson)) if self.progress else Future()
        )

    @property
    def measured(self) -> dict[str, float]:
        """The lesson's right answers, once they have been found."""
        answers = self.right_answers
        return answers.result() if answers.done() and not answers.exception() else {}

    def sections(self) -> dict[str, Any]:
        """All of it, as plain data."""
        return {"notebook": self.notebook} | ({SECTION: self.progress.to_table()} if self.progress else {})

    def export_extras(self) -> dict[str, Any]:
        tables = [worksheet(self.progress, self.measured)] if self.progress else []
        return {"notebook": self.notebook, "tables": tables}
