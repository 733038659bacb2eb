import sys
from contextlib import closing

import pygame
import pytest

from solar.ui.paint import Painter
from tests.app.window import WindowUser


@pytest.mark.parametrize(("system", "right", "wrong"), [("darwin", "Cmd", "Ctrl"), ("win32", "Ctrl", "Cmd")])
def test_tooltips_menus_and_help_name_this_systems_key(tmp_path, monkeypatch, system, right, wrong):
    drawn, draw = [], Painter.text
    monkeypatch.setattr(
        Painter, "text", lambda self, text, *a, **k: drawn.append(text) or draw(self, text, *a, **k)
    )
    with closing(WindowUser(tmp_path)) as user, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        gui = user.gui
        painter = Painter(pygame.Surface((1280, 720)), (0, 0), gui.theme, gui.scale)
        for control in list(gui.controls):
            gui.popups.draw_tooltip(painter, control)
        assert f"({right}+E)" in " ".join(drawn)
        user.click("File")
        assert f"{right}+O" in drawn
        user.press("escape")
        user.press("f1")
        assert f"{right}+Y" in drawn
    assert [text for text in drawn if wrong in text] == []
