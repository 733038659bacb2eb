"""Writing the run's files when it ends or on request, while the window carries on."""

from __future__ import annotations

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame

from solar.app.desktop import open_outside
from solar.app.panels import files
from solar.app.stage import Stage
from solar.base.errors import SolarError
from solar.base.saving import saving
from solar.export import ExportedFiles, Exporter
from solar.ui.form import Form

if TYPE_CHECKING:
    from solar.app.app import App

_WRITING = "Writing the workbook…"


class _Order(NamedTuple):
    run: Any  # as captured
    keep_as: str | None
    stage: Stage  # that it was captured from


class Exports:
    def __init__(self, app: App, folder: Path, automatic: bool) -> None:
        self.app, self.folder, self.automatic = app, folder, automatic
        self.exporter = Exporter()
        self.saved: ExportedFiles | None = None  # the latest
        self.unsaved: list[_Order] = []  # those that could not be written
        self._exported: object = None
        self._closing = False
        self._problem = SolarError()

    @property
    def _writing(self) -> bool:
        return any(job.doing == _WRITING for job in self.app.jobs.pending)

    def begin(self) -> None:
        """A run in which nothing has happened yet must not push out a workbook that holds something."""
        self._exported = self._fingerprint() if self.saved or self._writing else None

    def _fingerprint(self) -> object:
        app = self.app
        work = repr([feature.state() for feature in app.features if feature.holds_work])
        return app.stage.time, list(app.stage.marks()), work

    def capture(self) -> Any:
        app = self.app
        extras = {key: value for feature in app.features for key, value in feature.export_extras().items()}
        return app.stage.capture(selected=app.selected, hidden=set(app.view.hidden), **extras)

    def export(self, keep_as: str | None = None) -> None:
        self._write(_Order(self.capture(), keep_as, self.app.stage))
        if keep_as is None:
            self._exported = self._fingerprint()

    def end_run(self) -> None:
        if self.automatic and self._fingerprint() != self._exported:
            self.export()

    def move_to(self, folder: Path) -> None:
        """Write in another folder from now on, starting with whatever could not be written."""
        self.folder, waiting, self.unsaved = folder, self.unsaved, []
        for order in waiting:
            self._write(order)
        if not waiting:
            self.app.toast(f"Results will go to {folder}.", "good", topic="export")

    def _write(self, order: _Order) -> None:
        future = self.exporter.write_run(order.run, self.folder, keep_as=order.keep_as)
        self.app.jobs.watch(future, partial(self._written, order), _WRITING, partial(self._failed, order))

    def _written(self, order: _Order, saved: ExportedFiles) -> None:
        self.saved = saved
        self.unsaved = [earlier for earlier in self.unsaved if earlier.stage is not order.stage]
        text = "\n".join([f"Saved {saved.workbook.name} in {saved.folder.resolve()}", *saved.messages])
        actions = {
            "Open workbook": partial(self._reveal, saved.workbook),
            "Show folder": partial(self._reveal, saved.folder),
        }
        self.app.toast(
            text, "warning" if saved.messages else "good", actions, "export", stay=bool(saved.messages)
        )
        if self._closing and not self._writing:
            self._close_if_all_saved()

    def _failed(self, order: _Order, error: SolarError) -> None:
        self._problem = error
        self.unsaved = [*self.unsaved[-1:], order]  # a folder holds the last two runs
        choose = partial(files.choose_folder, self.app)
        if self._closing:
            self._ask_before_closing(str(error))
        else:
            self.app.toast(str(error), "error", {"Choose another folder": choose}, "export", stay=True)

    def close_window(self) -> None:
        """Close once the run is safely written. Asking again while a question is up closes at once."""
        app = self.app
        if self._closing and app.desk.overlays.dialog:
            app.running = self._writing
            return
        app.playback.pause()
        self.end_run()
        self._closing = True
        if self._writing:
            app.desk.overlays.open_dialog("Saving your run", self._wait, on_close=self._stay)
        else:
            self._close_if_all_saved()

    def _close_if_all_saved(self) -> None:
        if self.unsaved:
            self._ask_before_closing(str(self._problem))
        else:
            self.app.running = False

    def finish(self) -> None:
        """End the run with nobody at the window: wait for its files, and raise any failure."""
        self.end_run()
        self.app.jobs.wait(_WRITING)
        if self.unsaved:
            raise self._problem

    def _stay(self) -> None:
        self._closing = False

    def _wait(self, form: Form) -> None:
        form.text(f"Solar will close when the workbook is in {self.folder.resolve()}.", "muted")

    def _ask_before_closing(self, problem: str) -> None:
        def leave() -> None:
            self.app.running = False

        def build(form: Form) -> None:
            form.text(problem)
            form.space()
            form.buttons(
                {"Choose another folder": partial(files.choose_folder, self.app), "Close anyway": leave}
            )

        self.app.desk.overlays.open_dialog("Your run is not saved", build, on_close=self._stay)
        self._closing = True

    def show_folder(self) -> None:
        if not self.folder.is_dir():
            raise SolarError(f"Nothing is in {self.folder.resolve()} yet. Press Export first.")
        self._reveal(self.folder)

    def _reveal(self, path: Path) -> None:
        self.app.jobs.start(partial(open_outside, path), lambda _: None)

    def screenshot(self) -> None:
        """The scene alone, without the panels, for a slide."""
        app = self.app
        picture = pygame.Surface(app.workspace.scene.size, 0, 32)
        app.view.keep_clear = []
        app.view.draw(picture, app.stage.sim, 1e-6)  # with no time at all, it would finish any glide
        path = self.folder / f"solar-{datetime.now():%Y%m%d-%H%M%S-%f}"[:-4]

        def write() -> Path:
            with saving(path.with_suffix(".png")) as file:
                pygame.image.save(picture, file, "picture.png")
            return path.with_suffix(".png").resolve()

        def tell(written: Path) -> None:
            app.toast(
                f"Saved {written}", "good", {"Open picture": partial(self._reveal, written)}, "screenshot"
            )

        app.jobs.start(write, tell)
