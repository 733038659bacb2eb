"""The photon walk's workbook, CSV and plots."""

from collections.abc import Sequence

import numpy as np

from solar.base.constants import LIGHT_SPEED, YEAR
from solar.base.report import TEXT, WHOLE, Column, Figure, Plot, PlotSeries, Report, Result, SheetChart, Table
from solar.photons import theory
from solar.photons.findings import Findings

_SECONDS = "0.00"
_SUNLIKE_FREE_PATH = 1e-3  # m
_STEPS, _MEASURED, _PREDICTED = "Steps, N", "Mean r² (m²)", "2Nλ² (m²)"
_WHEN, _COUNTED, _DIFFUSED = "Escape time (s)", "Photons", "Diffusion theory"


def report_on(found: Findings, seed: int, changes: Sequence[tuple[float, str]]) -> Report:
    spread = _spread_table(found)
    log = [
        Column("Time (s)", [time for time, _ in changes], _SECONDS),
        Column("Change", [text for _, text in changes], TEXT),
    ]
    return Report(
        title="The photon's walk",
        summary="Photons start at the centre of a star, and scatter at random until they reach its surface.",
        facts=[
            Result("Radius, R", found.radius, "m"),
            Result("Mean free path, λ", found.free_path, "m"),
            Result("Photons", found.count, format=WHOLE),
            Result("Time since they set off", found.elapsed, "s"),
            Result("Seed", str(seed), format=TEXT),
        ],
        results=_results(found),
        suggestions=[
            "On the Spread sheet, find the gradient of mean r² against N, and work out λ from it.",
            "Halve λ and run again. What happens to the escape time, and to the number of steps?",
        ],
        tables=[
            spread,
            _histogram_table(found),
            _photon_table(found),
            Table("Changes", log, "Each time photons were set off. The other sheets are of the latest."),
        ],
        figures=[_figure(found)],
        csv=spread,
        notes=[]
        if found.all_out
        else ["Some photons are still inside. Run for longer to get the mean time."],
        constants=[Result("Speed of light, c", LIGHT_SPEED, "m/s")],
    )


def _results(found: Findings) -> list[Result]:
    sunlike = theory.mean_escape_time(found.radius, _SUNLIKE_FREE_PATH) / YEAR
    return [
        Result("Gradient of mean r² against N", found.gradient, "m²"),
        Result("Theory: 2λ²", 2 * found.free_path**2, "m²"),
        Result("Photons out", len(found.escape_times), format=WHOLE),
        Result("Mean escape time", found.mean_escape_time, "s", _SECONDS),
        Result("Its standard error", found.standard_error, "s", _SECONDS),
        Result("Theory: (R²/2λ + 0.71R)/c", found.expected_escape_time, "s", _SECONDS),
        Result("The same theory, with λ = 1 mm", sunlike, "yr", WHOLE),
    ]


def _spread_table(found: Findings) -> Table:
    steps, measured, predicted = found.spread()
    return Table(
        "Spread",
        [Column(_STEPS, steps, WHOLE), Column(_MEASURED, measured), Column(_PREDICTED, predicted)],
        "Mean squared distance from the centre against the number of steps, beside 2Nλ².",
        [SheetChart("Spread", _STEPS, [(_MEASURED, "line"), (_PREDICTED, "dashed")], _MEASURED)],
        notes=["For this sheet, a photon that has escaped walks on as if the star had no edge."],
    )


def _histogram_table(found: Findings) -> Table:
    middles, counted, expected = found.histogram()
    return Table(
        "Escape times",
        [
            Column(_WHEN, middles, _SECONDS),
            Column(_COUNTED, counted, WHOLE),
            Column(_DIFFUSED, expected, "0.0"),
        ],
        "How many photons left in each span of time, beside the theory of diffusion.",
        [SheetChart("Escape times", _WHEN, [(_COUNTED, "points"), (_DIFFUSED, "line")], _COUNTED)],
        notes=["Each time is the middle of its span."],
    )


def _photon_table(found: Findings) -> Table:
    columns = [
        Column("Photon", np.arange(1, len(found.escape_times) + 1), WHOLE),
        Column(_WHEN, found.escape_times, _SECONDS),
        Column("Steps taken", found.escape_flights, WHOLE),
    ]
    return Table("Photons", columns, "Every photon that has escaped, in the order they left.")


def _figure(found: Findings) -> Figure:
    steps, measured, predicted = found.spread()
    middles, counted, expected = found.histogram()
    spread = [PlotSeries("Measured", steps, measured), PlotSeries("2Nλ²", steps, predicted, "dashed")]
    escapes = [
        PlotSeries("Measured", middles, counted, "bars"),
        PlotSeries(_DIFFUSED, middles, expected, "dashed"),
    ]
    waiting = len(middles) < 2
    return Figure(
        "photons",
        f"The random walk of {found.count:,} photons",
        [
            Plot("Distance grows as √N", _STEPS, _MEASURED, spread),
            Plot(
                "When they get out",
                _WHEN,
                _COUNTED,
                [] if waiting else escapes,
                note="Run for longer to see them escape." if waiting else "",
            ),
        ],
    )
