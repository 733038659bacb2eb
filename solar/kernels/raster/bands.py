"""Sharing a picture between cores, as bands of rows. The cuts never show."""

from itertools import pairwise

import numpy as np

from solar.kernels.raster.canvas import Canvas
from solar.kernels.threads import THREADS

WORTH_SHARING = 0.004  # s of painting: waking a second thread for less made frames 15-40% slower
_LEAST_ROWS = 120  # for each core


class Bands:
    """Moves the cuts, frame by frame, until each band takes as long as the others."""

    def __init__(self) -> None:
        self._cuts = np.array([0.0, 1.0])  # as shares of the height
        self._work = 0.0  # s lately, in all

    def of(self, canvas: Canvas) -> list[Canvas]:
        count = max(1, min(THREADS, canvas.bottom // _LEAST_ROWS)) if self._work > WORTH_SHARING else 1
        if count == 1:
            return [canvas]
        if len(self._cuts) != count + 1:
            self._cuts = np.linspace(0, 1, count + 1)
        spare = canvas.bottom - count  # each band has at least one row
        rows = [k + round(cut * spare) for k, cut in enumerate(self._cuts.tolist())]
        return [canvas._replace(top=top, bottom=bottom) for top, bottom in pairwise(rows)]

    def took(self, seconds: list[float]) -> None:
        """How long each band was in the painting."""
        self._work += (sum(seconds) - self._work) / 4
        if len(seconds) > 1:
            done = np.cumsum([0.0, *seconds])
            fair = np.interp(np.linspace(0, done[-1], len(done)), done, self._cuts)
            self._cuts[1:-1] += (fair - self._cuts)[1:-1] / 4
