"""The collapsing cloud's automatic zoom: close in while it is settled, and pull back while it flies apart."""

import math

from solar.simulation.processes.collapse import BEAT

FIRST_KICKS = 3  # it waits for so many
FAST, SLOW = 5.5 * BEAT, 17 * BEAT  # the time constants of two moving averages of kinetic energy
STEADY = 0.15  # they agree this closely when the cloud is settled
PATIENCE = 2 * BEAT  # the fast one must stay high this long before the view pulls back
FILL = 0.35  # of the view's height
_GLIDE = 1.2 * BEAT


class AutoZoom:
    """Follows a run forwards from `time`. `extent` is from the middle of the picture to its nearest edge."""

    def __init__(self, time: float, kinetic: float, widest: float) -> None:
        self.time, self.extent, self._widest = time, widest, widest
        self._fast = self._slow = kinetic
        self._high_for = 0.0

    def follow(self, time: float, kinetic: float, radius: float, kicks: int, damping: bool) -> None:
        """`radius` is the structure's."""
        elapsed, self.time = time - self.time, time
        self._fast += (kinetic - self._fast) * -math.expm1(-elapsed / FAST)
        self._slow += (kinetic - self._slow) * -math.expm1(-elapsed / SLOW)
        ratio = self._fast / self._slow if self._slow else 1.0
        self._high_for = self._high_for + elapsed if ratio > 1 + STEADY else 0.0
        if kicks < FIRST_KICKS or damping:
            return
        if abs(ratio - 1) <= STEADY:
            self._glide_to(radius / FILL, elapsed)
        elif self._high_for >= PATIENCE:
            self._glide_to(self._widest, elapsed / 4)

    def _glide_to(self, extent: float, elapsed: float) -> None:
        wanted = min(max(extent, self._widest / 100), self._widest)
        self.extent *= (wanted / self.extent) ** -math.expm1(-elapsed / _GLIDE)
