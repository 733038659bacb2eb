import tomllib

import pytest

from solar.cli import main
from solar.files import load_scenario
from solar.homework.assignment import save_assignment
from solar.homework.versions import is_as_set
from solar.lessons.excerpt import Homework
from tests.homework.conftest import IDENTITY, hand_in, radius_of, right_for, teachers_copy
from tests.homework.panels.test_round_trip import from_the_menu, start_as
from tests.lessons.worksheet.test_worksheet import words_in


def save_as(window, path):
    window.click("Save…")
    window.enter("Name", str(path))
    window.settle()
    return Homework.of(load_scenario(path))


def test_a_correction_keeps_the_numbers_and_a_new_homework_does_not(open_window, lesson, tmp_path):
    window = open_window(lesson)
    from_the_menu(window, "Set homework…")
    assert "A new homework" in window.reads
    assert "out of 3, of which each pupil's own numbers decide 2" in window.reads  # a/r is always 2/3
    for label in ("Weight the questions…", "Marks for 4.1", "4", "Done", "Tries", "5 tries"):
        window.click(label)
    assert "out of 6, of which each pupil's own numbers decide 5" in window.reads
    first = save_as(window, path := tmp_path / "first.toml")
    assert (first.tries, first.one_try_at_choices, first.weights) == (5, True, {"4.1": 4})

    path.write_text(path.read_text(encoding="utf-8").replace("How far out?", "How far?"), encoding="utf-8")
    window.open(path)
    from_the_menu(window, "Set homework…")
    assert "A correction" in window.reads
    window.click("Hints")
    second = save_as(window, corrected := tmp_path / "second.toml")
    assert (second.id, second.weights, second.hints) == (first.id, first.weights, False)
    assert radius_of("Ada", corrected) == radius_of("Ada", path)
    assert "How far?" in corrected.read_text(encoding="utf-8") and is_as_set(
        load_scenario(corrected).document
    )
    (copy,) = tmp_path.rglob("Teacher's copy*")
    assert copy.parent == tmp_path / "out"  # and not where the class may look for the homework
    versions = tomllib.loads(copy.read_text(encoding="utf-8"))["teachers_copy"]
    assert [one["homework"]["version"] for one in versions] == [first.version, second.version]

    from_the_menu(window, "Set homework…")
    window.click("Set a new one")
    assert save_as(window, tmp_path / "third.toml").id != first.id


def test_the_teachers_copy_gives_any_pupils_mark_scheme_on_another_computer(open_window, assign, tmp_path):
    path = assign(steps=(4, 5), weights={"4.1": 3})
    window = open_window(teachers_copy(path))
    assert "teachers_copy" not in window.run.scenario.document  # or else a hand-in would hold it
    start_as(window, "Ms Okafor")
    from_the_menu(window, "Make a worksheet…")
    assert "choose Teachers, Set homework, and press Worksheet" in window.reads
    window.click("Cancel")
    changed = hand_in(path, tmp_path, "Ada", {})
    changed.write_text(changed.read_text(encoding="utf-8").replace('"x2"', '"x3"'), encoding="utf-8")
    window.open(changed)
    from_the_menu(window, "Set homework…")
    window.enter("Pupil", "Ada")
    for label in ("Worksheet…", "Cancel", "Worksheet…", "Save"):
        window.click(label)
    window.settle()
    scheme, sheet = map(words_in, sorted(tmp_path.rglob("*.docx")))
    minutes = scheme.partition("What is the period? [3 marks]\n")[2].split()[0]
    assert float(minutes) == pytest.approx(float(right_for("Ada", path)["4.1"]), rel=1e-3)
    assert "of 4" in sheet and "Okafor" not in sheet and "1. Guess" not in sheet
    assert {"Pupil", "4. Time it", "Save…"} <= set(window.labels())


def test_homework_that_was_set_elsewhere_is_not_offered(open_window, assign, tmp_path):
    window = open_window(assign(show_the_answer=False), pupil="Ada")
    from_the_menu(window, "Set homework…")
    assert "was not set here" in window.reads and not {"Pupil", "4. Time it"} & set(window.labels())
    assert save_as(window, tmp_path / "mine.toml").id != IDENTITY
    assert "A satellite" not in (tmp_path / "mine.toml").read_text(encoding="utf-8")


def test_the_command_gives_a_homeworks_answers_only_with_the_teachers_copy(assign, tmp_path, capsys):
    flags = ["--answers", "--pupil", "Ada", "--out", str(tmp_path / "scheme.docx")]
    assert main(["worksheet", str(path := assign(steps=(2,))), *flags]) != 0
    assert "teacher's copy" in capsys.readouterr().err and not (tmp_path / "scheme.docx").exists()
    assert main(["worksheet", str(teachers_copy(path)), *flags]) == 0
    assert "These are Ada's numbers" in words_in(tmp_path / "scheme.docx")


def test_a_pupil_gets_no_mark_scheme_by_way_of_set_homework(open_window, tmp_path):
    set_elsewhere = tmp_path / "homework.toml"
    save_assignment(set_elsewhere, load_scenario("lesson-02-whose-mass"), Homework(id=IDENTITY))
    window = open_window(set_elsewhere, pupil="Ada")
    from_the_menu(window, "Set homework…")
    window.click("Worksheet…")
    assert "Open its teacher's copy" in window.reads and "Make a worksheet" not in window.reads
