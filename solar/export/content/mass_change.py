"""The same working with an old mass and a new one, side by side."""

from collections.abc import Sequence

from solar.base.everyday import called
from solar.base.report import CellFormula, Page, PageCell, Table
from solar.base.units import format_number, format_quantity
from solar.export.content.working import SHOWN, Working, choices, first_body, heading_row, note_row
from solar.measure.newton import MassChange
from solar.measure.run import CapturedRun

_RATIO = "[<0.1]0.00E+00;[<1000]0.00;0.00E+00"
_COMPARED = ("attractor", "m", "M", "r", "a", "ma", "pull")
_INTRODUCTION = (
    "Both columns take one step from the same moment of your run, and only that one mass differs. Look down "
    "the last column. Which of m and M changed? What did that do to the force, and to a?"
)


def before_and_after(changes: Sequence[MassChange], run: CapturedRun) -> tuple[Page, Table]:
    """The page, and the rows that it looks up."""
    names, titles = list(changes[-1].trials), [_title(n, change) for n, change in enumerate(changes, 1)]
    trials = [trial for change in changes for name in names for trial in change.trials[name]]
    each_title = [title for title in titles for _ in range(2 * len(names))]
    working = Working(
        "Before and after", trials, run, change=each_title, mass=["old", "new"] * (len(trials) // 2)
    )
    name = first_body(trials, run, changes[-1].name)
    first = len(trials) - 2 * len(names) + 2 * names.index(name)
    found = working.place_of(name="$B$3", change="$B$4", mass='"old"')
    backing, chosen = choices(CellFormula(f"={found}", first + 1), names, name, "Change", titles, titles[-1])
    rows = [note_row("Before and after a change of mass", "title"), note_row(_INTRODUCTION), *chosen]
    rows.append(heading_row("The working", "Before", "After", "Unit", "After ÷ before"))
    for key in _COMPARED:
        line, (old, new) = working.lines[key], (row[key] for row in working.rows[first : first + 2])
        before, after = working.at(key, SHOWN), working.at(key, f"{SHOWN}+1")
        sides = [CellFormula(f"={before}", old), CellFormula(f"={after}", new)]
        if line.formula:  # it may be the very answer that the worked example asks for
            sides = [CellFormula(f'=IF($B$5="yes",{side},"?")', "?") for side in (before, after)]
        ratio = "" if isinstance(old, str) or isinstance(new, str) or not old else new / old
        cells = [*(PageCell(side, format=line.format) for side in sides), PageCell(line.unit, "words")]
        cells.append(PageCell(CellFormula(f'=IFERROR({after}/{before},"")', ratio), format=_RATIO))
        rows.append([*line.start(), *cells])
    about = "What your change of mass did to the force and to the acceleration."
    page = Page("Before and after", about, (14, 40, 13, 13, 8, 15), rows, Table("", backing))
    return page, working.table("The figures that Before and after looks up.")


def _title(number: int, change: MassChange) -> str:
    size = (
        f"× {change.new_mass / change.old_mass:.4g}"
        if change.old_mass
        else f"to {format_number(change.new_mass)} kg"
    )
    return f"{number}. Mass of {called(change.name)} {size}, at {format_quantity(change.time, 'time', 3)}"
