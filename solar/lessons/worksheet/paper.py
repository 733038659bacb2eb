"""A Word document, made of the few parts that a worksheet needs. Only this file knows python-docx."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import docx
from docx.enum.section import WD_SECTION
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.parts.hdrftr import FooterPart
from docx.shared import Cm, Pt, RGBColor

from solar.base.report import printable
from solar.base.saving import saving
from solar.base.spacing import with_unbroken_numbers
from solar.lessons.lesson import blocks

_MARGIN, _GUTTER = 1.5, 0.8  # cm
_FONT = "Arial"
_INK, _SHADE = RGBColor(0x1F, 0x3A, 0x5F), "E8EDF3"
_INDENT = Cm(0.6)


class Paper:
    def __init__(self, title: str, name: str = "") -> None:
        self._document = document = docx.Document()
        title, properties, section = printable(title), document.core_properties, document.sections[0]
        properties.title, properties.author, properties.comments = title[:250], "Solar", ""
        section.page_width, section.page_height = Cm(21), Cm(29.7)
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Cm(_MARGIN)
        section.footer_distance = Cm(0.8)
        self._width = 21 - 2 * _MARGIN  # cm, of a line
        self._style("Normal", 10, after=4).paragraph_format.line_spacing = 1
        self._style("Title", 18, after=6).font.color.rgb = _INK
        heading = self._style("Heading 1", 11.5, after=3)
        heading.font.color.rgb, heading.paragraph_format.space_before = _INK, Pt(8)
        title = f"{title} for {printable(name)}" if name else title
        footer = section.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        footer.add_run(f"{title}  ·  page ")
        footer._p.append(_element("w:fldSimple", instr="PAGE"))
        document.add_heading(title, 0)

    def _style(self, name: str, size: float, after: float) -> Any:
        style = self._document.styles[name]
        style.element.get_or_add_rPr()._remove_rFonts()  # the theme's font would win over a named one
        style.font.name, style.font.size, style.paragraph_format.space_after = _FONT, Pt(size), Pt(after)
        return style

    def begin_two_columns(self) -> None:
        (columns,) = self._document.add_section(WD_SECTION.CONTINUOUS)._sectPr.xpath("w:cols")
        columns.attrib.update({qn("w:num"): "2", qn("w:space"): str(Cm(_GUTTER).twips)})
        self._width = (self._width - _GUTTER) / 2

    def heading(self, words: str) -> None:
        self._document.add_heading(printable(words), 1)

    def prose(self, text: str, with_next: bool = False) -> None:
        """Paragraphs and lists, with **bold**. `with_next` keeps them on the page of what follows."""
        for marker, words in blocks(text):
            self.line(words, marker, with_next)

    def line(self, words: str, marker: str = "", with_next: bool = False) -> None:
        paragraph = self._document.add_paragraph()
        layout = paragraph.paragraph_format
        layout.keep_with_next = with_next
        if marker:
            layout.left_indent, layout.first_line_indent, layout.space_after = _INDENT, -_INDENT, Pt(2)
            layout.tab_stops.add_tab_stop(_INDENT)
            _write(paragraph, marker)
            paragraph.add_run("\t")
        _write(paragraph, words)

    def labelled(self, label: str, words: str) -> None:
        """A label in bold, and a user's words exactly as they were typed."""
        paragraph = self._document.add_paragraph()
        if not words:
            paragraph.paragraph_format.keep_with_next, paragraph.paragraph_format.space_before = True, Pt(8)
        paragraph.add_run(f"{printable(label)} ").bold = True
        paragraph.add_run("\n".join(map(printable, words.splitlines())))

    def take(self, other: "Paper") -> None:
        """Move its pages here, with their footer. `add_section` would search the whole document each time."""
        main, section = self._document.part, other._document.sections[0]
        name, footer = f"footer{len(main.rels)}", section.footer.part
        copy = FooterPart(PackURI(f"/word/{name}.xml"), footer.content_type, footer.element, main.package)
        main.load_rel(RELATIONSHIP_TYPE.FOOTER, copy, name)
        section._sectPr.footerReference_lst[0].rId = name
        section._sectPr.xpath("w:cols")[0].addprevious(_element("w:pgNumType", start="1"))
        body = main.element.body
        body[-2].set_sectPr(body[-1])  # a section's settings stand in its last paragraph
        body.extend(other._document.element.body)

    def picture(self, png: bytes, description: str) -> None:
        paragraph = self._document.add_paragraph()
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        shape = paragraph.add_run().add_picture(BytesIO(png), width=Cm(min(self._width, 9)))
        shape._inline.docPr.set("descr", printable(description))  # for a screen reader

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]], widths: Sequence[float]) -> None:
        """It is kept on one page. A cell may have several lines. `widths` are shares of a line's."""
        table = self._table(len(rows) + 1, widths)
        for number, (row, texts) in enumerate(zip(table.rows, [header, *rows], strict=True)):
            row.height = Cm(0.65 if number else 0.5)
            for cell, text in zip(row.cells, texts, strict=True):
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                for place, words in enumerate(text.split("\n")):
                    paragraph = cell.add_paragraph() if place else cell.paragraphs[0]
                    _write(paragraph, words if number else f"**{words}**")
                    layout = paragraph.paragraph_format
                    layout.space_before = layout.space_after = Pt(1.5)
                    layout.keep_with_next = number < len(rows)
                if not number:
                    cell._tc.get_or_add_tcPr().insert(1, _element("w:shd", val="clear", fill=_SHADE))
        self._gap()

    def box(self, words: str, room: float, last_line: str = "") -> None:
        """Words, so many cm of room to write in, and a line at the right. A page never divides it."""
        cell = self._table(1, [1]).rows[0].cells[0]
        first, last = cell.paragraphs[0], cell.add_paragraph()
        _write(first, " ".join(words.split()))
        _write(last, last_line)
        first.paragraph_format.space_before, first.paragraph_format.space_after = Pt(3), Cm(room)
        last.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        self._gap()

    def _table(self, rows: int, widths: Sequence[float]) -> Any:
        table = self._document.add_table(rows, len(widths), "Table Grid")
        table.autofit = False
        for column, share in zip(table.columns, widths, strict=True):
            for part in (column, *column.cells):  # LibreOffice heeds the one, and Word the other
                part.width = Cm(self._width * share / sum(widths))
        for row in table.rows:
            row._tr.get_or_add_trPr().append(_element("w:cantSplit"))
        return table

    def _gap(self) -> None:
        """Without one, two tables would join."""
        layout = self._document.add_paragraph().paragraph_format
        layout.line_spacing, layout.space_after = Pt(5), Pt(0)

    def save(self, path: Path) -> None:
        with saving(path) as file:
            self._document.save(file)


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def _write(paragraph: Any, words: str) -> None:
    for number, part in enumerate(with_unbroken_numbers(printable(words)).split("**")):
        if part:
            paragraph.add_run(part).bold = bool(number % 2) or None
