"""The list of coming events. It is found a little in each frame, and only while it is on show."""

from solar.app.features import Feature
from solar.app.sky.stance import Stance
from solar.app.window import Window
from solar.base.constants import YEAR
from solar.base.errors import SolarError
from solar.base.units import format_quantity
from solar.scenarios.view_options import ViewOptions
from solar.sky.events import EventSearch, SkyEvent
from solar.sky.observer import Observer
from solar.ui.buttons import LIST_ROW, ListRow
from solar.ui.form import Form

SPAN = 10 * YEAR
KINDS = {
    "Eclipses": ("solar-eclipse", "lunar-eclipse"),
    "Phases": ("new-moon", "first-quarter", "full-moon", "last-quarter"),
    "Seasons": ("equinox", "solstice"),
    "Planets": ("opposition", "transit"),
}
_BUDGET = 0.006  # s of each frame
_SLICES_BETWEEN_LOOKS = 8
_MOST_BODIES = 200  # with more, a single step may take longer than a frame
_FIELDS = {"solar-eclipse": 3.0, "lunar-eclipse": 2.0, "transit": 1.0}  # degrees


class EventList(Feature):
    def __init__(self, window: Window, stance: Stance) -> None:
        self.window, self.stance, self.run = window, stance, stance.run
        self.kind = "Eclipses"
        self._search: EventSearch | None = None
        self._made_for: tuple = ()
        self._wanted = self._finished = False
        self._chosen: SkyEvent | None = None
        self._arriving, self._slices = False, 0

    @property
    def busy(self) -> bool:
        return self._wanted and not self._finished

    def _current_search(self) -> EventSearch:
        """Begun afresh after an edit, and once the present has left the first half of its span."""
        sim, home = self.run.sim, self.stance.observer.home.name
        if len(sim.bodies) > _MOST_BODIES:
            raise SolarError(
                f"Events are listed for up to {_MOST_BODIES} bodies. Remove some, or use solar events."
            )
        key, search = (home, sim.changes[-1:], sim.event_log.event_count), self._search
        if not search or key != self._made_for or not search.start <= sim.time < search.start + SPAN / 2:
            search = self._search = EventSearch(sim.world_without_meteors, SPAN, home, sim.scheduled)
            self._made_for, self._finished = key, False
        return search

    def tick(self, elapsed: float) -> None:
        if self._arriving and not self.run.playback.moving:
            self._arrive()
        if self.busy and self._search and not self.window.dragging:
            self._slices, self._finished = self._slices + 1, True  # unless it gets through
            self._finished = self._search.work(_BUDGET)
            if self._finished or self._slices % _SLICES_BETWEEN_LOOKS == 0:
                self._wanted = False  # until the list is built again, which it is not if it is out of sight
                self.window.refresh()

    def build(self, form: Form, rows: int = 7) -> None:
        try:
            search, self._wanted = self._current_search(), True
        except SolarError as error:
            form.hint(str(error))
            return
        form.choice("Kind of event", {name: name for name in KINDS}, self.kind, self._choose, caption=False)
        events = [event for event in search.events if event.kind in KINDS[self.kind]]
        at = events.index(self._chosen) if self._chosen in events else None
        if events:
            height = LIST_ROW * min(rows, len(events))
            form.rows(
                self.kind,
                len(events),
                lambda k: self._row(events[k]),
                at,
                lambda k: self.visit(events[k]),
                height,
            )
        if not self._finished:
            form.progress(search.progress)
        else:
            form.hint(
                search.note or ("Click one to go and see it." if events else "None in the next ten years.")
            )

    def _choose(self, kind: str) -> None:
        self.kind = kind

    def _row(self, event: SkyEvent) -> ListRow:
        world = self.run.sim.world_without_meteors
        day = self.stance.observer.place.local_time(world, event.time) if world.epoch else None
        return ListRow(
            event.text, f"{day.day} {day:%b} {day.year}" if day else format_quantity(event.time, "time")
        )

    def visit(self, event: SkyEvent) -> None:
        self._chosen, self._arriving = event, True
        self.run.playback.go_to(event.time)

    def _arrive(self) -> None:
        """Stay in the same place if it sees the event well."""
        event, stance, self._arriving = self._chosen, self.stance, False
        if not event or abs(self.run.sim.time - event.time) > 1:  # the user has gone elsewhere
            return
        if not _sees(stance.observer, event):
            stance.go_to(event.place)
            self.window.toast(
                f"{event.text}: you are now at {event.place.name}, which can see it.", topic="run"
            )
        elif not stance.options.on_the_ground:
            stance.show("both")
        if stance.options.show == "both":
            self.run.view.fly_to_pin()
        look_at = (
            stance.observer.bodies.names[stance.observer.sun or 0]
            if event.kind == "solar-eclipse"
            else event.bodies[0]
        )
        stance.options.look_at, stance.options.field = look_at, _FIELDS.get(event.kind, ViewOptions.field)
        self.window.refresh()


def _sees(observer: Observer, event: SkyEvent) -> bool:
    if observer.home.name != event.home:
        return False
    if event.kind == "solar-eclipse":
        return observer.sun_covered == 1 and (observer.sun_height or 0) > 0
    return bool(observer.place.vertical @ event.overhead > 0.2)
