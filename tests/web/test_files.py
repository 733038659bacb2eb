"""Storage, files and links, on stand-ins for storage.js and files.js."""

import io
import zipfile
from functools import partial
from types import SimpleNamespace

import openpyxl
import pytest

from solar.app.window import Window
from solar.base.errors import SolarError
from solar.homework.link import fragment_of
from solar.homework.teachers_marks import HEADINGS
from solar.scenarios.document import parse_toml
from solar.web.files import BrowserFiles
from solar.web.links import Links
from solar.web.storage import BrowserStorage
from solar.work.preferences import Preferences
from solar.work.store import Store
from tests.homework.conftest import hand_in, right_for
from tests.homework.panels.test_round_trip import answer, from_the_menu, start_as


class Browser:
    fault, href, given = "", "https://school.test/solar/", None

    def __init__(self):
        self.kept, self.downloads = {}, {}
        self.get, self.download = self.kept.get, self.downloads.__setitem__

    def keys(self, prefix):
        return [key for key in self.kept if key.startswith(prefix)]

    def set(self, key, value):
        self.kept.update({} if self.fault else {key: value})
        return self.fault

    def remove(self, key):
        self.kept.pop(key, None)

    def address(self):
        return self.href

    def pick(self, title, hint, multiple):
        self.asked = title

    def take(self):
        return self.given

    def give(self, window, files, dropped=False):
        read = [
            SimpleNamespace(name=name, modified=1e9, data=SimpleNamespace(to_file=partial(_write, data)))
            for name, data in files.items()
        ]
        self.given = SimpleNamespace(files=read, dropped=dropped, fault="")
        window.app.window.files.poll()
        window.frame()
        window.settle()


def _write(data, file):
    file.write(data)


@pytest.fixture
def browser(monkeypatch):
    browser = Browser()
    monkeypatch.setattr("tests.app.window.Storage", lambda _: BrowserStorage(browser))
    monkeypatch.setattr("tests.app.window.Window", partial(Window, files=partial(BrowserFiles, browser)))
    return browser


def test_two_tabs_keep_each_others_preferences(browser):
    one, other = Store(BrowserStorage(browser)), Store(BrowserStorage(browser))
    one.prefer(town="Zürich")
    other.prefer(theme="light")
    assert Preferences.load(BrowserStorage(browser)) == Preferences(town="Zürich", theme="light")


def test_no_session_is_autosaved_and_no_folder_is_offered(browser, open_window):
    window = open_window("empty")
    window.autosave()
    assert not window.app.store.autosaves._claims
    for menu in ("File", "Settings"):
        window.click(menu)
        assert not [label for label in window.labels() if "folder" in label]
        window.press("escape")


def test_a_pupil_is_warned_of_storage_that_is_full_and_offered_a_download(browser, open_window, assign):
    browser.fault = "full"
    window = open_window(assign(steps=(2,)))
    assert "will not keep your work: its storage is full" in window.reads
    start_as(window, "Ada")
    answer(window, "1")
    assert "this browser's storage: it is full" in window.reads
    window.click("Save it now")
    window.settle()
    assert list(browser.downloads) == ["homework.solar"]


def test_an_address_opens_a_built_in_name_or_a_homework_and_never_a_path(browser, open_window, assign):
    window, path = open_window("empty"), assign()
    links, site = Links(browser, window.app.window), browser.href
    browser.href = f"{site}?open=Solar-System"
    links.poll(window.app)
    assert links.source() == "solar-system"
    browser.href = f"{site}?open={path}"
    with pytest.raises(SolarError, match="Unknown scenario"):
        links.poll(window.app)
    browser.href += f"#{fragment_of(parse_toml(path.read_text(encoding='utf-8')))}"
    links.poll(window.app)
    window.settle()
    assert "What is your name?" in window.reads and not window.app.store.copies.documents()


def test_a_file_and_its_extras_are_downloaded_and_leave_nothing_behind(browser, open_window, tmp_path):
    window = open_window("empty")
    (folder := tmp_path / "out" / "Run").mkdir(parents=True)
    for name in "abc":
        (folder / name).write_bytes(name.encode())
    window.app.window.files.announce(folder / "a", extras=("the rest", [folder / "b", folder / "c"]))
    window.frame()
    assert browser.downloads == {"a": b"a"} and not list(folder.iterdir()) and "/" not in window.reads
    window.click("Download the rest")
    assert zipfile.ZipFile(io.BytesIO(browser.downloads["Run.zip"])).namelist() == ["a", "b", "c"]


def test_old_files_make_way_for_new_ones(browser, open_window):
    files, paths = open_window("empty").app.window.files, []
    for _ in range(6):
        paths.append(files.new_path("session.solar"))
        paths[-1].write_bytes(bytes(4_000_000))
    assert [path.exists() for path in paths] == [False] * 3 + [True] * 3


@pytest.fixture
def marked(browser, open_window, lesson, tmp_path):
    """The window, a class's files, their markbook with a comment typed in it, and where that is."""
    window = open_window("empty")
    paths = [hand_in(lesson, tmp_path / "class", name, right_for(name), {4: "So."}) for name in ("Ada", "Bo")]
    files = {path.name: path.read_bytes() for path in paths}
    browser.give(window, files, dropped=True)
    assert "2 marked" in window.reads and str(tmp_path) not in window.reads
    window.click("Make feedback slips")
    assert browser.asked == "Choose a markbook"  # the one here has none of the teacher's marks
    book = openpyxl.load_workbook(io.BytesIO(browser.downloads["Markbook - Class.xlsx"]))
    heading = next(cell for sheet in book for row in sheet for cell in row if cell.value == HEADINGS[2])
    heading.offset(1, 0).value = "Well argued"
    book.save(edited := io.BytesIO())
    window.press("escape")
    from_the_menu(window, "Mark homework…")
    return window, files, edited.getvalue(), heading.offset(1, 0)


def test_marks_are_carried_over_from_a_markbook_that_is_chosen_first_whatever_its_name(browser, marked):
    window, files, markbook, comment = marked
    browser.give(window, {"9B.XLSX": markbook})
    assert browser.asked == "Now choose the class's work"
    browser.give(window, files)
    assert "carried over: 1" in window.reads and "kept" not in window.reads
    again = openpyxl.load_workbook(io.BytesIO(browser.downloads["9B.XLSX"]))
    assert again[comment.parent.title][comment.coordinate].value == "Well argued"
    window.press("escape")
    browser.give(window, files, dropped=True)
    assert "2 marked" in window.reads and "carried over" not in window.reads


def test_a_markbook_among_the_pupils_files_gives_no_marks(browser, marked):
    window, files, markbook, _ = marked
    browser.give(window, files | {"Markbook.xlsx": markbook})
    assert "Markbook.xlsx: It is a workbook" in window.reads and "carried over" not in window.reads


def test_a_chosen_markbook_that_cannot_be_used_is_refused(browser, marked):
    window, files, markbook, _ = marked
    browser.downloads.clear()
    browser.give(window, {"9B.xlsx": markbook[:500]})
    browser.give(window, files)
    assert "9B.xlsx cannot be read" in window.reads
    from_the_menu(window, "Mark homework…")
    browser.give(window, {"9B.xlsx": markbook})
    browser.give(window, dict([files.popitem()]))
    assert "Too few of the pupils in 9B.xlsx" in window.reads and not browser.downloads
