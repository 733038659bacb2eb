"""Kepler's third law, live: a power of T against a power of a, with the line that the run began with."""

from functools import partial

import numpy as np

from solar.app.features import BarButton, Shortcut
from solar.base.arrays import Floats
from solar.base.chart import Chart, Colour, Series, Style, raised
from solar.base.readings import Reading, formula
from solar.base.units import format_number
from solar.instruments.card import Card, DockedChart, labelled_choice, short
from solar.instruments.kepler.measurement import Family, KeplerPoint, family_of, points_ahead
from solar.instruments.kepler.options import HIGHEST_POWER, KeplerOptions
from solar.instruments.lab import Lab
from solar.measure.ahead import Latest
from solar.measure.kepler import Fit
from solar.simulation.state.relative import is_cloud
from solar.ui.form import Form

_STRAIGHT = 1.03  # the greatest ratio over the least: the giant planets tug each other by about 1%
_THE_LAW = (2, 3)


class KeplerCard(Card):
    title, icon = "Kepler plot", "scatter"
    tip = "Kepler's third law: each orbit's period against its size (K)"
    options: KeplerOptions
    button_in = "elsewhere"  # the top bar

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._ahead: Latest[dict[int, KeplerPoint]] = Latest(self.window.jobs)
        self._at_start: Latest[dict[int, KeplerPoint]] = Latest(self.window.jobs)

    @property
    def _applies(self) -> bool:
        """The law is about orbits round one mass, which a cloud or a galaxy is not."""
        sim = self.run.sim
        is_spread = sim.settings.softening or is_cloud(sim.bodies)
        return self.on or (len(sim.bodies) > 1 and sim.settings.gravity.pulls and not is_spread)

    @property
    def _is_to_be_found(self) -> bool:
        """A lesson asks for the law, so the pupil times the orbits and chooses the powers."""
        return any(map(self.run.hidden.hides, ("Kepler fit", "period", "semi-major axis")))

    def bar_buttons(self) -> list[BarButton]:
        return [BarButton("kepler", self.title, "chart", self.tip, self.toggle, self.on)] * self._applies

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("K", self.title, self.toggle)] * self._applies

    def switch(self, on: bool) -> None:
        super().switch(on)
        if on and not self._is_to_be_found:
            self.options.kepler_powers = _THE_LAW

    def _family(self) -> Family:
        return family_of(self.run.sim.world_without_meteors, self.moment.body)

    def _points(self) -> list[KeplerPoint]:
        """Innermost first. What has not been round since it was last disturbed is timed on a copy."""
        sim, (centre, ids), ahead = self.run.sim, self._family(), {}
        if not self._is_to_be_found:
            self._ahead.want(
                centre, sim.revision, lambda: partial(points_ahead, sim.world_without_meteors, ids)
            )
            ahead = self._ahead.result or {}
        points = (
            KeplerPoint.of(sim.bodies.name_of(one), sim.timers.of(one)) or ahead.get(one) for one in ids
        )
        hides = self.run.hidden.hides  # or it could be read off the axes
        shown = (p for p in points if p and not (hides("period", p.name) or hides("semi-major axis", p.name)))
        return sorted(shown, key=lambda point: point.a)

    def _points_at_start(self) -> list[KeplerPoint]:
        start, centre = self.run.scenario.world, self._family().centre
        if self._is_to_be_found or not (start and start.bodies.is_named(centre) and self.run.sim.changes):
            return []
        family = family_of(start, start.bodies.id_of(centre))
        self._at_start.want(centre, None, lambda: partial(points_ahead, start, family.ids))
        timed = self._at_start.result or {}
        return sorted((timed[one] for one in family.ids if one in timed), key=lambda point: point.a)

    def _axes(self, points: list[KeplerPoint]) -> tuple[Floats, Floats]:
        a, period = np.array([point[1:] for point in points]).reshape(-1, 2).T
        if self.options.kepler_log:
            return np.log10(a), np.log10(period)
        of_period, of_a = self.options.kepler_powers
        return a**of_a, period**of_period

    def _symbols(self) -> tuple[str, str, str, str]:
        """The powers of T and of a, and of their units."""
        up, along = self.options.kepler_powers
        return raised("T", up), raised("a", along), raised("s", up), raised("m", along)

    def _steepness(self, points: list[KeplerPoint]) -> Reading | None:
        """Of the line through the points, if it is straight."""
        if len(points) < 2:
            return None
        if self.options.kepler_log:
            slope = Fit.of([p.a for p in points], [p.period for p in points]).slope
            tip = "Of the best straight line"
            return None if slope is None else Reading("Slope", slope, tip=tip, depends_on="Kepler fit")
        xs, ys = self._axes(points)
        ratios, (period, a, seconds, metres) = ys / xs, self._symbols()
        if ratios.max() > _STRAIGHT * ratios.min():
            return None
        tip = f"The mean of {period}/{a}"
        return Reading("Gradient", float(ratios.mean()), "number", tip, f"{seconds}/{metres}", "Kepler fit")

    def charts(self) -> list[DockedChart]:
        return [DockedChart("kepler", self.title, lambda form, height: form.chart(self.chart(), height))]

    def chart(self) -> Chart:
        points, earlier = self._points(), self._points_at_start()
        period, a, seconds, metres = self._symbols()
        xs, ys = self._axes(points)
        series = [self._line(points, "", "line", "accent")]
        if earlier and not (points and _are_on_one_line(points, earlier)):
            now = "Now" if points else ""
            reach = max((*xs, *self._axes(earlier)[0]))
            series = [
                self._line(earlier, "At the start", "dashed", "muted", reach),
                self._line(points, now, "line", "accent", reach),
            ]
        series.append(Series("", xs, ys, "points", "accent", [point.name for point in points]))
        empty = self._why_empty
        if self.options.kepler_log:
            return Chart("log (a / m)", "log (T / s)", series, empty=empty)
        if points and not self._steepness(points):  # to show how far from straight it is
            series.insert(0, Series("", [0, xs[-1]], [0, ys[-1]], "dashed", "warning"))
        across, up = f"Size of orbit, {a} ({metres})", f"Period, {period} ({seconds})"
        return Chart(across, up, series, from_zero=True, empty=empty)

    def _line(
        self, points: list[KeplerPoint], when: str, style: Style, colour: Colour, reach: float = 0.0
    ) -> Series:
        """From point to point or, if they are in proportion, from the origin as far as `reach`."""
        (xs, ys), steepness = self._axes(points), self._steepness(points)
        if steepness and not self.options.kepler_log:
            xs = np.array([0.0, max(reach, xs[-1])])
            ys = steepness.value * xs
        if steepness and not self.run.hidden.covers(steepness):
            words = f"{steepness.label} {self.run.hidden.text(steepness)}"
            when = f"{when}: {words[0].lower()}{words[1:]}" if when else words
        return Series(when, xs, ys, style, colour)

    @property
    def _why_empty(self) -> str:
        if any(map(self.run.hidden.hides, ("period", "semi-major axis"))):
            return "Hidden, since the lesson asks you to find it"
        if self._is_to_be_found:
            return "A point appears as each body finishes an orbit"
        return "Timing the orbits…" if self._ahead.busy else "Nothing finishes an orbit that can be timed"

    def readings(self) -> list[Reading]:
        return list(filter(None, [self._steepness(self._points())]))

    def _set_power(self, index: int, power: int) -> None:
        powers = list(self.options.kepler_powers)
        powers[index] = power
        self.options.kepler_powers = tuple(powers)

    def build(self, form: Form) -> None:
        options, points, hidden = self.options, self._points(), self.run.hidden
        for index, symbol in enumerate("" if options.kepler_log else "Ta"):
            powers = {power: raised(symbol, power) for power in range(1, HIGHEST_POWER + 1)}
            change = partial(self._set_power, index)
            labelled_choice(
                form, f"power/{index}", f"Power of {symbol}", powers, options.kepler_powers[index], change
            )
        form.toggle("log-against", "Log against log", options.kepler_log, self.setter("kepler_log"))
        self._verdict(form, points)
        table = [(f"Round {self._family().centre}", "a", "T")] * bool(points) + [
            (
                short(p.name),
                hidden.cell(self.instruments.show(p.a, "length"), "semi-major axis", p.name),
                hidden.cell(self.instruments.show(p.period, "time"), "period", p.name),
            )
            for p in points
        ]
        form.table(table, 104, 84)

    def _verdict(self, form: Form, points: list[KeplerPoint]) -> None:
        if steepness := self._steepness(points):
            law = "kepler_gradient" if self.options.kepler_powers == _THE_LAW else ""
            measurement = "kepler_slope" if self.options.kepler_log else law
            measure = measurement and formula(measurement, self._family().centre)
            self.show(form, [steepness._replace(measure=measure)])
            if not self.options.kepler_log:
                form.note("The points lie on a straight line through the origin.", "good")
        elif len(points) < 2:
            form.hint("T and a are measured once a body has gone all the way round. A line needs two.")
        elif not self.options.kepler_log:
            xs, ys = self._axes(points)
            period, a, *_ = self._symbols()
            spread = format_number(float((ys / xs).max() / (ys / xs).min()), 3)
            form.hint(
                f"Not straight yet: {period}/{a} is {spread} times as much for one body as for another."
            )


def _are_on_one_line(points: list[KeplerPoint], others: list[KeplerPoint]) -> bool:
    first, second = (np.median([p.period**2 / p.a**3 for p in some]) for some in (points, others))
    return bool(max(first, second) < _STRAIGHT * min(first, second))
