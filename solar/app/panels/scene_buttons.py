"""The camera's buttons, for a touch-screen or anyone without a wheel."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from solar.ui.form import Form

if TYPE_CHECKING:
    from solar.app.app import App


def build(app: App, form: Form) -> None:
    form.button("Zoom in", partial(app.view.zoom, 1.6), "plus", look="flat")
    form.space(-4)
    form.button("Zoom out", partial(app.view.zoom, 1 / 1.6), "minus", look="flat")
    form.space(-4)
    form.button("Show all", app.view.show_all, "frame", "bring every body into the picture (A)", "flat")
