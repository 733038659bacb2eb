"""What the window needs of a model in order to play it. The time bar knows nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from solar.scenarios import Scenario
from solar.simulation.simulation import Simulation


class Mark(NamedTuple):
    """A moment on the timeline."""

    time: float
    text: str
    edit: bool  # made by the user, and not by the model itself


class PlayableModel(ABC):
    sim: Simulation | None = None  # what the view draws; without one it draws only its overlays

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.hidden: set[str] = set()  # what a lesson asks the student to find, such as "Jupiter.mass"

    @property
    @abstractmethod
    def time(self) -> float: ...

    @property
    @abstractmethod
    def span(self) -> tuple[float, float]:
        """The earliest and the latest time on the timeline."""

    @abstractmethod
    def play(self, duration: float, budget: float) -> bool:
        """Go forwards, for at most `budget` seconds of real time. False if that was not enough."""

    @abstractmethod
    def seek(self, time: float, budget: float) -> bool:
        """Go to a time within the span. False if `budget` ran out; calling again carries on."""

    @abstractmethod
    def capture(self, **extras: Any) -> Any:
        """What the export needs of the run, as a value that later play cannot change."""

    @abstractmethod
    def capture_session(self, sections: dict[str, Any]) -> Any:
        """The run for `write_session`."""

    def head_for(self, time: float, budget: float) -> bool:
        """Get towards any time, and say whether it has been reached."""
        earliest, latest = self.span
        if not self.seek(min(max(time, earliest), latest), budget):
            return False
        return time <= latest or self.play(time - self.time, budget)

    @property
    def date(self) -> datetime | None:
        return None

    def marks(self) -> Sequence[Mark]:
        return ()

    def news(self) -> list[str]:
        """What has happened since this was last asked, to be announced."""
        return []

    def caveats(self) -> list[str]:
        """Whatever is at work here that is not Newton's law."""
        return [self.scenario.not_newtonian] if self.scenario.not_newtonian else []

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def can_redo(self) -> bool:
        return False

    def undo(self) -> str:
        """Take back the latest edit, and describe it. Called only if `can_undo`."""
        raise NotImplementedError

    def redo(self) -> str:
        raise NotImplementedError

    @property
    def set_up_at(self) -> float:
        """Where Restart goes: to the user's latest edit, with that edit made."""
        edits = [mark.time for mark in self.marks() if mark.edit and mark.time <= self.time]
        return max([self.span[0], *edits])
