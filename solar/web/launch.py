"""Solar in a browser's tab. main.js makes one `Tab`, and calls its `frame` whenever there is cause."""

import gc
import os
import weakref
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import pygame

from solar.app import crash, shortcuts
from solar.app.app import App
from solar.app.loop import Loop
from solar.app.registry import model_for
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.files import load_scenario
from solar.platform.downloads import NotDownloaded
from solar.registry import parts
from solar.ui import controls, paint
from solar.web import events, jobs
from solar.web.display import PageDisplay
from solar.web.files import RESULTS, BrowserFiles
from solar.web.fonts import DeviceFont
from solar.web.links import Links
from solar.web.mirror import Mirror
from solar.web.storage import BrowserStorage
from solar.work.store import Store


class Tab:
    def __init__(self, page: Any) -> None:
        """`page` has an object from each of the page's modules."""
        self._page = page
        jobs.install(page.jobs)
        os.environ["SDL_VIDEODRIVER"] = "dummy"  # the canvas and the events are ours
        pygame.display.init()
        controls.HAS_CMD_KEY = page.hasCmdKey
        paint.other_fonts = lambda size: [DeviceFont(page.deviceFont(size))]
        self.display, self.pointers = PageDisplay(page.display), events.Pointers()
        storage = BrowserStorage(page.storage)
        self.window = Window(self.display, Store(storage), RESULTS, files=partial(BrowserFiles, page.files))
        self.files, self.links = cast(BrowserFiles, self.window.files), Links(page.files, self.window)
        parts("panels")  # to import them
        gc.freeze()  # so that collecting is quick. A run that was open by now would be kept for ever
        try:
            self._begin(self.links.source())
        except SolarError as error:
            self._begin(None)
            self.app.refused(error)
        if storage.warning:
            cure = "Before you close this tab, download it with File, Save session."
            self.window.toast(f"{storage.warning} {cure}", "warning", topic="storage", stay=True)

    def _begin(self, source: str | Path | None) -> None:
        self.app = App(self.window, model_for(load_scenario(source) if source else load_scenario()), "never")
        self.loop, self.mirror = Loop(self.app), Mirror(self.app, self._page.mirror)
        self._last_run = weakref.ref(self.app.run)
        self.app.introduce()
        self.app.workspace.suggestions.welcome()

    def _open_what_is_given(self) -> None:
        try:
            self.files.poll()
            self.links.poll(self.app)
        except SolarError as error:
            self.window.fail(error)

    def _free_closed_runs(self) -> None:
        """Before the new run grows, since WebAssembly never gives memory back. A run is full of cycles."""
        if self._last_run() is not self.app.run:
            self._last_run = weakref.ref(self.app.run)
            gc.collect()

    def frame(self) -> bool:
        """Whether another is wanted at once."""
        self._free_closed_runs()
        try:
            self._open_what_is_given()
            self.loop.timed_frame()
            self.mirror.update()
        except NotDownloaded as error:  # while a panel was being built
            crash.recover(self.app)
            self.window.fail(error)
        except Exception as error:
            with suppress(Exception):
                self.app.run.work.save()
            self._page.tellOfError(crash.report_on(error, self.app))
            return False
        return self.loop.busy

    def carry_on(self) -> None:
        crash.recover(self.app)

    def download_session(self) -> bool:
        """After an error, when no frame or job can be relied on. False if the session could not be had."""
        if session := crash.save_session(self.app, "rescued"):
            self.window.files.hand_over(session)
        return session is not None

    def would_lose_work(self) -> bool:
        """No session is autosaved here. A lesson keeps its answers, and sets its own world up again."""
        window, run = self.window, self.app.run
        is_own_world = run.changed and not run.work.progress
        return bool(is_own_world or window.store.unsaved or window.jobs.saving or self.app.exports.writing)

    def key(self, event: Any) -> bool:
        """Whether it is Solar's, so that the browser must do nothing with it."""
        key = events.key_event(event)
        events.post_key(key, event.repeat)
        if not key.mod & (controls.COMMAND | pygame.KMOD_ALT):
            return key.key != pygame.K_UNKNOWN
        if key.mod & pygame.KMOD_ALT and event.key.startswith("Arrow"):  # Back and Forward
            return False
        return shortcuts.pressed(self.app.shortcuts(), key) is not None
