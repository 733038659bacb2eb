"""Reading a markbook back: the teacher's marks and comments, wherever sorting or a new column put them."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from solar.base.errors import SolarError
from solar.base.notation import typed_quantity
from solar.homework.feedback import Feedback, Written
from solar.platform import runner

TITLE, KEPT, FORMAT = "Markbook", "For the slips", 1  # the workbook's; and the hidden sheet, with its format
ROW_ID = "Solar's row"
HEADINGS = ("Marks you add", "Marks you add are out of", "Your comment", "Changed since you marked it")
Row = tuple[Any, ...]


class NotAMarkbook(SolarError):
    """It holds no marks that could be carried over."""


class Entry(NamedTuple):
    """What stands under HEADINGS. A mark that cannot be read as a number stays as its text."""

    mark: float | str = ""
    out_of: float | str = ""
    comment: str = ""
    changed: str = ""


class Total(NamedTuple):
    score: float
    out_of: float
    faults: dict[str, str]  # for each mark that was typed, by its row: why it does not count, or nothing


class Markbook(NamedTuple):
    feedback: list[Feedback]
    entries: dict[str, Entry]  # by their rows


def total_for(pupil: Feedback, entries: dict[str, Entry]) -> Total:
    """As the markbook's formulas have it. A mark that is out of nothing adjusts the rest, within limits."""
    score, most, faults = float(pupil.score), float(pupil.out_of), {}
    for row_id in [*(one.row_id for one in pupil.written), pupil.row_id]:
        mark, out_of, *_ = entries.get(row_id, Entry())
        out_of = 0 if isinstance(out_of, str) else out_of
        low, high = (0 - score, most - score) if row_id == pupil.row_id and not out_of else (0, out_of)
        if not isinstance(mark, str) and low <= mark <= high:
            score, most, faults[row_id] = score + mark, most + out_of, ""
        elif mark != "":
            faults[row_id] = f"Type a number from {low:g} to {high:g}"
    return Total(score, most, faults)


def read_markbook(path: Path) -> Markbook:
    sheets = _sheets_of(path)
    try:
        (_, stored, *_), *rows = sheets.pop(KEPT)
        if stored > FORMAT:
            raise SolarError(f"{path.name} is from a newer version of Solar. Open it with that one.")
        pupils = [Feedback(*json.loads("".join(filter(None, row)))) for row in rows if any(row)]
        pupils = [pupil._replace(written=[Written(*one) for one in pupil.written]) for pupil in pupils]
    except (TypeError, ValueError):
        raise NotAMarkbook(f'The hidden sheet "{KEPT}" has been changed. Mark the homework again.') from None
    entries: dict[str, Entry] = {}
    for title, rows in sheets.items():
        for row_id, entry in _entries_in(title, rows):
            if entries.setdefault(row_id, entry) != entry:
                raise SolarError(f'"{title}" has a copy of a row, with other marks. Delete one of the two.')
    return Markbook(pupils, entries)


def _sheets_of(path: Path) -> dict[str, list[Row]]:
    """A formula gives its value, or else its own text: a comment may begin with an equals sign."""
    import openpyxl  # slow to import, and seldom needed

    def value(shown: Any, typed: Any) -> Any:
        runner.checkpoint()
        return typed.value if shown.value is None or shown.data_type == "e" else shown.value

    try:
        with path.open("rb") as file:
            shown, typed = (openpyxl.load_workbook(file, True, data_only=only) for only in (True, False))
            is_old = shown.properties.title == TITLE
            sheets = {
                sheet.title: [
                    tuple(map(value, *rows)) for rows in zip(sheet, typed[sheet.title], strict=True)
                ]
                for sheet in (shown if KEPT in shown else ())
            }
    except OSError as error:
        raise NotAMarkbook(f"Could not open {path}: {error.strerror}. Name a markbook.") from None
    except Exception:  # openpyxl lets out whatever its zip and XML readers raise
        raise NotAMarkbook(
            f"{path.name} cannot be read. Save it as an .xlsx file, with no password."
        ) from None
    if not sheets:
        what = "is an older markbook, with no place for your marks" if is_old else "is not a markbook"
        raise NotAMarkbook(f"{path.name} {what}. Mark the homework, and use the markbook that Solar writes.")
    return sheets


def _entries_in(title: str, rows: list[Row]) -> Iterator[tuple[str, Entry]]:
    wanted = (ROW_ID, *HEADINGS)
    header = next((row for row in rows if len({*wanted} & {*row}) > 2), None)
    if missing := header and [heading for heading in wanted if heading not in header]:
        raise SolarError(f'"{title}" has lost its column "{missing[0]}". Put it back, with that heading.')
    for row in rows if header else ():
        cells = dict(zip(header or (), row, strict=False))
        row_id, mark, out_of, *words = ("" if cells.get(one) is None else cells[one] for one in wanted)
        if row_id and row_id != ROW_ID:
            out_of = _number(out_of, "")
            words = [str(one).replace("_x000D_", "") for one in words]  # how Excel stores a carriage return
            yield str(row_id), Entry(_number(mark, out_of), out_of, *words)


def _number(typed: object, out_of: float | str) -> float | str:
    """2/3 may be two thirds or two out of three, so it is read only where the mark is out of three."""
    text = str(typed).strip()
    above, slash, below = text.partition("/")
    with suppress(SolarError):
        if not slash or typed_quantity(below, "number") == out_of:
            return typed_quantity(above, "number")
    return text
