"""The page's events, from stand-ins for the DOM's, in the desktop's window."""

from types import SimpleNamespace

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solar.app import shortcuts
from solar.app.features import Shortcut
from solar.web import events


@pytest.fixture(autouse=True)
def no_keys_held():
    pygame.display.init()
    pygame.event.clear()
    yield
    pygame.key.set_mods(0)


def dom(*held, **details):
    keys = {f"{name}Key": name in held for name in ("shift", "ctrl", "alt", "meta")}
    return SimpleNamespace(getModifierState=lambda name: name in held, **keys, **details)


def finger(number=1, type="pointerup", time=0):
    return dom(
        type=type, pointerId=number, isPrimary=number == 1, pointerType="touch", button=0, timeStamp=time
    )


@pytest.mark.parametrize(
    ("key", "place", "held", "meant"),
    [
        (" ", "Space", [], "Space"),
        ("ArrowLeft", "ArrowLeft", ["shift"], "Shift+Left"),
        ("z", "KeyZ", ["meta"], "Ctrl+Z"),  # a Mac
        ("z", "KeyY", ["ctrl"], "Ctrl+Z"),  # German
        ("]", "Digit9", ["ctrl", "alt", "AltGraph"], "]"),  # German, on Windows
        (";", "Comma", ["shift"], None),  # German
        ("a", "KeyQ", [], "A"),  # French
        ("&", "Digit1", [], "1"),  # French
        (",", "KeyM", [], ","),  # French
        ("я", "KeyZ", ["ctrl"], "Ctrl+Z"),  # Russian
        ("å", "KeyA", ["alt"], "A"),  # a Mac's Option
        ("1", "Numpad1", [], "1"),
        ("BrowserRefresh", "BrowserRefresh", [], None),
    ],
)
def test_a_key_means_the_same_on_any_keyboard(key, place, held, meant):
    listed = [Shortcut(keys, "", print) for keys in ("Space", "Shift+Left", "Ctrl+Z", "Ctrl+Y", *"],A1M9")]
    found = shortcuts.pressed(listed, events.key_event(dom(*held, type="keydown", key=key, code=place)))
    assert (found and found.keys) == meant


def test_a_shortcut_works_twice_though_a_mac_tells_of_no_release(window):
    for repeated, playing in ((False, True), (True, True), (False, False)):
        events.post_key(events.key_event(dom(type="keydown", key=" ", code="Space")), repeated)
        window.frame()
        assert window.run.playback.playing == playing


def test_a_pinch_zooms_as_far_as_the_fingers_spread_and_moves_no_planet(window, monkeypatch):
    zooms, pointers, (x, y) = [], events.Pointers(), window.pixel_of("Earth")
    monkeypatch.setattr(window.run.view, "zoom", zooms.append)
    pointers.press(finger(1), x, y, 1)
    pointers.press(finger(2), x + 100, y, 1)
    pointers.move(finger(1), x - 100, y)
    for number in (2, 1):
        pointers.release(finger(number))
    window.frame()
    assert zooms == [pytest.approx(2, rel=0.05)]
    assert not window.run.edits and not window.app.pointer.busy


def test_two_fingers_slide_the_scene_with_them(window):
    pointers, (x, y) = events.Pointers(), window.pixel_of("Sun")
    pointers.press(finger(1), x - 100, y + 200, 1)
    pointers.press(finger(2), x + 100, y + 200, 1)
    for moved in range(1, 31):
        pointers.move(finger(1), x - 100 + moved, y + 200 - 2 * moved)
        pointers.move(finger(2), x + 100 + moved, y + 200 - 2 * moved)
    window.frame()
    assert window.pixel_of("Sun") == pytest.approx((x + 30, y - 60), abs=2)


def test_a_touch_that_the_browser_takes_presses_nothing(window):
    pointers = events.Pointers()
    for ending, playing in (("pointercancel", False), ("pointerup", True)):
        pointers.press(finger(), *window.find("Play or pause").rect.center, 1)
        pointers.release(finger(type=ending))
        window.frame()
        assert window.run.playback.playing == playing


@pytest.mark.parametrize(("later", "aside", "clicks"), [(200, 30, 2), (900, 0, 1), (200, 200, 1)])
def test_a_double_tap_is_soon_and_near(later, aside, clicks):
    pointers = events.Pointers()
    for time, x in ((0, 0), (later, aside)):
        pointers.press(finger(time=time), x, 0, 2)
        pointers.release(finger())
    assert [press.clicks for press in pygame.event.get(pygame.MOUSEBUTTONDOWN)] == [1, clicks]


@given(
    st.lists(st.tuples(st.sampled_from(["down", "move", "pointerup", "pointercancel"]), st.integers(1, 3)))
)
def test_whatever_fingers_do_each_press_has_one_release(actions):
    pointers = events.Pointers()
    for step, (action, number) in enumerate([*actions, *(("pointerup", number) for number in (1, 2, 3))]):
        if action == "down":
            pointers.press(finger(number), step % 3, 0, 1)
        elif action == "move":
            pointers.move(finger(number), step % 3, 0)
        else:
            pointers.release(finger(number, action))
    pair = [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP]
    buttons = [event.type for event in pygame.event.get() if event.type in pair]
    assert buttons == pair * (len(buttons) // 2)
