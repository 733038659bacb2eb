"""The window in the page: the main job by mouse and by touch, and what the browser keeps for itself."""

import io
import math
import time

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import solar
from bundle.web.tests.pupil import STATE, Pupil, make_the_sun_heavier
from bundle.web.tests.visitor import open_solar

G = 6.67430e-11  # CODATA 2018
CHROMEBOOK = {"viewport": {"width": 1366, "height": 650}}
IPAD = {"viewport": {"width": 1180, "height": 740}, "device_scale_factor": 2, "has_touch": True}
SMALL = {"width": 1024, "height": 500}  # in which the tabs must scroll


def screen(page):
    return np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))


def place_at_rest(pupil, body):
    """Once the camera has stopped gliding."""
    before = (-1, -1)
    while math.dist(before, before := pupil.place_of(body)) > 0.05:
        pupil.settle()
    return before


def size_of_system(pupil):
    return math.dist(place_at_rest(pupil, "Mars"), pupil.place_of("Sun"))


def see_keplers_law_with_a_heavier_sun(pupil):
    mass, period = make_the_sun_heavier(pupil, 0.5, 0.54, 0.58)
    a = pupil.ask(f"{STATE('Venus')}.orbit.a")
    assert period == approx(math.tau * math.sqrt(a**3 / (G * mass)), rel=1e-3)


def move_a_planet(pupil):
    x, y = place_at_rest(pupil, "Neptune")
    pupil.drag((x, y), (x - 15, y - 15), (x - 30, y - 30))
    assert pupil.ask("len(run.edits)") == 2
    pupil.press("Control+z")
    assert pupil.ask("len(run.edits)") == 1


def zoom_in_twice(pupil):
    before, (x, y) = size_of_system(pupil), pupil.place_of("Sun")
    if pupil.touch:
        pupil.fingers(*[[(x - gap, y + 150), (x + gap, y + 150)] for gap in (50, 75, 100)])
    else:  # Chromium's own way to tell of a trackpad's pinch
        pinch = {"x": x, "y": y, "scaleFactor": 2, "gestureSourceType": "mouse", "relativeSpeed": 200}
        pupil.devtools.send("Input.synthesizePinchGesture", pinch)
    assert size_of_system(pupil) / before == approx(2, rel=0.15)
    assert pupil.page.evaluate("[visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]


@pytest.mark.parametrize(("device", "slowed"), [(IPAD, 1), (CHROMEBOOK, 4)], ids=["touch", "mouse, slowed"])
def test_the_main_job(new_context, address, device, slowed):
    page = open_solar(new_context(**device), address)
    pupil = Pupil(page, touch=device.get("has_touch", False))
    pupil.slow_down(slowed)
    began = pupil.place_of("Mercury")
    pupil.wait_until("run.sim.time > 20 * 86400")
    pupil.press("Space")
    assert math.dist(began, pupil.place_of("Mercury")) > 10 and not pupil.ask("run.playback.playing")

    see_keplers_law_with_a_heavier_sun(pupil)
    move_a_planet(pupil)
    zoom_in_twice(pupil)
    pupil.click("Kepler plot")
    assert "Gradient" in pupil.reads

    height, width = device["viewport"].values()
    page.set_viewport_size({"width": width, "height": height})
    density = device.get("device_scale_factor", 1)
    pupil.wait_until(f"gui.rect.size == ({width * density}, {height * density})")
    pupil.click("Play or pause")
    assert pupil.ask("run.playback.playing")


@pytest.fixture(scope="module")
def paused(browser, address):
    """A touch-screen at a scaling of 125%. The tests that share it leave it as they found it."""
    with browser.new_context(viewport=SMALL, device_scale_factor=1.25, has_touch=True) as context:
        pupil = Pupil(open_solar(context, address), touch=True)
        pupil.press("Space")
        yield pupil


def test_the_screen_has_the_surfaces_own_pixels(paused):
    bar = "window.display.surface.subsurface(0, 0, 1280, 50)"
    drawn = paused.ask(f"__import__('pygame').image.tobytes({bar}, 'RGB').hex()")
    assert screen(paused.page)[:50].tobytes() == bytes.fromhex(drawn)


def test_it_draws_nothing_at_rest(paused):
    paused.wait_until("not (tab.loop.busy or window.jobs.pending or run.view._blurred)")
    shown = paused.page.evaluate("""async () => {
        const { display, frames } = solar.page;
        let [shown, ticks] = [0, 0];
        display.show = () => shown++;
        await new Promise((done) => frames.after.push(() => ++ticks === 3 && done()));
        frames.after.pop();
        delete display.show;
        return shown;
    }""")
    assert shown == 0


def test_a_finger_scrolls_a_panel_and_a_double_tap_looks_closely(paused):
    paused.click("View")
    left, top = (part / 1.25 for part in paused.ask("window.scene.topright"))
    paused.drag(*[(left + 6, top + down) for down in (300, 280, 260)])
    assert paused.ask("[panel.scroll.offset for panel in gui.panels if panel.name == 'side']") == [40 * 1.25]
    paused.click("Body")
    (x, y), began = place_at_rest(paused, "Saturn"), time.time()
    for kind, when in (("touchStart", 0), ("touchEnd", 0.05), ("touchStart", 0.2), ("touchEnd", 0.25)):
        points = [{"x": x, "y": y}] * (kind == "touchStart")
        touch = {"type": kind, "touchPoints": points, "timestamp": began + when}
        paused.devtools.send("Input.dispatchTouchEvent", touch)
    paused.wait_until("run.view.body_on_screen(run.id_named('Saturn'))[2] > 40")
    paused.press("a")


@pytest.mark.parametrize(
    ("keys", "taken"),
    [("Control+y", True), ("Meta+z", True), ("ArrowUp", True)]
    + [
        (keys, False) for keys in ("Control+r", "Control+=", "Control+f", "F5", "F11", "F12", "Alt+ArrowLeft")
    ],
)
def test_the_browser_keeps_its_own_keys(paused, keys, taken):
    paused.page.evaluate("void (onkeydown = (event) => { window.taken = event.defaultPrevented; })")
    paused.press(keys)
    assert paused.page.evaluate("taken") == taken


def test_an_error_is_told_in_the_page_and_the_run_goes_on(paused, tmp_path):
    page, time_before = paused.page, paused.ask("run.sim.time")
    paused.ask("setattr(app, 'tick', lambda: 1 / 0)")
    notice = page.get_by_role("dialog", name="Something went wrong")
    assert "ZeroDivisionError" in notice.text_content()
    with page.expect_download() as download:
        notice.get_by_role("button", name="Download my session").click()
    download.value.save_as(tmp_path / "rescued.solar")
    assert solar.load(tmp_path / "rescued.solar").time == time_before
    paused.ask("delattr(app, 'tick')")
    notice.get_by_role("button", name="Carry on").click()
    paused.click("Step forwards")
    paused.wait_until(f"run.sim.time > {time_before}")


def test_a_phone_is_told_that_it_is_too_small_until_it_is_turned(paused):
    notice = paused.page.get_by_role("dialog", name="This screen is too small")
    for width, height, state in ((390, 750, "visible"), (750, 340, "hidden")):
        paused.page.set_viewport_size({"width": width, "height": height})
        notice.wait_for(state=state)
    paused.page.set_viewport_size(SMALL)


_IS_HELD = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def test_leaving_warns_only_while_something_would_be_lost(paused):
    assert not paused.page.evaluate(_IS_HELD)
    paused.click("Export")
    assert paused.page.evaluate(_IS_HELD)


def test_leaving_a_world_that_has_been_changed_is_asked_about(new_context, address):
    pupil = Pupil(open_solar(new_context(), address))
    assert not pupil.page.evaluate(_IS_HELD)
    pupil.click("Make the Sun heavier")
    pupil.wait_until("run.changed")
    assert pupil.page.evaluate(_IS_HELD)


def test_a_closed_run_is_freed_before_the_next_has_grown(new_context, address):
    pupil = Pupil(open_solar(new_context(), address))
    for source in ("halley", "lesson-05-kepler-2", "sky"):
        pupil.ask("setattr(tab, 'closed', __import__('weakref').ref(run.sim))")
        pupil.ask(f"app.open({source!r})")
        pupil.wait_until(f"run.scenario.name == {source!r} and not window.jobs.pending")
        pupil.settle()
        assert pupil.ask("tab.closed() is None"), source
