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
    window.click("Held while radius changes")
    window.enter("Radius multiple", "10")
    assert figures(window, "Earth") == approx((EARTH_MASS, 10 * EARTH_RADIUS), rel=1e-4)
    assert window.find("Density multiple").text == "×0.001"


def test_paused_doubling_the_suns_mass_doubles_the_force_on_earth_at_once(window):
    window.click("Earth")
    before = parse_quantity(window.reading("Force on it"), "force")
    assert before == approx(3.542e22 / 0.98333**2, rel=1e-3)  # Earth is near perihelion on 1 January
    window.click("Sun")
    window.slide("Mass slider", 0.5, 0.55)
    window.click("Earth")
    assert figures(window, "Sun")[0] == approx(2 * SUN_MASS)
    assert parse_quantity(window.reading("Force on it"), "force") == approx(2 * before, rel=1e-3)


def test_under_sun_only_gravity_the_force_shown_leaves_out_the_planets(window):
    window.click("Saturn")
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
        window.move((track.centerx + 3 * step, track.centery))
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
    assert "ignore Jupiter's new mass" in window.reads
    window.click("Let every body pull")
    assert window.sim.settings.gravity == "mutual"
    assert "ignore" not in window.reads


def test_half_the_suns_mass_lets_earth_escape_from_perihelion(window):
    window.enter("Mass", "x0.5")
    window.click("Earth")
    assert window.reading("Path") == "Escaping"


def test_a_planet_swallowed_by_a_swollen_sun_is_announced_and_marked(window):
    window.click("Held while radius changes")
    window.enter("Radius", "0.5 AU")
    window.press("space")
    window.wait(0.2)
    assert "Mercury" not in window.sim.bodies.names
    assert any("Mercury" in toast.text for toast, _ in window.gui.popups.toasts)
    assert any("Mercury" in mark.text and not mark.edit for mark in window.run.model.marks())


@pytest.mark.parametrize("end", [0, 1])
def test_every_slider_at_an_end_leaves_finite_numbers(window, end):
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
    assert window.reading("Force on it") == "hidden"
    window.click("Jupiter")
    assert window.reading("Mass") == window.reading("Density") == "hidden"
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
