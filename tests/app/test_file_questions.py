import numpy as np
import pygame
from pytest import approx

from solar import AU
from solar.cli import main
from solar.instruments.belt.panels import belt_chart
from tests.files.catalogues.samples import EXOPLANETS, belt
from tests.scenarios.checks import orbit


def drop(window, folder, text):
    (folder / "mine.csv").write_text(text, encoding="utf-8")
    window.post(pygame.DROPFILE, file=str(folder / "mine.csv"))
    window.settle()


def answer(window, menu, item):
    window.click(menu)
    window.click(item)


def test_a_star_is_found_by_typing_and_opened_with_enter(window, tmp_path):
    drop(window, tmp_path, EXOPLANETS)
    assert "Search by name or number" in window.reads
    window.type("blaz")
    assert "Ember" not in window.labels()
    window.press("return")
    window.settle()
    assert list(window.sim.bodies.names) == ["Blaze", "Blaze b"]


def test_asteroids_are_added_by_name_and_the_rest_show_their_gap(window, tmp_path):
    drop(window, tmp_path, belt(1500)[0])
    for name in ("rock12", "1499"):
        window.enter("Search", name)
    window.click("Open")
    window.settle()
    assert list(window.sim.bodies.names[-2:]) == ["Rock12", "Rock499"] and window.sim.meteor_count == 1498
    assert "Semi-major axis (AU)" in window.reads
    counts, line, label, *_ = belt_chart(window.sim.world).series
    assert (line.x[0], label.names) == (approx(2.50, abs=0.01), ["3:1"])
    assert np.interp(2.5, counts.x, counts.y) == 0 < np.interp(2.4, counts.x, counts.y)


def test_missing_units_are_suggested_by_real_bodies(window, tmp_path):
    drop(window, tmp_path, "planet,mass,distance\nMars,0.642,227.9\nX,2,300")
    assert "10²⁴ kg" in window.reads and "million km" in window.reads
    window.click("Open")
    window.settle()
    assert (window.sim.bodies.masses[2], orbit(window.sim.world, "X").a) == approx((2e24, 3e11))


def test_unknown_headings_are_explained_and_a_wrong_answer_can_be_mended(window, tmp_path):
    drop(window, tmp_path, "Nom;Loin\nZoë;1,5\nLéa;4")
    answer(window, "Loin is", "Distance")
    window.click("Open")
    assert 'Choose a unit for "Loin"' in window.reads
    answer(window, "Unit of Loin", "km")
    window.click("Open")
    window.settle()
    assert "would start inside Sun" in window.reads
    answer(window, "Unit of Loin", "AU")
    window.click("Open")
    window.settle()
    assert orbit(window.sim.world, "Léa").a == approx(4 * AU)


def test_a_misspelt_heading_is_asked_about(window, tmp_path):
    drop(window, tmp_path, "Name,a (AU),Eccentricty\nX,2,0.5")
    window.click("Open")
    window.settle()
    assert orbit(window.sim.world, "X").e == approx(0.5)


def test_a_file_named_at_launch_is_asked_about_in_the_window(tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text(EXOPLANETS, encoding="utf-8")
    dialogs = []
    monkeypatch.setattr("solar.app.launch.home_folder", lambda: tmp_path)
    monkeypatch.setattr("solar.cli.open.has_screen", lambda: True)
    monkeypatch.setattr("solar.app.launch._run", lambda app, *_: dialogs.extend(app.window.gui.controls))
    assert main(["open", str(tmp_path / "mine.csv"), "--no-export"]) == 0
    assert {"Search", "Ember", "Blaze"} <= {control.label for control in dialogs}
    assert main(["open", str(tmp_path / "mine.csv"), "--no-export", "--frames", "1"]) == 2


def test_a_column_that_is_changed_and_changed_back_has_a_unit_of_its_own_kind(window, tmp_path):
    drop(window, tmp_path, "planet,mass,distance\nMars,0.642,227.9\nX,2,300")
    answer(window, "distance is", "Orbital period")
    answer(window, "Unit of distance", "days")
    answer(window, "distance is", "Distance")
    window.click("Open")
    window.settle()
    assert orbit(window.sim.world, "X").a == approx(3e11)
