"""The sheets about bodies: all of them at the end, and each through time. Also the CSV file."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.report import PRECISE, TEXT, Column, SheetChart, Style, Table
from solar.export.content.wording import called
from solar.measure.paths import Paths
from solar.measure.run import HIDDEN, CapturedRun
from solar.physics.hierarchy import NO_PRIMARY
from solar.physics.orbits import Conic
from solar.simulation.history.recording import featured
from solar.simulation.state import diagnostics

MOST_LISTED = 500  # rows of the Bodies sheet
TIME_FORMAT = "#,##0.0##"
_POSITION, _VELOCITY = [f"{axis} (m)" for axis in "xyz"], [f"v{axis} (m/s)" for axis in "xyz"]


def _state_columns(positions: Floats, velocities: Floats, prefix: str = "") -> list[Column]:
    return [
        *(Column(prefix + header, positions[:, axis], PRECISE) for axis, header in enumerate(_POSITION)),
        *(
            Column(prefix + header, velocities[:, axis], "#,##0.0000")
            for axis, header in enumerate(_VELOCITY)
        ),
    ]


def _unless_hidden(values: Sequence[float] | Floats, names: Sequence[str], run: CapturedRun) -> list[Any]:
    return [HIDDEN if run.hides_mass(name) else value for value, name in zip(values, names, strict=True)]


def bodies_table(run: CapturedRun) -> Table:
    """It can be opened as a scenario, so it has nothing beneath it."""
    everything, settings = run.world.bodies, run.world.settings
    rows = featured(everything, run.selected, most=MOST_LISTED)
    bodies, primaries = everything.take(rows), diagnostics.primaries(everything, settings)[rows]
    orbits = [diagnostics.orbit(everything, settings, *pair) for pair in zip(rows, primaries, strict=True)]
    has_primary = np.where(primaries == NO_PRIMARY, np.nan, 1.0)
    names = bodies.names.tolist()
    columns = [
        Column("Name", names, TEXT),
        Column("Mass (kg)", _unless_hidden(bodies.masses, names, run)),
        Column("Radius (m)", bodies.radii),
        Column("Density (kg/m³)", _unless_hidden(bodies.densities, names, run), "#,##0.0##"),
        Column("Primary", [None if row == NO_PRIMARY else everything.names[row] for row in primaries], TEXT),
        Column(
            "Distance (m)",
            np.linalg.norm(bodies.positions - everything.positions[primaries], axis=1) * has_primary,
        ),
        Column(
            "Speed (m/s)",
            np.linalg.norm(bodies.velocities - everything.velocities[primaries], axis=1) * has_primary,
            "#,##0.0",
        ),
        *_orbit_columns(orbits),
        Column("Timed period (s)", [run.timers.period(body) for body in bodies.ids]),
        *_state_columns(bodies.positions, bodies.velocities),
    ]
    return Table(
        "Bodies", columns, "Each body's figures and orbit at the end. Solar can open this sheet as a new run."
    )


def _orbit_columns(orbits: Sequence[Conic | None]) -> list[Column]:
    return [
        Column("a (m)", [orbit.a if orbit and orbit.bound else None for orbit in orbits]),
        Column("e", [orbit and orbit.e for orbit in orbits], "0.00000"),
        Column("Inclination (°)", [orbit and np.degrees(orbit.inclination) for orbit in orbits], "0.000"),
        Column("Periapsis (m)", [orbit and orbit.periapsis for orbit in orbits]),
        Column("Apoapsis (m)", [orbit and orbit.apoapsis for orbit in orbits]),
        Column("Period (s)", [orbit and (orbit.period or "escaping") for orbit in orbits]),
    ]


def path_table(paths: Paths, body: int, control: Paths | None, run: CapturedRun) -> Table:
    """One body's evenly timed rows. `body` counts along `paths`."""
    name, rows = paths.names[body], paths.present(body)
    masses = paths.masses[rows, body]
    columns = [
        Column("Time (s)", paths.times[rows], TIME_FORMAT),
        *_state_columns(paths.positions[rows, body], paths.velocities[rows, body]),
        Column("Mass (kg)", _unless_hidden(masses, [name] * len(masses), run)),
    ]
    about = f"{name}: its path"
    if (primary := paths.primary_of(body, run.world)) is not None:
        about += f", and its orbit about {called(paths.names[primary])}"
        a, e = paths.elements(body, primary, run.world, run.diary.changes)
        columns += [
            Column("Distance (m)", paths.distances(body, primary)[rows]),
            Column("Speed (m/s)", paths.speeds(body, primary)[rows], "#,##0.0"),
            Column("a (m)", a[rows]),
            Column("e", e[rows], "0.00000"),
        ]
    if control:
        columns += _state_columns(control.positions[rows, body], control.velocities[rows, body], "Control ")
    if primary is None or len(masses) < 2:
        return Table(name, columns, f"{about}.")
    series: list[tuple[str, Style]] = [("Distance (m)", "line")]
    if control:
        columns.append(Column("Control distance (m)", control.distances(body, primary)[rows]))
        series.append(("Control distance (m)", "dashed"))
    chart = SheetChart(f"Distance from {called(paths.names[primary])}", "Time (s)", series, "Distance (m)")
    return Table(name, columns, f"{about}.", [chart])


def csv_table(paths: Paths, run: CapturedRun) -> Table:
    """Every body's rows in one long table, in order of time."""
    rows, bodies = np.nonzero(np.isfinite(paths.masses))
    names = [paths.names[body] for body in bodies.tolist()]
    columns = [
        Column("Time (s)", paths.times[rows]),
        Column("Body", names),
        *_state_columns(paths.positions[rows, bodies], paths.velocities[rows, bodies]),
        Column("Mass (kg)", _unless_hidden(paths.masses[rows, bodies], names, run)),
    ]
    return Table("run", columns)
