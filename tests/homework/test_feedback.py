import math
import re
import shutil
import subprocess
from pathlib import Path

import docx
import openpyxl
import pytest
from docx.enum.section import WD_SECTION

from solar.base.notation import typed_quantity
from solar.cli.dispatch import main
from solar.export.workbook import SealedWorkbook
from solar.homework.class_work import ClassWork
from solar.homework.feedback_slips import ALL
from solar.homework.markbook import save_markbook
from tests.homework.conftest import column, hand_in, radius_of, right_for, sheets_of

WRITTEN, MARK, OUT_OF, COMMENT = (
    "Written answers",
    "Marks you add",
    "Marks you add are out of",
    "Your comment",
)


class Teacher:
    def __init__(self, lesson, capsys):
        self.lesson, self._capsys, self.folder = lesson, capsys, lesson.parent / "class"
        self.book, self.slips = lesson.parent / "marks.xlsx", lesson.parent / "slips"

    def receives(self, name, reply="More pull.", answers=None):
        return hand_in(self.lesson, self.folder, name, answers or right_for(name), {0: "Low", 4: reply})

    def runs(self, *words, status=0):
        assert main([str(word) for word in words]) == status
        return "".join(self._capsys.readouterr())

    def marks(self, status=0):
        return self.runs("mark", self.folder, "--out", self.book, status=status)

    def makes_slips(self, status=0):
        return self.runs("feedback", self.book, "--out", self.slips, status=status)

    def types(self, *cells):
        book = openpyxl.load_workbook(self.book)
        for title, pupil, heading, value in cells:
            header = next(row for row in book[title].values if row[0] == "Pupil")
            next(row for row in book[title].rows if row[0].value == pupil)[
                header.index(heading)
            ].value = value
        book.save(self.book)

    def totals(self, book=None):
        rows = sheets_of(book or self.book)["Marks"]
        return {
            name: tuple(total)
            for name, *total in zip(*(column(rows, h) for h in ("Pupil", "Score", "Out of")), strict=True)
        }

    def slip(self, name):
        return "\n".join(one.text for one in docx.Document(self.slips / name).paragraphs)


@pytest.fixture
def teacher(lesson, capsys):
    text = lesson.read_text(encoding="utf-8").replace('"Low"]', '"Low"]\nanswer = "High"')
    lesson.write_text(text + 'explain = "Gravity is **stronger**."', encoding="utf-8")
    teacher = Teacher(lesson, capsys)
    teacher.receives("Ada")
    teacher.receives("Bo", "No idea.", {"2.1": f"{radius_of('Bo') - 6371}", "4.2": "0.9"})
    teacher.marks()
    return teacher


def test_marks_and_comments_outlast_sorting_a_new_column_late_work_and_a_new_folder(teacher):
    teacher.types((WRITTEN, "Ada", MARK, 2), (WRITTEN, "Bo", COMMENT, "=Try"), ("Marks", "Bo", MARK, 1))
    book = openpyxl.load_workbook(teacher.book)
    book[WRITTEN].move_range("A2:Z2", rows=2)
    book[WRITTEN].insert_cols(2)
    book[WRITTEN]["B1"] = "Set"
    book.save(teacher.book)
    teacher.folder = teacher.folder.rename(teacher.folder.with_name("class (1)"))
    teacher.receives("Abe")
    said = teacher.marks()
    assert "carried over: 3" in said and "marks-edited.xlsx" in said and "column of your own" in said
    teacher.marks()
    assert teacher.totals() == {"Abe": (3, 3), "Ada": (5, 5), "Bo": (1, 3)}
    assert column(sheets_of(teacher.book)[WRITTEN], COMMENT) == [None, None, "=Try"]


def test_a_mark_on_an_answer_that_has_changed_is_pointed_out_until_it_is_checked(teacher):
    teacher.types((WRITTEN, "Bo", MARK, 0), (WRITTEN, "Ada", MARK, 1))
    next(teacher.folder.glob("Bo*")).unlink()
    teacher.receives("Bo", "The pull doubles.")
    assert "changed since: Bo." in teacher.marks()
    teacher.marks()
    ada, bo = column(sheets_of(teacher.book)[WRITTEN], "Changed since you marked it")
    assert not ada and bo.endswith("It was: No idea.") and "has changed: 1" in teacher.makes_slips()


def test_marks_for_work_that_has_gone_stay_in_a_kept_copy(teacher):
    teacher.types(("Marks", "Bo", COMMENT, "See me"))
    teacher.marks()
    next(teacher.folder.glob("Bo*")).unlink()
    assert "not here: Bo." in teacher.marks()
    assert "See me" in column(sheets_of(teacher.book.with_stem("marks-earlier"))["Marks"], COMMENT)


def test_the_teacher_has_each_pupils_numbers_and_the_pupil_their_prediction(teacher):
    numbers = column(sheets_of(teacher.book)["Files"], "Own numbers")
    assert numbers == [f"radius = {radius_of(name):g} km" for name in ("Ada", "Bo")]
    teacher.makes_slips()
    assert "You predicted: Low\nWhat happens: High" in teacher.slip(ALL)
    assert f"{radius_of('Ada')} km" in teacher.slip(ALL)


def test_a_mark_is_read_as_teachers_write_it(teacher):
    teacher.types((WRITTEN, "Ada", MARK, "1,5"), (WRITTEN, "Bo", MARK, "1/2"), ("Marks", "Bo", MARK, "½"))
    teacher.makes_slips()
    assert re.findall("Total: (.*)", teacher.slip(ALL)) == ["4.5 out of 5", "1.5 out of 5"]


def test_a_mark_that_cannot_count_is_named_and_kept(teacher):
    teacher.types((WRITTEN, "Ada", MARK, "2/3"), (WRITTEN, "Bo", MARK, 3), ("Marks", "Bo", MARK, -1))
    teacher.marks()
    assert teacher.totals() == {"Ada": (3, 3), "Bo": (0, 3)}
    assert teacher.makes_slips(status=2).splitlines()[1:] == [
        'Ada, step 5: "2/3". Type a number from 0 to 2.',
        'Bo, step 5: "3". Type a number from 0 to 2.',
        'Bo: "-1". Type a number from 0 to 3.',
    ]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_works_out_the_same_totals(teacher, tmp_path):
    teacher.receives("Cy")
    teacher.marks()
    teacher.types(
        *[(WRITTEN, "Ada", MARK, 1.5), ("Marks", "Ada", MARK, 4), ("Marks", "Ada", OUT_OF, 5)],
        *[(WRITTEN, "Bo", MARK, 7), ("Marks", "Bo", MARK, 1), ("Marks", "Cy", MARK, 1)],
    )
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved"]
    subprocess.run([*command, teacher.book], check=True, capture_output=True, timeout=120)
    teacher.book = tmp_path / "saved" / "marks.xlsx"
    recalculated = sheets_of(teacher.book)
    assert teacher.totals() == {"Ada": (8.5, 10), "Bo": (1, 3), "Cy": (3, 3)}
    teacher.marks()
    for title, heading in [
        (WRITTEN, "Counted"),
        *(("Marks", h) for h in ("Score", "Counted", "Written, to mark")),
    ]:
        assert column(sheets_of(teacher.book)[title], heading) == column(recalculated[title], heading)


def test_a_slip_needs_only_the_markbook_and_shows_only_its_own_pupils_work(teacher):
    teacher.types((WRITTEN, "Bo", MARK, 0), ("Marks", "Bo", COMMENT, "<w:p> **Keep** going &amp;"))
    shutil.rmtree(teacher.folder)
    teacher.makes_slips()
    slip = teacher.slip("Bo - A satellite.docx")
    wanted = [
        "Total: 0 out of 5",
        "height above the ground",
        "No idea.",
        "Gravity is stronger.",
        "<w:p> **Keep** going &amp;",
    ]
    assert all(words in slip for words in wanted) and "Ada" not in slip and "More pull" not in slip
    terms = re.search("SI units: (.*) ÷ (.*) = 0.66", slip).groups()
    a, r = (typed_quantity(term.strip("()"), "number") for term in terms)
    assert math.isclose(r, 1000 * radius_of("Bo")) and math.isclose(a, 2 * r / 3, rel_tol=1e-3)
    assert teacher.slip(ALL) == f"{teacher.slip('Ada - A satellite.docx')}\n{slip}"


def test_each_printed_slip_begins_a_page_and_every_page_names_its_pupil(teacher):
    teacher.makes_slips()
    sections = docx.Document(teacher.slips / ALL).sections
    assert [one.start_type for one in sections] == [WD_SECTION.NEW_PAGE] * 2
    footers = [one.footer.paragraphs[0].text for one in sections]
    assert footers == ["Feedback for Ada  ·  page ", "Feedback for Bo  ·  page "]


def test_every_name_gets_a_file_of_its_own_in_the_folder(teacher):
    for name in ("CON", "../ada", "=A1<b>", "Ada?"):
        teacher.receives(name, "\x07<r>")
    teacher.marks()
    teacher.makes_slips()
    names = {path.name.casefold() for path in teacher.slips.iterdir()}
    assert len(names) == 7 and "con.docx" not in names
    assert all(f"Feedback for {name}\n" in teacher.slip(ALL) for name in ("../ada", "=A1<b>"))


def test_a_markbook_that_has_lost_a_column_is_left_as_it_is(teacher):
    teacher.types((WRITTEN, "Ada", MARK, 2), (WRITTEN, "Pupil", MARK, "Mine"))
    before = teacher.book.read_bytes()
    assert (
        'lost its column "Marks you add"' in teacher.marks(status=2) and teacher.book.read_bytes() == before
    )


def test_what_is_no_markbook_is_refused(teacher):
    files = {"not a markbook": "A run", "an older markbook": "Markbook"}
    for message, title in files.items():
        teacher.book.write_bytes(SealedWorkbook(title).finished())
        assert message in teacher.makes_slips(status=2)
    teacher.book.write_bytes(b"Pupil,Score")
    assert "cannot be read" in teacher.makes_slips(status=2)
    teacher.book.unlink()
    assert "Could not open" in teacher.makes_slips(status=2) and not teacher.slips.exists()


def test_a_namesake_who_is_late_gets_nothing_of_the_others(teacher):
    def receives(number, reply):
        folder = teacher.folder / f"Sam_{number}_assignsubmission_file_"
        hand_in(teacher.lesson, folder, "Sam", {}, {4: reply})

    receives(72, "Early")
    teacher.marks()
    teacher.types((WRITTEN, "Sam", COMMENT, "Prompt work"))
    receives(31, "Late")
    teacher.marks()
    teacher.makes_slips()
    late, early = (teacher.slip(f"Sam - A satellite ({number}).docx") for number in (1, 2))
    assert all(words in early and words not in late for words in ("Early", "Prompt work", "Sam_72"))


def test_withheld_answers_do_not_come_back_in_an_explanation(teacher):
    work = ClassWork(teacher.folder)
    work.mark()
    work.groups[0].withhold_answers()
    save_markbook(teacher.book, work)
    assert "stronger" not in str(sheets_of(teacher.book))


def test_a_stored_markbook_of_format_1_still_makes_slips(tmp_path):
    """Solar gave Ada 3 of 3. The marks typed are 1.5 of 2 and 4 of 5, and LibreOffice saved it."""
    assert (
        main(["feedback", str(Path(__file__).with_name("format-1-markbook.xlsx")), "--out", str(tmp_path)])
        == 0
    )
    assert "Total: 8.5 out of 10" in [one.text for one in docx.Document(tmp_path / ALL).paragraphs]
