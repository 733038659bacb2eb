"""The Kepler sheet, and the picture that the window shows too."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from solar.base.chart import Chart, Series
from solar.base.constants import AU, DAY
from solar.base.everyday import called
from solar.base.report import TEXT, WHOLE, CellFormula, Column, Figure, Result, Table
from solar.base.units import format_number
from solar.measure.kepler import Fit, KeplerSurvey
from solar.measure.run import CapturedRun

_T2, _A3, _LOG_T, _LOG_A = "T² (s²)", "a³ (m³)", "log₁₀(T / s)", "log₁₀(a / m)"
WITHHELD = "The lesson asks you to find this law. It is shown here once you have answered."
_PRINTED = 11  # columns: as far as the logarithms
_MOST_NAMED = 5


def kepler_table(survey: KeplerSurvey, run: CapturedRun) -> Table:
    orbits, fit = [*survey.fitted, *survey.others], survey.fit
    a, period = np.array([orbit.a for orbit in orbits]), np.array([orbit.period for orbit in orbits])
    count = len(survey.fitted)
    cubes, squares = Column(_A3, a**3), Column(_T2, period**2)
    log_a, log_t = Column(_LOG_A, np.log10(a), "0.0000"), Column(_LOG_T, np.log10(period), "0.0000")
    fitted = Column("Fitted T² (s²)", fit.gradient * a[:count] ** 3 if fit else [])
    theory = Column("Theory's T² (s²)", survey.theory * a[:count] ** 3 if survey.theory else [])
    law = [cubes, squares, Column("T²/a³ (s²/m³)", period**2 / a**3), log_a, log_t, fitted, theory]
    columns = [
        Column("Body", [orbit.name for orbit in orbits], TEXT),
        Column("Orbits", [orbit.primary for orbit in orbits], TEXT),
        Column("Nearest (m)", [orbit.timing.nearest for orbit in orbits]),
        Column("Farthest (m)", [orbit.timing.farthest for orbit in orbits]),
        Column("Semi-major axis, a (m)", a),
        Column("Measured period, T (s)", period),
        *([] if survey.withheld else law),
        Column("a (AU)", a / AU, "0.0000"),
        Column("T (d)", period / DAY, "#,##0.000"),
        Column("Turns timed", [orbit.timing.laps for orbit in orbits], WHOLE),
        Column("Timed on", ["a copy, run ahead" if orbit.ahead else "this run" for orbit in orbits], TEXT),
    ]
    about = "Kepler's third law: each orbit's measured size and period, with the fit."
    if not fit:
        return Table("Kepler", columns, about, notes=_account(survey, run), printed_columns=_PRINTED)
    logarithms = Series("", log_a, log_t, "points", count=count, trend=fit.slope is not None)
    charts = [
        _law_chart(survey, cubes, squares, cubes, fitted, theory),
        Chart(_LOG_A, _LOG_T, [logarithms], "log T against log a"),
    ]
    return Table("Kepler", columns, about, charts, _worked_fit(survey, fit), _account(survey, run), _PRINTED)


def _law_chart(
    survey: KeplerSurvey,
    cubes: ArrayLike,
    squares: ArrayLike,
    along: ArrayLike,
    fit: ArrayLike,
    theory: ArrayLike,
) -> Chart:
    """T² against a³, for the orbits in the fit. The lines are `fit` and `theory` against `along`."""
    names = [orbit.name for orbit in survey.fitted]
    series = [
        Series("Timed orbits", cubes, squares, "points", names=names, count=len(names)),
        Series("Fit", along, fit),
    ]
    if survey.theory and survey.primary_mass:
        series.append(Series(f"Theory, M = {format_number(survey.primary_mass)} kg", along, theory, "dashed"))
    return Chart(_A3, _T2, series, "T² against a³")


def _worked_fit(survey: KeplerSurvey, fit: Fit) -> list[Result]:
    last, whose = len(survey.fitted) + 1, f"Mass of {called(survey.primary)}"
    gradient = CellFormula(f"=AVERAGE(I2:I{last})", fit.gradient)
    results = [Result("Gradient of T² against a³", gradient, "s²/m³, the mean of T²/a³", name="Gradient")]
    if survey.primary_mass is not None:
        mass = CellFormula("=4*PI()^2/(G*Gradient)", fit.mass)
        results += [
            Result(f"{whose}, from that gradient", mass, "kg, from 4π²/(G × gradient)"),
            Result(f"{whose}, in the simulation", survey.primary_mass, "kg"),
        ]
    if fit.slope is not None:
        slope = CellFormula(f"=SLOPE(K2:K{last},J2:J{last})", fit.slope)
        results.append(
            Result("Slope of log T against log a", slope, "(Kepler's third law says 1.5)", "0.00000")
        )
    return results


def kepler_figure(survey: KeplerSurvey, run: CapturedRun) -> Figure:
    fit, title, caption = survey.fit, "Kepler's third law", " ".join(_account(survey, run))
    if survey.withheld:
        return Figure("kepler", title, [Chart("Size of orbit", "Period", [], empty=WITHHELD)], caption)
    if not fit:
        return Figure("kepler", title, [Chart(_A3, _T2, [], empty="No orbit could be timed.")], caption)
    cubes, squares = np.array([(orbit.a**3, orbit.period**2) for orbit in survey.fitted]).T
    primary, theory = called(survey.primary), survey.theory or 0.0
    mass = "is for you to work out" if survey.primary_mass is None else f"is {format_number(fit.mass)} kg"
    weighing = f"Gradient = 4π²/GM = {format_number(fit.gradient)} s²/m³,\nso the mass of {primary} {mass}."
    ends = np.array([0.0, 1.05 * cubes.max()])
    linear = _law_chart(survey, cubes, squares, ends, fit.gradient * ends, theory * ends)
    linear = replace(linear, note=weighing)
    ends = np.array([cubes.min() / 3, cubes.max() * 3])
    if fit.slope is None or fit.intercept is None:
        fitted, law = fit.gradient * ends, "A slope needs orbits of two sizes."
    else:
        fitted = 10 ** (2 * fit.intercept) * ends ** (2 * fit.slope / 3)
        law = f"Slope = {2 * fit.slope / 3:.5f}, so the slope of\nlog T against log a is {fit.slope:.5f}."
    logarithmic = _law_chart(survey, cubes, squares, ends, fitted, theory * ends)
    logarithmic = replace(logarithmic, title="The same, on log-log axes", log=True, note=law)
    return Figure("kepler", f"{title}: orbits about {primary}", [linear, logarithmic], caption)


def _account(survey: KeplerSurvey, run: CapturedRun) -> list[str]:
    """How the figures were found, and what is missing from them."""
    settings = run.world.settings
    if not settings.gravity.pulls:
        return ["Gravity is off, so nothing is in orbit."]
    if not survey.fitted and not survey.untimed:
        return ["Nothing here orbits anything else."]
    notes = [
        "T is timed as a full turn about what it orbits; a is the mean of the nearest and farthest distances."
    ]
    if ahead := [orbit.name for orbit in (*survey.fitted, *survey.others) if orbit.ahead]:
        notes.append(
            f"A copy of the present world was run ahead for {_all_called(ahead)}, "
            "which had not finished an orbit since the start or the last edit."
        )
    if survey.withheld:
        notes.append(WITHHELD)
    if survey.others:
        notes.append(f"Not in the fit (about another body): {_all_called([o.name for o in survey.others])}.")
    for reason in dict.fromkeys(survey.untimed.values()):
        names = [name for name, why in survey.untimed.items() if why == reason]
        notes.append(f"Left out ({reason}): {_all_called(names)}.")
    if survey.fitted and not settings.gravity.pins_first_body:
        notes.append("With mutual gravity, the gradient weighs both bodies of each pair together.")
    if survey.strays:
        notes.append(f"Over 3% off the line, as a disturbed orbit can be: {_all_called(survey.strays)}.")
    return [*notes, *run.crowd_notes]


def _all_called(names: Sequence[str]) -> str:
    shown = [called(name) for name in names]
    if len(shown) > _MOST_NAMED + 3:
        shown[_MOST_NAMED:] = [f"{len(shown) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
