"""The cannon, closest approach, launch windows, the telescope and the Add tab, as a student uses them."""

import math

import pytest
from pytest import approx

from solar import DAY
from solar.export.content.report import report_on
from solar.files.session import save_session
from solar.instruments.measure_tab import MeasureTab
from solar.measure.ahead import Ahead
from solar.view.annotations.painter import OverlayPainter
from tests.instruments.conftest import choose, read, run, select, until_paused


def settle(window):
    for _ in range(3):
        window.frame()
        window.settle()


def sheet(window, title):
    table = next(table for table in report_on(window.run.capture()).tables if table.title == title)
    return table, {result.label: result.value for result in table.results}


def test_the_miss_follows_a_burn_that_is_tried_and_the_run_changes_only_when_it_is_fired(open_window):
    window = open_window("apophis")
    settle(window)
    assert read(window, "Will pass at", "km", "length") == approx(38_011, abs=5)
    assert window.reading("Date") == "2029-04-13 21:46"
    window.click("Try a burn for Apophis")
    window.enter("Burn", "500 m/s")
    choose(window, "Direction", "North")
    settle(window)
    tried = read(window, "Will pass at", "km", "length")
    assert tried > 60_000 and not window.sim.changes
    window.click("Fire this burn")
    run(window, 3 * DAY)
    settle(window)
    assert read(window, "Passed at", "km", "length") == approx(tried, abs=2)
    assert sheet(window, "Closest approach")[1]["Closest approach so far"] == approx(1e3 * tried, abs=2e3)


def test_the_mark_of_the_pass_leaves_the_followed_body_uncovered(open_window, monkeypatch):
    window, marks = open_window("apophis"), []
    monkeypatch.setattr(OverlayPainter, "dots", lambda _, points, *a, **k: marks.extend(points))
    settle(window)
    window.wait(0.1)
    earth = window.run.state_of(window.sim.bodies.id_of("Earth")).position
    assert min(math.dist(mark, earth) for mark in marks) == approx(38_011e3, rel=1e-3)  # JPL's


def test_a_click_on_the_map_sets_up_a_flight_that_meets_mars_and_another_replaces_it(lab):
    window = lab("solar-system", "Launch windows", date="2026-01-01")
    settle(window)
    assert read(window, "Burn needed", "km/s", "speed") == approx(3, rel=0.03)
    for across in (0.7, 0.2):
        area = window.find("Burn (km/s), up to").rect
        window.drag((area.x + round(across * area.width), area.centery))
        settle(window)
        until_paused(window)
        settle(window)
        assert window.sim.time == approx(across * 1560 * DAY, rel=0.06)
        assert window.sim.bodies.names[9:].tolist() == ["Transfer craft"]
        assert read(window, "Will pass at", "km", "length") == approx(3 * 3390, rel=0.2)
        assert [card.id for card in window.run.feature(MeasureTab).in_use] == ["windows", "approach"]
    assert sheet(window, "Launch windows")[1]["Least burn on the map"] == approx(3000, rel=0.03)


def test_a_map_that_is_too_long_to_work_out_can_be_shortened_again(lab, monkeypatch):
    window = lab("solar-system", "Launch windows", date="2026-01-01")
    settle(window)
    with monkeypatch.context() as patch:
        patch.setattr(Ahead.__init__, "__defaults__", (0.0,))  # no budget
        window.enter("Map's length", "1e5 yr")
        settle(window)
    assert "takes too long" in window.reads
    window.enter("Map's length", "2 yr")
    settle(window)
    assert read(window, "Burn needed", "km/s", "speed") == approx(3, rel=0.03)


def test_lining_the_telescope_up_with_jupiter_shows_its_dip(lab):
    window = lab("solar-system", "Planet-hunting telescope")
    window.click("Let every body pull")
    select(window, "Jupiter")
    window.click("Line up with Jupiter")
    run(window, 300 * DAY)
    assert "Change in brightness (%)" in window.reads
    assert sheet(window, "Telescope")[1]["Deepest dip"].value == approx(1.01, abs=0.02)


def test_every_shots_path_stays_after_it_lands_and_after_saving(open_window, tmp_path):
    window = open_window("newtons-cannon", size=(1024, 600))
    window.click("Clear the shots")
    window.enter("Speed of shot", "1")
    window.click("Fire")
    window.run.playback.pause()
    run(window, 3600)
    window.frame()
    assert "1.000 km/s\ncame down" in window.reads
    save_session(tmp_path / "c.solar", window.sim, window.run.scenario, window.run.sections())
    for opened in (window, open_window(tmp_path / "c.solar")):
        (path,) = opened.run.sections()["instruments"]["paths"]
        time, x, y, _ = path["points"][-1]
        assert math.hypot(x, y) == approx(6371e3, rel=1e-5)
        assert (time, x) == approx((145, 145e3), rel=0.01)  # √(2h/g), nearly


def test_the_escape_graph_is_not_said_to_be_relative_to_a_nearby_planet(open_window):
    window = open_window("voyager-2", date="1979-07-01")
    run(window, DAY)
    window.click("Measure")
    assert "Time shown" in window.reads and "relative to Jupiter" not in window.reads


def test_voyagers_speed_chart_is_in_the_workbook(open_window):
    window = open_window("voyager-2", date="1980-01-01")
    run(window, 100 * DAY)
    assert "Speed relative to Sun (km/s)" in window.reads
    _, speed, escape = (column.values for column in sheet(window, "Escape speed")[0].columns)
    assert (speed > escape).all() and len(speed) > 10


@pytest.mark.parametrize(
    ("item", "primary"), [("Pluto: real place", "Sun"), ("Titan (Saturn): typical place", "Saturn")]
)
def test_adding_a_real_body_by_name_is_one_undo(window, item, primary):
    window.click("Add")
    window.click("A real moon or dwarf planet")
    window.click(item)
    settle(window)
    assert window.run.state_of(window.run.selected).primary.name == primary
    window.run.undo()
    assert (len(window.sim.bodies), window.sim.settings.gravity) == (9, "sun")


def test_a_craft_at_l2_stays_1500000_km_beyond_earth_for_months(window):
    window.run.configure("gravity", "mutual")
    window.run.feature(MeasureTab).instruments.update({"lagrange": ["Sun", "Earth"]})
    window.click("Measure")
    window.click("L2")
    run(window, 60 * DAY)
    sun, earth, craft = window.sim.bodies.positions[[0, 3, -1]]
    assert math.dist(craft, sun) - math.dist(earth, sun) == approx(1.5e9, rel=0.03)
    window.run.undo()
    assert len(window.sim.bodies) == 9
