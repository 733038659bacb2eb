"""A step's live readings. One that runs a copy ahead is worked out in a job."""

from collections import defaultdict
from functools import partial

from solar.app.open_run import OpenRun
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.lessons.lesson import Meter
from solar.measure.ahead import Latest, TooLong
from solar.measure.measurements import NotInOrbit
from solar.simulation.simulation import Simulation
from solar.ui.form import Form


def _read(meter: Meter, sim: Simulation, measured: dict[str, float]) -> str | TooLong:
    try:
        return meter.show(meter.measure.value(sim, measured))
    except TooLong as error:
        return error
    except NotInOrbit:
        return "none"
    except SolarError:  # too soon to tell
        return "not yet"


class Meters:
    def __init__(self, window: Window, run: OpenRun) -> None:
        self._run = run
        self._ahead: dict[Meter, Latest[str | TooLong]] = defaultdict(lambda: Latest(window.jobs))

    def reading(self, meter: Meter) -> str | TooLong:
        run = self._run
        return self._latest(meter) if meter.measure.looks_ahead else _read(meter, run.sim, run.work.measured)

    def show(self, form: Form, meter: Meter) -> None:
        if isinstance(reading := self.reading(meter), TooLong):
            form.note(f"{meter.label}: {reading}", "warning")
        else:
            form.readout(meter.label, reading, ink="accent")

    def _latest(self, meter: Meter) -> str | TooLong:
        sim, measured, latest = self._run.sim, self._run.work.measured, self._ahead[meter]
        state = (sim.time, sim.changes[-1:], bool(measured))
        latest.want(meter, state, lambda: partial(_read, meter, sim.fork(), measured))
        return latest.result or "measuring…"
