import shutil
from pathlib import Path

import pytest
from pytest import approx

from solar.base.constants import DAY
from solar.base.errors import SolarError
from solar.editor.checking import check
from solar.editor.draft import STEPS, Draft
from solar.platform.storage import Storage
from solar.work.store import Store
from tests.editor.conftest import blank_draft
from tests.lessons.conftest import LESSON

QUESTION = (*STEPS, 1, "questions", 0)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(LESSON.encode())
    return path


@pytest.fixture
def new_store(tmp_path):
    return lambda: Store(Storage(tmp_path / "home"))


def edit_outside(file, old, new):
    file.write_bytes(LESSON.replace(old, new).encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_keeps_its_bytes_until_it_is_changed_and_its_line_ends_after(file, encoding):
    text = f"# Café\nseed\xa0= 1{LESSON.rstrip()}".replace("\n", "\r\n")
    file.write_bytes(data := text.encode(encoding))
    draft = Draft.from_file(file)
    draft.set(("name",), "Other")
    draft.undo()
    draft.save(file)
    assert file.read_bytes() == data
    draft.set(("name",), "Other")
    draft.save(file)
    assert file.read_bytes().decode() == text.replace("A short lesson", "Other") + "\r\n"
    assert not draft.reload()


def test_an_edit_outside_is_one_step_and_loses_no_typing(file, new_store):
    draft, store = Draft.from_file(file), new_store()
    draft.set(("name",), "Typed")
    draft.keep(store)
    edit_outside(file, "Guess", "Outside")
    with pytest.raises(SolarError, match="changed outside"):
        draft.save(file)
    assert draft.reload() and draft.get((*STEPS, 0, "title")) == "Outside"
    draft.keep(store)
    assert [kept.title for kept in store.drafts()] == ["Typed"]
    draft.undo()
    draft.save(file)
    assert file.read_text(encoding="utf-8") == LESSON.replace("A short lesson", "Typed")


def test_a_broken_edit_outside_is_told_once_and_never_overwritten(file):
    draft = Draft.from_file(file)
    edit_outside(file, '"Guess"', "Guess")
    with pytest.raises(SolarError, match=r"mine\.toml: .*straight quotes"):
        draft.reload()
    assert not draft.reload() and draft.text == LESSON
    with pytest.raises(SolarError, match="changed outside"):
        draft.save(file)


def test_a_built_in_lesson_is_not_overwritten(tmp_path, monkeypatch):
    monkeypatch.setattr("solar.editor.draft.DATA", tmp_path)
    with pytest.raises(SolarError, match="Solar's own lessons"):
        blank_draft().save(tmp_path / "scenarios" / "lesson.toml")


def test_the_drafts_of_two_killed_windows_are_offered_until_saved_or_discarded(file, new_store):
    for title in ("One", "Two"):
        (draft := Draft.from_file(file)).set(("name",), title)
        draft.keep(new_store())
    store = new_store()
    (store.folder / "drafts" / "damaged.json").write_bytes(b"{")
    one, two = sorted(store.drafts(), key=lambda kept: kept.title)
    draft = Draft.from_kept(one)
    assert not draft.reload() and draft.file == file and not draft.is_saved
    draft.set((*QUESTION, "measure"), "")  # half-written
    draft.keep(store)
    two.text = two.saved_text
    two.save()
    assert [kept.text for kept in store.drafts()] == [draft.text]
    draft.save(file)
    draft.keep(store)
    assert store.drafts() == [] and Draft.from_file(file).get(("name",)) == "One"


def test_a_kept_draft_of_format_1_opens(new_store):
    (folder := new_store().folder / "drafts").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("format-1.json"), folder)
    draft = Draft.from_kept(*new_store().drafts())
    assert (draft.name, draft.file, draft.get((*STEPS, 0, "title"))) == (
        "mine",
        Path("mine.toml"),
        "Half wri",
    )


def test_a_draft_that_the_disk_refuses_is_held_and_written_later(window):
    store = window.app.store
    store.folder.mkdir(exist_ok=True)
    (store.folder / "drafts").write_bytes(b"in the way")
    (draft := blank_draft()).set(("name",), "Precious")
    draft.keep(store)
    window.open("empty")
    assert "work is not saved" in window.reads and store.drafts()[0].title == "Precious"
    (store.folder / "drafts").unlink()
    window.wait(0.6)
    assert not store.unsaved and store.drafts()[0].text == draft.text


def test_an_open_lesson_follows_its_file(open_window, file):
    window = open_window(file)
    for old, new in [("Guess", "Wonder"), ("title", "tilte"), ("Guess", "Say what")]:
        edit_outside(file, old, new)
        window.now += 1
        window.frame()
        window.settle()
        assert new in window.reads and window.run.work.progress
    assert "tilte" not in window.reads


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ((*STEPS, 0, "title"), None),
        ((*STEPS, 0, "choices", 1), ""),
        ((*STEPS, 0, "answer"), "Medium"),
        ((*STEPS, 1, "tested_in"), 1),
        ((*STEPS, 1, "select"), "Erth"),
        ((*STEPS, 1, "view", "scale"), "huge"),
        ((*STEPS, 1, "do", 1, "run"), "-1 d"),
        ((*QUESTION, "unit"), "km"),
        ((*QUESTION, "measure"), None),
        ((*QUESTION, "measure"), "period(Earth) / 0"),  # which only running finds
        ((*QUESTION, "tolerance"), "0%"),
        (("lesson", "hide", 0), "Sol.mass"),
        (("view", "scale"), "huge"),
        (("bodies", 1, "mass"), "heavy"),
        (("vary", "size", "usual"), []),
        ((*STEPS, 0, "text"), "It is {sise}"),
        (STEPS, None),
    ],
)
def test_a_fault_is_at_its_field_and_has_no_talk_of_toml(path, value):
    (draft := Draft(LESSON + "[vary]\nsize = { usual = 1, own = [2, 3] }")).set(path, value)
    ((at, words),) = check("mine", draft.text).faults.items()
    assert at == path and not any(toml in words for toml in ("[[", " = ", "key", "step 2"))


def test_every_fault_is_found_and_the_sound_questions_are_answered():
    draft = Draft(LESSON)
    draft.insert(QUESTION, {"ask": "Half-written"})
    draft.update({(*STEPS, 0, "title"): "", (*STEPS, 0, "predict"): "", (*STEPS, 1, "select"): "Erth"})
    checked = check("mine", draft.text)
    assert set(checked.faults) == {
        *((*STEPS, 0, "title"), (*STEPS, 0, "predict"), (*STEPS, 1, "select"), (*QUESTION, "measure"))
    }
    assert checked.answers["2.2"] == approx(365.256 * DAY / 1.19**1.5, rel=1e-4)  # a = 1 AU / (2 − 0.9²)


@pytest.mark.parametrize(
    ("old", "new"),
    [('select = "Earth"', 'tab = "sky"'), ("period(Earth)", "Period(earth)"), ('"Sun.mass"', '"sun.Mass"')],
)
def test_words_are_read_in_any_letter_case(old, new):
    assert check("mine", LESSON.replace(old, new)).faults == {}


def test_a_word_that_only_rhymes_is_not_offered():
    (fault,) = check("mine", LESSON.replace("period(", "bass(")).faults.values()
    assert 'Did you mean "mass"' not in fault


@pytest.mark.parametrize("again", ['ask = "Again?"', "[lesson]", "view = { a = 1, a = 2 }"])
def test_a_repeated_key_or_table_is_called_that(again):
    with pytest.raises(SolarError, match=r"The line is <.+>\. It repeats"):
        Draft(LESSON + again)
