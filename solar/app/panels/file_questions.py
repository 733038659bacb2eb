"""The dialogs for a file that needs a word from its user: which objects to open, or what its columns are."""

from collections.abc import Callable
from functools import partial
from typing import Any

from solar.base.errors import SolarError
from solar.files.catalogues.catalogue import MOST_PICKED
from solar.files.picking import EVERYTHING, plain, search_text
from solar.files.questions import FileQuestion, HeadingsNeeded, PickNeeded, PreviewColumn
from solar.files.tables.preview import NAMES, heading_for, units_of
from solar.scenarios import Scenario
from solar.scenarios.document import listed
from solar.ui.buttons import LIST_ROW, ListRow
from solar.ui.form import Form
from solar.ui.gui import Gui
from solar.ui.layout import FILL, ROW

# Loads a scenario in the background, and tells the second function if that is refused.
Attempt = Callable[[Callable[[], Scenario], Callable[[SolarError], object]], None]

_IN_CELLS = "As in the cells"


def ask(gui: Gui, question: FileQuestion, attempt: Attempt) -> None:
    if isinstance(question, PickNeeded):
        CataloguePicker(gui, question, attempt).show()
    elif isinstance(question, HeadingsNeeded):
        TablePreview(gui, question, attempt).show()


class _Dialog:
    """If its answer is refused, it comes back as it was left, with the reason."""

    def __init__(self, gui: Gui, question: FileQuestion, attempt: Attempt) -> None:
        self._gui, self._question, self._attempt = gui, question, attempt
        self._refusal = ""

    def show(self) -> None:
        raise NotImplementedError

    def _answer(self, **answers: Any) -> None:
        def refused(error: SolarError) -> None:
            if isinstance(error, FileQuestion) and type(error) is not type(self._question):
                ask(self._gui, error, self._attempt)
            else:
                self._refusal = str(error).removeprefix(f"{self._question.file_name}: ")
                self.show()

        self._gui.popups.close_dialog()
        self._attempt(partial(self._question.load_again, **answers), refused)


class CataloguePicker(_Dialog):
    def __init__(self, gui: Gui, question: PickNeeded, attempt: Attempt) -> None:
        super().__init__(gui, question, attempt)
        self._offered, self._plural, self._several = question.offered, question.plural, question.several
        self._texts = [search_text(one) for one in self._offered]
        self._picked: list[str] = []
        self._rest_as_meteors = self._several
        self._search_for("")

    def show(self) -> None:
        title = f"Choose from {len(self._offered):,} {self._plural}"
        self._gui.ask("choose", title, self._build, "search", 600)

    def _search_for(self, text: str) -> None:
        self._search, wanted = text, plain(text)
        found = [index for index, names in enumerate(self._texts) if wanted in names]
        self._found = sorted(found, key=lambda index: f" {wanted} " not in f" {self._texts[index]} ")
        self._at = 0 if wanted and found else None

    def _pick(self) -> None:
        """The row that is pointed at: a second time, of several, takes it out again."""
        if self._at is None:
            raise SolarError("Choose one from the list first.")
        name = self._offered[self._found[self._at]].name
        if not self._several:
            self._answer(pick=name)
        elif name in self._picked:
            self._picked.remove(name)
        elif len(self._picked) == MOST_PICKED:
            raise SolarError(f"At most {MOST_PICKED} can be followed by name. The rest can be meteors.")
        else:
            self._picked.append(name)

    def _open(self) -> None:
        if self._at is not None and not self._picked:
            self._pick()
        elif not (self._picked or self._rest_as_meteors):
            raise SolarError("Choose one from the list first.")
        if self._several:
            self._answer(pick=self._picked + [EVERYTHING] * self._rest_as_meteors)

    def _build(self, form: Form) -> None:
        def row(index: int) -> ListRow:
            one = self._offered[self._found[index]]
            return ListRow(one.name, one.name, one.detail, icon="tick" if one.name in self._picked else "")

        if self._refusal:
            form.note(self._refusal, "error")
        hint = "Search by name or number"
        form.field("search", "Search", self._search, self._search_for, "", hint, True, self._pick)
        height = LIST_ROW * max(3, min(10, int((form.room - 70 - 70 * self._several) // LIST_ROW)))
        if self._found:
            id = f"found/{self._search}"  # a list of its own, so that it starts at the top
            frame, point_at = form.list_frame(height), partial(setattr, self, "_at")
            frame.rows(id, "Found", len(self._found), row, self._at, point_at, height, self._pick)
        else:
            form.list_frame(height, "Nothing in the file has that name.")
        if self._several:
            self._build_picked(form)
        form.space(4)
        form.confirm_or_cancel("Open", self._open)

    def _build_picked(self, form: Form) -> None:
        pointed = None if self._at is None else self._offered[self._found[self._at]].name
        words, button = form.columns(FILL, 110)
        chosen = f"By name: {listed(self._picked, 3)}" if self._picked else "Add any that you want to follow."
        words.label(chosen, "text" if self._picked else "muted")
        verb = "Take out" if pointed in self._picked else "Add"
        button.button("pick", verb, self._pick, enabled=bool(pointed))
        tip = "Meteors have no name or mass, so thousands can move at once"
        switch = partial(setattr, self, "_rest_as_meteors")
        form.toggle("others", "Bring in all the others as meteors", self._rest_as_meteors, switch, tip)


class TablePreview(_Dialog):
    def __init__(self, gui: Gui, question: HeadingsNeeded, attempt: Attempt) -> None:
        super().__init__(gui, question, attempt)
        self._columns = question.columns
        self._fields = {column.place: column.field for column in self._columns}
        self._units = {column.place: column.unit for column in self._columns}

    def show(self) -> None:
        self._gui.popups.open_dialog("columns", "What is in each column?", self._build, 860)

    def _set_field(self, column: PreviewColumn, field: str) -> None:
        if units_of(field) != units_of(self._fields[column.place]) or not units_of(field):
            is_as_read = units_of(field) and units_of(field) == units_of(column.field)
            self._units[column.place] = column.unit if is_as_read else column.unit_as(field)
        for place in [place for place, other in self._fields.items() if other == field]:
            self._fields[place] = ""
        self._fields[column.place] = field

    def _open(self) -> None:
        headings = {}
        for column in self._columns:
            field, unit = self._fields[column.place], self._units[column.place]
            if column.in_doubt or (field, unit) != (column.field, column.unit):
                if units_of(field) and not unit and column.needs_unit:
                    raise SolarError(f'Choose a unit for "{column.title}".')
                headings[column.place] = heading_for(field, unit) if field else ""
        self._answer(headings=headings)

    def _build(self, form: Form) -> None:
        if self._refusal:
            form.note(self._refusal, "error")
        else:
            form.hint(
                f"Solar is not sure of some columns in {self._question.file_name}. Check each one's meaning "
                "and unit. The file itself is not changed."
            )
        for cell, title in zip(_cells(form), ("Heading", "First rows", "It is", "Unit"), strict=True):
            cell.write(title, cell.take(16), "muted")
        for column in self._columns:
            if column.in_doubt:
                self._build_column(form, column)
        others = [column for column in self._columns if not column.in_doubt]
        if others and form.section(
            "others", f"The other columns ({len(others)})", opened=len(self._columns) <= 8
        ):
            for column in others:
                self._build_column(form, column)
        form.space(8)
        form.confirm_or_cancel("Open", self._open)

    def _build_column(self, form: Form, column: PreviewColumn) -> None:
        place, (title, samples, meaning, unit) = column.place, _cells(form)
        field, chosen = self._fields[place], self._units[place]
        title.label(column.title, style="strong")
        samples.write("  ·  ".join(column.samples), samples.take(ROW), "muted", "small")
        fields = {"": "Not used"} | NAMES | ({} if field in ("", *NAMES) else {field: column.title})
        change = partial(self._set_field, column)
        meaning.choice(f"meaning/{place}", f"{column.title} is", fields, field, change, caption=False)
        if units := units_of(field):
            options = {name: name for name in (*units, chosen) if name}
            options |= {} if column.needs_unit else {"": _IN_CELLS}
            set_unit = partial(self._units.__setitem__, place)
            unit.dropdown(f"unit/{place}", f"Unit of {column.title}", options, chosen, set_unit)


def _cells(form: Form) -> list[Form]:
    return form.columns(FILL, FILL, 200, 150)
