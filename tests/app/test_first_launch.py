"""The window while kernels are still being compiled. Here the test says when each group is ready."""

import pygame
import pytest

from solar.kernels import readiness
from solar.scenarios import random_meteors


@pytest.fixture
def compiled(window):
    """Every group is pending until this is called."""

    def finish():
        window.compiler_status = None
        readiness.pending.clear()

    readiness.pending.extend(["meteors", "crowds"])
    window.compiler_status = (0.25, "Getting ready for meteors")
    window.frame()
    yield finish
    finish()


def test_one_line_follows_the_compiler_even_when_paused_and_then_goes(window, compiled):
    assert "Getting ready for meteors" in window.reads
    window.compiler_status = (0.5, "Getting ready for crowds")
    window.frame()
    assert "Getting ready for crowds" in window.reads
    compiled()
    window.frame()
    assert "Getting ready" not in window.reads


def test_the_line_covers_no_other_panel(window, compiled):
    (line,) = (panel for panel in window.gui.panels if panel.name == "progress")
    assert [panel for panel in window.gui.panels if panel.rect.colliderect(line.rect)] == [line]


@pytest.mark.parametrize("source", ["solar-system", "lesson-07-weigh-jupiter"])
@pytest.mark.parametrize("text_size", [1.0, 1.5])
def test_the_line_is_whole_and_clear_of_the_scene_on_the_smallest_screen(open_window, source, text_size):
    window = open_window(source, (1024, 600))
    window.app.window.prefer(text_size=text_size)
    window.app.workspace.suggestions.welcome()
    words = "Getting ready for the other integrators. This happens only once."
    window.compiler_status = (0.25, words)
    window.frame()
    (line,) = (panel for panel in window.gui.panels if words in panel.words)
    assert not line.rect.colliderect(window.scene)
    assert not line.scroll.limit


def test_edits_wait_for_their_kernels_while_the_sliders_work(window, compiled):
    window.enter("Mass", "x2")
    window.click("Add")
    for button in ("+1,000", "+1,000"):
        window.click(button)
    window.wait(1)
    assert (window.sim.meteor_count, len(window.sim.changes)) == (0, 1)
    assert "as soon as" in window.reads
    compiled()
    window.wait(1)
    assert window.sim.meteor_count == 2000 and "as soon as" not in window.reads
    assert len({tuple(place) for place in window.sim.world.meteors.positions}) == 2000
    window.click("Undo")
    assert window.sim.meteor_count == 1000


def test_a_waiting_edit_can_be_cancelled(window, compiled):
    window.press("m")
    window.click("Cancel")
    compiled()
    window.wait(1)
    assert window.sim.meteor_count == 0


def test_time_stands_at_a_timed_edit_until_its_kernels_are_ready(window, compiled):
    window.sim.schedule(due := window.sim.time + 60, random_meteors(window.sim.world, 10))
    window.run.playback.play()
    window.run.playback.budget = 60.0  # the test's own frames have no limit, and so would compile
    window.loop.frame(0.1)
    assert (window.sim.time, window.sim.meteor_count) == (due, 0)
    compiled()
    window.wait(1)
    assert window.sim.time > due and window.sim.meteor_count == 10


def test_a_galaxy_opens_when_its_kernels_are_ready(window, compiled):
    window.app.open("galaxy-flyby")
    window.wait(1)
    assert window.run.scenario.name == "solar-system" and "Getting ready" in window.reads
    compiled()
    window.settle()
    assert window.run.scenario.name == "galaxy-flyby"


def test_the_window_closes_at_once_while_a_galaxy_is_waiting(window, compiled):
    window.app.open("galaxy-flyby")
    window.post(pygame.QUIT)
    assert not window.app.window.running
