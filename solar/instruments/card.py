"""What every instrument in the Measure tab has in common."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations
from typing import Any, ClassVar, Literal, NamedTuple

from solar.app.features import Feature, Tool
from solar.app.open_run import OpenRun
from solar.app.panels.physics import mutual_offer
from solar.base.errors import SolarError
from solar.base.readings import Reading
from solar.instruments.lab import Lab
from solar.instruments.moment import Moment, usual_body
from solar.measure.instruments import InstrumentOptions
from solar.simulation.processes.burn import DIRECTIONS
from solar.simulation.state.body_state import BodyState
from solar.ui.form import Form
from solar.ui.layout import FILL

_MOST_LISTED = 16  # bodies in a menu
_LONGEST_NAME = 18


class DockedChart(NamedTuple):
    id: str
    title: str
    draw: Callable[[Form, float], None]  # at a height


def short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def body_names(run: OpenRun, *also: str) -> dict[str, str]:
    """For a menu: the most massive bodies, the selected one, and any that are named."""
    bodies = run.sim.bodies
    rows = {*bodies.heaviest(_MOST_LISTED).tolist()}
    rows |= set() if run.selected is None else {bodies.row_of(run.selected)}
    return {name: name for name in (*bodies.names[sorted(rows)], *also) if name}


def labelled_choice(
    form: Form,
    id: str,
    label: str,
    options: dict[Any, str],
    current: Any,
    change: Callable[[Any], object],
    tip: str = "",
) -> None:
    cell = form.beside(label, min(180, form.width * 0.62))
    cell.choice(id, label, options, current, change, tip, caption=False)


def direction_choice(form: Form, current: str, change: Callable[[str], object]) -> None:
    """Of a burn."""
    directions = {direction: direction.capitalize() for direction in DIRECTIONS}
    labelled_choice(form, "direction", "Direction", directions, current, change)


def swapped_in(names: Sequence[str], index: int, name: str) -> tuple[str, ...]:
    """With `name` at `index`. If it was already at another place, the two change places."""
    swapped = [names[index] if one.casefold() == name.casefold() else one for one in names]
    swapped[index] = name
    return tuple(swapped)


def offer_mutual_gravity(form: Form, run: OpenRun, text: str) -> None:
    form.note(text, "warning", mutual_offer(run))


class Card(Feature, Tool):
    """An instrument in the window: its button in the Measure tab, and its part of that tab while it is on."""

    title: ClassVar[str]
    icon: ClassVar[str]
    tip: ClassVar[str]
    button_in: ClassVar[Literal["menu", "tray", "elsewhere"]] = "menu"
    suits_star_fields: ClassVar[bool] = False  # most need orbits, or a planet
    reads_orbit: ClassVar[bool] = False  # of the selected body, whose name is then in its heading
    uses_pointer: ClassVar[bool] = False  # it then has the first chance at it
    opens_tab: ClassVar[bool] = False  # a scenario that has it on starts at the Measure tab
    beneath: ClassVar[str] = ""  # the id of a card that switches it on, and that it must not push down

    def __init__(self, lab: Lab) -> None:
        self.lab, self.window, self.run, self.instruments = lab, lab.window, lab.run, lab.instruments
        self.options: InstrumentOptions = lab.instruments.beside(self)

    @property
    def id(self) -> str:
        return type(self).__name__.removesuffix("Card").lower()

    @property
    def moment(self) -> Moment:
        return self.lab.moment

    @property
    def on(self) -> bool:
        return self.options.on

    def switch(self, on: bool) -> None:
        if on and self.reads_orbit and self.options.needs_true_scale:
            self._look_at_orbit()
        setattr(self.options, self.options.switch, on)

    def toggle(self) -> None:
        subject = self.moment.subject
        if not self.on and self.reads_orbit and not (subject and subject.primary):
            self.instruments.shared.body = usual_body(self.run.sim.bodies)
            self.lab.follow_selection()
        self.switch(not self.on)

    @property
    def wants_true_scale(self) -> bool:
        return bool(self.options) and self.options.needs_true_scale and self.on

    def setter(self, key: str) -> Callable[[Any], None]:
        """A function that changes one of its options, with the checks that a file's value gets."""
        return lambda value: self.options.update({key: value})

    @property
    def heading(self) -> str:
        subject = self.moment.subject
        return f"{self.title}: {short(subject.name)}" if subject and self.reads_orbit else self.title

    def readings(self) -> list[Reading]:
        return []

    def build(self, form: Form) -> None:
        self.show(form, self.readings())

    def charts(self) -> list[DockedChart]:
        """For the strip below the scene, while it is on."""
        return []

    def usual_pair(self, *wanted: str, siblings: bool = False) -> tuple[str, ...]:
        """The selected body and another, those `wanted` first. `siblings` go round the same body."""
        bodies, subject = self.run.sim.bodies, self.moment.subject
        names = [subject.name] if subject and subject.primary else []
        names += [*filter(bodies.is_named, wanted), *bodies.names[bodies.heaviest(_MOST_LISTED)]]
        states = [self.run.state_of(bodies.id_of(name)) for name in dict.fromkeys(names)]
        for one, other in permutations(states, 2):
            if one.primary and (other.centre == one.centre or not siblings):
                return one.name, other.name
        which = " that orbit the same one" if siblings else ""
        raise SolarError(f"This needs two bodies{which}. Add some in the Add tab.")

    def state(self) -> dict[str, Any]:
        """More for a saved session, which comes back in `lab.saved`."""
        return {}

    def show(self, form: Form, readings: list[Reading]) -> None:
        form.readings(readings, partial(self.run.hidden.text, figures=5, unit_for=self.instruments.unit_for))

    def orbiting(self, form: Form) -> BodyState | None:
        """The body being read, if it has a primary. If not, the card says what to do."""
        subject = self.moment.subject
        if subject is None:
            form.hint("Click a body, or press N, to choose one.")
        elif subject.primary is None:
            form.hint(f"{subject.name} orbits nothing. Click a lighter body, or press N.")
        return subject if subject and subject.primary else None

    def _look_at_orbit(self) -> None:
        subject = self.moment.subject
        if subject and subject.primary:
            farthest = subject.orbit and subject.orbit.apoapsis
            self.lab.look_at(subject.primary, min(farthest or subject.distance, 100 * subject.distance))


def pair_choices(form: Form, card: Card, labels: tuple[str, str], word: str) -> None:
    """Two menus of bodies with a word between, for a card whose switch is a pair of names."""
    names = getattr(card.options, card.options.switch)

    def swap_in(index: int, name: str) -> None:
        setattr(card.options, card.options.switch, swapped_in(names, index, name))

    first, between, second = form.columns(FILL, 24, FILL, gap=2)
    between.label(word, "muted", align=0.5)
    menu = body_names(card.run, *names)
    for index, cell in enumerate((first, second)):
        cell.dropdown(f"pair/{index}", labels[index], menu, names[index], partial(swap_in, index))
