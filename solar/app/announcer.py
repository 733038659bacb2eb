"""Telling the user what happens by itself: collisions, escapes, and physics too slow to watch."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solar.app.app import App

_GAP = 0.8  # s between announcements
_IN_FULL = 3  # so many at once get a line each; a flood gets one in all
_CRAWL = 1.0  # s for one frame's physics


class Announcer:
    def __init__(self, app: App) -> None:
        self.app = app
        self._news: list[str] = []
        self._told_at = -math.inf
        self._crawls = 0  # frames in a row that the physics has held up
        self._warned = False

    def tell_news(self) -> None:
        app, now, news = self.app, self.app.desk.clock(), self.app.stage.news()
        self._news += [] if app.playback.replaying else news
        if self._news and now - self._told_at >= _GAP:
            lines = self._news
            if len(lines) > _IN_FULL or (len(lines) > 1 and now - self._told_at < 3 * _GAP):
                lines = [f"{lines[-1]} And {len(lines) - 1:,} more."]
            app.toast("\n".join(lines), "warning", topic="news")
            self._news, self._told_at = [], now

    def physics_took(self, seconds: float) -> None:
        """A step cannot be cut short. When each takes seconds the controls are of no use, so pause, once."""
        app = self.app
        self._crawls = self._crawls + 1 if seconds > _CRAWL and app.playback.budget < math.inf else 0
        if self._crawls == 2 and not self._warned:
            self._warned = True
            app.playback.pause()
            cure = "In the Physics tab, tree gravity and a fixed step are quicker. Or press Play to go on."
            app.toast(
                f"Paused, because each step takes {seconds:.0f} s. {cure}", "warning", topic="run", stay=True
            )
