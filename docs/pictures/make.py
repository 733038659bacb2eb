"""Redraw the README's pictures: `python -m docs.pictures.make`, from the checkout."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from solar.cli import main
from tests.app.window import WindowUser

HERE = Path(__file__).parent
RENDERS = {
    "saturn.jpg": "--focus Saturn --date 2030-01-01 --scale true",
    "earth.jpg": "--focus Earth --date 2026-06-21T11:00 --scale true",
    "flyby.jpg": "galaxy-flyby --after 600Myr --view extent=42kpc",
    "eclipse.jpg": "--place Luxor --date 2027-08-02T13:05 --focus Earth --view look_at=Sun --view field=3",
}


def photograph_window() -> None:
    with TemporaryDirectory() as folder:
        window = WindowUser(Path(folder), date="2026-01-01")
        window.run.view.patient = True
        window.run.select(window.sim.bodies.id_of("Earth"))
        window.run.playback.play()
        window.wait(75)
        pygame.image.save(window.app.window.display.surface, HERE / "window.png")
        window.close()


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    photograph_window()
    for name, arguments in RENDERS.items():
        main(["render", *arguments.split(), "--size", "640x400", "--out", str(HERE / name)])
