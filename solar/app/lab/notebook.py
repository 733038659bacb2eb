"""The Notes tab: readings that the student has recorded, one to a row. They go into the workbook."""

import math
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from solar.app.app import App
from solar.app.features import Feature, Shortcut, Tab
from solar.app.lab.bench import bench_of
from solar.app.lab.card import Reading
from solar.base.errors import SolarError
from solar.base.units import format_number, format_quantity, si_unit
from solar.scenarios import Scenario
from solar.ui.buttons import LIST_ROW, Row
from solar.ui.form import Form
from solar.ui.layout import FILL, ROW

MOST_ROWS = 1000
LONGEST_NOTE = 500
TIME, BODY, NOTE = "Time (s)", "Body", "Note"
Entry = dict[str, Any]

_latest: WeakKeyDictionary[App, tuple[Scenario, list[Entry]]] = WeakKeyDictionary()


def _column(reading: Reading, instrument: str = "") -> tuple[str, float]:
    """Its header, with the unit, and its value: SI, but for angles."""
    value, unit = float(reading.value), si_unit(reading.dimension) or reading.unit
    if reading.dimension == "angle":
        unit = reading.unit or "°"
        value = math.degrees(value) * (3600 if unit == "″" else 1)
    return f"{instrument and instrument + ': '}{reading.label}{f' ({unit})' if unit else ''}", value


def _checked(saved: object) -> list[Entry]:
    def is_entry(entry: object) -> bool:
        plain = isinstance(entry, dict) and all(isinstance(v, str | int | float) for v in entry.values())
        return plain and isinstance(entry.get(TIME), int | float)  # type: ignore[attr-defined]

    if not isinstance(saved, list) or len(saved) > MOST_ROWS or not all(map(is_entry, saved)):
        raise SolarError("The notebook in this file is damaged. Open another copy of it.")
    return [dict(entry) for entry in saved]


class Notebook(Feature):
    """Its rows outlast a reset of their scenario, since one experiment often takes several runs."""

    section, holds_work = "notebook", True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        scenario, (earlier, rows) = app.scenario, _latest.get(app, (None, []))
        saved = scenario.sections.get(self.section)
        again = earlier is scenario or (earlier and earlier.name == scenario.name and saved is None)
        self.rows = rows if again else _checked(saved or [])
        self._chosen = len(self.rows) - 1

    def tick(self, elapsed: float) -> None:
        _latest[self.app] = (self.app.scenario, self.rows)

    def tabs(self) -> list[Tab]:
        return [Tab("Measure", "ruler", self._offer), Tab("Notes", "pencil", self._build)]

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("W", "Write a reading in the notebook", self.record)]

    def state(self) -> Any:
        return self.rows

    def export_extras(self) -> dict[str, Any]:
        return {"notebook": self.rows}

    def record(self) -> None:
        """A new row: the time, the body's motion, and what every instrument in use reads."""
        if len(self.rows) >= MOST_ROWS:
            raise SolarError(f"The notebook is full at {MOST_ROWS:,} rows. Export it, and delete some.")
        bench = bench_of(self.app)
        moment, cards = bench.moment, [card for card in bench.cards if card.on]
        entry: Entry = {TIME: moment.sim.time}
        readings: list[tuple[Reading, str]] = []
        if subject := moment.subject:
            entry[BODY] = subject.name
            if subject.primary:
                entry["Orbiting"] = subject.centre_name
                readings.append((Reading("Distance", subject.distance, "length"), ""))
            readings.append((Reading("Speed", subject.speed, "speed"), ""))
        basics = {reading[:2] for reading, _ in readings}
        readings += [(one, card.title) for card in cards for one in card.readings() if one[:2] not in basics]
        shown = [pair for pair in readings if not (pair[0].secret and self.app.hides())]
        self.rows.append(entry | dict(_column(*pair) for pair in shown if math.isfinite(pair[0].value)))
        self._chosen = len(self.rows) - 1
        self.app.toast(f"Reading {len(self.rows)} is in the Notes tab.", topic="notebook")

    def _row(self, index: int) -> Row:
        entry = self.rows[index]
        words = "  ".join(str(entry[key]) for key in (BODY, NOTE) if key in entry)
        return Row(f"{index + 1}.  {words}", format_quantity(entry[TIME], "time"))

    def _write_note(self, entry: Entry, text: str) -> None:
        if len(text) > LONGEST_NOTE:
            raise SolarError(f"A note can have {LONGEST_NOTE} characters. Shorten it.")
        entry.pop(NOTE, None)
        entry |= {NOTE: text.strip()} if text.strip() else {}

    def _delete(self, index: int) -> None:
        undo = {"Undo": partial(self.rows.insert, index, self.rows.pop(index))}
        self.app.toast(f"Deleted reading {index + 1}.", actions=undo, topic="notebook")

    def _offer(self, form: Form) -> None:
        if bench_of(self.app).in_use:
            form.button("Record this reading", self.record, "pencil", "add a row to the notebook (W)")

    def _build(self, form: Form) -> None:
        form.button("Record this reading", self.record, "pencil", "or press W", "primary")
        if not self.rows:
            form.hint(
                "A reading holds the time, the selected body's distance and speed, and all that the "
                "instruments in the Measure tab show. Each is a row of the workbook's Notebook sheet."
            )
            return
        chosen = min(max(self._chosen, 0), len(self.rows) - 1)
        choose, entry = partial(setattr, self, "_chosen"), self.rows[chosen]
        form.rows("Readings", len(self.rows), self._row, chosen, choose, min(len(self.rows), 6) * LIST_ROW)
        form.rule()
        note, delete = form.columns(FILL, ROW)
        write = partial(self._write_note, entry)
        note.field(NOTE, str(entry.get(NOTE, "")), write, placeholder="Add a note to this reading")
        delete.button("Delete this reading", partial(self._delete, chosen), "trash", look="flat")
        for header, value in entry.items():
            if header not in (BODY, NOTE):
                form.readout(header, value if isinstance(value, str) else format_number(value, 5))
