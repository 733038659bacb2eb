"""The pointer in the scene: tools get the first chance at it, and then the camera."""

import math

import pygame
from pygame import Event

from solar.app.features import Tool
from solar.app.open_run import OpenRun
from solar.app.window import Window
from solar.ui.paint import Point

ZOOM_STEP, BUTTON_ZOOM = 1.2, 1.6
PINCH_ZOOM = 4  # fingers that spread by a quarter of the screen zoom by a factor of e
_SLACK = 0.01  # of the screen: resting fingers tremble by less


class Pointer:
    def __init__(self, window: Window, run: OpenRun) -> None:
        self.window, self.run = window, run
        self._tool: Tool | None = None
        window.scene_button = 0
        self._start = self._last = (0, 0)
        self._dragged = False
        self._clicks = 1
        self._pinch = 0.0  # how far two fingers have spread, and not yet zoomed

    @property
    def busy(self) -> bool:
        return self.window.scene_button != 0

    def intercepts(self, event: Event) -> bool:
        """While a tool has the pointer, Escape cancels, and no other key or button may split its undo."""
        if self._tool and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._take_from_tool()
            self.window.scene_button = 0
            self.window.refresh()
            return True
        return bool(self._tool) and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)

    def handle(self, event: Event) -> bool:
        """Whether the scene may look different now."""
        window, run = self.window, self.run
        if event.type == pygame.MOUSEWHEEL:
            run.view.zoom(ZOOM_STEP ** max(-5, min(5, event.precise_y)))
        elif event.type == pygame.MULTIGESTURE and self.busy and run.view.by_touch:
            self._spread(event.pinched)  # SDL also sends these for a thumb that rests on a trackpad
            if slid := getattr(event, "slid", None):  # only a browser tells of it
                run.view.pan(*slid)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            run.view.by_touch, self._pinch = getattr(event, "touch", False), 0.0
            self._press(self._in_scene(event.pos), event.button, getattr(event, "clicks", 1))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self.window.scene_button:
            self._release(self._in_scene(event.pos))
        elif event.type == pygame.MOUSEMOTION and self.busy:
            self._drag(self._in_scene(event.pos))
        elif event.type == pygame.MOUSEMOTION:
            pixel = None if window.gui.covers(event.pos) else self._in_scene(event.pos)
            run.view.pointer = pixel or run.view.pointer
            for tool in run.tools:
                tool.hover(pixel if pixel and run.view.is_in_space(pixel) else None)
            return bool(run.tools)
        else:
            return False
        return True

    def cancel(self) -> bool:
        self._take_from_tool()
        self.window.scene_button = 0
        return any(tool.cancel() for tool in self.run.tools)

    def _take_from_tool(self) -> None:
        tool, self._tool = self._tool, None
        if tool:
            tool.cancel()

    def _in_scene(self, at: Point) -> Point:
        scene = self.window.scene
        return at[0] - scene.x, at[1] - scene.y

    def _press(self, pixel: Point, button: int, clicks: int) -> None:
        self.window.scene_button, self._clicks, self._dragged, self._tool = button, clicks, False, None
        self._start = self._last = self.run.view.pointer = pixel
        if button == pygame.BUTTON_LEFT and self.run.view.is_in_space(pixel):
            modifiers = pygame.key.get_mods()
            self._tool = next((tool for tool in self.run.tools if tool.press(pixel, modifiers)), None)

    def _spread(self, distance: float) -> None:
        """The zoom follows the fingers with a little slack, which takes up their trembling."""
        self._take_from_tool()
        self._dragged, spread = True, self._pinch + distance
        self._pinch = max(-_SLACK, min(_SLACK, spread))
        if spread != self._pinch:
            self.run.view.zoom(math.exp(PINCH_ZOOM * (spread - self._pinch)))

    def _drag(self, pixel: Point) -> None:
        """Until it has gone half its reach, a press may yet be a click."""
        view, modifiers = self.run.view, pygame.key.get_mods()
        if not self._dragged and math.dist(pixel, self._start) <= view.reach / 2:
            return
        if self._tool:
            self._tool.drag(pixel, modifiers)
        else:
            sliding = self.window.scene_button != pygame.BUTTON_LEFT or modifiers & pygame.KMOD_SHIFT
            move = view.pan if sliding else view.orbit
            move(pixel[0] - self._last[0], pixel[1] - self._last[1])
        self._dragged, self._last = True, pixel

    def _release(self, pixel: Point) -> None:
        tool, button = self._tool, self.window.scene_button
        self._tool, self.window.scene_button = None, 0
        if tool:
            tool.release(pixel, pygame.key.get_mods())
        if button == pygame.BUTTON_LEFT and not self._dragged:
            self._click(pixel)
        self.window.refresh()

    def _click(self, pixel: Point) -> None:
        run = self.run
        if any(tool.click(pixel, self._clicks) for tool in run.tools):
            return
        if (body := run.view.pick(pixel)) is not None:
            run.select(body)
            if self._clicks > 1:
                run.view.close_up(body)
