"""From nothing to a running window, and back. Slow imports wait for the loading screen."""

from __future__ import annotations

import gc
import signal
import sys
from collections.abc import Callable
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from solar.app import splash
from solar.app.display import DesktopDisplay
from solar.platform.folders import home_folder
from solar.platform.storage import Storage
from solar.work.preferences import Preferences

if TYPE_CHECKING:
    from solar.app.app import App
    from solar.app.exports import Automatic
    from solar.app.model import PlayableModel
    from solar.export.folder import ExportedFiles
    from solar.scenarios import Scenario
    from solar.simulation.simulation import Simulation


def launch(
    load: Callable[[], tuple[Scenario, Simulation | None]],
    size: tuple[int, int] | None,
    fps: float | None,
    frames: int | None,
    folder: Path,
    export: Automatic,
) -> ExportedFiles | None:
    """Run the window until it closes, or for so many frames. Returns the files that it last wrote."""
    sys.setswitchinterval(0.0005)  # a frame yields to a busy thread dozens of times, for this long each
    storage = Storage(home_folder())
    preferences = Preferences.load(storage)
    with closing(DesktopDisplay(size or (preferences.width, preferences.height), fit=not size)) as display:
        if preferences.full_screen and not size:
            display.set_full_screen(True)
        if not splash.load(display, preferences, lambda: import_module("solar.app.app"), lambda: None):
            return None
        from solar.app.app import App
        from solar.app.registry import model_for
        from solar.app.window import Window
        from solar.files import load_scenario
        from solar.files.questions import FileQuestion
        from solar.kernels.compiler import BackgroundCompiler
        from solar.work.store import Store

        questions: list[FileQuestion] = []

        def prepare() -> PlayableModel:
            compiler.wait_for_cached_picture()
            gc.freeze()  # so that collecting is quick. A run that was open by now would be kept for ever
            try:
                return model_for(*load())
            except FileQuestion as question:
                if frames is not None:  # nobody is there to answer
                    raise
                questions.append(question)
                return model_for(load_scenario())

        with closing(BackgroundCompiler()) as compiler:
            if (model := splash.load(display, preferences, prepare, lambda: compiler.status)) is None:
                return None
            app = App(Window(display, Store(storage), folder, lambda: compiler.status), model, export)
            with closing(app.exports.exporter):
                app.introduce()
                for question in questions:
                    app.refused(question)
                _run(app, display, fps, frames)
        if not (size or display.full_screen):
            app.window.prefer(width=display.window.size[0], height=display.window.size[1])
        return app.exports.saved


def _run(app: App, display: DesktopDisplay, fps: float | None, frames: int | None) -> None:
    from solar.app import crash
    from solar.app.loop import SCRIPTED_FRAME, Loop

    loop = Loop(app)
    # Ctrl-C ends the run as closing the window does: between frames, while the simulation is whole.
    usual = signal.signal(signal.SIGINT, lambda *_: setattr(loop, "interrupted", True))
    try:
        if frames is None:
            app.workspace.suggestions.welcome()
            app.offer_recovery()
            loop.run(display.refresh_rate if fps is None else fps)
        else:
            loop.run_frames(frames, 1 / SCRIPTED_FRAME if fps is None else fps)
    except Exception as error:
        crash.save_and_log(error, app)
        raise SystemExit(1) from None
    finally:
        signal.signal(signal.SIGINT, usual)
    if app.window.running:
        app.exports.finish(app.run)
    app.close()
