"""The Measure tab: a tray of instruments, and a card for each one that is in use."""

from functools import partial
from typing import Any

from pygame import Rect

from solar.app.app import App
from solar.app.features import Dock, Feature, Shortcut, Tab
from solar.app.lab.card import Card, labelled_choice
from solar.app.lab.cards.arrows import ArrowsCard
from solar.app.lab.cards.control import ControlCard
from solar.app.lab.cards.field import MapCard, ProbeCard
from solar.app.lab.cards.graphs import GraphsCard
from solar.app.lab.cards.kepler import KeplerCard
from solar.app.lab.cards.lagrange import LagrangeCard
from solar.app.lab.cards.orbit import EllipseCard, SectorsCard
from solar.app.lab.cards.ruler import RulerCard
from solar.app.lab.cards.steer import SteerCard
from solar.app.lab.cards.stopwatch import StopwatchCard
from solar.app.lab.chart_dock import ChartDock
from solar.scenarios.document import expect, inside
from solar.simulation.state.subject import Subject
from solar.ui.controls import Button
from solar.ui.form import Form
from solar.ui.layout import FILL, ROW
from solar.view.instruments.moment import Kit, Moment, usual_body
from solar.view.instruments.options import LENGTH_UNITS, Instruments
from solar.view.instruments.overlays import InstrumentOverlay

_TRAY_COLUMNS, _TILE = 4, 43
_CAMERA = ("scale", "focus", "extent", "azimuth", "elevation")


def bench_of(app: App) -> "Bench":
    """The bench of the run on show."""
    return next(overlay.bench for overlay in app.view.overlays if isinstance(overlay, _BenchOverlay))


class _BenchOverlay(InstrumentOverlay):
    def __init__(self, bench: "Bench") -> None:
        super().__init__(bench.kit)
        self.bench = bench


class Bench(Feature):
    section = "instruments"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        with inside("The saved instruments"):
            saved = expect(app.scenario.sections.get(self.section, {}), dict)
        self.instruments = Instruments.from_table(saved.get("settings", app.scenario.instruments))
        if self.instruments.body and not saved:
            with inside("[instruments]: body"):
                app.sim.bodies.id_of(self.instruments.body)
        self.kit = Kit(self.instruments)
        self.overlay = _BenchOverlay(self)
        app.view.overlays.append(self.overlay)
        self.stopwatch, self.control = StopwatchCard(self, saved.get("stopwatch")), ControlCard(self)
        self.steer, self.arrows = SteerCard(self), ArrowsCard(self)
        self.graphs, self.kepler = GraphsCard(self), KeplerCard(self)
        self.cards: list[Card] = [
            *(self.arrows, RulerCard(self), self.stopwatch, self.steer),
            *(EllipseCard(self), SectorsCard(self), self.graphs, self.kepler),
            *(ProbeCard(self), MapCard(self), LagrangeCard(self), self.control),
        ]
        self.in_use: list[Card] = []  # the latest first, so that it is seen without scrolling
        self._dock = ChartDock(self)
        self._selected: int | None = app.selected if self.instruments.body else None
        self._named = self.instruments.body if saved else ""
        self._camera_before: dict[str, Any] = {}  # if the instruments took it off the log scale
        self._to_scale = bool(saved) and self.instruments.need_true_scale
        self.tick(0.0)

    @property
    def moment(self) -> Moment:
        return self.kit.at(self.app.sim)

    def state(self) -> Any:
        gone = {} if self.app.sim.bodies.is_named(self.instruments.body) else {"body": ""}
        return {"settings": self.instruments.to_table() | gone, "stopwatch": self.stopwatch.state()}

    def export_extras(self) -> dict[str, Any]:
        return {"control": control} if (control := self.control.caught_up()) else {}

    def tabs(self) -> list[Tab]:
        return [Tab("Body", "planet", self.steer.build_section), Tab("Measure", "ruler", self._build)]

    def docks(self) -> list[Dock]:
        return self._dock.docks()

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("V", "Velocity and force arrows", partial(self.toggle, self.arrows)),
            Shortcut("E", "Start or stop the stopwatch", self._work_stopwatch),
        ]

    def toggle(self, card: Card) -> None:
        subject = self.moment.subject
        if not card.on and card.reads_orbit and not (subject and subject.primary):
            self.instruments.body = usual_body(self.app.sim.bodies)
            self._follow_selection()
        card.switch(not card.on)
        self.tick(0.0)

    def _work_stopwatch(self) -> None:
        self.instruments.stopwatch = True
        self.stopwatch.start_or_stop()

    def tick(self, elapsed: float) -> None:
        self._follow_selection()
        self._keep_to_scale()
        for card in reversed(self.cards):
            card.tick()
            if card.on != (card in self.in_use):
                self._take_out(card) if card.on else self._put_away(card)
                self.app.refresh()

    def _take_out(self, card: Card) -> None:
        self.in_use.insert(0, card)
        if card.uses_pointer:
            self.app.tools.insert(0, card)

    def _put_away(self, card: Card) -> None:
        self.in_use.remove(card)
        if card.uses_pointer:
            self.app.tools.remove(card)

    def _follow_selection(self) -> None:
        """Naming a body selects it, and selecting one names it."""
        app, bodies, name = self.app, self.app.sim.bodies, self.instruments.body
        if name != self._named and bodies.is_named(name):
            app.select(bodies.id_of(name))
        elif app.selected not in (None, self._selected):
            self.instruments.body = bodies.names[bodies.row_of(app.selected)]
        self._named, self._selected = self.instruments.body, app.selected

    def _keep_to_scale(self) -> None:
        """Go to true distances with the first instrument that needs them, and back with the last."""
        view, needed = self.app.view, self.instruments.need_true_scale
        if needed and not self._to_scale and view.options.scale != "true":
            self._leave_log_scale()
        elif self._to_scale and not needed and self._camera_before:
            vars(view.options).update(self._camera_before)
            self._camera_before = {}
        self._to_scale = needed

    def _leave_log_scale(self) -> None:
        options = self.app.view.options
        self._camera_before = {name: getattr(options, name) for name in _CAMERA}
        options.scale = "true"

    def look_at(self, centre: Subject, reach: float) -> None:
        """Glide to show a region round a body from above, unless it fills a fair part of the picture."""
        view, scene = self.app.view, self.app.workspace.scene
        pixel = view.to_screen(centre.position)
        in_sight = pixel and scene.move_to(topleft=(0, 0)).scale_by(0.6).collidepoint(pixel)
        if view.options.scale != "true":
            self._leave_log_scale()
            view.look_from("top")
        elif in_sight and 0.9 * reach < view.options.extent < 4 * reach:
            return
        if view.options.frame == "fixed" or not in_sight:
            view.follow(centre.id)
        view.options.extent = min(1.25 * reach, 1e30)

    def _build(self, form: Form) -> None:
        if tray_open := form.section("Instruments", opened=not self.app.scenario.lesson):
            self._tray(form)
        if not self.in_use:
            form.hint(
                f"{'Choose' if tray_open else 'Open the tray for'} an instrument. It reads the selected body."
            )
            return
        if self.instruments.need_true_scale and self.app.view.options.scale != "true":
            true_scale = partial(setattr, self.app.view.options, "scale", "true")
            form.note("A log scale would falsify these.", "warning", "Show true distances", true_scale)
        for card in self.in_use:
            form.rule()
            name, close = form.columns(FILL, ROW)
            name.label(card.heading, style="strong")
            close.button(f"Put away {card.title}", partial(self.toggle, card), "close", look="flat")
            form.space(-6)
            card.build(form)
        form.rule()
        units = {unit: "Any" if unit == "auto" else unit for unit in LENGTH_UNITS}
        change = partial(setattr, self.instruments, "length_unit")
        labelled_choice(form, "Lengths in", units, self.instruments.length_unit, change)

    def _tray(self, form: Form) -> None:
        for first in range(0, len(self.cards), _TRAY_COLUMNS):
            cells = form.columns(*[FILL] * _TRAY_COLUMNS, gap=3)
            for cell, card in zip(cells, self.cards[first:], strict=False):
                self._tile(cell, card)
            form.space(-3)
        form.space(3)

    def _tile(self, form: Form, card: Card) -> None:
        paint, px, rect = form.paint, form.paint.px, form.take(_TILE)
        button = form.add(Button(card.title, rect, partial(self.toggle, card), tip=card.tip))
        fill = "chosen" if card.on else "hover" if form.hovered(button) else "raised"
        paint.box(rect, fill, "accent" if card.on else None)
        paint.icon(card.icon, (rect.centerx, rect.y + px(15)), "accent" if card.on else "muted", 19)
        paint.text(card.title, Rect(rect.x, rect.y + px(25), rect.width, px(16)), "text", "small", 0.5)
