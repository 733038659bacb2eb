"""Making the open lesson's worksheet and mark scheme."""

from functools import partial
from pathlib import Path

from solar.app.desktop import open_outside
from solar.app.window import Window
from solar.export.folder import unused
from solar.lessons.lesson import Lesson
from solar.lessons.solutions import right_answers
from solar.scenarios import Scenario
from solar.worksheet.pictures import StepScene, scenes_after, scenes_before

_DOING = "Making the worksheet…"


class Printing:
    """Running and writing are done on other threads. Between them the window draws one picture a frame."""

    def __init__(self, window: Window, scenario: Scenario, lesson: Lesson, path: Path) -> None:
        self._window, self._scenario, self._lesson, self._path = window, scenario, lesson, path
        self._before: dict[int, bytes] = {}
        self._after: dict[int, bytes] = {}

    def start(self) -> None:
        self._window.jobs.start(self._scenes, self._draw, _DOING)

    def _scenes(self) -> list[tuple[dict[int, bytes], int, StepScene]]:
        """Each with where its picture belongs."""
        return [
            (pictures, index, scene)
            for pictures, scenes in ((self._before, scenes_before), (self._after, scenes_after))
            for index, scene in scenes(self._scenario, self._lesson).items()
        ]

    def _draw(self, scenes: list[tuple[dict[int, bytes], int, StepScene]]) -> None:
        if not scenes:
            self._window.jobs.start(self._write, self._tell, _DOING)
            return
        pictures, index, scene = scenes[0]
        pictures[index] = scene.png()
        self._window.jobs.start(lambda: scenes[1:], self._draw, _DOING)

    def _write(self) -> Path:
        """The user was not asked about the mark scheme's name, so it replaces no file."""
        from solar.worksheet import pages  # python-docx is slow to import

        scenario, lesson, path = self._scenario, self._lesson, self._path
        scheme = pages.mark_scheme(scenario, lesson, self._after, right_answers(lesson))
        pages.worksheet(scenario, lesson, self._before).save(path)
        scheme.save(scheme_path := unused(path.with_stem(f"{path.stem} - mark scheme")))
        return scheme_path

    def _tell(self, scheme: Path) -> None:
        start = self._window.jobs.start
        actions = {
            label: partial(start, partial(open_outside, path), lambda _: None)
            for label, path in (("Open it", self._path), ("Show the folder", self._path.parent))
        }
        self._window.toast(
            f"Saved {self._path}\nThe answers are in {scheme.name}", "good", actions, "run", True
        )
