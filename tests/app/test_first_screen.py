"""What a newcomer is offered, and that each offer gets them started."""

import pytest
from pytest import approx

from solar.base.constants import SUN_MASS
from solar.scenarios import built_in_listings

SUGGESTIONS = {"Make the Sun heavier", "Throw Earth", "Plot Kepler's law"}


def launched(open_window, *source):
    window = open_window(*source)
    window.app.introduce()
    window.app.workspace.suggestions.welcome()
    window.run.playback.play()
    window.app.window.refresh()
    window.frame()
    return window


def offered(window):
    return SUGGESTIONS & set(window.labels())


def count_controls(window):
    return len(window.gui.controls)


def test_the_first_screen_has_few_controls_and_each_can_be_used(open_window):
    """Counted in the same way, it once had 59."""
    window = launched(open_window)
    assert offered(window) == SUGGESTIONS and not window.gui.popups.toasts
    assert count_controls(window) <= 43
    assert not [control.id for control in window.gui.controls if control.disabled]
    window.click("No, thanks")
    assert not offered(window) and count_controls(window) <= 49
    assert not offered(launched(open_window))


def test_each_suggestion_does_what_it_says_and_goes(open_window):
    window = launched(open_window)
    window.click("Make the Sun heavier")
    assert window.sim.bodies.masses[0] == approx(2 * SUN_MASS, rel=1e-3)
    assert "Earth's year" in window.reads and window.run.playback.playing
    window.click("Plot Kepler's law")
    window.settle()
    assert "a³ (m³)" in window.reads and offered(window) == {"Throw Earth"}
    window.click("Throw Earth")
    assert window.run.selected == window.sim.bodies.id_of("Earth") and not window.run.playback.playing
    assert "drag the tip of its arrow" in window.reads and "Try this:" not in window.reads


def test_a_suggestion_goes_when_the_pupil_does_it_unaided(open_window):
    window = launched(open_window)
    window.enter("Mass", "x3")
    assert offered(window) == SUGGESTIONS - {"Make the Sun heavier"}
    window.press("k")
    assert offered(window) == {"Throw Earth"}


def test_suggestions_come_back_for_the_next_pupil_unless_they_were_refused(open_window):
    launched(open_window).click("Make the Sun heavier")
    window = launched(open_window)
    assert offered(window) == SUGGESTIONS
    window.click("No, thanks")
    assert not offered(launched(open_window))


def test_suggestions_wait_for_the_solar_system(open_window):
    window = launched(open_window, "halley")
    assert not offered(window) and window.run.scenario.summary in window.reads
    window.open("solar-system")
    assert offered(window) == SUGGESTIONS


def test_every_scenario_and_lesson_is_in_one_of_the_galleries(window):
    found = set()
    for gallery in ("Scenarios", "Lessons"):
        window.click(gallery)
        for group in [control.label for control in window.gui.controls if control.role == "radio"]:
            window.drag(next(c for c in window.gui.controls if c.label == group).rect.center)
            found |= {control.id for control in window.gui.controls if control.id.startswith("scenario/")}
        window.press("escape")
    assert found == {f"scenario/{listing.name}" for listing in built_in_listings()}


def test_a_scenario_that_shares_a_card_opens_from_it(window):
    window.click("Scenarios")
    window.click("Empty space")
    window.settle()
    assert window.run.scenario.name == "empty"


@pytest.mark.parametrize("name", ["galaxy-flyby", "collapse"])
def test_a_star_field_offers_nothing_that_needs_planets(open_window, name):
    window = open_window(name)
    assert not {"Sky", "Kepler plot"} & set(window.labels())
    window.click("Measure")
    window.click("More instruments")
    assert window.labels() == ["Gravity probe", "Field map", "Without my change"]
