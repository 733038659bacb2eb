import base64
import random
import tomllib

import pygame

from solar.homework.link import assignment_in
from solar.work.preferences import Preferences
from tests.homework.panels.test_round_trip import from_the_menu


def make_link(window):
    from_the_menu(window, "Set homework…")
    window.click("Make a link…")
    window.settle()


def test_a_link_holds_the_file_that_was_set_and_the_site_is_remembered(open_window, lesson, tmp_path):
    make_link(window := open_window(lesson))
    window.click("Copy the link")
    assert "Type the address" in window.reads
    window.enter("Address", "school.test/solar/")
    site, fragment = pygame.scrap.get_text().split("#")
    assert site == Preferences.load(window.app.store.storage).site == "https://school.test/solar/"
    saved = (tmp_path / "out" / "Homework - A satellite.toml").read_text(encoding="utf-8")
    assert assignment_in(fragment) == tomllib.loads(saved)
    assert "copied" in window.reads and "may cut" not in window.reads


def test_the_teacher_is_told_of_a_long_link(open_window, lesson):
    words = base64.b64encode(random.Random(0).randbytes(2000)).decode()
    lesson.write_text(lesson.read_text(encoding="utf-8").replace("Why?", words), encoding="utf-8")
    make_link(window := open_window(lesson))
    assert "may cut one of over 2,000" in window.reads


def test_making_a_link_hands_the_teacher_the_copy_to_keep(open_window, lesson):
    make_link(window := open_window(lesson))
    assert "teacher's copy" in window.reads
    window.click("Done")
    toast, _ = window.gui.popups.toast_on_show
    assert "Teacher's copy - " in toast.text.splitlines()[0] and "Post this" not in toast.text
