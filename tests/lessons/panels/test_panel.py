import re

import openpyxl
import pygame
import pytest
from pytest import approx

from solar.base.constants import AU, DAY
from solar.export.jobs import write_run
from solar.files import save_setup
from solar.lessons.panels import prose
from solar.lessons.reading import TABS
from tests.app.test_ids import assert_unique
from tests.lessons.panels.conftest import LESSONS, guide_of, let_it_finish, skip


def test_a_student_predicts_experiments_reads_off_and_is_told_why(open_lesson):
    window = open_lesson(3)
    window.click("It gets longer")
    window.click("Next")
    window.enter("Set speed", "x0.9")
    assert window.reading("Predicted period") == "hidden"
    window.click("Measure")
    window.click("One orbit")
    window.run.playback.speed *= 5
    window.wait(1.2)
    assert "Braking makes the year shorter" not in window.reads
    window.enter("Your answer", window.reading("Nearest so far"))
    window.enter("Your answer", f"{window.sim.time} s")  # where the stopwatch stopped the clock
    assert "Solar measures 281.4 d" in window.reads
    assert "You said: It gets longer" in window.reads
    assert "Braking makes the year shorter" in window.reads


def test_wrong_answers_bring_the_hint_and_then_an_offer_of_the_answer(open_lesson):
    window = open_lesson(3, step=2)
    window.enter("Your answer", "0.2")
    assert "Type x0.9 only once" in window.reads
    assert "Show the answer" not in window.labels()
    window.enter("Your answer", "0.3")
    window.click("Show the answer")
    assert "Solar measures 0.6807 AU" in window.reads


def test_a_true_reading_of_the_wrong_experiment_is_recognised(open_lesson):
    window = open_lesson(3, step=2)
    window.enter("Your answer", "1 AU")  # as it is until Earth has been slowed
    assert "not the one that this step describes" in window.reads


def test_a_choice_is_marked_and_a_wrong_one_is_answered(open_lesson):
    window = open_lesson(2, step=7)
    for choice, result in (
        ("The force depends only on the mass of the Sun", "Not yet. But you have just found that Earth's"),
        ("The force and the mass have grown alike", "Right: The force and the mass"),
    ):
        window.click(choice)
        assert "Not yet" not in window.reads  # of the last choice
        window.click("Check", -1)
        assert result in window.reads


def test_words_in_the_answer_box_get_a_message(open_lesson):
    window = open_lesson(3, step=2)
    window.enter("Your answer", "quite close")
    assert "is not a number" in window.reads


def test_a_prediction_cannot_be_changed_after_the_experiment(open_lesson):
    window = open_lesson(3)
    window.click("It gets longer")
    window.click("Next")
    window.click("Step before")
    assert "It gets shorter" in window.reads
    predicted = dict(guide_of(window).progress.replies)
    window.click("It gets shorter")
    assert window.find("It gets shorter").disabled and guide_of(window).progress.replies == predicted


def test_do_it_for_me_does_the_step_whatever_the_student_had_done(open_lesson):
    window = open_lesson(1, step=4)
    window.click("Body")
    window.enter("Set speed", "x3")
    window.click("Do it for me")
    let_it_finish(window)
    assert (window.sim.time, window.reading("Distance from Sun")) == (30 * DAY, "1.125 AU")


def test_moving_on_in_the_middle_of_do_it_for_me_finishes_it(open_lesson):
    window = open_lesson(1, step=4)
    window.click("Do it for me")
    window.wait(0.5)
    skip(window, 1)
    assert (window.sim.time, window.sim.settings.gravity) == (30 * DAY, "off")


def test_pausing_takes_over_from_do_it_for_me(open_lesson):
    window = open_lesson(6, step=3)
    window.click("Do it for me")
    window.settle()
    window.wait(0.2)
    window.press("space")
    window.wait(0.2)
    assert not guide_of(window).demonstrating
    assert "Not straight yet" in window.reads
    assert "20 yr per second" in window.reads


def test_starting_again_forgets_the_answers_and_hides_the_mass(open_lesson):
    window = open_lesson(6, step=5)
    window.enter("Your answer", "2e30")
    assert not window.run.hidden.hides("mass", "Sun")
    skip(window, 2)
    assert window.reading("Right answers") == "1 of 5"
    window.click("Start this lesson again")
    assert window.run.hidden.hides("mass", "Sun")
    assert "Step 1 of 6" in window.reads


def test_try_again_keeps_what_earlier_steps_did(open_lesson):
    window = open_lesson(3, step=7)
    window.click("Try again")
    window.settle()
    assert window.reading("Farthest") == "1.524 AU"


def test_playing_during_a_prediction_does_not_spoil_the_experiment(open_lesson):
    window = open_lesson(1, step=3)
    window.press("space")
    window.wait(2)
    skip(window, 1)
    window.press("space")
    let_it_finish(window)
    assert window.sim.time == 30 * DAY


def test_reset_keeps_the_answers_and_the_notebook_outlasts_an_experiment(open_lesson):
    window = open_lesson(1, step=2)
    window.click("Measure")
    window.click("Record this reading")
    window.enter("Your answer", "29780 m/s")
    skip(window, 1)
    window.click("Reset")
    window.settle()
    assert len(window.run.capture().notebook) == 1
    window.click("Step before")
    assert "Right: 29780 m/s" in window.reads


def test_a_saved_session_resumes_at_its_step_and_can_go_back_to_the_first_scene(open_lesson, tmp_path):
    window = open_lesson(3, step=5)
    window.enter("Your answer", "29.785")
    window.app.file_menu.save_session_as(tmp_path / "work.solar")
    window.settle()
    window.app.open(tmp_path / "work.solar")
    window.settle()
    window.settle()
    assert "Step 5 of 7" in window.reads and "Right: 29.785" in window.reads
    for _ in range(3):
        window.click("Step before")
    window.settle()
    assert window.sim.bodies.names.tolist() == ["Sun", "Earth"]
    assert window.sim.bodies.positions[1, 0] == approx(AU)


def test_a_set_up_saved_from_a_later_scene_opens_as_a_plain_scenario(open_lesson, tmp_path):
    window = open_lesson(10, step=3)
    save_setup(tmp_path / "shell.toml", window.sim.world, window.run.scenario)
    window.app.open(tmp_path / "shell.toml")
    window.settle()
    assert (window.run.scenario.name, window.sim.bodies.names.tolist()) == ("shell", ["Earth", "Shell"])
    assert "Skip" not in window.labels()


def test_jupiters_mass_is_nowhere_in_the_window_until_it_has_been_found(open_lesson):
    window = open_lesson(7, step=8)
    window.run.select(window.sim.bodies.id_of("Io"))
    window.press("v", pygame.KMOD_LALT)
    shown = ""
    for name in ("Io", "Jupiter"):
        window.click(name)
        for tab in [control.label for control in window.gui.controls if control.role == "tab"]:
            window.click(tab)
            shown += window.reads
    assert not re.search("10²⁷|10²² N|10³¹ J|1326 kg", shown)
    window.click("Body")
    window.enter("Your answer", "1.9 x 10^27")
    assert "1.898 × 10²⁷ kg" in window.reads
    assert not window.run.hidden.hides("mass")


def test_a_faulty_lesson_is_refused_and_the_run_goes_on(window, lesson_file):
    window.app.open(lesson_file("tolerance", "tolerence"))
    window.settle()
    assert 'step 2: question 1: Unknown key "tolerence"' in window.reads
    assert window.run.scenario.name == "solar-system"


def test_the_workbook_has_the_students_work_but_no_answer_still_to_be_found(open_lesson, tmp_path):
    window = open_lesson(1)
    window.click("Towards the Sun")
    window.click("Next")
    window.enter("Your answer", "=29.8")
    workbook = write_run(window.run.capture(), tmp_path / "work").workbook
    _, prediction, speed, angle, *_ = openpyxl.load_workbook(workbook, data_only=True)["Lesson"].values
    assert prediction[2:4] == ("Towards the Sun", "prediction")
    assert speed[2:6] == ("=29.8", "right", 1, "29.78\xa0km/s")
    assert angle[2:6] == (None, "not tried", 0, None)


def test_lists_and_paragraphs_may_be_wrapped_in_the_file():
    assert prose.blocks("One\nline\n\n1. First\n   item\n- Second") == (
        ("", "One line"),
        ("1.", "First item"),
        ("•", "Second"),
    )


def names_on_show(window, tabs):
    """Every label and word of these tabs, with the names that are in their menus."""
    found = set()
    for tab in tabs:
        window.app.window.show_tab(tab.lower())
        window.app.window.refresh()
        window.frame()
        found |= {*window.labels(), *window.reads.split("\n")}
        for opener in {"Integrator", "Orbit"} & set(window.labels()):
            window.click(opener, -1)
            found |= set(window.labels())
            window.press("escape") if opener == "Integrator" else window.click("Launch")
    return found


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_every_step_can_be_done_for_me_and_names_controls_that_exist(open_lesson, number):
    window = open_lesson(number, size=(1024, 600))
    for step in guide_of(window).lesson.steps:
        assert_unique(window)
        words = " ".join([step.text, step.explanation, *(question.hint for question in step.questions)])
        named = {name for name in re.findall(r"\*\*(.+?)\*\*", words) if "=" not in name} - {"Open workbook"}
        tabs = {window.app.window.tab, *named.intersection(TABS)}
        if named:
            named -= names_on_show(window, tabs)
        if step.actions:
            window.click("Do it for me")
            let_it_finish(window)
            guide = guide_of(window)
            for question in filter(lambda question: question.measure, step.questions):
                own = question.measure.value(window.sim, guide.work.measured)
                assert own == approx(guide.work.measured[question.key], rel=1e-6, abs=1e-9)
        if named:
            named -= names_on_show(window, tabs | {window.app.window.tab})
        assert not named, step.title
        skip(window, 1)
    assert_unique(window)
    assert "Summary" in window.reads


@pytest.mark.parametrize("ending", ["Try again", "Start this lesson again"])
def test_answers_reach_the_workbook_even_if_the_experiment_is_set_up_afresh(open_lesson, tmp_path, ending):
    window = open_lesson(3, step=2, export="always")
    window.click("Export")
    window.settle()
    window.enter("Your answer", "0.123456")
    while ending not in window.labels():
        skip(window, 1)
    window.click(ending)
    window.post(pygame.QUIT)
    window.settle()
    sheets = [openpyxl.load_workbook(path)["Lesson"] for path in (tmp_path / "out").glob("*.xlsx")]
    assert any("0.123456" in str(row) for sheet in sheets for row in sheet.values)


def test_a_lesson_cannot_be_moved_to_another_date(open_lesson):
    window = open_lesson(6)
    window.click("Date and time")
    assert "Go to time" in window.labels()
    assert "Start from today" not in window.labels()


def test_a_wrong_answer_can_be_typed_over_and_a_right_one_frees_the_keys(open_lesson):
    window = open_lesson(6, step=2)
    first, second = guide_of(window).step.questions
    window.enter("Your answer", "100")
    window.settle()
    window.type("687")
    window.press("return")
    window.settle()
    window.press("space")
    answer_to = guide_of(window).progress.answer_to
    assert answer_to(first).right and answer_to(second).typed == ""
    assert window.run.playback.moving


def test_a_long_link_on_the_summary_wraps(open_lesson):
    window = open_lesson(21, step=9, size=(1024, 600))
    long = window.find("Finish step 7: From spring tide to spring tide")
    assert long.rect.height > 1.5 * window.find("Finish step 4: The Sun pulls too").rect.height


def test_the_unseen_planets_speed_must_be_worked_out(open_lesson):
    window = open_lesson(27, step=3)
    window.run.select(window.sim.bodies.id_of("Planet"))
    window.click("Body")
    assert window.reading("Speed") == "hidden"


def test_a_path_that_escapes_has_no_farthest_point_to_wait_for(open_lesson):
    window = open_lesson(2, step=5)
    window.enter("Mass", "x0.5")
    assert window.reading("Farthest") == "none"
