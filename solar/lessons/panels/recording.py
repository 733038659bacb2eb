"""A step's meters go in the notebook beside the instruments' readings, each in its own unit."""

from contextlib import suppress

from solar.base.errors import SolarError
from solar.instruments.notebook import Notebook
from solar.lessons.panels.guide import Guide


def add_with_meters(guide: Guide, entry: dict[str, float | str]) -> None:
    meters = guide.step.meters if guide.step and guide.is_set_up else ()
    looks_ahead = any(meter.measure.looks_ahead for meter in meters)
    sim, measured = guide.run.sim.fork() if looks_ahead else guide.run.sim, guide.work.measured

    def completed() -> dict[str, float | str]:
        for meter in meters:
            with suppress(SolarError):  # too soon to tell
                value, unit = meter.measure.value(sim, measured), meter.unit.symbol
                header = f"{meter.label} ({unit})" if unit else meter.label
                entry[header] = meter.show(value) if meter.words else value / meter.unit.read(1)
        return entry

    add = guide.run.feature(Notebook).add
    if looks_ahead:
        guide.window.jobs.start(completed, add, "Measuring…")
    else:
        add(completed())
