"""Real keys in a real window, which alone shows what SDL reports on each keyboard layout."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pygame
import pytest

from solar.base.constants import DAY
from tests.app.window import WindowUser


@pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))), reason="needs X's tools")
def test_the_signs_in_the_help_work_on_us_german_and_french_keyboards(tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            screen = {"DISPLAY": f":{int(server.stdout.readline())}", "SDL_VIDEODRIVER": "x11"}
            script = [sys.executable, "-m", __name__, str(tmp_path)]
            subprocess.run(
                script, env=os.environ | screen, cwd=Path(__file__).parents[2], check=True, timeout=120
            )
        finally:
            server.terminate()


def press(window, key, outcome):
    subprocess.run(["xdotool", "key", key], check=True)
    give_up = time.monotonic() + 10
    while not outcome():
        assert time.monotonic() < give_up, f"{key} did not do as the help says"
        time.sleep(0.02)
        window.frame()


def try_the_signs(window):
    sim, playback, popups = window.sim, window.run.playback, window.gui.popups
    speed = playback.speed
    press(window, "less", lambda: sim.time == 0)
    press(window, "greater", lambda: sim.time == 100 * DAY)
    press(window, "comma", lambda: sim.time == 100 * DAY - playback.step)
    press(window, "period", lambda: sim.time == 100 * DAY)
    press(window, "bracketright", lambda: playback.speed == 2 * speed)
    press(window, "bracketleft", lambda: playback.speed == speed)
    press(window, "question", lambda: popups.dialog)
    press(window, "Escape", lambda: not popups.dialog)


def try_each_layout(folder):
    window = WindowUser(folder, size=(1024, 600))
    window.sim.advance(100 * DAY)
    window.enter("Mass", "x1")  # leaving a field must not switch the signs off
    window.drag((window.scene.centerx, window.scene.bottom - 80))
    subprocess.run(["xdotool", "mousemove", "400", "300", "key", "shift"], check=True)
    window.app.window.display.window.focus()
    for layout in ("us", "de", "fr"):
        subprocess.run(["setxkbmap", layout], check=True)
        pygame.event.pump()
        try_the_signs(window)
    window.close()


if __name__ == "__main__":
    try_each_layout(Path(sys.argv[1]))
