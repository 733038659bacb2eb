import math

import pygame
import pytest
from pytest import approx

from solar.base.constants import EARTH_MASS, EARTH_RADIUS, SUN_MASS, G
from solar.base.readings import Hidden
from solar.base.units import parse_quantity
from solar.simulation.edits.basic import SetBody


def figures(window, name):
    bodies = window.sim.bodies
    row = bodies.row_of(bodies.id_of(name))
    return bodies.masses[row], bodies.radii[row]


def test_ten_times_the_radius_at_fixed_density_is_a_thousand_times_the_mass(window):
    window.click("Earth")
    window.enter("Radius", "x10")
    assert figures(window, "Earth") == approx((1000 * EARTH_MASS, 10 * EARTH_RADIUS), rel=1e-4)
    assert window.find("Mass multiple").text == "×1000"


def test_the_held_quantity_can_be_swapped(window):
    window.click("Earth")
    assert window.find("Resizing keeps the density").role == "switch"
    window.click("Resizing keeps the density")
    window.click("Density and surface gravity")
    window.enter("Radius multiple", "10")
    assert figures(window, "Earth") == approx((EARTH_MASS, 10 * EARTH_RADIUS), rel=1e-4)
    assert window.find("Density multiple").text == "×0.001"


def test_paused_doubling_the_suns_mass_doubles_the_force_on_earth_at_once(window):
    window.click("Earth")
    window.click("Motion")
    before = parse_quantity(window.reading("Force on it"), "force")
    assert before == approx(3.542e22 / 0.98333**2, rel=1e-3)  # Earth is near perihelion on 1 January
    window.click("Sun")
    window.slide("Mass slider", 0.5, 0.5 + 5 / 32)
    window.click("Earth")
    assert figures(window, "Sun")[0] == approx(2 * SUN_MASS)
    assert parse_quantity(window.reading("Force on it"), "force") == approx(2 * before, rel=1e-3)


def test_under_sun_only_gravity_the_force_shown_leaves_out_the_planets(window):
    window.click("Saturn")
    window.click("Motion")
    bodies, alone = window.sim.bodies, parse_quantity(window.reading("Force on it"), "force")
    row = bodies.row_of(bodies.id_of("Saturn"))
    distance = math.dist(bodies.positions[0], bodies.positions[row])
    assert alone == approx(G * bodies.masses[0] * bodies.masses[row] / distance**2, rel=3e-4)
    window.click("Physics")
    window.click("Mutual")
    window.click("Body")
    assert parse_quantity(window.reading("Force on it"), "force") > 1.002 * alone  # Jupiter is near in 2000


def test_one_drag_is_one_undo_even_while_time_runs(window):
    window.press("space")
    track = window.find("Mass slider").track
    window.post(pygame.MOUSEBUTTONDOWN, pos=track.center, button=1)
    for step in range(1, 6):
        window.move((track.centerx + 10 * step, track.centery))
        window.wait(0.1)
    window.post(pygame.MOUSEBUTTONUP, pos=track.center, button=1)
    dragged_to = figures(window, "Sun")[0]
    window.press("z", pygame.KMOD_LCTRL)
    assert figures(window, "Sun")[0] == approx(SUN_MASS)
    assert not window.sim.can_undo
    window.click("Redo")
    assert figures(window, "Sun")[0] == dragged_to > 2 * SUN_MASS


def test_there_is_a_way_back_to_the_real_value(window):
    assert "Real mass" not in window.labels()
    window.enter("Mass", "3 Mjup")
    window.click("Real mass")
    assert figures(window, "Sun")[0] == approx(SUN_MASS)


@pytest.mark.parametrize("typed", ["-1 kg", "nan", "2 km", "1e99"])
def test_a_bad_mass_gets_a_message_and_changes_nothing(window, typed):
    window.enter("Mass", typed)
    assert not window.sim.changes
    assert window.gui.popups.toasts[-1][0].ink == "error"


def test_a_planets_new_mass_under_sun_only_gravity_is_explained_with_a_switch(window):
    window.click("Jupiter")
    window.enter("Mass", "x10")
    assert "Jupiter's new mass moves no other body" in window.reads
    window.click("Let every body pull")
    assert window.sim.settings.gravity == "mutual"
    assert "new mass" not in window.reads


def test_half_the_suns_mass_lets_earth_escape_from_perihelion(window):
    window.enter("Mass", "x0.5")
    window.click("Earth")
    assert window.reading("Now it") == "escapes from the Sun"
    window.click("Motion")
    assert window.reading("Path") == "Escaping"


def test_a_planet_swallowed_by_a_swollen_sun_is_announced_and_marked(window):
    window.click("Resizing keeps the density")
    window.enter("Radius", "0.5 AU")
    window.press("space")
    window.wait(0.2)
    assert "Mercury" not in window.sim.bodies.names
    assert any("Mercury" in toast.text for toast, _ in window.gui.popups.toasts)
    assert any("Mercury" in mark.text and not mark.edit for mark in window.run.model.marks())


@pytest.mark.parametrize("end", [0, 1])
def test_every_slider_at_an_end_leaves_finite_numbers(window, end):
    window.click("Density and surface gravity")
    for name in ("Sun", "Earth"):
        if name in window.labels():
            window.click(name)
        for quantity in ("Radius", "Density", "Mass"):
            window.slide(f"{quantity} slider", end)
    window.press("space")
    window.loop.frame(0.01)
    assert window.sim.time > 0
    assert "nan" not in window.reads.lower()


def test_a_hidden_mass_is_nowhere_to_be_read(open_window):
    window = open_window("jupiter-moons")
    window.run.hide(Hidden(["Jupiter.mass"]))
    window.click("Io")
    window.click("Motion")
    assert window.reading("Force on it") == "hidden"
    window.click("Jupiter")
    assert window.reading("Mass") == window.reading("Density") == "hidden"
    assert "Earths" not in window.reads
    window.click("Physics")
    assert "Kinetic" not in window.reads


def test_the_timeline_and_undo_keep_a_hidden_mass_until_it_is_revealed(open_window):
    window = open_window("jupiter-moons")
    window.run.apply(SetBody(window.sim.bodies.id_of("Jupiter"), mass=3e27))
    assert "1.898" in window.run.model.marks()[0].text  # Jupiter's real mass is 1.898 × 10²⁷ kg
    window.run.hide(Hidden(["Jupiter.mass"]))
    model = window.run.model
    assert model.marks()[0].text == model.undo() == model.redo() == "Changed Jupiter"


def test_planets_and_meteors_come_and_go_at_a_click(window):
    window.click("Add")
    window.click("+10")
    window.click("+1,000")
    assert (len(window.sim.bodies), window.sim.meteor_count) == (19, 1000)
    window.click("Remove all")
    window.click("Mars")
    window.press("delete")
    assert (len(window.sim.bodies), window.sim.meteor_count) == (18, 0)


def test_among_thousands_any_body_can_be_found_by_name(open_window):
    window = open_window(planets=3000)
    window.click("Bodies")
    assert "The 1,000 most massive" in window.reads
    window.enter("Find a body", "planet 2999")
    window.click("Planet 2999")
    assert window.run.selected == window.sim.bodies.id_of("Planet 2999")


def multiple(window, quantity="Mass"):
    return window.find(f"{quantity} multiple").text


def test_a_slider_rests_at_round_values_and_a_tenth_more_is_as_easy_as_ten_times(window):
    track = window.find("Mass slider").track
    window.post(pygame.MOUSEBUTTONDOWN, pos=track.center, button=1)
    seen = []
    for x in range(track.centerx, track.right):
        window.move((x, track.centery))
        seen.append(figures(window, "Sun")[0] / SUN_MASS)
        assert window.find("Mass slider").track == track
    fine, coarse = (seen.count(approx(stop)) for stop in (1.1, 10))
    assert fine >= 6 and abs(fine - coarse) <= 1 and seen[13] == approx(1.2)


def test_the_keys_move_a_slider_by_one_stop_and_back_to_exactly_the_real_value(window):
    real = figures(window, "Sun")
    window.tab_to("Mass slider")
    window.press("right")
    assert multiple(window) == "×1.1"
    window.press("left")
    assert figures(window, "Sun") == real


def test_the_radius_slider_makes_a_black_hole_and_brings_the_sun_back(window):
    window.click("Resizing keeps the density")
    window.slide("Radius slider", 0.5, 0)
    assert "The Sun is now a black hole" in window.reads and multiple(window, "Radius") == "÷1 billion"
    window.wait(0.2)
    window.slide("Radius slider", 0, 0.5)
    assert "no longer a black hole" in window.reads and window.reading("As wide as") == "109 Earths"


@pytest.mark.parametrize("radius", ["2 km", "7.77 mm", "123456 AU"])
def test_no_multiple_is_clipped(window, radius):
    window.enter("Radius", radius)
    for quantity in ("Mass", "Radius"):  # a clipped box gives its text as its tip
        assert window.find(f"{quantity} multiple").tip.startswith("Times the real")


def test_a_multiple_can_be_typed_as_it_is_shown(window):
    window.enter("Mass multiple", "÷2 million")
    assert figures(window, "Sun")[0] == approx(SUN_MASS / 2e6)
    window.enter("Mass multiple", "÷0")
    assert "divided by zero" in window.reads


def test_a_heavy_jupiter_is_announced_as_a_star_with_mutual_gravity_a_click_away(window):
    window.click("Jupiter")
    window.enter("Mass", "x100")
    toast, _ = window.gui.popups.toast_on_show
    assert "Jupiter is now heavy enough to shine: a new star." in toast.text
    assert window.sim.settings.gravity == "sun" and [id for id, *_ in toast.actions] == ["mutual"]


def test_earths_panel_answers_a_childs_questions_and_speaks_of_its_air(open_window):
    window = open_window(date="2000-04-04")  # when it is 1 AU from the Sun
    window.click("Earth")
    answers = [window.reading(label) for label in ("As wide as", "Day (one spin)", "Year", "Temperature")]
    assert answers == ["1 Earth", "24 hours", "365 days", "15 °C (−19 °C with no air)"]
    assert "We would neither freeze nor roast." in window.reads


def test_earth_is_not_said_to_freeze_where_the_sun_is_only_left_out(open_window):
    window = open_window("earth-satellites")
    window.click("Earth")
    assert "Our home" in window.reads and "freeze" not in window.reads


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
def test_the_sliders_stay_in_sight_beside_their_message(open_window, size):
    window = open_window(size=size)
    window.click("Jupiter")
    window.enter("Mass", "x10")
    window.settle()
    assert "Force on it" in window.reads
    sliders = [control for control in window.gui.controls if control.id in ("mass/slider", "radius/slider")]
    assert [slider.seen == slider.rect for slider in sliders] == [True, True]


def test_the_radius_slider_comes_back_to_exactly_the_real_mass(window):
    real = figures(window, "Sun")
    window.slide("Radius slider", 0.53, 0.4, 0.6, 0.35, 0.56, 0.5)
    assert figures(window, "Sun") == real


def test_an_undo_is_told_without_standard_form(window):
    window.enter("Mass", "x2")
    window.click("Undo")
    assert "Undone. Changed Sun" in window.reads.split("\n")


def test_a_new_star_has_a_stars_colour_in_the_list(window):
    def dot():
        row = next(c.rect for c in window.gui.controls if c.label == "Neptune")
        strip = window.app.window.display.surface.subsurface(row.x, row.centery, 20, 1)
        return max((strip.get_at((x, 0))[:3] for x in range(20)), key=lambda rgb: max(rgb) - min(rgb))

    assert dot()[2] > dot()[0]
    window.click("Neptune")
    window.enter("Mass", "0.2 Msun")
    window.click("Earth")
    assert dot()[0] > dot()[2]  # a red dwarf
