"""The interface: the panels on show, and which of their controls has the pointer and the keys."""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from operator import attrgetter

import pygame
from pygame import Event, Rect, Surface

from solar.base.errors import SolarError
from solar.ui.controls import ENTER, Button, Control, Scroll
from solar.ui.editing import TextBuffer, TextField
from solar.ui.paint import Painter, Point
from solar.ui.panel import Build, Panel
from solar.ui.popups import Popups
from solar.ui.state import GuiState
from solar.ui.theme import Theme

REQUEST = pygame.event.custom_type()  # an event whose `act` works the controls, as for a screen reader

_TOOLTIP_DELAY = 0.55  # s
_SLIP = 8  # how far a press may move and still be a click
_WHEEL_STEP = 48
_DIMMED = (115, 115, 115)  # what lies behind a dialog is multiplied by this


def _types_a_letter(event: Event) -> bool:
    letter = event.unicode if event.type == pygame.KEYDOWN else ""
    return event.type == pygame.TEXTINPUT or (bool(letter) and letter.isprintable())


class Gui(GuiState):
    def __init__(self, theme: Theme, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(theme, clock)
        self.panels: list[Panel] = []  # back to front, which is also the order for Tab
        self.popups: Popups = Popups(self)
        self.held: Control | Scroll | None = None
        self.undrawn: list[Rect] = []  # where updates have changed something since the last `draw`
        self.refreshes = 0  # so far
        self._pressed_at: Point = (0, 0)
        self._rested_since = 0.0
        self._tooltip: Control | None = None
        self._key_is_a_command = False  # so its letter must not go into a field that it opens

    # What is on show

    def restyle(self, rect: Rect, theme: Theme, scale: float) -> None:
        if (rect, theme, scale) != (self.rect, self.theme, self.scale):
            self.rect, self.theme, self.scale = rect, theme, scale
            self.refresh()

    def show(self, panels: list[Panel]) -> None:
        for panel in panels:
            panel.stale |= panel not in self.panels
        self.panels = panels

    def refresh(self) -> None:
        """Something changed: draw every panel afresh."""
        self.refreshes += 1
        for panel in self.shown:
            panel.stale = True

    @property
    def is_due(self) -> bool:
        """Whether a live `update` would draw any panel again."""
        now = self.clock()
        return any(panel.stale or now >= panel.due for panel in self.shown)

    @property
    def shown(self) -> list[Panel]:
        return self.panels + self.popups.panels

    @property
    def reachable(self) -> list[Panel]:
        """The panels that take input: a menu or a dialog shuts out the rest."""
        popups = self.popups
        if popups.menu:
            return [popups.menu]
        return [popups.dialog, *popups.toast_panels] if popups.dialog else self.shown

    @property
    def controls(self) -> list[Control]:
        return [control for panel in self.reachable for control in panel.controls]

    @property
    def focused(self) -> Control | None:
        return next((control for control in self.controls if control.key == self.focus), None)

    def ask(self, id: str, title: str, build: Build, field: str, width: float = 460) -> None:
        """Open a dialog, and start typing in one of its fields."""
        self.popups.open_dialog(id, title, build, width)
        self.start_typing(field)

    def start_typing(self, field: str) -> bool:
        """Put the focus in the field with this id. False if there is none in reach."""
        self.update()
        if found := next((control for control in self.controls if control.id == field), None):
            self.focus_on(found)
        return found is not None

    def let_go(self) -> None:
        """What the controls were for has gone, so drop any drag, typing or menu unfinished."""
        self.popups.close_menu()
        self._end_buffer()
        self.held = self.focus = self.picking = None

    @contextmanager
    def replacing_panels(self) -> Iterator[None]:
        """A click or live typing that is under way goes on in the new control that has the same id."""
        pressed = self.held.key if isinstance(self.held, Button) else None
        field, buffer = self.focused, self.buffer
        self.let_go()
        if isinstance(field, TextField) and field.live:
            self.focus, self.buffer = field.key, buffer
        yield
        if pressed:
            self.update()
            self.held = next((control for control in self.controls if control.key == pressed), None)

    # Drawing

    def update(self, live: bool = False) -> bool:
        """Bring the panels up to date, and say whether anything looks different. While `live`, values
        change unasked, so the panel that is most overdue is drawn again too: one a frame spreads the cost."""
        now = self.clock()
        changed = [self.rect] if self.popups.arrange() else []
        self._make_room_for_toast()
        shown = self.shown
        if live and shown:
            first = min(shown, key=attrgetter("due"))
            first.stale |= now >= first.due
        for panel in shown:
            if panel is self.popups.menu:
                self.popups.place_menu()  # only now, since what it hangs from may have just moved
            if panel.stale:
                panel.redraw()
                changed.append(panel.rect if panel.anchor is None and panel in self.panels else self.rect)
        if self.buffer and not isinstance(self.focused, TextField):
            self._end_buffer()
        old, self._tooltip = self._tooltip, self._explained(now)
        if (old and old.key) != (self._tooltip and self._tooltip.key) or (changed and self._tooltip):
            changed.append(self.rect)
        self.undrawn += [area for area in changed if area not in self.undrawn]
        return bool(changed)

    def _make_room_for_toast(self) -> None:
        """The panel that holds it ends above it, so that nothing there is out of reach."""
        toasts = [] if self.popups.dialog else [toast.rect for toast in self.popups.toast_panels]
        for panel in self.panels:
            panel.keep_clear(
                sum(panel.area.bottom - rect.top for rect in toasts if panel.area.contains(rect))
            )

    def _explained(self, now: float) -> Control | None:
        wanted = self.focus if self.by_keyboard else self.hover
        if wanted is None or self.held or self.buffer or now - self._rested_since < _TOOLTIP_DELAY:
            return None
        return next((control for control in self.controls if control.key == wanted and control.tip), None)

    def draw(self, surface: Surface) -> None:
        self.undrawn = []
        for panel in self.shown:
            if panel is self.popups.dialog:
                surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            surface.blit(panel.surface, panel.rect)
        if self._tooltip:
            self.popups.draw_tooltip(Painter(surface, (0, 0), self.theme, self.scale), self._tooltip)

    # Input

    def handle(self, event: Event) -> bool:
        """Give an event, with its position in pixels, to the control it is for. False: it is for none."""
        try:
            return self._route(event)
        except SolarError as error:
            self.popups.toast(str(error), "error")
            self.refresh()
            return True

    def _route(self, event: Event) -> bool:
        if event.type == pygame.MOUSEMOTION:
            return self._move(event.pos)
        if event.type == REQUEST:
            event.act()
            self.refresh()
            return True
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEWHEEL):
            if not (self.buffer and _types_a_letter(event)):  # redrawing for each would fall behind a typist
                self.update()  # an earlier event in this frame may have changed the controls
            self._rested_since = math.inf  # no tooltip for a control that is already in use
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._move(event.pos)
            self._rested_since = math.inf
            if event.button != pygame.BUTTON_LEFT:
                return self.covers(event.pos)
            return self._press(event.pos, getattr(event, "clicks", 1))
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            return self._release(event.pos)
        if event.type == pygame.MOUSEWHEEL:
            return self._wheel(event.precise_y)
        if event.type == pygame.TEXTEDITING and self.buffer:
            self.buffer.composing = event.text
            self._key_is_a_command &= not event.text
            self._stale(self.focus)
            return True
        if event.type == pygame.KEYDOWN and self.buffer and self.buffer.composing:
            return True  # Enter, Backspace and the arrows are the input method's
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._key_is_a_command = event.type == pygame.KEYDOWN and not self.buffer
        if event.type == pygame.KEYDOWN:
            return self._key(event.key, event.mod)
        if event.type == pygame.TEXTINPUT and self.buffer and not self._key_is_a_command:
            self.buffer.insert(event.text)
            self.typed()
            return True
        if event.type == pygame.WINDOWLEAVE and not self.held:
            self._move((-1, -1))
        return False

    def _panel_at(self, at: Point) -> Panel | None:
        return next((panel for panel in reversed(self.reachable) if panel.rect.collidepoint(at)), None)

    def _control_at(self, at: Point) -> Control | None:
        panel = self._panel_at(at)
        return panel.control_at(at) if panel else None

    def covers(self, at: Point) -> bool:
        return self.popups.modal or self._panel_at(at) is not None

    def _stale(self, *keys: Hashable) -> None:
        """Draw again only the panels that hold these controls."""
        for panel in self.shown:
            panel.stale |= any(control.key in keys for control in panel.controls)

    def _move(self, at: Point) -> bool:
        last, self.pointer = self.pointer, at
        held = self.held
        if isinstance(held, Control) and not held.drags:
            if held.scroll and held.scroll.limit and abs(at[1] - self._pressed_at[1]) > self.px(_SLIP):
                self.held = held.scroll
        elif isinstance(held, Control):
            held.drag(at)
            self._stale(held.key)
        elif held:
            held.by(last[1] - at[1])
            self.refresh()
        else:
            control = self._control_at(at)
            if (key := control.key if control else None) != self.hover:
                self._stale(key, self.hover)
                self.hover, self._rested_since = key, self.clock()
        return held is not None

    def _press(self, at: Point, clicks: int) -> bool:
        panel, control = self._panel_at(at), self._control_at(at)
        self.by_keyboard, self._pressed_at, self.held = False, at, None
        self.refresh()
        self.focus_on(control)
        if panel is None:
            return self.popups.dismiss()
        self.held = control or panel.scroll
        if control:
            control.press(at, clicks)
        return True

    def _release(self, at: Point) -> bool:
        held, self.held = self.held, None
        if held:
            self.refresh()
        if isinstance(held, Control):
            held.release(at)
        return held is not None

    def _wheel(self, turns: float) -> bool:
        if panel := self._panel_at(self.pointer):
            control = panel.control_at(self.pointer)
            (control.scroll if control and control.scroll else panel.scroll).by(-turns * self.px(_WHEEL_STEP))
            panel.stale = True
        return self.covers(self.pointer)

    def _key(self, key: int, modifiers: int) -> bool:
        control, used = self.focused, True
        if key == pygame.K_TAB and not modifiers & pygame.KMOD_ALT:
            self._tab(-1 if modifiers & pygame.KMOD_SHIFT else 1)
        elif self.buffer and isinstance(control, TextField):
            self._edit(control, self.buffer, key, modifiers)
        elif isinstance(control, TextField) and self.by_keyboard and key in ENTER:
            self.focus_on(control)
        elif key == pygame.K_ESCAPE:
            used = self.popups.dismiss() or self._drop_focus() or bool(self.picking)
            self.picking = None
        elif not (control and (self.by_keyboard or control.keeps_keys) and control.key_down(key, modifiers)):
            used = self._browse(key, control)
        if used:
            self.refresh()
        return used

    def _browse(self, key: int, control: Control | None) -> bool:
        """Keys that no control wanted: arrows move through a menu or a dialog, and page keys scroll."""
        arrows = {pygame.K_UP: -1, pygame.K_LEFT: -1, pygame.K_DOWN: 1, pygame.K_RIGHT: 1}
        scroll = self.reachable[0].scroll if self.popups.modal else control.scroll if control else None
        if key in arrows and self.popups.modal:
            self._tab(arrows[key])
        elif key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN) and scroll:
            scroll.by(scroll.rect.height * (0.8 if key == pygame.K_PAGEDOWN else -0.8))
        else:
            return False
        return True

    def _drop_focus(self) -> bool:
        shown, self.focus, self.by_keyboard = self.by_keyboard, None, False
        return shown

    def _tab(self, direction: int) -> None:
        self._accept_buffer()
        self.refresh()
        self.update()
        order = [control for control in self.controls if control.focusable]
        if order:
            keys = [control.key for control in order]
            here = keys.index(self.focus) if self.focus in keys else -1 if direction > 0 else 0
            self.go_to(order[(here + direction) % len(order)])

    def go_to(self, control: Control | None, by_keyboard: bool = True) -> None:
        """Move the focus, and bring it into sight. It stays in a field that refuses what was typed."""
        self._accept_buffer()
        self.by_keyboard, self._rested_since = by_keyboard, self.clock()
        self.focus_on(control)
        if control and control.scroll:
            control.scroll.reveal(control.rect.inflate(0, self.px(24)))

    def focus_on(self, control: Control | None) -> None:
        """Move the focus. Leaving a field accepts what was typed in it."""
        key = control.key if control else None
        if key != self.focus or not self.buffer:
            try:
                self._accept_buffer()
            finally:
                self._end_buffer()
            self.focus = key
            if isinstance(control, TextField):
                self.buffer = control.new_buffer()
                self._stale(key)

    def _edit(self, field: TextField, buffer: TextBuffer, key: int, modifiers: int) -> None:
        if key in ENTER:
            self._accept_buffer()
            if not field.end_line(buffer):
                self._end_buffer()
            if field.enter:
                field.enter()
        elif key == pygame.K_ESCAPE:
            self._end_buffer()
            if field.live and self.popups.dialog:  # such a field has no typing to take back
                self.popups.dismiss()
        else:
            field.edit(buffer, key, modifiers)
            self.typed()

    def typed(self) -> None:
        """The buffer has been edited."""
        self.refresh()
        if isinstance(field := self.focused, TextField) and field.live:
            self._accept_buffer()

    def _accept_buffer(self) -> None:
        """If the field refuses the text, the error goes up to `handle` and the buffer stays, marked."""
        buffer, field = self.buffer, self.focused
        if buffer and buffer.changed and isinstance(field, TextField):
            buffer.refused = True
            field.accept(buffer.text)
            buffer.refused = buffer.changed = False
            self.popups.withdraw("error")

    def _end_buffer(self) -> None:
        if self.buffer:
            self.buffer = None
            self.refresh()
