"""A grid as one record for each body, whose cells are read as SI values or refused with their address."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property

from solar.base.errors import SolarError
from solar.base.units import split_quantity
from solar.files.notes import Notes
from solar.files.tables.cells import BLANK, EITHER_WAY, FOOTNOTE, SUMMARY, decimal_marks, is_numeric, printed
from solar.files.tables.columns import Columns
from solar.files.tables.grids import ALIGNED, SPACED, UNCALCULATED, Cell, Grid, as_text
from solar.files.tables.headers import Heading, find_header, lost_power, read_heading, size_of, split_multiple
from solar.files.tables.real_bodies import planet_in_title, planet_of
from solar.scenarios.document import listed
from solar.scenarios.known import known_body

_REMARK = re.compile(r"[#*†‡]|\[\w\]|(?:source|note|data)s?\b", re.IGNORECASE)
_LIMIT = re.compile(r"[<>≤≥]|limit|\b(?:upper|lower|max|m(?:ax|in)imum|at (?:most|least))\b", re.IGNORECASE)
_DESIGNATION = re.compile(r"(?i) \((?:[JSUNMP] ?)?[IVX]+\)$| \(dwarf(?: planet)?\)$|\.$")  # "Triton (NI)"
_THREE_AXES = re.compile(r"([\d.,]+) ?[x×] ?([\d.,]+) ?[x×] ?([\d.,]+)(.*)")

Line = tuple[int, list[Cell]]


def _letters(index: int) -> str:
    """A spreadsheet's name for a column: 0 is A, 26 is AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class BodyTable:
    def __init__(self, grid: Grid, notes: Notes, renamed: Mapping[int, str]) -> None:
        """`renamed` has the user's own headings for some places."""
        self.grid, self.notes = grid, notes
        header = find_header(list(grid.rows.values()))
        self._turned = header.bodies_in_columns and header.recognised[0] > 1
        lines = self._lines() or [(1, [])]
        index = header.index if header.recognised[0] > 1 else _line_above_figures(lines)
        self._header_line, titles = lines[index] if index >= 0 else (0, [""] * len(lines[0][1]))
        self._above = [] if self._turned else lines[: max(index, 0)]
        self._below = lines[index + 1 :] or (lines[:index][::-1] if self._turned else [])
        self.titles = [as_text(title) for title in titles]
        self._first_titles = self.titles
        if self._below and self._take_units(self._below[0][1]):
            del self._below[0]
        self.titles = [renamed.get(place, title) for place, title in enumerate(self.titles)]
        columns = Columns(self.titles, [cells for _, cells in self._below], self.heading_address, renamed)
        self.headings, self.places, self.rivals = columns.headings, columns.places, columns.rivals
        self.unknown = columns.unknown
        self.values: dict[tuple[int, int], float] = {}  # of the cells read so far, by line and place
        self.records: list[Record] = []
        self.marks_of = cache(self._marks_of)

    def rows_with_figures(self) -> list[dict[int, str]]:
        rows = (cells for _, cells in self._below[:200] if any(map(is_numeric, cells)))
        return [dict(enumerate(map(as_text, cells))) for cells in rows]

    def read_radius_as_distance(self) -> None:
        self.headings["distance"] = replace(self.headings.pop("radius"), field="distance")
        place = self.places["distance"] = self.places.pop("radius")
        self.values.clear()  # "Earth = 1" is another length for an orbit
        for record in self.records:
            if (known := known_body(record.name)) and not known.primary and record.has("distance"):
                record.cells[place] = ""  # the Sun's is its own

    @property
    def unneeded(self) -> list[str]:
        """Headings that are understood and have figures under them, none of which has been read."""
        read = {place for _, place in self.values}
        columns = [(self.places[field], heading) for field, heading in self.headings.items()] + self.rivals
        return [
            heading.text
            for place, heading in columns
            if place not in read
            and (heading.dimension or (place, heading) in self.rivals)
            and any(any(record.cells[place : place + 1]) for record in self.records)
        ]

    def heading_address(self, place: int) -> str:
        return self.address(self._header_line, place)

    def address(self, line: int, place: int) -> str:
        row, column = (list(self.grid.rows)[place], line) if self._turned else (line, place)
        sheet = f' of "{self.grid.sheet}"' if self.grid.sheet else ""
        return f"row {row}, column {_letters(column)}{sheet}"

    def _lines(self) -> list[Line]:
        """Rows by number or, if the bodies are in columns, columns by index."""
        rows = self.grid.rows
        if not self._turned:
            return list(rows.items())
        width = max(map(len, rows.values()))
        return [(i, [row[i] if i < len(row) else "" for row in rows.values()]) for i in range(width)]

    def _take_units(self, cells: list[Cell]) -> bool:
        """Join a line of units to the headings above it. It has no name, and no number but powers of ten."""
        units = {}
        for place, (title, cell) in enumerate(zip(self.titles, map(str, cells), strict=False)):
            heading, unit = read_heading(title), cell.strip("()[]")
            if heading and heading.dimension and not BLANK.fullmatch(unit):
                if is_numeric(unit) and not (re.match(r"10[\^¹²³⁴-⁹]", unit) or lost_power(unit)):
                    return False
                units[place] = title if heading.unit == unit else f"{title} ({unit})"
            elif (heading or place == 0) and not (BLANK.fullmatch(unit) or "unit" in unit.casefold()):
                return False
        self.titles = [units.get(place, title) for place, title in enumerate(self.titles)]
        return bool(units)

    def find_records(self) -> None:
        """A title or a line of its own, such as "Moons of Saturn", holds for the rows after it."""
        skipped = []
        section = next((p for _, cells in self._above if (p := planet_in_title(as_text(cells[0])))), "")
        for line, cells in self._below:
            record = Record(self, line, list(cells), section)
            values = [record.cell(field) for field, heading in self.headings.items() if heading.dimension]
            numbers = sum(is_numeric(value) or value == UNCALCULATED for value in values)
            first = next((as_text(cell) for cell in cells if cell != ""), "")
            summary = SUMMARY.fullmatch(first) and not self.grid.gravity  # our own sheet has none
            if not numbers and sum(cell != "" for cell in cells) == 1 and planet_in_title(first):
                section = planet_in_title(first)
            elif not numbers or (numbers < 2 and _REMARK.match(first)) or summary or first[:2] == "# ":
                self._check_not_another_header(record)
                skipped += [] if BLANK.fullmatch(first.strip(":")) else [f'"{first[:30]}"']
            else:
                self._check_width(record)
                self.records.append(record)
                if record.has("primary") and "planet" in self.headings["primary"].text.casefold():
                    section = record.text("primary")  # books name it only beside its first moon
        if skipped:
            self.notes.add(f"Passed over, as not bodies: {listed(skipped)}.")
        if not self.records:
            raise SolarError("It has headings, but no bodies. Give each body a row, with its figures.")

    def _check_not_another_header(self, record: "Record") -> None:
        """The same headings may be repeated, but others would change what the cells after them mean."""
        texts = [str(cell) for cell in record.cells]
        fields = {heading.field for heading in map(read_heading, texts) if heading and heading.unit}
        if len(fields) > 1 and texts != self._first_titles:
            raise SolarError(
                f"A second table starts at {self.address(record.line, 0)}. Keep one table in a file."
            )

    def _check_width(self, record: "Record") -> None:
        """In text, a separator inside a value or a missing cell would shift every cell after it."""
        separator, extra = self.grid.separator, len(record.cells) - len(self.titles)
        where = f"Column {_letters(record.line)}" if self._turned else f"Row {record.line}"
        if self._turned and separator and record.cell("name") == "" and "name" in self.places:
            raise SolarError(
                f'{where} has figures but no name. Put "quotes" round any value with a comma in it.'
            )
        if extra > 0 and separator in (",", ALIGNED, SPACED) and not self._ends_in_notes(record):
            raise SolarError(
                f"{where} has more cells than there are headings. "
                'Put "quotes" round any value with a comma or a space in it.'
            )
        if extra < 0 and separator in (ALIGNED, SPACED) and record.name.casefold() != "sun":
            raise SolarError(
                f"{where} has fewer cells than there are headings. Put a dash in each empty one."
            )

    def _ends_in_notes(self, record: "Record") -> bool:
        """Whether its last cells are words under blank headings."""
        width, above = (self.grid.widths.get(line, 0) for line in (record.line, self._header_line))
        notes = record.cells[len(self.titles) :]
        return not self._turned and width <= above and not any(map(is_numeric, notes))

    @cached_property
    def _marks(self) -> set[str]:
        cells = [cell for record in self.records for cell in record.cells]
        if self.grid.separator == ";":  # those who write decimal commas still copy 6.42E+23 from elsewhere
            cells = [cell for cell in cells if not re.search(r"\.\d+[eE]", str(cell))]
        return decimal_marks(cells)

    def _marks_of(self, place: int) -> set[str]:
        """The decimal marks shown by this column's own cells or, failing that, by the whole table."""
        cells = (cell for record in self.records for cell in record.cells[place : place + 1])
        return decimal_marks(cells) or self._marks


def _line_above_figures(lines: list[Line]) -> int:
    """Where headings that Solar does not know must be; −1 if the figures come first."""
    return next((n for n, (_, cells) in enumerate(lines) if cells[1:] and any(map(is_numeric, cells))), 1) - 1


@dataclass(frozen=True)
class Record:
    """One body's cells."""

    table: BodyTable
    line: int
    cells: list[Cell]
    section: str = ""  # the planet whose moons these rows are
    rival: tuple[int, Heading] | None = None  # a second column for some field, to read in place of the first

    def columns(self) -> Iterator[tuple[Heading, "Record"]]:
        """Every heading, rivals too, with a record that reads the cell under it."""
        yield from ((heading, self) for heading in self.table.headings.values())
        yield from (
            (rival[1], replace(self, rival=rival)) for rival in self.table.rivals if not rival[1].centre
        )

    def _place(self, field: str) -> int:
        return self.rival[0] if self.rival else self.table.places.get(field, len(self.cells))

    def cell(self, field: str) -> Cell:
        place = self._place(field)
        cell = self.cells[place] if place < len(self.cells) else ""
        is_blank = isinstance(cell, str) and field != "name" and BLANK.fullmatch(printed(cell).figure or "-")
        return "" if is_blank and not (field == "direction" or printed(str(cell)).remark) else cell

    def has(self, *fields: str) -> bool:
        return all(self.cell(field) != "" for field in fields)

    def text(self, field: str) -> str:
        """A name loses a footnote mark or a tag only if a real body's is left: Sgr A* keeps its star."""
        text = as_text(self.cell(field))
        if field in ("name", "primary") and (bare := _DESIGNATION.sub("", FOOTNOTE.sub("", text))) != text:
            return bare if known_body(bare) or planet_of(bare) else text
        return text

    @property
    def name(self) -> str:
        return (replace(self, rival=None) if self.rival else self).text("name")

    def is_bare(self, field: str) -> bool:
        """Whether the cell is a number that needs a unit. Zero needs none."""
        cell = printed(self.text(field))
        plain = re.fullmatch(r"[-+−\d\s.,eEx×*^]*\d", cell.figure) and re.search("[1-9]", cell.figure)
        return bool(plain) and not cell.remark

    def problem(self, field: str, message: object) -> SolarError:
        place = self.table.places.get(field, self.table.places.get("name", 0))
        address = self.table.address(self.line, place)
        what = (f"{self.name[:40]}, " if self.name else "") + field.replace("_", " ")
        return SolarError(f"{address[0].upper()}{address[1:]} ({what}): {message}")

    def value(self, field: str) -> float:
        place, values = self._place(field), self.table.values
        if (self.line, place) not in values:
            try:
                values[self.line, place] = self._value(field)
            except SolarError as error:
                raise self.problem(field, error) from None
        return values[self.line, place]

    def positive(self, field: str) -> float:
        if (value := self.value(field)) < 0:
            raise self.problem(field, "This cannot be negative.")
        return value

    def optional(self, field: str) -> float:
        """A figure that is only a check on the others: zero if it is missing or cannot be read."""
        with suppress(SolarError):
            return self.value(field) if self.has(field) else 0.0
        return 0.0

    def check_decimal_mark(self, field: str) -> None:
        """Refuse a figure such as 7.155 that could be a thousand times as large, even an optional one."""
        if isinstance(cell := self.cell(field), str) and EITHER_WAY.match(figure := printed(cell).figure):
            try:
                self._split(field, figure)
            except SolarError as error:
                raise self.problem(field, error) from None

    def _value(self, field: str) -> float:
        cell, heading = self.cell(field), self.rival[1] if self.rival else self.table.headings.get(field)
        if cell == "" or heading is None:
            raise SolarError("A value is needed here.")
        if cell == UNCALCULATED:
            raise SolarError("This formula has no saved result. Open the file in a spreadsheet, and save it.")
        if _LIMIT.search(str(cell)) or (heading.dimension == "number" and _LIMIT.search(heading.text)):
            raise SolarError(f'"{as_text(cell)}" is only a limit. Give a figure, or leave the cell empty.')
        number, unit = (cell, "") if isinstance(cell, float) else self._as_printed(heading, cell)
        if unit.isalpha() and not split_multiple(unit)[1]:  # "150 million", under "(km)"
            number, unit = number * split_multiple(unit)[0], ""
        if unit:
            if re.match(r"[x×*]\s*10", unit):
                raise SolarError(f'Write the power of ten in "{cell}" with a ^, like 5.97 x 10^24.')
            if re.match(r"(?:[-–]|to)\s*\d", unit):
                raise SolarError(f'"{cell}" is a range. Give one figure.')
            if heading.unit and split_multiple(heading.unit)[0] != 1:
                self.table.notes.add(
                    f'Cells with their own unit were not multiplied as "{heading.text}" says.'
                )
            number *= size_of(unit, field)
        elif number and (heading.dimension != "number" or re.search(r"%|10", heading.unit)):
            if not split_multiple(heading.unit)[1]:
                raise SolarError(
                    f'No unit is given. Put one in the heading "{heading.text}", or after the number.'
                )
            if match := lost_power(heading.unit):
                self.table.notes.add(f'In "{heading.text}", 10{match[1]} was read as 10^{match[1]}.')
            number *= size_of(heading.unit, field)
        if not abs(number) < 1e100:
            raise SolarError("This number is too large.")
        return number

    def _as_printed(self, heading: Heading, text: str) -> tuple[float, str]:
        """The number and its unit, without what a book prints round them."""
        cell = printed(text)
        if (axes := _THREE_AXES.fullmatch(cell.figure)) and heading.field in ("radius", "diameter"):
            self.table.notes.add("not round, so it is a ball of the same volume.", self.name)
            lengths = (self._split(heading.field, length)[0] for length in axes.groups()[:3])
            return math.cbrt(math.prod(lengths)), axes[4].strip()
        number, unit = self._split(heading.field, cell.figure or text)
        if cell.uncertain:
            self.table.notes.add("Uncertainties were left out.")
        if cell.remark and not unit:
            with suppress(SolarError):
                return number, cell.remark if size_of(cell.remark, heading.field) else ""
        if cell.remark:
            self.table.notes.add(f'a remark under "{heading.text}" was passed over.', self.name)
        return number, unit

    def _split(self, field: str, text: str) -> tuple[float, str]:
        doubt = EITHER_WAY.match(text)
        if not doubt:
            return split_quantity(text)
        marks = self.table.marks_of(self._place(field))
        # Semicolons are how spreadsheets save where the decimal mark is a comma.
        if not marks and doubt[1] == "." and self.table.grid.separator != ";":
            marks = {"."}
        if len(marks) != 1:
            small, large = doubt[0].replace(",", "."), doubt[0].replace(doubt[1], "")
            raise SolarError(f'"{doubt[0]}" could mean {small}0 or {large}. Write one of those.')
        if doubt[1] not in marks:
            self.table.notes.add(f'"{doubt[1]}" between digits was read as a thousands separator.')
        return split_quantity(text, *marks)
