import pygame
import pytest

from solar.ui.desk import Desk
from solar.ui.panel import Panel
from solar.ui.theme import themes
from tests.ui.user import User


@pytest.fixture
def bench():
    """`bench(build)` is a user in front of one 300 x 300 panel. `user.now` is the desk's clock."""
    pygame.display.init()
    pygame.event.clear()

    def make(build, scale=1.0):
        def frame():
            for event in pygame.event.get():
                desk.handle(event)
            desk.update()

        desk = Desk(themes()["dark"], clock=lambda: user.now)
        user = User(desk, frame)
        user.now = 0.0
        desk.restyle(pygame.Rect(0, 0, 800, 600), desk.theme, scale)
        desk.show([Panel(desk, "bench", build).place(pygame.Rect(0, 0, desk.px(300), desk.px(300)))])
        frame()
        return user

    return make
