"""Where everything goes: bars above and below, tabs on the right, docks, and the scene in what is left."""

from functools import partial

from pygame import Rect

from solar.app.features import Dock, Tab
from solar.app.open_run import OpenRun
from solar.app.panels.body_list import BodyList
from solar.app.panels.suggestions import Suggestions
from solar.app.pointer import BUTTON_ZOOM
from solar.app.window import Window
from solar.ui.buttons import ListRow
from solar.ui.form import Form
from solar.ui.layout import FILL
from solar.ui.panel import Build, Panel
from solar.ui.theme import themes

_TOP, _BOTTOM, _SIDE, _LIST, _MARGIN = 44, 52, 320, 168, 10
_LEAST_WIDTH, _LEAST_WIDTH_WITH_DOCK, _LEAST_HEIGHT = 800, 850, 470
_MOST_SHARE = {"left": 0.31, "bottom": 0.48}  # that a dock may take, of the window's width or the free height
_ROOMY = 620  # in a narrower scene than this, the body list starts folded
_TALL = 280  # and in one that is also lower than this, even a short list does
_HOLDS_BOTH = 600  # in a lower Body tab, a message would push the sliders out of sight
_NARROW, _UPRIGHT = 360, 950  # rather than leave so narrow a scene in so tall a window, tabs go below it
_UPRIGHT_SHARE = 0.38  # of the scene's height, that they then take
_FIRST_TABS = ("scenario", "body", "add")  # the others follow in the order of their features


class Workspace:
    """Each run has its own panels."""

    def __init__(self, window: Window, run: OpenRun, top_bar: Build, time_bar: Build) -> None:
        self.window, self.run, gui = window, run, window.gui
        self._top = Panel(gui, "top bar", top_bar, padding=(8, 7), period=1, border="bottom")
        self._time = Panel(gui, "time bar", time_bar, padding=(10, 11), period=0.125, border="top")
        self._camera = Panel(gui, "camera", self._camera_buttons, anchor=1, padding=(3, 3), period=60)
        self._progress = Dock("progress", "bottom", 26, self._compiling, padding=(10, 5), least_width=560)
        self._body_list = BodyList(run)
        self._list = Panel(gui, "bodies", self._body_list.build, anchor=0, padding=(6, 5), period=0.5)
        self.suggestions = run.feature(Suggestions)
        self._tabs: list[Tab] = []
        self._pages: dict[str, Panel] = {}
        self._docks: dict[str, Panel] = {}
        window.set_simple(run.is_simple)
        self.arrange()

    def arrange(self) -> bool:
        """Place every panel, and say whether the scene has moved or changed its look."""
        window, run, gui, px = self.window, self.run, self.window.gui, self.window.gui.px
        before = (window.scene, gui.theme, gui.scale, run.view.keep_clear)
        docks = [self._progress] if window.compiling else []
        docks += [dock for feature in run.features for dock in feature.docks()]
        least_width = _LEAST_WIDTH_WITH_DOCK if any(dock.side == "left" for dock in docks) else _LEAST_WIDTH
        scale = window.display.scale(window.preferences.text_size, (least_width, _LEAST_HEIGHT))
        gui.restyle(window.display.surface.get_rect(), themes()[window.preferences.theme], scale)
        free = gui.rect.copy()
        top = self._top.place(_cut(free, "top", px(_TOP)))
        time = self._time.place(_cut(free, "bottom", px(_BOTTOM)))
        docked = [self._dock(dock, free) for dock in docks if dock.side == "left"]
        below, beside_tabs = [dock for dock in docks if dock.side == "bottom"], free.width - px(_SIDE)
        docked += [self._dock(dock, free) for dock in below if px(dock.least_width) > beside_tabs]
        side = self._side_panel(free)
        docked += [self._dock(dock, free) for dock in below if px(dock.least_width) <= beside_tabs]
        window.scene = free
        floating = self._floating(free.inflate(-2 * px(_MARGIN), -2 * px(_MARGIN)))
        columns = [panel.area for panel in (*side, *docked) if panel.border != "top"]
        if (
            side
            and columns
            and window.tab == "body"
            and not run.scenario.lesson
            and columns[0].height < px(_HOLDS_BOTH)
        ):
            columns = []
        gui.popups.toast_area = _foot_of(columns[0] if columns else free.move_to(width=px(_SIDE)), px(6))
        gui.show([top, *docked, *floating, *side, time])
        run.view.theme, run.view.ui_scale = "light" if gui.theme.light else "dark", gui.scale
        run.view.keep_clear = [panel.rect.move(-free.x, -free.y) for panel in floating]
        return before != (window.scene, gui.theme, gui.scale, run.view.keep_clear)

    def _side_panel(self, free: Rect) -> list[Panel]:
        window, gui = self.window, self.window.gui
        self._tabs = sorted((tab for feature in self.run.features for tab in feature.tabs()), key=_tab_order)
        if not (self._tabs and window.side_open):
            return []
        if all(tab.id != window.tab for tab in self._tabs):
            window.tab = self._tabs[0].id
        if window.tab not in self._pages:  # one name for all, so that the focus stays on the row of tabs
            page = Panel(gui, "side", self._fill_page, self._row_of_tabs, padding=(14, 8), border="left")
            self._pages[window.tab], page.title = page, "Side panel"
        page = self._pages[window.tab]
        if free.width < gui.px(_SIDE + _NARROW) and gui.rect.height >= gui.px(_UPRIGHT):
            page.border = "top"
            return [page.place(_cut(free, "bottom", int(free.height * _UPRIGHT_SHARE)))]
        page.border = "left"
        return [page.place(_cut(free, "right", gui.px(_SIDE)))]

    def _row_of_tabs(self, form: Form) -> None:
        tabs = {tab.id: ListRow(tab.id, tab.title, icon=tab.icon) for tab in self._tabs}
        form.tabs("tabs", "Tabs", list(tabs.values()), self.window.tab, self.window.show_tab)

    def _fill_page(self, form: Form) -> None:
        for tab in self._tabs:
            if tab.id == self.window.tab:
                tab.build(form)

    def _dock(self, dock: Dock, free: Rect) -> Panel:
        gui, left = self.window.gui, dock.side == "left"
        if dock.name not in self._docks:
            self._docks[dock.name] = Panel(gui, dock.name, dock.build, border="right" if left else "top")
        panel = self._docks[dock.name]
        panel.padding, panel.title = dock.padding or panel.padding, dock.title
        panel.build, panel.header, panel.period = dock.build, dock.header, dock.period
        most = (gui.rect.width if left else free.height) * _MOST_SHARE[dock.side]
        return panel.place(_cut(free, dock.side, min(gui.px(dock.size), int(most))))

    def _floating(self, inner: Rect) -> list[Panel]:
        px = self.window.gui.px
        above_captions = max(px(60), inner.height - px(56))  # the view has its badge and scale bar down there
        camera = Rect(inner.right - px(36), inner.y, px(36), above_captions)
        panels = [] if self.window.is_bare else [self._camera.place(camera)]
        if self.run.model.sim and not self.window.is_bare:
            is_wide = inner.width >= px(_ROOMY) and self.run.view.shows_only_space
            self._body_list.roomy = is_wide and not (self.suggestions.offered or self.run.scenario.chapters)
            self._body_list.tall = inner.height >= px(_TALL)
            panels.insert(0, self._list.place(Rect(inner.topleft, (px(_LIST), min(above_captions, px(400))))))
        return panels

    def _compiling(self, form: Form) -> None:
        if status := self.window.compiling:
            words, bar = form.columns(FILL, 100)
            words.hint(status[1])
            bar.space()
            bar.progress(status[0])

    def _camera_buttons(self, form: Form) -> None:
        """For a touch-screen, or anyone without a wheel."""
        view = self.run.view
        form.button("zoom", "Zoom in", partial(view.zoom, BUTTON_ZOOM), "plus", look="flat")
        form.space(-4)
        form.button("zoom-out", "Zoom out", partial(view.zoom, 1 / BUTTON_ZOOM), "minus", look="flat")
        form.space(-4)
        tip = "bring every body into the picture (A)"
        form.button("show-all", "Show all", view.show_all, "frame", tip, "flat")


def _tab_order(tab: Tab) -> int:
    return _FIRST_TABS.index(tab.id) if tab.id in _FIRST_TABS else len(_FIRST_TABS)


def _foot_of(column: Rect, margin: int) -> Rect:
    """Where messages go: below the tabs or the lesson, or else in a corner of the scene."""
    return _cut(column.inflate(-2 * margin, -2 * margin), "bottom", column.height * 3 // 5)


def _cut(free: Rect, side: str, size: int) -> Rect:
    """Take a strip off one side of `free`."""
    across = side in ("left", "right")
    size = min(size, (free.width if across else free.height) - 1)
    strip = Rect(free.topleft, (size, free.height) if across else (free.width, size))
    setattr(strip, side, getattr(free, side))
    free.size = (free.width - size, free.height) if across else (free.width, free.height - size)
    free.move_ip(size * (side == "left"), size * (side == "top"))
    return strip
