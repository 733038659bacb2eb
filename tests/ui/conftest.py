import pygame
import pytest

from solar.ui.gui import Gui
from solar.ui.panel import Panel
from solar.ui.theme import themes
from tests.ui.user import User


@pytest.fixture
def user_of():
    """`user_of(build)` is a user in front of one 300 x 300 panel. `user.now` is the gui's clock."""
    pygame.display.init()
    pygame.event.clear()

    def make(build, scale=1.0):
        def frame():
            for event in pygame.event.get():
                gui.handle(event)
            gui.update()

        gui = Gui(themes()["dark"], clock=lambda: user.now)
        user = User(gui, frame)
        user.now = 0.0
        gui.restyle(pygame.Rect(0, 0, 800, 600), gui.theme, scale)
        gui.show([Panel(gui, "panel", build).place(pygame.Rect(0, 0, gui.px(300), gui.px(300)))])
        frame()
        return user

    return make
