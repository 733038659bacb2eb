"""The sheets about bodies: all of them at the end, and each through time. Also the CSV file."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.chart import Chart
from solar.base.everyday import called
from solar.base.report import PRECISE, SCIENTIFIC, TEXT, Column, Table
from solar.measure.paths import Paths
from solar.measure.run import CapturedRun
from solar.simulation.state.body_state import BodyState

MOST_LISTED = 500  # rows of the Bodies sheet
TIME_FORMAT = "#,##0.0##"
_PRINTED = 12  # columns of a body's sheet: all but the control's
_STATE = [(f"{axis} (m)", PRECISE) for axis in "xyz"] + [(f"v{axis} (m/s)", "#,##0.0000") for axis in "xyz"]


def _state_columns(states: Floats, prefix: str = "") -> list[Column]:
    return [Column(prefix + header, states[:, k], style) for k, (header, style) in enumerate(_STATE)]


def _hiding(run: CapturedRun, quantity: str, values: Any, names: Iterable[str]) -> Any:
    if not run.hidden:
        return values  # an array is written much more quickly than a list
    return [run.hidden.cell(value, quantity, name) for value, name in zip(values, names, strict=False)]


def _period(state: BodyState) -> float | str | None:
    if state.time_to_impact is not None:
        return "will hit"
    return (state.orbit.period or "escaping") if state.orbit else None


def bodies_table(run: CapturedRun) -> Table:
    """It can be opened as a scenario, so it has nothing beneath it."""
    states = run.featured(MOST_LISTED)
    bodies = run.world.bodies.take([state.row for state in states])
    names, orbits = bodies.names.tolist(), [state.orbit for state in states]

    def column(header: str, quantity: str, values: Iterable[Any], style: str = SCIENTIFIC) -> Column:
        return Column(header, _hiding(run, quantity, list(values), names), style)

    columns = [
        Column("Name", names, TEXT),
        column("Mass (kg)", "mass", bodies.masses),
        column("Radius (m)", "radius", bodies.radii),
        column("Density (kg/m³)", "density", bodies.densities, "#,##0.0##"),
        Column("Primary", [state.centre and state.centre_name for state in states], TEXT),
        column("Distance (m)", "distance", (state.centre and state.distance for state in states)),
        column("Speed (m/s)", "speed", (state.centre and state.speed for state in states), "#,##0.0"),
        column(
            "Semi-major axis (m)",
            "semi-major axis",
            (orbit.a if orbit and orbit.bound else None for orbit in orbits),
        ),
        column("e", "eccentricity", (orbit and orbit.e for orbit in orbits), "0.00000"),
        Column("Inclination (°)", [orbit and np.degrees(orbit.inclination) for orbit in orbits], "0.000"),
        column("Periapsis (m)", "distance", (orbit and orbit.periapsis for orbit in orbits)),
        column("Apoapsis (m)", "distance", (orbit and orbit.apoapsis for orbit in orbits)),
        column("Predicted period (s)", "period", map(_period, states)),
        column("Measured period (s)", "period", map(run.timers.period, bodies.ids)),
        *_state_columns(bodies.states(slice(None))),
    ]
    about = "Each body's figures and orbit at the end. Solar can open this sheet as a new run."
    return Table("Bodies", columns, about, printed_columns=len(columns) - len(_STATE), printed_whole=False)


def path_table(paths: Paths, body: int, control: Paths | None, run: CapturedRun) -> Table:
    """One body's evenly timed rows. `body` counts along `paths`."""
    name, rows = paths.names[body], paths.present(body)

    def column(header: str, quantity: str, values: Floats, style: str = SCIENTIFIC) -> Column:
        return Column(header, _hiding(run, quantity, values[rows], repeat(name)), style)

    time, mass = Column("Time (s)", paths.times[rows], TIME_FORMAT), paths.masses[:, body]
    columns = [time, *_state_columns(paths.values[rows, body]), column("Mass (kg)", "mass", mass)]
    about, state = f"{name}: its path", paths.last_seen(body)
    centre = state.centre if state and state.centre and state.centre.primary in paths.ids else None
    if state and centre:
        about += f", and its orbit about {called(state.centre_name)}"
        orbit = paths.orbit(body, centre)
        distance = column("Distance (m)", "distance", orbit.distance)
        columns += [
            distance,
            column("Speed (m/s)", "speed", orbit.speed, "#,##0.0"),
            column("Semi-major axis (m)", "semi-major axis", orbit.semi_major_axis),
            column("e", "eccentricity", np.linalg.norm(orbit.eccentricity_vector, axis=1), "0.00000"),
        ]
    if control:
        columns += _state_columns(control.values[rows, body], "Control ")
    if not (state and centre) or rows.sum() < 2 or run.hidden.hides("distance", name):
        return Table(name, columns, f"{about}.", printed_columns=_PRINTED, printed_whole=False)
    series = [distance.against(time)]
    if control:
        columns.append(Column("Control distance (m)", control.orbit(body, centre).distance[rows]))
        series.append(columns[-1].against(time, "dashed"))
    chart = Chart(time.header, distance.header, series, f"Distance from {called(state.centre_name)}")
    return Table(name, columns, f"{about}.", [chart], printed_columns=_PRINTED, printed_whole=False)


def csv_table(paths: Paths, run: CapturedRun) -> Table:
    """Every body's rows in one long table, in order of time."""
    rows, bodies = np.nonzero(np.isfinite(paths.masses))
    names = [paths.names[body] for body in bodies.tolist()]
    columns = [
        Column("Time (s)", paths.times[rows]),
        Column("Body", names),
        *_state_columns(paths.values[rows, bodies]),
        Column("Mass (kg)", _hiding(run, "mass", paths.masses[rows, bodies], names)),
    ]
    return Table("run", columns)
