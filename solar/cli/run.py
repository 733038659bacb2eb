"""Run with no window, print a table, and write the run's files."""

import json
import math
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from solar.base.constants import DAY, YEAR
from solar.base.report import Model, Report
from solar.base.units import format_quantity
from solar.cli import console, flags, source, summary
from solar.export import Run, capture, write_run
from solar.export.folder import check_writable
from solar.scenarios import Scenario
from solar.simulation.simulation import Simulation

_SLICE = 0.2  # s of real time between looks at the progress bar and at Ctrl-C
_MODEL_SLICES = 200


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--for",
        dest="duration",
        type=flags.duration,
        metavar="TIME",
        help="how long to run, such as 10yr; default: a year, or a short time that suits the scenario",
    )
    flags.add_output(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON, and nothing else")
    flags.add_source(parser)


def without_window(args: Namespace) -> int:
    """The short run that `solar open` falls back on when there is no screen."""
    return main(Namespace(**vars(args), duration=None, json=False))


def main(args: Namespace) -> int:
    if not args.no_export:
        check_writable(args.out)
    scenario = source.load(args)
    duration = _usual_duration(scenario) if args.duration is None else args.duration
    console.tell(*scenario.notes)
    running = scenario.model or source.start(scenario, args, until=duration)
    with console.deferred_interrupt() as stop:
        _run(running, duration, stop)
        if stop.is_set():
            saving = "" if args.no_export else " Saving the run so far; Ctrl-C again abandons it."
            console.tell(f"Stopped at {format_quantity(running.time, 'time')}.{saving}")
        outcome, record, text = _results(running, scenario, args)
        try:
            paths = [] if args.no_export else _export(outcome, args)
            record |= {"files": paths, "interrupted": stop.is_set()}
            text += "\n\nWrote:\n  " + "\n  ".join(paths) if paths else ""
        finally:  # a long run's result is worth having even if its files are not to be had
            print(json.dumps(record, allow_nan=False) if args.json else text)
    return console.INTERRUPTED if stop.is_set() else console.DONE


def _usual_duration(scenario: Scenario) -> float:
    return YEAR if 5 * DAY <= scenario.speed <= YEAR else 10 * scenario.speed


def _run(running: Simulation | Model, duration: float, stop: threading.Event) -> None:
    start, end = running.time, running.time + duration
    play = _player(running, duration)
    with console.progress("Running") as show:
        while not stop.is_set() and not play(max(0.0, end - running.time)):
            show((running.time - start) / duration)


def _player(running: Simulation | Model, duration: float) -> Callable[[float], bool]:
    """A function that runs a little of the time that is left, and says whether that was all of it."""
    if isinstance(running, Simulation):
        return lambda left: running.play(left, _SLICE)
    stride = duration / _MODEL_SLICES

    def play(left: float) -> bool:
        running.advance(min(left, stride))
        return left <= stride or math.isclose(left, stride)

    return play


def _results(
    running: Simulation | Model, scenario: Scenario, args: Namespace
) -> tuple[Run | Report, dict[str, Any], str]:
    """What to export, the JSON record, and the text to print."""
    if not isinstance(running, Simulation):
        report = running.report()
        return report, summary.model_record(running.time, report), summary.model_text(report)
    run = capture(running, scenario)
    return run, summary.record(run) if args.json else {}, "" if args.json else summary.text(run)


def _export(outcome: Run | Report, args: Namespace) -> list[str]:
    saved = write_run(outcome, args.out)
    console.tell(*saved.messages)
    return [str(path) for path in saved.paths]
