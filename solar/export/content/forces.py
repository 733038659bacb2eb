"""The F=ma sheet: the test in full, with every pull and all three dimensions."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from solar.base.everyday import called
from solar.base.readings import HIDDEN
from solar.base.report import PRECISE, SCIENTIFIC, TEXT, WHOLE, CellFormula, Column, Table, columns_of
from solar.base.units import format_number, format_quantity
from solar.export.content.bodies import TIME_FORMAT
from solar.kernels import edited
from solar.measure.newton import Trial
from solar.measure.run import CapturedRun

PERCENT, VELOCITY = "0.0000000", "0.0000000"
CLOSE = 0.01  # %: a larger difference is explained

# Each column's header and format, by the key that formulas call it.
_COLUMNS = {
    "name": ("Body", TEXT),
    "moment": ("Moment", WHOLE),
    "time": ("Time (s)", TIME_FORMAT),
    "a": ("a = Δv/Δt (m/s²)", SCIENTIFIC),
    "ma": ("m·a (N)", PRECISE),
    "pull": ("GMm/r² (N)", PRECISE),
    "force": ("Total force (N)", PRECISE),
    "difference": ("Difference (%)", PERCENT),
    "why": ("Why they differ", TEXT),
    "dt": ("Δt (s)", TEXT),
    **{f"u{axis}": (f"v{axis} before (m/s)", VELOCITY) for axis in "xyz"},
    **{f"v{axis}": (f"v{axis} after (m/s)", VELOCITY) for axis in "xyz"},
    "dv": ("Δv (m/s)", SCIENTIFIC),
    "m": ("Its mass m (kg)", SCIENTIFIC),
    "attractor": ("Pulled by", TEXT),
    "M": ("That mass M (kg)", SCIENTIFIC),
    "r": ("Distance r (m)", SCIENTIFIC),
    "soft": ("Softening ε (m)", SCIENTIFIC),
    "along": ("Other pulls, along r (N)", SCIENTIFIC),
    "across": ("Other pulls, across r (N)", SCIENTIFIC),
}
_FORCES = ("ma", "pull", "along", "across", "force", "difference")
_METHODS = {"euler": "Euler", "euler-cromer": "Euler-Cromer", "verlet": "Verlet", "rk4": "Runge-Kutta"}

_METHOD = (
    "Each row is from your run: a body's velocity at the start and end of Δt, and its distance halfway. The "
    "shaded cells are formulas: click one to read it. The acceleration comes only from the velocities, and "
    "GMm/r² only from the masses and the distance, so it is a real test that they agree."
)
_MOMENTS = (
    "The moments are spread evenly through the run. If none follows your last edit, the step that the run "
    "takes next is added. With a fixed step, Δt is one whole step; with the automatic integrator, it is a "
    "short part of one. Pinned bodies are left out, and so is any whose Δv is too small for a spreadsheet."
)
_OTHER_PULLS = (
    "“Other pulls” adds up GMm/r² for every other body, as vectors, and splits the sum into a part along r "
    "and a part at right angles to it. Pythagoras then gives the total force."
)
_LONG_STEP = (
    "The force changes in size and direction during a step, and the method and Δv/Δt can only average it. "
    "The fault is the step's, not Newton's: try a shorter one, or the automatic integrator."
)
_WITHHELD = "The forces would give away what the lesson hides. A hidden M can be found from a = GM/r²."


def force_table(trials: Sequence[Trial], run: CapturedRun) -> Table:
    """It has only the columns that this run needs."""
    about = "Newton's second law for every body, at moments all through your run."
    if not trials:
        empty = [Column(_COLUMNS[key][0], []) for key in ("name", "time", "a", "ma", "pull", "difference")]
        return Table(
            "F=ma", empty, about, notes=["No body here is free to move, so there is nothing to test."]
        )
    softened = any(trial.settings.softening for trial in trials)
    with_others = any(trial.others_along or trial.others_across for trial in trials)
    with_no_force = any(not trial.force for trial in trials)
    withheld = run.hidden.hides("force") or run.hidden.hides("distance")  # by a lesson
    needed = dict.fromkeys(("along", "across", "force"), with_others)
    needed |= {"soft": softened, "why": any(trial.difference > CLOSE for trial in trials)}
    headers = {key: header for key, header in _COLUMNS.items() if needed.get(key, True)}
    rows = [
        _values(trial, run) | {"moment": moment}
        for trial, moment in zip(trials, moments(trials), strict=True)
    ]
    if run.hidden.hides_motion:
        rows = [row | dict.fromkeys(("dv", "a", *_FORCES), HIDDEN) for row in rows]
    elif withheld:
        rows = [row | dict.fromkeys(_FORCES, HIDDEN) for row in rows]
    columns = worked_columns(headers, rows, _formulas(softened, with_others, with_no_force))
    special = (
        (with_others and not withheld, _OTHER_PULLS),
        (any(t.settings.relativity for t in trials), "Einstein's correction is among the other pulls."),
        (any(t.settings.oblateness for t in trials), "The planets' bulges are among the other pulls."),
        (softened, "With softening, GMm/r² becomes GMmr/(r² + ε²)^1.5."),
        (with_no_force, "Where nothing pulls, the difference is Δv as a share of the speed."),
        (any(t.mass == 1 for t in trials), "A body of no mass is given 1 kg here, since m cancels out."),
        (withheld, _WITHHELD),
    )
    notes = [*explanation(trials), _METHOD, _MOMENTS, *(note for applies, note in special if applies)]
    printed = list(headers).index("dt") + 1
    return Table("F=ma", columns, about, notes=notes, printed_columns=printed, printed_whole=False)


def moments(trials: Sequence[Trial]) -> list[int]:
    """Each trial's number among its own body's."""
    return [number for _, own in groupby(trials, lambda trial: trial.name) for number, _ in enumerate(own, 1)]


def worked_columns(
    headers: Mapping[str, tuple[str, str]], rows: Sequence[Mapping[str, Any]], formulas: Mapping[str, str]
) -> list[Column]:
    """All by key. A formula has keys in braces for the cells of its row, and gives way to a row's text."""
    letters = {key: ascii_uppercase[place] for place, key in enumerate(headers)}
    cells = []
    for number, row in enumerate(rows, 2):
        places = {key: f"{letter}{number}" for key, letter in letters.items()}
        worked = {
            key: CellFormula(f"={formulas[key].format(**places)}", row[key])
            for key in headers
            if key in formulas and not isinstance(row[key], str)
        }
        cells.append([worked.get(key, row[key]) for key in headers])
    return columns_of(headers.values(), cells)


def _formulas(softened: bool, with_others: bool, with_no_force: bool) -> dict[str, str]:
    law = "G*{M}*{m}*{r}/({r}^2+{soft}^2)^1.5" if softened else "G*{M}*{m}/{r}^2"
    force = "{force}" if with_others else "{pull}"
    difference = f"100*ABS({{ma}}-{force})/{force}"
    if with_no_force:
        law = f"IF({{M}}=0,0,{law})"
        difference = f"IF({force}=0,100*{{dv}}/MAX(1,SQRT({{ux}}^2+{{uy}}^2+{{uz}}^2)),{difference})"
    return {
        "dv": "SQRT(({vx}-{ux})^2+({vy}-{uy})^2+({vz}-{uz})^2)",
        "a": "{dv}/{dt}",
        "ma": "{m}*{a}",
        "pull": law,
        "force": "SQRT(({pull}+{along})^2+{across}^2)",
        "difference": difference,
    }


def _values(trial: Trial, run: CapturedRun) -> dict[str, Any]:
    forces = (trial.mass * trial.acceleration, trial.main_pull, trial.others_along, trial.others_across)
    return {
        "name": trial.name,
        "time": trial.time,
        "dt": trial.interval,
        **dict(zip(("ux", "uy", "uz"), trial.before.tolist(), strict=True)),
        **dict(zip(("vx", "vy", "vz"), trial.after.tolist(), strict=True)),
        "dv": trial.acceleration * trial.interval,
        "a": trial.acceleration,
        "m": trial.mass,
        "attractor": trial.attractor or "nothing",
        "M": run.hidden.cell(trial.attractor_mass, "mass", trial.attractor or ""),
        "r": run.hidden.cell(trial.distance, "distance", trial.name),
        "soft": trial.settings.softening,
        **dict(zip(_FORCES, (*forces, trial.force, trial.difference), strict=True)),
        "why": cause(trial) if trial.difference > CLOSE else None,
    }


def cause(trial: Trial) -> str:
    """Of a motion that does not fit the sum of all the pulls."""
    if edited.EDITED:
        return "The law of force has been changed in Solar's code"
    step, method = format_quantity(trial.interval, "time", 3), _METHODS.get(trial.settings.integrator)
    if trial.settings.gravity.uses_tree:
        return f"Grouped gravity, and a step of {step}"
    return f"{method}'s step of {step} is too long" if method else "The force changed within Δt"


def explanation(trials: Sequence[Trial]) -> list[str]:
    """Why the largest difference is as large as it is, if it needs explaining."""
    worst = max(trials, key=lambda trial: trial.difference, default=None)
    if worst is None or worst.difference <= CLOSE:
        return []
    size = f"{format_number(worst.difference, 3)}% for {called(worst.name)}"
    text = f"Why m·a and the force differ, by up to {size}. {cause(worst)}."
    if edited.EDITED:
        return [f"{text} This test keeps to Newton's."]
    if worst.settings.gravity.uses_tree:
        return [
            f"{text} This test adds up every pull, one by one. A smaller θ, or mutual gravity, will help."
        ]
    if worst.settings.integrator == "auto":
        return [f"{text} It does so most where two pulls almost cancel."]
    return [f"{text} {_LONG_STEP}"]
