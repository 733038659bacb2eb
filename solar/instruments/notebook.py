"""The notebook, at the foot of the Measure tab: recorded readings, one to a row, for the workbook."""

import math
from collections.abc import Callable
from functools import partial

from solar.app import attempts
from solar.app.features import Feature, Shortcut, Tab
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.base.readings import UNCERTAINTY, Reading
from solar.base.units import format_number, format_quantity, si_unit
from solar.instruments.measure_tab import MeasureTab
from solar.instruments.results.options import ResultsOptions
from solar.ui.buttons import LIST_ROW, ListRow
from solar.ui.form import Form
from solar.ui.layout import FILL, ROW
from solar.work.attempts import BODY, MOST_ROWS, NOTE, TIME, Entry
from solar.work.student_work import StudentWork

LONGEST_NOTE = 500


def _columns(reading: Reading, instrument: str = "") -> Entry:
    """Its value and any uncertainty, under headers with the unit: SI, but for angles."""
    value, unit = float(reading.value), si_unit(reading.dimension) or reading.unit
    if reading.dimension == "angle":
        unit = reading.unit or "°"
        value = math.degrees(value) * (3600 if unit == "″" else 1)
    header = f"{instrument and instrument + ': '}{reading.label}{f' ({unit})' if unit else ''}"
    return {header: value} | ({UNCERTAINTY + header: abs(value) * reading.error} if reading.error else {})


def _shown(header: str, value: float | str) -> str:
    if isinstance(value, str):
        return value
    if not header.endswith(")"):  # with no unit it may be an eccentricity, which must not be rounded to 1
        return format_quantity(value, "eccentricity")
    if header.endswith("(°)"):
        return format_quantity(math.radians(value), "angle", 5).removesuffix("°")
    return format_number(value, 5)


class Notebook(Feature):
    def __init__(self, window: Window, work: StudentWork, measure_tab: MeasureTab) -> None:
        self.window, self.work, self.measure_tab = window, work, measure_tab
        self.toast, self.rows = window.toast, work.notebook
        self.take: Callable[[Entry], None] = self.add  # a lesson puts its meters in first
        self._chosen = len(self.rows) - 1
        self._deleted: list[tuple[int, Entry]] = []  # each with the place that it had

    def tabs(self) -> list[Tab]:
        return [Tab("measure", "Measure", "ruler", self._build)]

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("W", "Write a reading in the notebook", self.record)]

    def record(self) -> None:
        """A new row: the time, the body's motion, and what every instrument and meter in use reads."""
        lab = self.measure_tab.lab
        moment, cards = lab.moment, [card for card in self.measure_tab.cards if card.on]
        entry: Entry = {TIME: moment.sim.time}
        readings: list[tuple[Reading, str]] = []
        if subject := moment.subject:
            entry[BODY] = subject.name
            if subject.primary:
                entry["Orbiting" if subject.settings.gravity.pulls else "From"] = subject.centre_name
                distance = Reading("Distance", subject.distance, "length", depends_on="distance")
                readings.append((distance._replace(bodies=(subject.name,)), ""))
            readings.append((Reading("Speed", subject.speed, "speed"), ""))
        basics = {reading[:2] for reading, _ in readings}
        for card in cards:  # by its id, so that old rows and new share their columns
            readings += [(one, card.id.capitalize()) for one in card.readings() if one[:2] not in basics]
        for reading, instrument in readings:
            if math.isfinite(reading.value) and not lab.run.hidden.covers(reading):
                entry |= _columns(reading, instrument)
        self.take(entry)

    def add(self, entry: Entry) -> None:
        self._check_room()
        self.rows.append(entry)
        self._chosen = len(self.rows) - 1
        self.toast(
            f"Reading {len(self.rows)} is in the notebook, at the foot of the Measure tab.", topic="notebook"
        )

    def _row(self, index: int) -> ListRow:
        entry = self.rows[index]
        words = "  ".join(str(entry[key]) for key in (BODY, NOTE) if key in entry)
        return ListRow(index, f"{index + 1}.  {words}", "at " + format_quantity(entry[TIME], "time"))

    def _write_note(self, entry: Entry, text: str) -> None:
        if text.strip():
            entry[NOTE] = text.strip()
        else:
            entry.pop(NOTE, None)

    def _delete(self, index: int) -> None:
        self._deleted.append((index, self.rows.pop(index)))
        self._offer_undo()

    def _offer_undo(self) -> None:
        """Of the latest deletion, and then of the one before: a double-click deletes two."""

        def undo() -> None:
            self._check_room()
            self.rows.insert(*self._deleted.pop())
            if self._deleted:
                self._offer_undo()

        text = f"Deleted reading {self._deleted[-1][0] + 1}."
        self.toast(text, actions=[("undo", "Undo", undo)], topic="work", keep=True)

    def _check_room(self) -> None:
        if len(self.rows) >= MOST_ROWS:
            raise SolarError(f"The notebook is full at {MOST_ROWS:,} rows. Export it, and start a new one.")

    def _build(self, form: Form) -> None:
        form.rule()
        tip = "Adds a row to the workbook's Notebook sheet: the time, and all that is measured (W)"
        form.button("record-reading", "Record this reading", self.record, "pencil", tip)
        if self.rows:
            graph = self.measure_tab.instruments[ResultsOptions]
            form.toggle("plot-results", "Plot my results", graph.on, partial(setattr, graph, "results"))
            self._readings(form)
        if not self.work.progress:  # a lesson's notebook starts again with the lesson
            if self.rows:
                start_again = partial(attempts.start_again, self.window, self.work)
                form.button("start-new", "Start a new notebook", start_again, "reset")
            attempts.offer(form, self.window, self.work)

    def _readings(self, form: Form) -> None:
        chosen = min(max(self._chosen, 0), len(self.rows) - 1)
        choose, entry = partial(setattr, self, "_chosen"), self.rows[chosen]
        height = min(len(self.rows), 6) * LIST_ROW
        form.rows("readings", "Readings", len(self.rows), self._row, chosen, choose, height)
        form.rule()
        note, delete = form.columns(FILL, ROW)
        write = partial(self._write_note, entry)
        note.text_box(
            "note", NOTE, str(entry.get(NOTE, "")), write, "Add a note to this reading", LONGEST_NOTE, lines=1
        )
        delete.button(
            "delete-reading", "Delete this reading", partial(self._delete, chosen), "trash", look="flat"
        )
        for header, value in entry.items():
            if header not in (BODY, NOTE):
                form.readout(header, _shown(header, value))
