"""Where everything goes: bars above and below, tabs on the right, docks, and the scene in what is left."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from solar.app.features import Dock, Tab
from solar.app.panels import scene_buttons, time_bar, top_bar
from solar.app.panels.body_list import BodyList
from solar.ui.form import Form
from solar.ui.panel import Panel
from solar.ui.theme import themes

if TYPE_CHECKING:
    from solar.app.app import App

_TOP, _BOTTOM, _SIDE, _LIST, _MARGIN = 44, 52, 320, 168, 10
_LEAST_WIDTH, _LEAST_HEIGHT = 800, 470
_ROOMY = 620  # in a narrower scene than this, the body list starts folded


class Workspace:
    def __init__(self, app: App) -> None:
        self.app, desk = app, app.desk
        self.scene = Rect(0, 0, 1, 1)
        self.tab = ""  # the title of the one on show
        self.side_open = True
        self._top = Panel(desk, "top bar", partial(top_bar.build, app), padding=(8, 7), border="bottom")
        self._time = Panel(
            desk, "time bar", partial(time_bar.build, app), padding=(10, 11), period=0.05, border="top"
        )
        self._camera = Panel(
            desk, "camera", partial(scene_buttons.build, app), anchor=1, padding=(3, 3), period=60
        )
        self._tabs: list[Tab] = []

    def begin(self) -> None:
        """A new run has its own panels."""
        self._pages: dict[str, Panel] = {}
        self._docks: dict[str, Panel] = {}
        self.body_list = BodyList(self.app)
        self._list = Panel(
            self.app.desk, "bodies", self.body_list.build, anchor=0, padding=(6, 5), period=0.5
        )
        self.arrange()

    def show_tab(self, title: str) -> None:
        self.tab, self.side_open = title, True

    def toggle_side(self) -> None:
        self.side_open = not self.side_open

    def arrange(self) -> bool:
        """Place every panel, and say whether the scene has moved or changed its look."""
        app, desk, px = self.app, self.app.desk, self.app.desk.px
        before = (self.scene, desk.theme, desk.scale)
        docks = [dock for feature in app.features for dock in feature.docks()]
        least_width = _LEAST_WIDTH + sum(dock.size * 0.65 for dock in docks if dock.side == "left")
        scale = app.display.scale(app.preferences.text_size, (least_width, _LEAST_HEIGHT))
        desk.restyle(app.display.surface.get_rect(), themes()[app.preferences.theme], scale)
        free = desk.rect.copy()
        top = self._top.place(_cut(free, "top", px(_TOP)))
        time = self._time.place(_cut(free, "bottom", px(_BOTTOM)))
        side = self._side_panel(free)
        docked = [self._dock(dock, free) for dock in sorted(docks, key=lambda dock: dock.side != "left")]
        self.scene = free
        floating = self._floating(free.inflate(-2 * px(_MARGIN), -2 * px(_MARGIN)))
        clear_of_list = desk.overlays.toast_area = free.copy()
        if self._list in floating and free.width >= px(_ROOMY):
            _cut(clear_of_list, "left", px(_MARGIN + _LIST))
        elif self._list in floating:
            _cut(clear_of_list, "top", min(px(_MARGIN) + self._list.rect.height, free.height // 3))
        desk.show([top, *docked, *floating, *side, time])
        app.view.theme, app.view.ui_scale = "light" if desk.theme.light else "dark", desk.scale
        app.view.keep_clear = [panel.rect.move(-free.x, -free.y) for panel in floating]
        return before != (self.scene, desk.theme, desk.scale)

    def _side_panel(self, free: Rect) -> list[Panel]:
        self._tabs = [tab for feature in self.app.features for tab in feature.tabs()]
        if not (self._tabs and self.side_open):
            return []
        if all(tab.title != self.tab for tab in self._tabs):
            self.tab = self._tabs[0].title
        if self.tab not in self._pages:  # one name for all, so that the focus stays on the row of tabs
            page = Panel(
                self.app.desk, "side", self._fill_page, self._row_of_tabs, padding=(14, 8), border="left"
            )
            self._pages[self.tab] = page
        return [self._pages[self.tab].place(_cut(free, "right", self.app.desk.px(_SIDE)))]

    def _row_of_tabs(self, form: Form) -> None:
        icons: dict[str, str] = {}
        for tab in self._tabs:
            icons.setdefault(tab.title, tab.icon)
        form.tabs("Tabs", icons, self.tab, self.show_tab)

    def _fill_page(self, form: Form) -> None:
        for tab in self._tabs:
            if tab.title == self.tab:
                tab.build(form)

    def _dock(self, dock: Dock, free: Rect) -> Panel:
        desk, left = self.app.desk, dock.side == "left"
        if dock.name not in self._docks:
            self._docks[dock.name] = Panel(desk, dock.name, dock.build, border="right" if left else "top")
        panel = self._docks[dock.name]
        panel.build, panel.header, panel.period = dock.build, dock.header, dock.period
        most = (free.width if left else free.height) * 0.48
        return panel.place(_cut(free, dock.side, min(desk.px(dock.size), int(most))))

    def _floating(self, inner: Rect) -> list[Panel]:
        px = self.app.desk.px
        above_captions = max(px(60), inner.height - px(56))  # the view has its badge and scale bar down there
        camera = self._camera.place(Rect(inner.right - px(36), inner.y, px(36), above_captions))
        if self.app.stage.sim is None:
            return [camera]
        self.body_list.roomy = inner.width >= px(_ROOMY)
        return [self._list.place(Rect(inner.topleft, (px(_LIST), min(above_captions, px(400))))), camera]


def _cut(free: Rect, side: str, size: int) -> Rect:
    """Take a strip off one side of `free`."""
    across = side in ("left", "right")
    size = min(size, (free.width if across else free.height) - 1)
    strip = Rect(free.topleft, (size, free.height) if across else (free.width, size))
    setattr(strip, side, getattr(free, side))
    free.size = (free.width - size, free.height) if across else (free.width, free.height - size)
    free.move_ip(size * (side == "left"), size * (side == "top"))
    return strip
