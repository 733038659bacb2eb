"""The F=ma sheet."""

from collections.abc import Sequence
from typing import Any

from solar.base.readings import HIDDEN
from solar.base.report import PRECISE, SCIENTIFIC, TEXT, CellFormula, Column, Table
from solar.export.content.bodies import TIME_FORMAT
from solar.measure.newton import Trial
from solar.measure.run import CapturedRun

_VELOCITY = "0.0000000"
# Each column's key, header and format. A formula names cells by these keys.
_MEASURED = (
    ("name", "Body", TEXT),
    ("time", "Time (s)", TIME_FORMAT),
    ("dt", "Δt (s)", TEXT),
    *((f"u{axis}", f"v{axis} before (m/s)", _VELOCITY) for axis in "xyz"),
    *((f"v{axis}", f"v{axis} after (m/s)", _VELOCITY) for axis in "xyz"),
    ("m", "Its mass m (kg)", SCIENTIFIC),
    ("attractor", "Pulled by", TEXT),
    ("M", "That mass M (kg)", SCIENTIFIC),
    ("r", "Distance r (m)", SCIENTIFIC),
)
_SOFTENING = (("soft", "Softening ε (m)", SCIENTIFIC),)
_WORKED = (
    ("dv", "Δv (m/s)", SCIENTIFIC),
    ("a", "a = Δv/Δt (m/s²)", SCIENTIFIC),
    ("ma", "m·a (N)", PRECISE),
    ("pull", "GMm/r² (N)", PRECISE),
)
_OTHERS = (
    ("along", "Other pulls, along r (N)", SCIENTIFIC),
    ("across", "Other pulls, across r (N)", SCIENTIFIC),
    ("force", "Total force (N)", PRECISE),
)
_VERDICT = (("difference", "Difference (%)", "0.000000000"),)

_METHOD = (
    "The simulation gives each body's velocity just before and just after a moment, and its distance then. "
    "The shaded cells to the right are formulas: click one to read it. The acceleration comes only from the "
    "velocities, and GMm/r² only from the masses and the distance, so it is a real test that they agree."
)
_MOMENTS = (
    "The moments come just after the start, the latest edits and the end of the run. Nothing is edited "
    "within Δt. Pinned bodies are left out, and so is any whose Δv is too small for a spreadsheet to show."
)
_OTHER_PULLS = (
    "“Other pulls” adds up GMm/r² for every other body, as vectors, and splits the sum into a part along r "
    "and a part at right angles to it. Pythagoras then gives the total force."
)
_TREE = (
    "Tree gravity lumps distant bodies together, while this sheet adds up every pull. The difference is the "
    "tree's error, and shrinks with a smaller θ."
)


def force_table(trials: Sequence[Trial], run: CapturedRun) -> Table:
    trials = [trial for trial in trials if not run.hidden.hides("mass", trial.name)]
    softened = any(trial.settings.softening for trial in trials)
    with_others = any(trial.others_along or trial.others_across for trial in trials)
    layout = (*_MEASURED, *_SOFTENING * softened, *_WORKED, *_OTHERS * with_others, *_VERDICT)
    letters = {key: chr(ord("A") + index) for index, (key, _, _) in enumerate(layout)}
    rows = [
        _cells(trial, {key: f"{letter}{row}" for key, letter in letters.items()}, run)
        for row, trial in enumerate(trials, 2)
    ]
    columns = [Column(header, [cells.get(key) for cells in rows], style) for key, header, style in layout]
    about = "Newton's second law, tested with formulas that you can read and change."
    return Table("F=ma", columns, about, notes=_notes(trials, run, with_others))


def _cells(trial: Trial, places: dict[str, str], run: CapturedRun) -> dict[str, Any]:
    def formula(text: str, value: float) -> CellFormula:
        return CellFormula(text.format(**places), value)

    cells = {
        "name": trial.name,
        "time": trial.time,
        "dt": trial.interval,
        **dict(zip(("ux", "uy", "uz", "vx", "vy", "vz"), (*trial.before, *trial.after), strict=True)),
        "m": trial.mass,
        "dv": formula(
            "=SQRT(({vx}-{ux})^2+({vy}-{uy})^2+({vz}-{uz})^2)", trial.acceleration * trial.interval
        ),
        "a": formula("={dv}/{dt}", trial.acceleration),
        "ma": formula("={m}*{a}", trial.mass * trial.acceleration),
    }
    if trial.force == 0:
        verdict = formula("=100*{dv}/MAX(1,SQRT({ux}^2+{uy}^2+{uz}^2))", trial.difference)
        return cells | {"attractor": "nothing", "pull": 0.0, "force": 0.0, "difference": verdict}
    cells |= {"attractor": trial.attractor, "r": trial.distance, "soft": trial.settings.softening}
    if run.hidden.hides("mass", trial.attractor or ""):
        return cells | dict.fromkeys(("M", "ma", "pull"), HIDDEN)
    law = "=G*{M}*{m}*{r}/({r}^2+{soft}^2)^1.5" if trial.settings.softening else "=G*{M}*{m}/{r}^2"
    cells |= {"M": trial.attractor_mass, "pull": formula(law, trial.main_pull)}
    if "force" not in places:
        return cells | {"difference": formula("=100*ABS({ma}-{pull})/{pull}", trial.difference)}
    return cells | {
        "along": trial.others_along,
        "across": trial.others_across,
        "force": formula("=SQRT(({pull}+{along})^2+{across}^2)", trial.force),
        "difference": formula("=100*ABS({ma}-{force})/{force}", trial.difference),
    }


def _notes(trials: Sequence[Trial], run: CapturedRun, with_others: bool) -> list[str]:
    if not trials:
        return ["No body here is free to move, so there is nothing to test."]
    notes = [_METHOD, _MOMENTS, *[_OTHER_PULLS] * with_others]
    special = (
        (lambda trial: trial.settings.relativity, "Einstein's correction is counted among the other pulls."),
        (lambda trial: trial.settings.oblateness, "The planets' bulges are counted among the other pulls."),
        (lambda trial: trial.settings.softening, "With softening, GMm/r² becomes GMmr/(r² + ε²)^1.5."),
        (lambda trial: trial.settings.gravity.uses_tree, _TREE),
        (lambda trial: not trial.force, "Where nothing pulls, the difference is Δv as a share of the speed."),
        (lambda trial: trial.mass == 1, "A body of no mass is given 1 kg here, since m cancels out."),
        (
            lambda trial: run.hidden.hides("mass", trial.attractor or ""),
            "M is hidden. Find it from a: M = ar²/G.",
        ),
    )
    return notes + [note for applies, note in special if any(map(applies, trials))]
