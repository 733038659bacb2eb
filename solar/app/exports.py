"""Writing the run's files when it ends or on request, while the window carries on."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pygame

from solar.app.open_run import OpenRun
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.base.saving import saving
from solar.export.folder import WORKBOOK, ExportedFiles, new_folder
from solar.export.jobs import write_run
from solar.platform.runner import Job
from solar.platform.worker import WorkerDied
from solar.ui.controls import Offer

Automatic = Literal["always", "outside lessons", "never"]  # when a run that ends is written


class _Order(NamedTuple):
    run: OpenRun
    captured: Any
    asked: bool  # for by pressing Export
    only_watched: bool = False


def _fingerprint(run: OpenRun) -> object:
    return run.model.time, list(run.model.marks()), repr(run.work.sections())


def _own_folder(run: OpenRun, results: Path) -> Path:
    if run.export_folder is None or run.export_folder.parent != results:
        run.export_folder = new_folder(results, run.scenario.title)
    return run.export_folder


class Exports:
    def __init__(self, window: Window, automatic: Automatic) -> None:
        self.window, self.files, self.automatic = window, window.files, automatic
        self.exporter = window.jobs.worker
        self.saved: ExportedFiles | None = None  # the latest
        self.unsaved: list[_Order] = []  # those that could not be written
        self.problem = SolarError()  # why not
        self._exported: object = None
        self._latest: Job[ExportedFiles] | None = None  # they are done in order

    @property
    def writing(self) -> bool:
        return any(watched.job is self._latest for watched in self.window.jobs.pending)

    def begin(self, run: OpenRun) -> None:
        """A run in which nothing has happened yet must not push out a workbook that holds something."""
        self._exported = _fingerprint(run) if self.saved or self.writing else None

    def forget(self) -> None:
        """Write this run when it ends, even if nothing more happens in it."""
        self._exported = None

    def export(self, run: OpenRun) -> None:
        """In a folder of the run's own, which later runs leave alone."""
        self._write(_Order(run, run.capture(), asked=True))

    def end_run(self, run: OpenRun) -> None:
        run.export_folder = None  # a lesson that is started again must not replace its answers
        wanted = self.automatic == "always" or (
            self.automatic == "outside lessons" and not run.scenario.lesson
        )
        if wanted and _fingerprint(run) != self._exported:
            self._write(_Order(run, run.capture(), asked=False, only_watched=not run.changed))
            self._exported = _fingerprint(run)

    def choose_folder(self, then: Callable[[], object] = lambda: None) -> None:
        """Write in another folder from now on, starting with whatever could not be written."""

        def chosen() -> None:
            if not self.unsaved:
                self.window.toast(f"Results will go to {self.files.results}.", "good", topic="export")
            self._try_again()
            then()

        self.files.choose_results(chosen)

    def _try_again(self) -> None:
        waiting, self.unsaved = self.unsaved, []
        for order in waiting:
            self._write(order)

    def _write(self, order: _Order) -> None:
        folder, workbook = self.files.results.absolute(), WORKBOOK
        if order.asked:
            try:
                folder = _own_folder(order.run, folder)
            except SolarError as error:
                self._failed(order, error)
                return
            workbook = f"{folder.name}.xlsx"  # Excel will not open two workbooks of one name
        self._latest = self.exporter.start(write_run, order.captured, folder, workbook, order.only_watched)
        written, failed = partial(self._written, order), partial(self._failed, order)
        self.window.jobs.watch(self._latest, written, "Writing the workbook…" if order.asked else "", failed)

    def _written(self, order: _Order, saved: ExportedFiles) -> None:
        self.saved = saved
        self.unsaved = [earlier for earlier in self.unsaved if earlier.run is not order.run]
        if order.asked or saved.messages:  # which tell of a file that is not where it would be looked for
            self._offer_to_open(saved)

    def _offer_to_open(self, saved: ExportedFiles) -> None:
        self.files.announce(
            saved.workbook,
            *saved.messages,
            to_open="Open workbook",
            extras=("the plots and CSV", saved.paths[1:]),
            ink="warning" if saved.messages else "good",
            topic="export",
            stay=bool(saved.messages),
        )

    def _failed(self, order: _Order, error: SolarError) -> None:
        self.problem = error
        waiting = [*self.unsaved, order]
        self.unsaved = ([one for one in waiting if not one.only_watched] or waiting)[-2:]  # as a folder holds
        cure: Offer = ("folder", "Choose another folder", self.choose_folder)
        if isinstance(error, WorkerDied) or not self.files.has_folders:
            cure = ("again", "Try again", self._try_again)
        self.window.toast(str(error), "error", [cure], "export", stay=True)

    def finish(self, run: OpenRun) -> None:
        """End the run with nobody at the window: wait for its files, and raise any failure."""
        self.window.gui.popups.close_dialog()  # which stops any marking
        self.end_run(run)
        self.exporter.close()
        self.window.jobs.poll()
        if self.unsaved:
            raise self.problem

    def show_folder(self) -> None:
        if not self.files.results.is_dir():
            raise SolarError(f"Nothing is in {self.files.results.resolve()} yet. Press Export first.")
        self.files.open_outside(self.files.results)

    def screenshot(self, run: OpenRun) -> None:
        """The scene alone, without the panels, for a slide."""
        window = self.window
        picture = pygame.Surface(window.scene.size, 0, 32)
        run.view.keep_clear = []
        run.view.draw(picture, run.model.sim, 1e-6)  # with no time at all, it would finish any glide
        path = self.files.results.resolve() / (f"solar-{datetime.now():%Y%m%d-%H%M%S-%f}"[:-4] + ".png")

        def write() -> None:
            with saving(path) as file:
                pygame.image.save(picture, file, "picture.png")

        self.files.save(
            write, lambda _: self.files.announce(path, to_open="Open picture", topic="screenshot")
        )
