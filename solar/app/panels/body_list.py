"""The list of bodies that floats over the scene."""

from functools import partial

import numpy as np
from pygame import Rect

from solar.app.open_run import OpenRun
from solar.base.arrays import Ints
from solar.scenarios.starlight import present_look
from solar.ui.buttons import LIST_ROW, ListRow
from solar.ui.controls import Button
from solar.ui.form import Form

MOST_LISTED = 1000
_HANDFUL, _CROWD = 3, 50  # more than these start folded, in a narrow scene and in a roomy one
_SEARCHABLE = 15  # with more bodies than this, there is a search box


class BodyList:
    def __init__(self, run: OpenRun) -> None:
        self.run = run
        self.roomy = self.tall = True  # the scene
        self._opened: bool | None = None  # None: as room allows
        self._search = ""
        self._found: tuple[object, Ints] = (None, np.zeros(0, np.int64))

    def build(self, form: Form) -> None:
        run, bodies = self.run, self.run.sim.bodies
        if not self._header(form, len(bodies)):
            return
        if len(bodies) > _SEARCHABLE or self._search:
            search = partial(setattr, self, "_search")
            form.field("find", "Find a body", self._search, search, placeholder="Find…", live=True)
        rows = self._rows()
        if not len(rows):
            form.text("None by that name." if self._search else "None yet.", "muted", "small", 0.5)
            return
        if len(rows) >= MOST_LISTED and len(rows) < len(bodies):
            form.text(f"The {MOST_LISTED:,} most massive", "muted", "small", 0.5)
        ids = bodies.ids[rows]
        at = next(iter(np.flatnonzero(ids == run.selected).tolist()), None)

        def row(index: int) -> ListRow:
            colour = present_look(bodies, int(rows[index])).colour
            return ListRow(ids[index], bodies.names[rows[index]], colour=colour)

        def pick(index: int) -> None:
            run.select(body := int(ids[index]))
            if run.view.options.camera.focus:
                run.view.follow(body)

        height = LIST_ROW * max(1, min(len(rows), int(form.room // LIST_ROW)))
        form.rows("list", "Body list", len(rows), row, at, pick, height, self._go_to_selected)

    def _header(self, form: Form, count: int) -> bool:
        fits = count <= (_CROWD if self.roomy else _HANDFUL if self.tall else 0)
        opened = fits if self._opened is None else self._opened
        px, rect = form.paint.px, form.take(24)
        tip = "Click a body to select it; double-click to fly to it"
        fold = partial(setattr, self, "_opened", not opened)
        button = form.add(Button("bodies", "Bodies", rect, fold, expanded=opened, tip=tip))
        words = Rect(rect.x + px(8), rect.y, rect.width - px(32), rect.height)
        form.write("Bodies", words, "accent" if form.hovered(button) else "text", "strong")
        form.write(f"{count:,}", words, "muted", "small", 1)
        form.paint.icon("up" if opened else "down", (rect.right - px(12), rect.centery), "muted", 16)
        form.space(-3 if opened else 0)
        return opened

    def _rows(self) -> Ints:
        """Those that match the search; of a crowd, the most massive and the selected."""
        run, bodies, wanted = self.run, self.run.sim.bodies, self._search.strip().casefold()
        key = (run.sim.revision, len(bodies), wanted)
        if key != self._found[0]:
            rows = np.arange(len(bodies))
            if wanted:
                rows = rows[[wanted in name.casefold() for name in bodies.names]]
            if len(rows) > MOST_LISTED:
                rows = rows[np.argpartition(-bodies.masses[rows], MOST_LISTED)[:MOST_LISTED]]
                rows = rows[np.lexsort((rows, -bodies.masses[rows]))]
            self._found = (key, rows)
        rows = self._found[1]
        if run.selected is None or wanted or (row := bodies.row_of(run.selected)) in rows:
            return rows
        return np.concatenate([[row], rows])

    def _go_to_selected(self) -> None:
        if self.run.selected is not None:
            self.run.view.close_up(self.run.selected)
