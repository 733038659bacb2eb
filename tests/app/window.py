"""The real window, on SDL's dummy screen, with a user in front of it."""

import pygame

from solar.app.app import App
from solar.app.display import Display
from solar.app.loop import Loop
from solar.app.registry import FEATURES, STAGES
from solar.app.stage import stage_for
from solar.files import load_scenario
from tests.ui.user import User


class Window(User):
    """No time passes except in `wait`. Automatic export is off unless asked for, since it is slow."""

    def __init__(self, folder, source="solar-system", size=(1280, 720), export=False, **options):
        self.app = App(Display(size), folder / "home", folder / "out", STAGES, FEATURES, export)
        self.loop, self.now = Loop(self.app), self.app.desk.clock()
        self.app.desk.clock = lambda: self.now
        super().__init__(self.app.desk, lambda: self.loop.frame(0.0))
        if source == "solar-system":
            options.setdefault("date", "2000-01-01T12:00")
        self.app.begin(stage_for(load_scenario(source, **options), STAGES))
        self.app.playback.pause()
        pygame.event.clear()
        self.frame()

    @property
    def sim(self):
        return self.app.sim

    def wait(self, seconds, fps=10):
        """Let real time pass, on a computer that always keeps up."""
        for _ in range(round(seconds * fps)):
            self.now += 1 / fps
            self.app.playback.budget = float("inf")
            self.loop.frame(1 / fps)
        self.app.refresh()
        self.frame()

    def settle(self):
        """Let background work finish."""
        self.app.jobs.wait()
        self.frame()

    def pixel_of(self, name):
        x, y, _ = self.app.view.body_on_screen(self.sim.bodies.id_of(name))
        return round(x) + self.app.workspace.scene.x, round(y) + self.app.workspace.scene.y

    def close(self):
        self.app.sessions.close()
        self.app.exports.exporter.close()
        self.app.display.close()
