"""Closest approach: how near two bodies will pass, and what a burn would do to that."""

from collections.abc import Callable
from functools import partial

from solar.base.everyday import date_and_time
from solar.base.readings import Reading
from solar.instruments.approach.measurement import Approach, Encounter, look_ahead, so_far, usual_look_ahead
from solar.instruments.approach.options import ApproachOptions
from solar.instruments.approach.overlay import ApproachOverlay
from solar.instruments.card import Card, direction_choice, pair_choices, short
from solar.instruments.lab import Lab
from solar.measure.ahead import Latest
from solar.simulation.processes.burn import Burn
from solar.ui.form import Form

_GENTLEST, _HARDEST = 1e-3, 2e4  # m/s


class ApproachCard(Card):
    title, icon, opens_tab = "Closest approach", "approach", True
    tip = "When two bodies will be closest, how near and how fast. Try a burn to see it change."
    beneath = "windows"
    options: ApproachOptions

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._ahead: Latest[Encounter] = Latest(self.window.jobs)
        self.trying, self.delta_v, self.direction = False, 1.0, "forwards"

    def switch(self, on: bool) -> None:
        self.options.approach = self.usual_pair("Earth", "Mars") if on else ()

    @property
    def _pair(self) -> tuple[int, int] | None:
        if not self.options.approach:
            return None
        one, other = map(self.run.id_named, self.options.approach)
        return None if one is None or other is None else (one, other)

    @property
    def encounter(self) -> Encounter | None:
        result = self._ahead.result
        return result if result and result.pair == self._pair else None

    def tick(self, elapsed: float) -> None:
        sim, pair, found = self.run.sim, self._pair, self.encounter
        self.lab.overlays[ApproachOverlay].encounter = found
        if pair is None:
            self._ahead.stop()
            return
        if found and self._is_stale(found):
            self._ahead.look_again()
        burn = self.trying and (self.delta_v, self.direction, sim.time)
        self._ahead.want((pair, self.options.approach_time), (sim.revision, burn), partial(self._work, pair))

    def _is_stale(self, found: Encounter) -> bool:
        start, end, now = found.times[0], found.times[-1], self.run.sim.time
        return now > start + (end - start) / 10 or start < found.closest.time < now or now < start

    def _work(self, pair: tuple[int, int]) -> Callable[[], Encounter]:
        world, duration = self.run.sim.world_without_meteors, self.options.approach_time
        duration = duration or usual_look_ahead(world, pair)  # as it is without the burn
        world = Burn(pair[0], self.delta_v, self.direction).apply(world) if self.trying else world
        return partial(look_ahead, world, pair, duration)

    def _readings_of(self, found: Approach, distance: str, time: str, speed: str) -> list[Reading]:
        return [
            Reading(distance, found.distance, "length", "Between their centres", depends_on="approach"),
            Reading(time, abs(found.time - self.run.sim.time), "time"),
            Reading(speed, found.speed, "speed", "Of one, as seen from the other", depends_on="approach"),
        ]

    def readings(self) -> list[Reading]:
        if (found := self.encounter) is None:
            return []
        return self._readings_of(found.closest, "Will pass at", "Time to go", "Passing speed")

    def _date(self, form: Form, label: str, found: Approach) -> None:
        if date := self.run.sim.world_without_meteors.date_at(found.time + 30):
            form.readout(label, date_and_time(date), "In astronomers' time, as on the clock below")

    def build(self, form: Form) -> None:
        pair_choices(form, self, ("Moving body", "Passes"), "by")
        if (pair := self._pair) is None:
            form.hint("One of the two has gone. Choose another, or go back in time.")
            return
        passed, found = so_far(self.run.sim, pair), self.encounter
        past = passed.closest if passed else None
        if past and not (found and found.closest.distance < past.distance and not found.remark):
            self.show(form, self._readings_of(past, "Passed at", "Time since", "Speed then"))
            self._date(form, "Date then", past)
            form.space(4)
        if found and not (past and found.closest.time <= found.times[0]):
            self.show(form, self.readings())
            self._date(form, "Date", found.closest)
            if found.remark:
                form.note(found.remark, "error" if found.hits else "warning")
        elif self._ahead.problem:
            form.note(self._ahead.problem, "warning")
        elif not found:
            form.hint("Looking ahead…")
        self._burn(form, pair[0])
        span = found.times[-1] - found.times[0] if found and not found.hits else self.options.approach_time
        span = span or usual_look_ahead(self.run.sim.world_without_meteors, pair)
        tip = "0 chooses a time that suits"
        form.quantity("look-ahead", "Look ahead", span, self.setter("approach_time"), "time", tip=tip)

    def _burn(self, form: Form, body: int) -> None:
        tip = "See what it would do. Nothing changes until you fire it."
        name = short(self.run.sim.bodies.name_of(body))
        form.toggle("try-burn", f"Try a burn for {name}", self.trying, partial(setattr, self, "trying"), tip)
        if self.trying:
            change = partial(setattr, self, "delta_v")
            form.slider("burn", "Burn", self.delta_v, change, _GENTLEST, _HARDEST, "speed", log=True)
            direction_choice(form, self.direction, partial(setattr, self, "direction"))
            form.button("fire-burn", "Fire this burn", partial(self._fire, body), look="primary")

    def _fire(self, body: int) -> None:
        self.run.apply(Burn(body, self.delta_v, self.direction))
        self.trying = False
