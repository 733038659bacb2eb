"""The launch-window map: the burn for each day of departure and length of flight."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from solar.base.chart import Chart
from solar.base.readings import Reading
from solar.base.units import sensible_unit, unit_size
from solar.instruments.approach.options import ApproachOptions
from solar.instruments.card import Card, DockedChart, pair_choices, short
from solar.instruments.lab import Lab
from solar.instruments.windows.measurement import LaunchWindows
from solar.instruments.windows.options import WindowsOptions
from solar.measure.ahead import Latest
from solar.simulation.edits.basic import AddBodies, RemoveBody
from solar.ui.form import Form
from solar.ui.heat_map import HeatMap, draw_heat_map

CRAFT = "Transfer craft"
_BANDS = np.array([1.1, 1.3, 1.7, 2.5, 4.0])  # times the least burn


class WindowsCard(Card):
    title, icon, opens_tab = "Launch windows", "calendar", True
    tip = "When to leave for another planet: a map of the burn needed. Click it to set a flight up."
    options: WindowsOptions

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._map: Latest[LaunchWindows] = Latest(self.window.jobs)
        self._choice: tuple[LaunchWindows, float, float] | None = None
        self._launch: tuple[float, float, AddBodies] | None = None  # waiting for the clock to get there

    def switch(self, on: bool) -> None:
        self.options.windows = self.usual_pair("Earth", "Mars", siblings=True) if on else ()

    @property
    def windows(self) -> LaunchWindows | None:
        if (found := self._map.result) is None:
            return None
        ends = [found.home.name.casefold(), found.target.name.casefold()]
        return found if ends == [name.casefold() for name in self.options.windows] else None

    def export_extras(self) -> dict[str, Any]:
        return {"windows": self.windows}

    def tick(self, elapsed: float) -> None:
        sim, found = self.run.sim, self.windows
        if self._launch and not self.run.playback.moving:
            self._launch_craft(*self._launch)
        if not self.on:
            self._map.stop()
            return
        if found and not found.times[0] <= sim.time <= found.times[-1]:
            self._map.look_again()
        edit = next((change for change in reversed(sim.changes) if change.bodies != (CRAFT,)), None)
        self._map.want((self.options.windows, self.options.windows_span), edit, self._work)

    def _work(self) -> Callable[[], LaunchWindows]:
        world = self.run.sim.world_without_meteors
        home, target = map(world.bodies.id_of, self.options.windows)
        return partial(LaunchWindows.of, world, home, target, self.options.windows_span)

    def _chosen(self, found: LaunchWindows) -> tuple[float, float]:
        """In a lesson, the cheapest is left for the student to find."""
        if self._choice and self._choice[0] is found:
            return self._choice[1:]
        if self.run.scenario.lesson:
            return found.departures[0], float(found.flight_times.mean())
        return found.cheapest

    def _choose(self, found: LaunchWindows, wait: float, flight_time: float) -> None:
        self._choice = found, found.world.time + wait, flight_time
        self.window.refresh()

    def _set_up(self, found: LaunchWindows) -> None:
        departure, flight_time = choice = self._chosen(found)

        def go(craft: AddBodies) -> None:
            if self.windows is found and self._chosen(found) == choice:
                self._launch = departure, flight_time, craft
                self.run.playback.go_to(departure)

        self.window.jobs.start(partial(found.craft_for, *choice, CRAFT), go, "Aiming the craft")

    def _launch_craft(self, departure: float, flight_time: float, craft: AddBodies) -> None:
        run, self._launch = self.run, None
        if run.sim.time != departure or not self.on:  # the student stopped the clock on the way
            return
        if (earlier := run.id_named(CRAFT)) is not None:
            run.apply(RemoveBody(earlier))
        run.apply(craft, run.select_newest)
        approach = self.instruments[ApproachOptions]
        approach.approach, approach.approach_time = (CRAFT, self.options.windows[1]), 1.2 * flight_time
        self.window.toast(
            "It is the day of the launch, and the craft is on its way. Press Play.", topic="run"
        )

    def readings(self) -> list[Reading]:
        if (found := self.windows) is None:
            return []
        flight, target = found.flights(*self._chosen(found)), short(found.target.name)
        burn = float(flight.burn)
        tip = f"The craft's speed relative to {found.home.name}, once it is clear of it"
        readings = [
            Reading("Burn needed", burn, "speed", tip),
            Reading("From a low orbit", found.burn_from_low_orbit(burn), "speed", "It must climb away too"),
            Reading("Arrives at", float(flight.arrival_speed), "speed", f"Before {target}'s pull adds to it"),
            Reading(f"{target} leads by", float(flight.lead), "angle", "On the day of the launch"),
        ]
        return [reading for reading in readings if np.isfinite(reading.value)]

    def build(self, form: Form) -> None:
        pair_choices(form, self, ("Fly from", "Fly to"), "to")
        if (found := self.windows) is None:
            form.note(self._map.problem, "warning") if self._map.problem else form.hint("Working it out…")
            if self.options.windows_span:
                self._build_span(form, self.options.windows_span, None)
            return
        (departure, flight_time), start = self._chosen(found), found.world.time
        span, times, unit = found.departures[-1] - start, found.flight_times, self._unit(found)
        self.show(form, self.readings())
        if date := found.world.date_at(departure):
            form.readout("Launch date", f"{date:%Y-%m-%d}")
        leave = partial(self._choose, found, flight_time=flight_time)
        form.slider("leave-after", "Leave after", departure - start, leave, 0.0, span, "time", unit=unit)
        fly = partial(self._choose, found, departure - start)
        form.slider("flight-time", "Flight time", flight_time, fly, times[0], times[-1], "time", unit=unit)
        form.button("set-flight", "Set this flight up", partial(self._set_up, found), look="primary")
        self._build_span(form, span, unit)

    def _build_span(self, form: Form, span: float, unit: str | None) -> None:
        tip = "Of the departures. 0 chooses a time that suits."
        form.quantity("maps-length", "Map's length", span, self.setter("windows_span"), "time", unit, tip=tip)

    def _unit(self, found: LaunchWindows) -> str:
        return sensible_unit(found.flight_times[0], "time")

    def charts(self) -> list[DockedChart]:
        return [DockedChart("windows", self.heading, self._draw)]

    def _draw(self, form: Form, height: float) -> None:
        if (found := self.windows) is None:
            form.chart(Chart("", "", [], empty="No map" if self._map.problem else "Working it out…"), height)
            return
        unit, start, (departure, flight_time) = self._unit(found), found.world.time, self._chosen(found)
        size, date = unit_size(unit, "time"), found.world.date
        heat = HeatMap(
            f"Departure ({unit} after {f'{date:%Y-%m-%d}' if date else 'the start of the map'})",
            f"Flight time ({unit})",
            (found.departures - start) / size,
            found.flight_times / size,
            found.burns / 1e3,
            _BANDS * np.nanmin(found.burns) / 1e3,
            "Burn (km/s), up to",
            ((departure - start) / size, flight_time / size),
        )
        set_up = partial(self._set_up, found)
        draw_heat_map(form, heat, height, lambda x, y: self._choose(found, x * size, y * size), set_up)
