"""Slow work in the page: frames go on meanwhile, the files are the desktop's, and Stop stops."""

import zipfile

import docx
import openpyxl
import pytest

from bundle.web.tests.pupil import Pupil
from bundle.web.tests.visitor import PATIENCE_MS, open_solar
from tests.homework.conftest import LESSON, column, hand_in, right_for, sheets_of

WITHOUT_JSPI = "delete WebAssembly.Suspending"
_COUNT_FRAMES = """(condition) => {
    const holds = solar.pyodide.runPython(`lambda tab: bool(${condition})`);
    const count = (window.counted = { frames: 0 });
    solar.page.frames.after.push(() => (count.frames += holds(solar.tab)));
}"""
_LOSE_ONE_WORKER = """() => {
    const Real = Worker;
    window.Worker = function () {
        window.Worker = Real;
        return new Real("missing.js");
    };
}"""
_MANY = 10  # frames: a job that froze the page would be seen in two at most


def count_frames_while(pupil, condition="tab.window.jobs.pending"):
    pupil.page.evaluate(_COUNT_FRAMES, condition)
    return lambda: pupil.page.evaluate("counted.frames")


def downloaded(pupil, action, folder):
    with pupil.page.expect_download(timeout=PATIENCE_MS) as download:
        action()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def choose(pupil, *labels):
    for label in labels:
        pupil.click(label)


def give_class(pupil, path):
    choose(pupil, "Teachers", "Mark homework…")
    pupil.page.set_input_files("input[type=file]", path)


def zipped_class(folder, lesson, answers):
    (source := folder / "satellite.toml").write_text(lesson, encoding="utf-8")
    with zipfile.ZipFile(path := folder / "9B.zip", "w") as archive:
        for name, typed in answers.items():
            archive.write(work := hand_in(source, folder / "made", name, typed), work.name)
    return path


def words_in(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)


@pytest.fixture(scope="module")
def teacher(browser, address):
    """One page for several tests, so that its worker starts once. It cannot suspend a job."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.add_init_script(WITHOUT_JSPI)
    yield Pupil(open_solar(context, f"{address}?open=lesson-07-weigh-jupiter"))
    context.close()


def test_a_worker_that_cannot_start_loses_nothing_and_the_export_is_tried_again(teacher, tmp_path):
    teacher.page.evaluate(_LOSE_ONE_WORKER)
    teacher.click("Export")
    teacher.find("Try again")
    assert "could not load" in teacher.reads and "Nothing is lost" in teacher.reads
    frames = count_frames_while(teacher)
    workbook = downloaded(teacher, lambda: teacher.click("Try again"), tmp_path)
    assert "Lesson" in openpyxl.load_workbook(workbook).sheetnames and frames() > _MANY


def test_a_worksheet_has_its_picture_and_its_mark_scheme(teacher, tmp_path):
    sheet = downloaded(teacher, lambda: choose(teacher, "Teachers", "Make a worksheet…"), tmp_path)
    scheme = downloaded(teacher, lambda: teacher.click("Download the mark scheme"), tmp_path)
    assert docx.Document(sheet).inline_shapes and "Jupiter" in words_in(sheet)
    assert "mark scheme" in scheme.name and docx.Document(scheme).tables


def test_a_zip_is_marked_as_on_the_desktop_and_its_markbook_makes_slips(teacher, tmp_path):
    answers = {"Ada": right_for("Ada"), "Bo": {"2.1": right_for("Bo")["2.1"], "4.1": "1"}, "Cy": {}}
    given = zipped_class(tmp_path, LESSON, answers)
    markbook = downloaded(teacher, lambda: give_class(teacher, given), tmp_path)
    teacher.find("Make feedback slips")
    assert "3 marked, with a mean of 1.3 out of 3" in teacher.reads
    assert column(next(iter(sheets_of(markbook).values())), "Score")[:3] == [3, 1, 0]
    with teacher.page.expect_file_chooser() as chooser:
        teacher.click("Make feedback slips")
    slips = downloaded(teacher, lambda: chooser.value.set_files(markbook), tmp_path)
    assert all(f"Total: {score} out of 3" in words_in(slips) for score in (3, 1, 0))
    assert not teacher.ask("{'xlsxwriter', 'docx', 'matplotlib', 'openpyxl'} & {*__import__('sys').modules}")


def test_a_comment_is_carried_over_from_the_markbook_that_is_chosen_first(teacher, tmp_path):
    given = zipped_class(tmp_path, LESSON, {"Ada": right_for("Ada")})
    book = openpyxl.load_workbook(downloaded(teacher, lambda: give_class(teacher, given), tmp_path))
    cell = next(cell for row in book["Marks"] for cell in row if cell.value == "Your comment").offset(1, 0)
    cell.value = "Well argued"
    book.save(edited := tmp_path / "Mine.xlsx")
    teacher.page.keyboard.press("Escape")
    give_class(teacher, edited)
    picker = teacher.page.get_by_role("dialog", name="Now choose the class's work").locator("input")
    again = downloaded(teacher, lambda: picker.set_input_files(given), tmp_path / "again")
    assert openpyxl.load_workbook(again)["Marks"][cell.coordinate].value == "Well argued"
    teacher.page.keyboard.press("Escape")


def test_stop_ends_the_worker_in_the_middle_of_marking(teacher, tmp_path):
    give_class(teacher, zipped_class(tmp_path, LESSON.replace('"9 h"', '"300 yr"'), {"Ada": {}}))
    teacher.wait_until("'Marking file 1 of 1…' in [word for panel in gui.shown for word in panel.words]")
    (worker,) = teacher.page.workers
    with worker.expect_event("close"):
        teacher.click("Stop")
    teacher.wait_until("not window.jobs.pending")
    assert not teacher.ask("list(window.files.results.glob('*.xlsx'))")


def test_frames_go_on_while_a_lessons_answers_are_found_and_such_a_job_can_be_stopped(page):
    pupil = Pupil(page)
    frames = count_frames_while(pupil, "not tab.app.run.work.right_answers.done")
    pupil.ask("app.open('lesson-18-eclipses')")
    pupil.wait_until("run.scenario.lesson and run.work.is_measured")
    assert frames() > _MANY
    endless = "lambda sim=run.sim.fork(): sim.advance(1e15)"
    pupil.ask(f"setattr(tab, 'endless', window.jobs.start({endless}, doing='For ever'))")
    pupil.wait_until("window.jobs.doing == 'For ever'")
    pupil.ask("tab.endless.stop()")
    pupil.wait_until("type(tab.endless.error).__name__ == 'Stopped'")
