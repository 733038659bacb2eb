import math

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solar.base.constants import DAY
from solar.files import load_scenario
from solar.view.annotations.labels import Label, Labeller
from tests.view.screen import Screen

WHITE = (255, 255, 255)


def gap(rect, x, y, radius):
    return (
        math.dist((x, y), (min(max(x, rect.left), rect.right), min(max(y, rect.top), rect.bottom))) - radius
    )


def placed(labels, labeller=None):
    labeller = labeller or Labeller()
    labeller.draw(pygame.Surface((300, 200)), labels, [], (0, 0, 0), 1.0)
    return {label.text: rect for rect, label in labeller.placed}


def planet(number, x, y, radius=3.0):
    return Label(f"Planet {number}", x, y, radius, WHITE, number)


@given(st.lists(st.tuples(st.integers(10, 18), st.integers(7, 13)), min_size=2, max_size=6, unique=True))
def test_a_name_is_never_nearer_to_another_body_than_to_its_own(places):
    planets = [planet(number, 10 * x, 10 * y) for number, (x, y) in enumerate(places)]
    for name, rect in placed(planets).items():
        assert min(planets, key=lambda each: gap(rect, each.x, each.y, each.radius)).text == name


def test_two_planets_that_pass_have_their_names_on_the_far_sides():
    labeller = Labeller()
    for x in range(100, 151):
        rects = placed([planet(0, 150, 100), planet(1, x, 88)], labeller)
        assert len(rects) == 2
    assert rects["Planet 1"].centery <= 88
    assert rects["Planet 0"].centery >= 100


def test_a_moon_in_front_of_a_planet_keeps_its_name():
    assert len(placed([planet(0, 150, 100, 70.0), planet(1, 140, 100)])) == 2


def test_a_mark_keeps_clear_of_a_planet_if_it_can_and_is_named_if_it_cannot():
    mark = Label("L1", 150, 100, 5, WHITE)
    rect = placed([mark, planet(0, 165, 85)])["L1"]
    assert gap(rect, 150, 100, 5) < gap(rect, 165, 85, 3)
    ring = [planet(k, 150 + 16 * math.cos(k / 2), 100 + 16 * math.sin(k / 2)) for k in range(13)]
    assert "L1" in placed([mark, *ring])


@pytest.mark.parametrize("size", [(720, 500), (980, 620)])
def test_through_a_year_the_planets_are_named_and_never_wrongly(size):
    screen, named = Screen(load_scenario("solar-system", date="2029-01-01").start(), size), 0
    names = screen.sim.bodies.names
    for _ in range(60):
        screen.sim.advance(6 * DAY)
        screen.draw(0.02)
        named += len(screen.labels)
        for name, rect in screen.labels.items():
            assert min(screen.labels, key=lambda each: gap(rect, *screen.disc(each))) == name
    assert named > 0.95 * 60 * len(names)
