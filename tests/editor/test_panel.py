"""A teacher writes a lesson in the window, with real events."""

import math
import tomllib
import zipfile

import pygame
import pytest
from pytest import approx

from solar.base.constants import DAY
from solar.files import load_scenario
from solar.homework.assignment import save_assignment
from solar.lessons import read_lesson
from solar.lessons.excerpt import Homework
from solar.lessons.solutions import right_answers
from solar.scenarios.variation import own_values
from tests.homework.conftest import LESSON, hand_in
from tests.homework.panels.test_setting import save_as

MARS = """
format = 1
gravity = "sun"
speed = "400 d"
bodies = [{ name = "Sun" }, { name = "Mars", orbit = { a = "1.524 AU" } }]
"""


def year_in_days(factor):
    """After the Sun's mass is multiplied, by the vis-viva equation and Kepler's third law."""
    return 365.257 * math.sqrt((1.524 / (2 - 1 / factor)) ** 3 / factor)


def do(window, *labels):
    for label in labels:
        window.click(label)
        window.settle()


def fill(window, label, text):
    window.click(label)
    window.press("a", pygame.KMOD_LCTRL)
    window.type(text)
    window.settle()


def steps_of(window):
    return window.run.work.writing.draft.document["lesson"]["steps"]


def stored_work(folder):
    return [file for file in (folder / "home").rglob("*.json") if file.parent.name != "drafts"]


@pytest.fixture
def satellite(open_window, tmp_path):
    (file := tmp_path / "satellite.toml").write_text(f"# Mine\n{LESSON}", encoding="utf-8")
    window = open_window(file, size=(1024, 600))
    do(window, "Teachers", "Write a lesson…", "The lesson that is open")
    return window


def test_a_lesson_of_three_steps_is_written_set_and_given_feedback(open_window, tmp_path):
    (tmp_path / "out").mkdir()
    (scene := tmp_path / "mars.toml").write_text(MARS, encoding="utf-8")
    window = open_window(scene, size=(1024, 600))
    do(window, "Teachers", "Write a lesson…", "The scene in the window")
    window.type("A year on Mars")
    window.tab_to("Go to step 1")
    window.press("return")
    window.type("Guess")
    fill(window, "What the pupil reads", "Look at Mars.")
    window.press("return")
    window.type("Then think.")
    do(window, "Add a question", "Prediction")
    window.type("Longer or shorter?")
    do(window, "Add choices")
    window.type("Longer")
    fill(window, "Choice 2", "Short")
    window.click("Right", 1)
    fill(window, "Choice 2", "Shorter")

    do(window, "Add a step")
    window.type("Time it")
    fill(window, "What the pupil reads", "Type x1.2 in the Sun's Mass box, and play.")
    do(window, "Record actions")
    window.enter("Mass", "x1.2")
    window.drag(window.pixel_of("Mars"))
    window.press("space")
    window.wait(1.5)
    do(window, "Stop recording", "Add a question", "Measured from a readout", "Measured period")
    assert float(window.reads.split("Right answer: ")[1].split()[0]) == approx(year_in_days(1.2), rel=2e-3)
    do(window, "Give each pupil their own number…")
    window.enter("To", "1.5")
    do(window, "Vary it", "Add a step")
    window.type("Say why")
    do(window, "Add a question", "Written answer")
    window.type("Why is it shorter?")
    fill(window, "Model answer", "A stronger pull.")
    do(window, "Save", "Save", "Set homework…", "Save…", "Save")

    lesson = read_lesson(load_scenario(tmp_path / "out" / "A year on Mars.toml"))
    assert [step.title for step in lesson.steps] == ["Guess", "Time it", "Say why"]
    assert (lesson.steps[0].text, lesson.steps[0].outcome) == ("Look at Mars.\n\nThen think.", "Shorter")
    assert right_answers(lesson)["2.1"] == approx(year_in_days(1.2) * DAY, rel=1e-4)
    (homework,) = (tmp_path / "out").glob("Homework*.toml")
    (factor,) = own_values(tomllib.loads(homework.read_text(encoding="utf-8")), "Ada").values()
    assert f"x{factor} " in read_lesson(load_scenario(homework, pupil="Ada")).steps[1].text
    hand_in(homework, tmp_path / "out", "Ada", {"2.1": f"{year_in_days(float(factor)):.1f}"}, {2: "It pulls"})
    do(window, "Teachers", "Mark homework…", "Use this folder")
    assert "1 marked, with a mean of 1.0" in window.reads
    do(window, "Make feedback slips")
    (slip,) = (tmp_path / "out").rglob("Ada*.docx")
    assert "A stronger pull." in zipfile.ZipFile(slip).read("word/document.xml").decode()


def test_an_empty_field_is_a_fault_only_once_the_step_is_tried(satellite):
    window = satellite
    do(window, "2. Measure", "Add a question", "A number that I give")
    assert "Fill this in." not in window.reads
    do(window, "Try it")
    assert "Fill this in." in window.reads
    do(window, "1. Guess", "2. Measure")
    assert "Fill this in." in window.reads
    fill(window, "Question", "How heavy?")
    fill(window, "Right answer", "50")
    fill(window, "Unit", "kg")
    fill(window, "How close is right", "0%")
    assert "No reading is exact" in window.reads
    do(window, "1. Guess", "Try it")
    assert "Step 1 of 5" in window.reads


def test_a_trial_begins_at_its_step_and_is_not_stored(satellite, tmp_path):
    window, before = satellite, stored_work(tmp_path)
    do(window, "2. Measure", "Try it")
    window.settle()
    window.enter("Your answer", "8000")
    window.settle()
    assert "Right: 8000" in window.reads
    do(window, "Back to the editor", "Try it")
    assert "Right: 8000" not in window.reads and stored_work(tmp_path) == before


def test_the_scene_follows_moves_removals_and_undo(satellite):
    window = satellite
    mass = window.sim.bodies.masses[0]
    do(window, "3. Heavier")
    assert window.sim.bodies.masses[0] == approx(2 * mass)
    do(window, "Move step up", "Remove action")
    assert steps_of(window)[1] == {"title": "Heavier"} and window.sim.bodies.masses[0] == approx(mass)
    do(window, "Undo in the lesson")
    assert window.sim.bodies.masses[0] == approx(2 * mass)


def test_an_own_number_that_the_words_leave_out_can_be_added(satellite):
    do(satellite, "3. Heavier", "Give each pupil their own number…", "Vary it", "Add it")
    assert steps_of(satellite)[2]["text"] == "Set Earth's mass to x{mass}."
    assert "Add it" not in satellite.labels()


def test_a_draft_is_carried_on_and_saved_with_all_that_the_file_had(satellite, open_window, tmp_path):
    do(satellite, "2. Measure", "2.1  How far out?")
    assert "Also kept from the file: name." in satellite.reads
    fill(satellite, "Hint", "Use the ruler.")
    window = open_window("empty")
    do(window, "Teachers", "Write a lesson…", "Discard it")
    assert not window.app.store.drafts()
    window.click("Undo", -1)
    do(window, next(label for label in window.labels() if label.startswith("A satellite")), "Save")
    written = (tmp_path / "satellite.toml").read_text(encoding="utf-8")
    assert written == f"# Mine\n{LESSON}".replace("Look.", "Use the ruler.")
    (tmp_path / "satellite.toml").write_text(written.replace("Guess", "Ponder"), encoding="utf-8")
    window.wait(1.5, fps=2)
    assert "1. Ponder" in window.labels()


def test_a_reply_follows_its_choice_and_can_be_removed_when_it_is_at_fault(open_window, tmp_path):
    asked = 'ask = "?", choices = ["A", "B"], answer = "A", wrong = [{ answer = "B", say = "No." }]'
    (file := tmp_path / "mine.toml").write_text(
        f'{MARS}[[lesson.steps]]\ntitle = "T"\nquestions = [{{{asked}}}]', encoding="utf-8"
    )
    window = open_window(file)
    do(window, "Teachers", "Write a lesson…", "The lesson that is open", "Go to step 1", "1.1  ?")
    fill(window, "Choice 2", "C")
    assert steps_of(window)[0]["questions"][0]["wrong"] == [{"answer": "C", "say": "No."}]
    window.click("Right", 1)
    window.settle()
    do(window, "Remove it", "Try it")
    assert "Step 1 of 1" in window.reads


def test_homework_from_elsewhere_does_not_open(open_window, tmp_path):
    (tmp_path / "out").mkdir()
    (file := tmp_path / "satellite.toml").write_text(LESSON, encoding="utf-8")
    save_assignment(homework := tmp_path / "out" / "set.toml", load_scenario(file), Homework())
    window = open_window(homework, pupil="Ada")
    do(window, "Teachers", "Write a lesson…")
    assert not {"The lesson that is open", "The scene in the window"} & {*window.labels()}
    do(window, "A lesson's file…", "set.toml", "Open")
    assert "was not set here" in window.reads and window.run.scenario.is_homework


def test_a_correction_keeps_its_steps_and_weights_when_they_move(satellite, tmp_path):
    window = satellite
    do(window, "Set homework…", "3. Heavier", "Weight the questions…", "Marks for 4.1", "4", "Done")
    first = save_as(window, tmp_path / "first.toml")
    window.open(tmp_path / "first.toml")
    do(window, "Teachers", "Write a lesson…", "The lesson that is open", "1. Guess", "Remove step")
    do(window, "1. Measure", "Remove step", "Undo in the lesson", "Teachers", "Set homework…")
    second = save_as(window, tmp_path / "second.toml")
    assert (first.steps, first.weights) == ((1, 2, 4, 5), {"4.1": 4})
    assert (second.id, second.steps, second.weights) == (first.id, (1, 3, 4), {"3.1": 4})


def test_a_correction_that_is_left_and_taken_up_again_is_still_a_correction(satellite, tmp_path):
    window = satellite
    do(window, "Set homework…", "3. Heavier")
    first = save_as(window, tmp_path / "first.toml")
    window.open(tmp_path / "first.toml")
    do(window, "Teachers", "Write a lesson…", "The lesson that is open", "1. Guess", "Remove step")
    window.open("empty")
    do(window, "Teachers", "Write a lesson…")
    kept = next(control.label for control in window.gui.controls if control.id == "kept/0")
    do(window, kept, "Teachers", "Set homework…")
    second = save_as(window, tmp_path / "second.toml")
    assert (second.id, second.steps) == (first.id, (1, 3, 4))
