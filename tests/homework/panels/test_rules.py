"""Guessing does not pay, by any route through the window."""

import json
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from solar.base.errors import SolarError
from solar.files import load_scenario
from solar.homework.assignment import save_assignment
from solar.homework.class_work import ClassWork
from solar.lessons import progress_in, read_lesson
from solar.lessons.excerpt import NEW_RULES, Homework
from solar.lessons.panels.guide import Guide
from solar.lessons.solutions import work_through
from solar.scenarios import built_in_listings
from tests.app.window import WindowUser
from tests.homework.conftest import IDENTITY
from tests.homework.panels.test_round_trip import answer, from_the_menu

LESSON = """
format = 1
name = "Rules"
gravity = "sun"
bodies = [{ name = "Sun" }, { name = "Earth", orbit = { a = "2 AU" } }]

[lesson]
hide = ["Sun.mass"]

[[lesson.steps]]
title = "Measure"
explain = "It is two."

[[lesson.steps.questions]]
ask = "How far is it?"
measure = "distance(Earth, Sun)"
unit = "AU"
hide = "Earth.distance"

[[lesson.steps]]
title = "Choose"
explain = "So it is round."
reveal = true
questions = [{ ask = "What shape?", choices = ["Round", "Square", "Flat"], answer = "Round" }]

[[lesson.steps]]
title = "Again"
questions = [{ ask = "What is its radius?", measure = "FACTOR * distance(Earth, Sun)", unit = "AU" }]

[[lesson.steps]]
title = "Say why"
reflect = "Why does it go roundTYPO?"
explain = "Gravity pulls it."
"""
RIGHT, TRIES = {"1.1": "2", "2.1": "Round"}, {"1.1": 2, "2.1": 1}


def assigned(folder, typo="", factor=1, **rules):
    folder.mkdir(exist_ok=True)
    lesson, path = folder / "rules.toml", folder / f"homework{typo}.toml"
    lesson.write_text(LESSON.replace("TYPO", typo).replace("FACTOR", str(factor)), encoding="utf-8")
    rules = {"id": IDENTITY, "tries": 2, "one_try_at_choices": True, "weights": {"1.1": 3}} | rules
    save_assignment(path, load_scenario(lesson), Homework(**rules))
    return path


@pytest.fixture
def start(open_window, tmp_path):
    def opened(**rules):
        window = open_window(assigned(tmp_path, **rules), pupil="Ada")
        window.settle()
        return window

    return opened


def turn(window, pages=1):
    window.run.feature(Guide).turn(pages)
    window.settle()


def handed_in(window):
    """The file that it makes."""
    folder = window.app.window.files.results
    before = set(folder.glob("*.handin"))
    from_the_menu(window, "Hand in", "File")
    (path,) = set(folder.glob("*.handin")) - before
    return path


def marked(path):
    folder = Path(tempfile.mkdtemp(dir=path.parent.parent))
    (folder / path.name).write_bytes(path.read_bytes())
    (work := ClassWork(folder)).mark()
    return work.works[0]


def test_the_rules_come_before_the_name_and_the_tries_beside_the_box(open_window, tmp_path):
    window = open_window(assigned(tmp_path))
    assert "You have 2 tries at a question, but only one at a choice." in window.reads
    assert "kept only on this computer" in window.reads
    window.enter("Your name", "Ada")
    window.settle()
    assert "2 tries left · 3 marks" in window.reads
    for typed in ("5", "5", "2 kg", "one or two"):  # a repeat, and slips of notation
        answer(window, typed)
        assert "1 try left · 3 marks" in window.reads
    answer(window, "6")
    assert "No tries are left" in window.reads and "Your answer" not in window.labels()
    window.click("Next")


@pytest.mark.parametrize(
    ("rules", "is_told"),
    [({"factor": 3}, True), ({}, False), ({"factor": 3, "show_the_answer": False}, False)],
)
def test_a_used_up_answer_is_told_only_if_it_earns_no_other_mark(start, rules, is_told):
    window = start(**rules)
    for typed in ("5", "6"):
        answer(window, typed)
    sheet = window.run.work.export_extras()["tables"][0]
    assert ("Solar measures 2" in window.reads, "It is two." in window.reads) == (is_told, is_told)
    assert bool(sheet.columns[-1].values[0]) == is_told
    assert ("Earth.distance" in window.run.work.progress.hidden) == ("show_the_answer" in rules)


def test_a_guess_reveals_nothing_about_a_question_that_was_skipped(start):
    window = start()
    turn(window)
    window.click("Square")
    window.click("Check")
    assert "So it is round." not in window.reads and "Sun.mass" in window.run.work.progress.hidden
    turn(window, -1)
    answer(window, "2")
    turn(window)
    assert "So it is round." in window.reads and "Sun.mass" not in window.run.work.progress.hidden


def test_by_default_lost_marks_tell_nothing_that_could_be_typed_on_another_computer(start):
    window = start(**NEW_RULES)
    for typed in ("5", "6"):
        answer(window, typed)
    turn(window)
    window.click("Round")
    window.click("Check")
    turn(window)
    for typed in ("5", "6"):
        answer(window, typed)
    turn(window, 2)
    turn(window, -4)
    assert "Solar measures" not in window.reads and "It is two." not in window.reads
    assert "with your teacher's feedback" in window.reads
    assert {"Sun.mass", "Earth.distance"} <= window.run.work.progress.hidden


@pytest.mark.parametrize(("tries", "is_steered"), [(0, True), (2, False)])
def test_a_guess_is_not_told_that_it_is_close_where_tries_are_limited(start, tries, is_steered):
    answer(window := start(tries=tries), "2.06")
    assert "Not yet" in window.reads and ("Close." in window.reads) == is_steered


def test_skipping_to_the_summary_reveals_nothing(tmp_path):
    progress = progress_in(load_scenario(assigned(tmp_path, steps=(1, 3))))
    progress.lesson = replace(
        progress.lesson, steps=[replace(s, reveals=False) for s in progress.lesson.steps]
    )
    progress.go_to(2)
    assert "Sun.mass" in progress.hidden


def test_the_first_reply_outlasts_the_model_answer_and_an_earlier_file(start):
    window = start(steps=(4,))
    blank = handed_in(window)
    window.enter("Your reply", "x")
    assert "Gravity pulls it." in window.reads
    for _ in range(2):
        window.enter("Your reply", "Gravity pulls it.")
        progress = marked(handed_in(window)).progress
        assert (progress.first_reply(0), progress.later_reply(0)) == ("x", "Gravity pulls it.")
        window.open(blank)
        window.settle()


def test_work_is_carried_in_one_file_and_a_later_hand_in_is_numbered_later(start, tmp_path, monkeypatch):
    school = start()
    answer(school, "5")
    school.run.work.notebook.append({"Time (s)": 1.0})
    school.click("Save my work to a file")
    (carried,) = (tmp_path / "out").glob("*.handin")
    monkeypatch.setattr(time, "time", lambda: 1e9)  # a clock that has been set back
    home = WindowUser(tmp_path / "home", carried)
    home.settle()
    assert "1 try left" in home.reads and home.run.work.notebook == [{"Time (s)": 1.0}]
    files = [carried, handed_in(home), handed_in(home)]
    assert "2.1, 3.1, step 4's written answer." in home.reads
    home.close()
    namesake = WindowUser(tmp_path / "other", tmp_path / "homework.toml", pupil="Ada")
    files.append(handed_in(namesake))
    namesake.close()
    first, second, third, other = (json.loads(file.read_bytes())["progress"] for file in files)
    assert first["attempt"] == second["attempt"] == third["attempt"] != other["attempt"]
    assert first["number"] < second["number"] < third["number"]


def test_a_hand_in_of_format_2_opens_whole(open_window):
    """Ada used up 1.1, was right at 2.1, and changed her reply after the model answer."""
    window = open_window(Path(__file__).parents[1] / "format-2.handin")
    window.settle()
    work = window.run.work
    assert work.progress.answers["1.1"].used_up and work.notebook == [{"Time (s)": 1.0}]
    assert (work.progress.first_reply(3), work.progress.later_reply(3)) == ("x", "Gravity.")
    assert window.reading("Marks") == "1 of 5"


def test_another_homework_from_the_same_lesson_has_its_own_tries(start):
    answer(start(), "5")
    assert "2 tries left" in start(id="0" * 16).reads


def test_a_correction_marks_every_try_that_its_limit_allows(tmp_path):
    progress = progress_in(load_scenario(assigned(tmp_path, tries=3)))
    question, astronomical_unit = progress.lesson.questions[0], 149_597_870_700
    answer = progress.answer_to(question)
    for answer.typed in ("5", "6", "7"):
        answer.mark(question, {"1.1": 2 * astronomical_unit}, None)
    assert answer.remarked(question, {"1.1": 6 * astronomical_unit}).right
    lower = Homework(tries=1).applied_to(question)
    assert answer.counted(lower, {"1.1": 6 * astronomical_unit}) == ("5",)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"tries": -1}, "from 0 to 20"),
        ({"weights": {"9.1": 2}}, 'no question "9.1"'),
        ({"weights": {"1": {"1": 2}}}, "in quotes"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(tmp_path, rules, message):
    with pytest.raises(SolarError, match=message):
        assigned(tmp_path, **rules)


_GUESSES = [("1.1", typed) for typed in ("2", "5", "6", "7")] + [("2.1", one) for one in ("Round", "Flat")]
_ROUTES = ["again", "earlier", "reset", "other window", "hand in", "first file", "corrected", "as set"]


@example([(("2.1", "Flat"), False, "other window"), (("2.1", "Round"), False, "hand in")])
@example([(("1.1", "5"), False, "other window"), (("1.1", "2"), False, "again")])
@example(
    [(("1.1", "5"), False, "first file"), (("1.1", "6"), False, "corrected"), (("1.1", "2"), False, "reset")]
)
@settings(
    max_examples=2, derandomize=True, deadline=None, database=None, phases=[Phase.explicit, Phase.generate]
)
@given(
    st.lists(
        st.tuples(st.sampled_from(_GUESSES), st.booleans(), st.sampled_from(_ROUTES)), min_size=5, max_size=6
    )
)
def test_no_route_earns_more_than_the_rules_allow_and_the_markbook_agrees(moves):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = {"as set": assigned(folder), "corrected": assigned(folder, typo="s")}
        windows = [WindowUser(folder, files["as set"], pupil="Ada")]
        files["first file"] = handed_in(windows[0])
        windows.append(WindowUser(folder, files["first file"]))
        checked = {key: {} for key in RIGHT}  # in order, and once each
        for (key, typed), only_typed, route in moves:
            window = windows[0]
            guide, work = window.run.feature(Guide), window.run.work
            question = next(one for one in guide.lesson.questions if one.key == key)
            if not work.progress.answer_to(question).settled:
                work.progress.answer_to(question).typed = typed
                if not (only_typed and typed == RIGHT[key]):
                    guide.check(question)
                    checked[key][typed] = None
            window.settle()
            if route in files:
                window.app.open(files[route])
                window.settle()
                if not window.run.scenario.pupil:
                    window.app.open_for("Ada")
            elif route == "other window":
                windows.reverse()
            elif route == "earlier":
                for stored in work.other_attempts()[-1:]:
                    work.go_back_to(stored)
            elif route == "hand in":
                handed_in(window)
            else:
                (work.start_again if route == "again" else window.app.reset)()
            windows[0].settle()
        window = windows[0]
        score = marked(handed_in(window)).score
        turn(window, 4)
        shown = window.reading("Marks")
        for one in windows:
            one.close()
    earned = {key: RIGHT[key] in list(tries)[: TRIES[key]] for key, tries in checked.items()}
    assert score == 3 * earned["1.1"] + earned["2.1"]
    assert shown == f"{score} of 5"


TWO_EXPERIMENTS = """
format = 1
name = "Two"
gravity = "sun"
bodies = [{ name = "Sun" }, { name = "Earth", orbit = { a = "1 AU" } }]

[[lesson.steps]]
title = "Earth"
do = [{ body = "Earth", mass = "x10" }]
questions = [{ ask = "Read its year", measure = "predicted_period(Earth)", unit = "d" }]

[[lesson.steps]]
title = "Sun"
fresh = true
do = [{ body = "sun", mass = "x2" }, { run = "150 d" }]
questions = [{ ask = "Time its year", measure = "period(Earth)", unit = "d", hide = "Earth.period" }]
"""


def test_an_experiment_that_is_done_in_another_step_has_its_answers_hidden_there_too(open_window, tmp_path):
    (lesson := tmp_path / "two.toml").write_text(TWO_EXPERIMENTS, encoding="utf-8")
    save_assignment(path := tmp_path / "set.toml", load_scenario(lesson), Homework(id=IDENTITY, tries=2))
    window = open_window(path, pupil="Ada")
    window.settle()
    periods = []
    for body, mass in (("Earth", "x10"), ("Sun", "x2")):
        window.click(body)
        window.enter("Mass", mass)
        window.click("Earth")
        periods += [dict(pair for panel in window.gui.shown for pair in panel.readouts)["Predicted period"]]
    assert periods == ["365.3 d", "hidden"]


@pytest.mark.parametrize("name", [one.name for one in built_in_listings() if one.level])
def test_a_pupil_who_does_as_a_built_in_lesson_says_tries_no_other_experiment(name):
    lesson = read_lesson(load_scenario(name))
    for index, (_, sim) in enumerate(work_through(lesson)):
        changed = {body for change in sim.changes for body in change.bodies}
        assert lesson.experiments_tried(index, changed) <= {lesson.experiment_of(index)}, index
