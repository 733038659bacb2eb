"""The model inside Chromium: its own tests pass there, and it gives the desktop's results."""

import base64
import io
import json
import zipfile

import numpy as np
import openpyxl
import pytest
from PIL import Image
from pytest import approx

from bundle.folders import CHECKOUT, SITE, WEB_RECIPE, files_in
from bundle.web import fetching
from bundle.web.tests import played
from bundle.web.tests.conftest import USUAL
from bundle.web.tests.in_page import FOLDERS
from bundle.web.tests.pupil import Pupil
from bundle.web.tests.visitor import open_solar, python
from bundle.web.tests.written import write_files
from solar.homework.feedback_slips import ALL
from solar.scenarios import built_in_listings
from tests.lessons.test_built_in import NUMBERS, lesson_and_answers

_LONGEST_RUN_MS = 30 * 60_000  # only so that a test that hangs is not waited for
_START = "async () => { window.python = await (await import(location.href)).startPython('worker'); }"


def send(page, files):
    """To /checkout, which is put on Python's path. `files` has each one's folder and path."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for folder, path in files:
            if "__pycache__" not in path.parts:
                archive.write(path, path.relative_to(folder))
    page.evaluate(
        "(data) => python.unpackArchive(Uint8Array.fromBase64(data), 'zip', { extractDir: '/checkout' })",
        base64.b64encode(data.getvalue()).decode(),
    )
    python(page, "import sys; sys.path.append('/checkout')")


def own(*names):
    return [(CHECKOUT, WEB_RECIPE / "tests" / name) for name in names]


@pytest.fixture(scope="module")
def bare_page(browser, address):
    """The site's Python with every library, and the tests, but no window."""
    (loader,) = SITE.glob("*/loader.js")
    with browser.new_context(**USUAL) as context:
        page = context.new_page()
        page.on("console", lambda message: print(message.text))
        page.goto(f"{address}{loader.relative_to(SITE)}")
        page.evaluate(_START)
        tools = fetching.wheels(fetching.PINS / "tests.txt")
        paths = [CHECKOUT / "pyproject.toml", *files_in(CHECKOUT / "tests"), *files_in(CHECKOUT / "docs")]
        files = [(tools, path) for path in files_in(tools)] + [(CHECKOUT, path) for path in paths]
        send(page, files + own("in_page.py", "left_out.toml", "written.py"))
        python(page, "from solar.platform import runner; runner.INLINE = True")
        yield page


def test_the_models_own_tests_pass(bare_page):
    code = "import json, bundle.web.tests.in_page as tests; json.dumps(tests.run_tests('/checkout'))"
    with bare_page.expect_console_message(lambda line: line.text == "Ended", timeout=_LONGEST_RUN_MS):
        bare_page.evaluate(
            """(code) => void setTimeout(() => {
                try { window.outcomes = python.runPython(code); } finally { console.log("Ended"); }
            })""",
            code,
        )
    outcomes = json.loads(bare_page.evaluate("outcomes"))
    passed = outcomes.pop("passed")
    assert outcomes == {"status": 0, "failed": [], "skipped": [], "not found": []}
    assert {test.split("/")[1] for test in passed} == set(FOLDERS)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lessons_right_answers_are_the_desktops(bare_page, number):
    code = (
        f"from tests.lessons.test_built_in import *; import json; json.dumps(lesson_and_answers({number})[1])"
    )
    assert json.loads(python(bare_page, code)) == approx(lesson_and_answers(number)[1], rel=1e-6, abs=0)


@pytest.fixture(scope="module")
def folders(bare_page, tmp_path_factory):
    """Of the files that were written in the page, and of the desktop's."""
    code = """
        import base64, pathlib, shutil
        from bundle.web.tests.written import write_files
        write_files(folder := pathlib.Path("/tmp/written"))
        base64.b64encode(pathlib.Path(shutil.make_archive(folder, "zip", folder)).read_bytes()).decode()
    """
    pages, desktops = tmp_path_factory.mktemp("page"), tmp_path_factory.mktemp("desktop")
    zipfile.ZipFile(io.BytesIO(base64.b64decode(python(bare_page, code)))).extractall(pages)
    write_files(desktops)
    return pages, desktops


def test_a_runs_workbook_is_the_desktops(folders):
    """The two systems' logarithms and sines may differ in their last bit."""
    pages, desktops = (openpyxl.load_workbook(folder / "run.xlsx", data_only=True) for folder in folders)
    assert pages.sheetnames == desktops.sheetnames
    for sheet in desktops:
        # These are what is left when near-equal numbers are subtracted, so a last bit is much of them.
        floors = [1e-12 * (heading in ("e", "Difference (%)")) for heading in next(sheet.values)]
        for row, expected in zip(pages[sheet.title].values, sheet.values, strict=True):
            for cell, value, floor in zip(row, expected, floors, strict=True):
                assert cell == value or cell == approx(value, rel=1e-9, abs=floor), sheet.title


@pytest.mark.parametrize("name", ["energy.png", "kepler.png", "orbits.png"])
def test_a_plot_is_the_desktops(folders, name):
    """Squares of 30 pixels are compared, since another version of matplotlib hints letters differently."""
    pages, desktops = (np.array(Image.open(folder / name).convert("L").reduce(30), int) for folder in folders)
    assert desktops.min() < 200
    assert np.abs(pages - desktops).max() < 30


@pytest.mark.parametrize("name", ["worksheet.docx", ALL])
def test_a_word_document_is_the_desktops(folders, name):
    pages, desktops = (zipfile.Path(folder / name, "word/document.xml").read_bytes() for folder in folders)
    assert pages == desktops


@pytest.fixture(scope="module")
def pupil(browser, address):
    with browser.new_context(**USUAL) as context:
        page = open_solar(context, address)
        send(page, own("played.py"))
        yield Pupil(page)


@pytest.mark.parametrize("name", [listing.name for listing in built_in_listings()])
def test_a_scenario_plays_in_the_page_to_where_the_desktop_has_it(pupil, name):
    here = "__import__('importlib').import_module('bundle.web.tests.played')"
    pupil.ask(f"app.begin({here}.model_of({name!r}))")
    pupil.ask("run.playback.play()")
    pupil.wait_until("run.model.time > run.playback.speed / 10")
    pupil.ask("run.playback.pause()")
    pupil.settle()
    time, places = pupil.ask(f"run.model.time, {here}.places_in(run.model)")
    assert not pupil.page.locator("dialog[open]").count(), pupil.page.locator("dialog[open]").inner_text()
    model = played.model_of(name)
    model.timeline.advance(time - model.time)
    expected = np.array(played.places_in(model))
    assert np.array(places) == approx(expected, abs=1e-9 * np.abs(expected).max(initial=0))
