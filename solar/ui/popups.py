"""What floats above the panels: a dialog, a menu, a toast and a tooltip."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from solar.ui.controls import Action, Control, Offer, with_local_keys
from solar.ui.form import Form
from solar.ui.layout import FILL, GAP, ROW
from solar.ui.paint import Painter
from solar.ui.panel import Build, Panel
from solar.ui.state import GuiState
from solar.ui.text import NOTE_ICONS

_READING_SPEED = 14  # letters a second, for a young reader who is also watching the scene


@dataclass
class Toast:
    text: str
    ink: str
    actions: Sequence[Offer]
    topic: str
    stay: bool  # until it is dismissed
    is_kept: bool  # it comes back after a newer one
    unread: float  # s that it has still to be on show
    is_old: bool = False  # the user has done something that brought a newer one


class Popups:
    def __init__(self, gui: GuiState) -> None:
        self.gui = gui
        self.dialog: Panel | None = None
        self.menu: Panel | None = None
        self.toasts: list[tuple[Toast, Panel]] = []  # the oldest first; only one is on show
        self.toast_area = Rect(0, 0, 0, 0)
        self._dialog_width = self._menu_width = 0.0
        self._menu_from = Rect(0, 0, 0, 0)
        self._on_close: Action | None = None
        self._focus_before: dict[str, Hashable] = {}
        self._before_dialog: list[Panel] = []
        self._arranged: list[Panel] = []
        self._counted_to = 0.0

    @property
    def modal(self) -> bool:
        return bool(self.dialog or self.menu)

    @property
    def toast_on_show(self) -> tuple[Toast, Panel] | None:
        """The latest, but for those from before a dialog was opened. Warnings may come in a stream, as
        collisions do, so they wait until a new kept toast has been read."""
        toasts = [pair for pair in self.toasts if not (self.dialog and pair[1] in self._before_dialog)]
        if toasts and toasts[-1][0].ink == "warning" and not toasts[-1][0].is_kept:
            toasts += [
                pair for pair in toasts if pair[0].is_kept and pair[0].unread > 0 and not pair[0].is_old
            ]
        return toasts[-1] if toasts else None

    @property
    def toast_panels(self) -> list[Panel]:
        return [shown[1]] if (shown := self.toast_on_show) else []

    @property
    def panels(self) -> list[Panel]:
        return [panel for panel in (self.dialog, *self.toast_panels, self.menu) if panel]

    def open_dialog(
        self,
        id: str,
        title: str,
        build: Build,
        width: float = 460,
        on_close: Action | None = None,
        grows: bool = False,  # so it stands at the top, where its controls will not move under the pointer
    ) -> None:
        def header(form: Form) -> None:
            name, close = form.columns(FILL, ROW)
            name.label(title, style="title")
            close.button("close", "Close", self.close_dialog, "close", look="flat")

        self.close_menu()
        self.close_dialog()
        self._focus_before["dialog"], self._dialog_width = self.gui.focus, width
        anchor = 0.0 if grows else 0.45
        self.dialog = Panel(self.gui, id, build, header, anchor=anchor, padding=(20, 16), period=math.inf)
        self.dialog.title, self.gui.focus = title, None
        self._on_close, self._before_dialog = on_close, [panel for _, panel in self.toasts]

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog, self.gui.focus = None, self._focus_before["dialog"]
            if self._on_close:
                self._on_close()

    def open_menu(self, build: Build, width: float) -> None:
        """It hangs from the control that was just pressed."""

        def padded(form: Form) -> None:
            build(form)
            form.space(5)

        self._focus_before["menu"], self._menu_width = self.gui.focus, max(width, 170)
        owner = self._menu_owner()
        self._menu_from = owner.rect if owner else self.gui.rect
        self.menu = Panel(
            self.gui, "menu", padded, anchor=0, padding=(6, 6), period=math.inf, outline="muted"
        )
        self.menu.title = owner.label if owner else ""

    def _menu_owner(self) -> Control | None:
        controls = (control for panel in (*self.gui.panels, *self.panels) for control in panel.controls)
        return next((control for control in controls if control.key == self._focus_before["menu"]), None)

    def place_menu(self) -> None:
        if not self.menu:
            return
        px, owner = self.gui.px, self._menu_owner()
        under = self._menu_from = owner.rect if owner else self._menu_from
        window = self.gui.rect.inflate(-px(12), -px(12))
        below = Rect(
            under.x, under.bottom + px(4), px(self._menu_width), window.bottom - under.bottom - px(4)
        )
        above = Rect(under.x, window.y, below.width, under.y - window.y - px(4))
        upwards = below.height < min(above.height, px(240))
        self.menu.anchor = float(upwards)
        self.menu.place((above if upwards else below).clamp(window))

    def close_menu(self) -> None:
        if self.menu:
            self.menu, self.gui.focus = None, self._focus_before["menu"]

    def dismiss(self) -> bool:
        """Close the menu, or else the dialog. False if there was neither."""
        modal = self.modal
        if self.menu:
            self.close_menu()
        else:
            self.close_dialog()
        return modal

    def toast(
        self,
        text: str,
        ink: str = "accent",
        actions: Sequence[Offer] = (),
        topic: str = "",
        stay: bool = False,
        keep: bool = False,
    ) -> None:
        """A message, in place of the last. An error, or one to `stay` or `keep`, comes back after a newer one
        on another `topic`. Inks: accent, good, warning, error."""
        self._count_reading_time()
        topic = topic or ("error" if ink == "error" else "")
        seconds = (8 if actions else 3) + len(text) / _READING_SPEED
        toast = Toast(text, ink, actions, topic or text, stay, stay or keep or ink == "error", seconds)
        name, build = f"toast/{topic}", partial(self._build_toast, toast)
        panel = Panel(self.gui, name, build, anchor=1, padding=(8, 6), period=math.inf, outline=ink)
        panel.title = "Message"
        kept = [pair for pair in self.toasts if pair[0].is_kept and pair[0].topic != toast.topic]
        for older, _ in kept:
            older.is_old |= ink != "warning"
        self.toasts = [*kept, (toast, panel)]

    def withdraw(self, *topics: str) -> None:
        self.toasts = [(toast, panel) for toast, panel in self.toasts if toast.topic not in topics]

    def _build_toast(self, toast: Toast, form: Form) -> None:
        def act(action: Action) -> None:
            self.withdraw(toast.topic)
            action()

        icon, words, close = form.columns(24, FILL, ROW, gap=3)
        form.paint.icon(NOTE_ICONS[toast.ink], icon.take(ROW).center, toast.ink)
        words.space(6)
        words.text(toast.text)
        widths = [form.button_width(label) for _, label, _ in toast.actions]
        needed = sum(widths) + GAP * (len(widths) - 1)
        row = next((place for place in (words, form) if needed <= place.width), None)
        cells = row.columns(*widths) if row else [words] * len(widths)
        for cell, (id, label, action) in zip(cells, toast.actions, strict=True):
            cell.button(id, label, partial(act, action))
        (row or words).space(5)
        close.button("dismiss", "Dismiss", lambda: self.withdraw(toast.topic), "close", look="flat")

    def arrange(self) -> bool:
        """Retire a toast that has been read, and place everything. Says whether anything came or went."""
        gui, px = self.gui, self.gui.px
        self._count_reading_time()
        if self.dialog:
            area = gui.rect.inflate(-px(32), -px(32))
            self.dialog.place(area.inflate(min(0, px(self._dialog_width) - area.width), 0))
        for panel in self.toast_panels:
            below_dialog = gui.rect.inflate(min(0, px(520) - gui.rect.width), -px(20))
            panel.place(below_dialog if self.dialog or not self.toast_area else self.toast_area)
            if panel.stale:
                panel.redraw()
                self._arranged = []
        changed, self._arranged = self._arranged != self.panels, self.panels
        return changed

    def _count_reading_time(self) -> None:
        before, self._counted_to = self._counted_to, self.gui.clock()
        if shown := self.toast_on_show:
            toast, panel = shown
            toast.unread -= self._counted_to - before
            if toast.unread <= 0 and not (toast.stay or panel.rect.collidepoint(self.gui.pointer)):
                self.withdraw(toast.topic)

    def draw_tooltip(self, paint: Painter, control: Control) -> None:
        px = paint.px
        lines = paint.wrap(with_local_keys(control.tip), px(260), "small")
        width = max(paint.width(line, "small") for line in lines)
        box = Rect(0, 0, width + 2 * px(9), len(lines) * paint.line_height("small") + 2 * px(6))
        box.midtop = (control.rect.centerx, control.rect.bottom + px(8))
        if box.bottom > self.gui.rect.bottom:
            box.bottom = control.rect.top - px(8)
        box = box.clamp(self.gui.rect.inflate(-px(8), 0))
        paint.box(box, "text")
        paint.lines(lines, box.inflate(-2 * px(9), -2 * px(6)), "panel", "small")
