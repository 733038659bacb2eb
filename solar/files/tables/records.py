"""A grid as one record for each body, whose cells are read as SI values or refused with their address."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from solar.base.errors import SolarError
from solar.base.units import split_quantity
from solar.files.tables.grids import ALIGNED, SPACED, UNCALCULATED, Cell, Grid
from solar.files.tables.headers import Heading, find_header, lost_power, read_heading, size_of, split_multiple
from solar.scenarios.document import listed

_BLANK = re.compile(r"[-–—?]*|n/?a|n\.a\.?|none|null|unknown\*?", re.IGNORECASE)
_REMARK = re.compile(r"[#*]|(?:source|note|data)s?\b", re.IGNORECASE)
_SUMMARY = re.compile(r"(?:grand )?(?:totals?|sum|mean|average):?", re.IGNORECASE)
_STARTS_AS_NUMBER = re.compile(r"[-+−]?\s*[.,]?\d")
_EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}(?![\d.,]|\s*[eEx×*·]\s*[-+\d])")
_SEPARATED = re.compile(r"[-+−]?\d*(?:[.,]\d+)+(?![-/:.])")


def _letters(index: int) -> str:
    """A spreadsheet's name for a column: 0 is A, 26 is AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _is_numeric(cell: Cell) -> bool:
    return isinstance(cell, float) or bool(_STARTS_AS_NUMBER.match(cell))


def _decimal_marks(cells: Iterable[Cell]) -> set[str]:
    """The decimal marks that these cells prove: 0,33 and 4.87 do, but 12,104 does not."""
    marks = set()
    for cell in cells:
        if isinstance(cell, str) and (match := _SEPARATED.match(cell)) and not _EITHER_WAY.match(cell):
            last = re.findall("[.,]", match[0])[-1]
            marks.add(last if match[0].count(last) == 1 else ".,".replace(last, ""))
    return marks


class BodyTable:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.notes: dict[str, None] = {}  # each is said once, in order
        header = find_header(list(grid.rows.values()))
        if header.recognised[0] < 2:
            raise SolarError(
                "It has no headings that Solar knows. A table of bodies needs a row such as: "
                "Name, Mass (kg), Radius (km), Distance (AU)."
            )
        self._turned = header.bodies_in_columns
        lines = self._lines()
        self._header_line, titles = lines[header.index]
        lines = lines[header.index + 1 :] or (lines[: header.index][::-1] if self._turned else [])
        self._titles = [str(title) for title in titles]
        if lines and self._take_units(lines[0][1]):
            del lines[0]
        self.headings: dict[str, Heading] = {}
        self.places: dict[str, int] = {}
        self.fields_read: set[str] = set()
        self._find_fields(lines)
        self.records = self._find_records(lines)
        cells = [cell for record in self.records for cell in record.cells]
        if grid.separator == ";":  # those who write decimal commas still copy 6.42E+23 from elsewhere
            cells = [cell for cell in cells if not re.search(r"\.\d+[eE]", str(cell))]
        self._marks = _decimal_marks(cells)
        self.marks_of = cache(self._marks_of)
        self.unit_size = cache(size_of)

    def note(self, text: str) -> None:
        self.notes[text] = None

    @property
    def unneeded(self) -> list[str]:
        """Headings that are understood and have figures under them, none of which has been read."""
        return [
            heading.text
            for field, heading in self.headings.items()
            if heading.dimension and field not in self.fields_read and any(r.has(field) for r in self.records)
        ]

    def address(self, line: int, place: int) -> str:
        row, column = (list(self.grid.rows)[place], line) if self._turned else (line, place)
        return f"row {row}, column {_letters(column)}" + (
            f' of "{self.grid.sheet}"' if self.grid.sheet else ""
        )

    def require_units(self, fields: Iterable[str]) -> None:
        """Name at once every heading that needs a unit, so that one visit to the file mends them all."""
        bare = [
            f'"{heading.text}" ({self.address(self._header_line, self.places[field])})'
            for field in fields
            if (heading := self.headings.get(field))
            and heading.dimension != "number"
            and not heading.unit
            and any(record.is_bare(field) for record in self.records)
        ]
        if bare:
            raise SolarError(
                f"No unit is given for {', '.join(bare)}. "
                'Put one in each heading, like "Mass (10^24 kg)" or "Distance (AU)", or after each number.'
            )

    def _lines(self) -> list[tuple[int, list[Cell]]]:
        """Rows by number or, if the bodies are in columns, columns by index."""
        rows = self.grid.rows
        if not self._turned:
            return list(rows.items())
        width = max(map(len, rows.values()))
        return [(i, [row[i] if i < len(row) else "" for row in rows.values()]) for i in range(width)]

    def _take_units(self, cells: list[Cell]) -> bool:
        """Join a line of units to the headings above it. It has no name, and no number but powers of ten."""
        units = {}
        for place, (title, cell) in enumerate(zip(self._titles, map(str, cells), strict=False)):
            heading, unit = read_heading(title), cell.strip("()[]")
            if heading and heading.dimension and not _BLANK.fullmatch(unit):
                if _is_numeric(unit) and not (re.match(r"10[\^¹²³⁴-⁹]", unit) or lost_power(unit)):
                    return False
                units[place] = title if heading.unit == unit else f"{title} ({unit})"
            elif (heading or place == 0) and not (_BLANK.fullmatch(unit) or "unit" in unit.casefold()):
                return False
        self._titles = [units.get(place, title) for place, title in enumerate(self._titles)]
        return bool(units)

    def _find_fields(self, lines: list[tuple[int, list[Cell]]]) -> None:
        found = [
            (place, heading) for place, title in enumerate(self._titles) if (heading := read_heading(title))
        ]
        # Between rivals for a field, a word beats a symbol, a unit beats none, and "Name" beats "Planet".
        found.sort(key=lambda pair: (not re.match(r"[^\W\d]{2}", pair[1].text), not pair[1].unit))
        found.sort(key=lambda pair: "name" not in pair[1].text.casefold())
        sizes = sum(heading.field in ("radius", "diameter") for _, heading in found)
        for place, heading in found:
            if sizes > 1 and re.match(r"r\b", heading.text):  # beside the body's own size, r is its orbit's
                heading = Heading(heading.text, "distance", heading.unit, heading.centre)
            rival = self.headings.get(heading.field)
            if rival and rival.text.casefold() == heading.text.casefold():
                where = self.address(self._header_line, place)
                raise SolarError(f'The heading "{heading.text}" is there twice ({where}). Keep one.')
            if not rival:
                self.headings[heading.field], self.places[heading.field] = heading, place
        spare = [place for place in range(len(self._titles)) if place not in self.places.values()]
        if "name" not in self.places:
            for place in spare:
                cells = [cells[place] for _, cells in lines if place < len(cells) and cells[place] != ""]
                if cells and not all(isinstance(c, float) or re.fullmatch(r"[-+\d.,eE]+", c) for c in cells):
                    self.places["name"] = place
                    spare.remove(place)
                    break
        self.unused = [self._titles[place] for place in spare if self._titles[place]]

    def _find_records(self, lines: list[tuple[int, list[Cell]]]) -> list["Record"]:
        records, skipped = [], []
        for line, cells in lines:
            record = Record(self, line, cells)
            values = [record.cell(field) for field, heading in self.headings.items() if heading.dimension]
            numbers = sum(_is_numeric(value) or value == UNCALCULATED for value in values)
            first = next((str(cell) for cell in cells if cell != ""), "")
            summary = _SUMMARY.fullmatch(first) and not self.grid.gravity  # our own sheet has none
            if not numbers or (numbers < 2 and _REMARK.match(first)) or summary:
                self._check_not_another_header(record)
                skipped += [] if _BLANK.fullmatch(first.strip(":")) else [f'"{first[:30]}"']
            else:
                self._check_width(record)
                records.append(record)
        if skipped:
            self.note(f"Passed over, as not bodies: {listed(skipped)}.")
        if not records:
            raise SolarError("It has headings, but no bodies. Give each body a row, with its figures.")
        return records

    def _check_not_another_header(self, record: "Record") -> None:
        """The same headings may be repeated, but others would change what the cells after them mean."""
        texts = [str(cell) for cell in record.cells]
        fields = {heading.field for heading in map(read_heading, texts) if heading and heading.unit}
        if len(fields) > 1 and texts != self._titles:
            raise SolarError(
                f"A second table starts at {self.address(record.line, 0)}. Keep one table in a file."
            )

    def _check_width(self, record: "Record") -> None:
        """In text, a separator inside a value or a missing cell would shift every cell after it."""
        separator, extra = self.grid.separator, len(record.cells) - len(self._titles)
        where = f"Column {_letters(record.line)}" if self._turned else f"Row {record.line}"
        if self._turned and separator and record.cell("name") == "" and "name" in self.places:
            raise SolarError(
                f'{where} has figures but no name. Put "quotes" round any value with a comma in it.'
            )
        if extra > 0 and separator in (",", ALIGNED, SPACED):
            raise SolarError(
                f"{where} has more cells than there are headings. "
                'Put "quotes" round any value with a comma or a space in it.'
            )
        if extra < 0 and separator in (ALIGNED, SPACED) and record.name.casefold() != "sun":
            raise SolarError(
                f"{where} has fewer cells than there are headings. Put a dash in each empty one."
            )

    def _marks_of(self, field: str) -> set[str]:
        """The decimal marks shown by this field's own cells or, failing that, by the whole table."""
        return _decimal_marks(record.cell(field) for record in self.records) or self._marks


@dataclass(frozen=True)
class Record:
    """One body's cells."""

    table: BodyTable
    line: int
    cells: list[Cell]

    def cell(self, field: str) -> Cell:
        place = self.table.places.get(field, len(self.cells))
        cell = self.cells[place] if place < len(self.cells) else ""
        return "" if isinstance(cell, str) and field != "name" and _BLANK.fullmatch(cell) else cell

    def has(self, *fields: str) -> bool:
        return all(self.cell(field) != "" for field in fields)

    def text(self, field: str) -> str:
        cell = self.cell(field)
        return f"{cell:.15g}" if isinstance(cell, float) else cell

    @property
    def name(self) -> str:
        return self.text("name")

    def is_bare(self, field: str) -> bool:
        """Whether the cell is a number that needs a unit. Zero needs none."""
        text = self.text(field)
        return bool(
            re.search(r"\d\*?$", text) and re.fullmatch(r"[-+−\d\s.,eEx×*^]*[1-9][-+−\d\s.,eEx×*^]*", text)
        )

    def problem(self, field: str, message: object) -> SolarError:
        place = self.table.places.get(field, self.table.places.get("name", 0))
        address = self.table.address(self.line, place)
        what = f"{self.name[:40]}, " * bool(self.name) + field.replace("_", " ")
        return SolarError(f"{address[0].upper()}{address[1:]} ({what}): {message}")

    def value(self, field: str) -> float:
        self.table.fields_read.add(field)
        try:
            value = self._value(field)
        except SolarError as error:
            raise self.problem(field, error) from None
        if not math.isfinite(value):
            raise self.problem(field, "This number is too large.")
        return value

    def _value(self, field: str) -> float:
        cell, heading = self.cell(field), self.table.headings.get(field)
        if cell == "" or heading is None:
            raise SolarError("A value is needed here.")
        if cell == UNCALCULATED:
            raise SolarError("This formula has no saved result. Open the file in a spreadsheet, and save it.")
        number, unit = (cell, "") if isinstance(cell, float) else self._split(field, cell.rstrip("*†"))
        if unit.isalpha() and not split_multiple(unit)[1]:  # "150 million", under "(km)"
            number, unit = number * split_multiple(unit)[0], ""
        if unit:
            if re.match(r"[x×*]\s*10", unit):
                raise SolarError(f'Write the power of ten in "{cell}" with a ^, like 5.97 x 10^24.')
            if heading.unit and split_multiple(heading.unit)[0] != 1:
                self.table.note(f'Cells with their own unit were not multiplied as "{heading.text}" says.')
            return number * self.table.unit_size(unit, field)
        if heading.dimension == "number" and not re.search(r"%|10", heading.unit):
            return number
        if number and not (heading.unit and split_multiple(heading.unit)[1]):
            raise SolarError(
                f'No unit is given. Put one in the heading "{heading.text}", or after the number.'
            )
        if match := lost_power(heading.unit):
            self.table.note(f'In "{heading.text}", 10{match[1]} was read as 10^{match[1]}.')
        return number and number * self.table.unit_size(heading.unit, field)

    def _split(self, field: str, text: str) -> tuple[float, str]:
        doubt = _EITHER_WAY.match(text)
        if not doubt:
            return split_quantity(text)
        marks = self.table.marks_of(field)
        # Semicolons are how spreadsheets save where the decimal mark is a comma.
        if not marks and doubt[1] == "." and self.table.grid.separator != ";":
            marks = {"."}
        if len(marks) != 1:
            small, large = doubt[0].replace(",", "."), doubt[0].replace(doubt[1], "")
            raise SolarError(f'"{doubt[0]}" could mean {small}0 or {large}. Write one of those.')
        if doubt[1] not in marks:
            self.table.note(f'"{doubt[1]}" between digits was read as a thousands separator.')
        return split_quantity(text, *marks)
