"""What every catalogue has in common: things to pick from, and a scenario made of those picked."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TypeVar

from solar.base.errors import SolarError
from solar.files.notes import Notes
from solar.files.picking import find, named
from solar.files.questions import Offered, PickNeeded
from solar.scenarios.document import Document
from solar.scenarios.epochs import MOST_EXACT

MOST_OBJECTS = 200_000
MOST_PICKED = MOST_EXACT  # as bodies, with names; any number can be meteors

Read = TypeVar("Read")


class Catalogue(ABC):
    offered: Sequence[Offered]
    plural: str  # what it holds: "satellites"

    @abstractmethod
    def document(self, picks: Sequence[str], date: datetime | None, notes: Notes) -> Document:
        """The scenario of what is picked, on the date."""

    def question(self) -> PickNeeded | None:
        """What to ask someone who can answer, before opening it with nothing picked."""
        if len(self.offered) <= MOST_PICKED:
            return None
        return PickNeeded(f"It has {len(self.offered):,} {self.plural}.", self.offered, self.plural, True)

    def chosen(
        self, picks: Sequence[str], read: Callable[[int], Read], notes: Notes
    ) -> tuple[dict[int, Read], dict[int, Read]]:
        """The bodies and the meteors, by place. One that cannot be read is left out, unless it was picked."""
        names = named(picks)
        if len(names) > MOST_PICKED:
            raise SolarError(f'At most {MOST_PICKED} can be picked by name. Pick "all" for the rest.')
        picked = {place: read(place) for place in (find(name, self.offered, "object") for name in names)}
        if names and len(names) == len(picks):
            return picked, {}
        rest, faults = {}, {}
        for place, one in enumerate(self.offered):
            try:
                if place not in picked:
                    rest[place] = read(place)
            except SolarError as error:
                faults[one.name] = str(error)
        if faults:
            first = next(iter(faults.values()))
            if not (picked or rest):
                raise SolarError(first)
            notes.add(f"left out. {first}", *faults)
        if len(picked) + len(rest) <= MOST_PICKED and not picks:
            return picked | rest, {}
        if not picks:
            notes.add(
                f"All {len(rest):,} came in as meteors, which have no names. To follow one, pick it, as in "
                f'--pick "{self.offered[next(iter(rest))].name[:40]}".'
            )
        return picked, rest


def check_row_count(count: int) -> None:
    if count > MOST_OBJECTS:
        raise SolarError(f"A catalogue can have at most {MOST_OBJECTS:,} rows. Download fewer.")


def distinct(names: Sequence[str], tags: Sequence[str]) -> list[str]:
    """The names, with its tag after each one that is not alone."""
    counts = Counter(name.casefold() for name in names)
    pairs = zip(names, tags, strict=True)
    return [name if counts[name.casefold()] == 1 else f"{name} ({tag})" for name, tag in pairs]
