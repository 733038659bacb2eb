"""Saving the session: on request, every minute, and so that a crash loses next to nothing."""

from __future__ import annotations

import secrets
import sqlite3
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solar.app.jobs import in_thread
from solar.base.errors import SolarError
from solar.files import load_scenario, write_session

if TYPE_CHECKING:
    from solar.app.app import App

AUTOSAVE_EVERY = 60.0  # s
_MOST_ABANDONED = 5  # autosaves kept for windows that died


def _claim(autosave: Path) -> sqlite3.Connection:
    """Lock an autosave as a living window's. SQLite's lock works on every system, and dies with us."""
    lock = sqlite3.connect(autosave.with_suffix(".lock"), timeout=0)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def _discard(autosave: Path) -> None:
    for path in (autosave, autosave.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()


class Sessions:
    def __init__(self, app: App) -> None:
        self.app = app
        self.autosave_path = app.home / f"autosave-{secrets.token_hex(4)}.solar"
        self.folder: Path | None = None  # where a file was last opened or saved
        self._lock: sqlite3.Connection | None = None
        self._due = app.desk.clock() + AUTOSAVE_EVERY
        self._writing: list[Future[None]] = []
        self._autosaved: object = None
        self._warned = False

    def capture(self) -> Any:
        return self.app.stage.capture_session(self.app.sections())

    def _write(self, path: Path, session: Any) -> Future[None]:
        future = in_thread(partial(write_session, path, session))
        self._writing = [*(earlier for earlier in self._writing if not earlier.done()), future]
        return future

    def save(self, path: Path) -> None:
        app, self.folder = self.app, path.parent
        written = self._write(path, self.capture())
        app.jobs.watch(written, lambda _: app.toast(f"Saved {path}", "good", topic="export"), "Saving…")

    def tick(self) -> None:
        if self.app.desk.clock() >= self._due and all(future.done() for future in self._writing):
            self._due = self.app.desk.clock() + AUTOSAVE_EVERY
            self._autosave()

    def _autosave(self) -> None:
        app = self.app
        fingerprint = (id(app.stage), app.stage.time, app.gesture)
        if fingerprint == self._autosaved:
            return
        self._autosaved = fingerprint
        with suppress(OSError, sqlite3.Error):  # then writing fails too, and says why
            app.home.mkdir(parents=True, exist_ok=True)
            self._lock = self._lock or _claim(self.autosave_path)
        app.jobs.watch(self._write(self.autosave_path, self.capture()), lambda _: None, failed=self._warn)

    def _warn(self, _error: SolarError) -> None:
        if not self._warned:
            self._warned = True
            self.app.toast(
                f"Solar cannot autosave in {self.app.home}. Keep your work with File, Save.", "warning"
            )

    def _abandoned(self) -> list[Path]:
        """Autosaves whose windows are gone, the newest first."""
        found = {}
        for path in self.app.home.glob("autosave-*.solar"):
            with suppress(OSError, sqlite3.Error), closing(_claim(path)):
                found[path] = path.stat().st_mtime
        return sorted(found, key=found.__getitem__, reverse=True)

    def offer_recovery(self) -> None:
        app, abandoned = self.app, self._abandoned()
        for path in abandoned[_MOST_ABANDONED:]:
            _discard(path)
        if abandoned:
            path = abandoned[0]
            when = datetime.fromtimestamp(path.stat().st_mtime)
            recover = partial(app.replace_run, partial(load_scenario, path), partial(self._recovered, path))
            text = f"Solar did not close properly. Your session from {when:%H:%M on %d %b} was saved."
            actions = {"Recover it": recover, "Discard it": partial(_discard, path)}
            app.toast(text, "warning", actions, "recovery", stay=True)

    def _recovered(self, path: Path) -> None:
        """The old autosave becomes this window's, so that there is never a moment without one."""
        with suppress(OSError, sqlite3.Error):
            self._lock = self._lock or _claim(self.autosave_path)
            path.replace(self.autosave_path)
            _discard(path)
        self.app.toast("Your session is back. Press Play to go on.", "good", topic="run")

    def close(self) -> None:
        """The autosave is not needed any more, unless the run's files could not be written."""
        wait(self._writing)
        if needed := bool(self.app.exports.unsaved):
            self._autosave()
            wait(self._writing)
        if self._lock:
            self._lock.close()
        if not needed:
            _discard(self.autosave_path)
