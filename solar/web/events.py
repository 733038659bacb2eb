"""The page's pointer, wheel and keys, which events.js passes on, as the events that SDL would have made."""

import math
from typing import Any

import pygame

from solar.app.pointer import PINCH_ZOOM
from solar.ui.controls import COMMAND
from solar.ui.paint import Point

_DOUBLE_CLICK = 500  # ms, as in SDL
_NEARBY = {False: 4, True: 24}  # points between the two clicks, or the two taps
_NOWHERE = (-1, -1)  # a release there presses no button
_BUTTONS = {0: pygame.BUTTON_LEFT, 1: pygame.BUTTON_MIDDLE, 2: pygame.BUTTON_RIGHT}
_NAMED_KEYS = {
    **{
        name: name
        for name in ("Backspace", "Delete", "End", "Escape", "F1", "Home", "PageDown", "PageUp", "Tab")
    },
    **{f"Arrow{way}": way for way in ("Left", "Right", "Up", "Down")},
    "Enter": "Return",
}


def post(kind: int, **details: Any) -> None:
    pygame.event.post(pygame.Event(kind, details))


def _modifiers(event: Any) -> int:
    """Also tells pygame, which the tools ask. Windows reports AltGr as Ctrl and Alt."""
    held = pygame.KMOD_LSHIFT * event.shiftKey | pygame.KMOD_LGUI * event.metaKey
    if not event.getModifierState("AltGraph"):
        held |= pygame.KMOD_LCTRL * event.ctrlKey | pygame.KMOD_LALT * event.altKey
    pygame.key.set_mods(held)
    return held


def _key_code(key: str, place: str) -> int:
    """The row of digits goes by its place, as do letters that are not Latin, so that any layout has them."""
    if key in _NAMED_KEYS:
        return pygame.key.key_code(_NAMED_KEYS[key])
    if place.startswith("Digit") or (place.startswith("Key") and (key == "Dead" or not key.isascii())):
        key = place[-1]
    return ord(key.lower()[0]) if len(key) == 1 else pygame.K_UNKNOWN


def key_event(event: Any) -> pygame.Event:
    sign = event.key if len(event.key) == 1 else ""
    kind = pygame.KEYDOWN if event.type == "keydown" else pygame.KEYUP
    return pygame.Event(kind, key=_key_code(event.key, event.code), mod=_modifiers(event), unicode=sign)


def post_key(key: pygame.Event, repeated: bool) -> None:
    if key.type == pygame.KEYDOWN and not repeated:  # a Mac tells of no release while Cmd is held
        post(pygame.KEYUP, **key.dict)
    pygame.event.post(key)
    if key.type == pygame.KEYDOWN and key.unicode and not key.mod & COMMAND:
        post(pygame.TEXTINPUT, text=key.unicode)


class Pointers:
    """The first to press is the mouse, until a second finger makes a pinch of it. Places are in pixels."""

    def __init__(self) -> None:
        self._down: dict[int, Point] = {}
        self._button, self._at, self._pinching = 0, (0, 0), False
        self._clicks, self._pressed = 0, (-math.inf, (0, 0))  # when and where

    def press(self, event: Any, x: int, y: int, density: float) -> None:
        if event.isPrimary:  # in case a release was missed
            self._release_all()
        if self._down:
            self._pinch()
        elif event.button in _BUTTONS:
            touch, (when, where) = event.pointerType != "mouse", self._pressed
            is_near = math.dist(where, (x, y)) <= _NEARBY[touch] * density
            self._clicks = self._clicks + 1 if is_near and event.timeStamp - when <= _DOUBLE_CLICK else 1
            self._button, self._pressed = _BUTTONS[event.button], (event.timeStamp, (x, y))
            self.move(event, x, y)
            post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=self._button, clicks=self._clicks, touch=touch)
        else:
            return
        self._down[event.pointerId] = x, y

    def move(self, event: Any, x: int, y: int) -> None:
        _modifiers(event)
        spread, (from_x, from_y) = self._spread(), self._down.get(event.pointerId, (x, y))
        if event.pointerId in self._down:
            self._down[event.pointerId] = x, y
        if not self._pinching:
            self._at = x, y
            post(pygame.MOUSEMOTION, pos=(x, y))
        elif spread and self._spread():
            slid = (x - from_x) / len(self._down), (y - from_y) / len(self._down)  # the fingers' middle
            post(pygame.MULTIGESTURE, pinched=math.log(self._spread() / spread) / PINCH_ZOOM, slid=slid)

    def _spread(self) -> float:
        return math.dist(*list(self._down.values())[:2]) if len(self._down) > 1 else 0.0

    def release(self, event: Any) -> None:
        _modifiers(event)
        if (
            event.type == "pointercancel"
        ):  # the browser has taken the gesture, so nothing is clicked or thrown
            self._pinch()
        if list(self._down) == [event.pointerId]:
            self._release_all()
        self._down.pop(event.pointerId, None)

    def _pinch(self) -> None:
        self._pinching = bool(self._down)
        post(pygame.MULTIGESTURE, pinched=0.0)  # which makes any tool let go

    def _release_all(self) -> None:
        if self._down:
            post(pygame.MOUSEBUTTONUP, pos=_NOWHERE if self._pinching else self._at, button=self._button)
        self._down, self._pinching = {}, False

    def leave(self) -> None:
        post(pygame.WINDOWLEAVE)

    def scroll(self, turns: float, x: int, y: int) -> None:
        if not self._down:
            post(pygame.MOUSEMOTION, pos=(x, y))
        post(pygame.MOUSEWHEEL, precise_y=turns)
