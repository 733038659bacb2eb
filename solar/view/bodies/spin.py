"""Turning each body about its pole, and making each star's corona pulse."""

import math

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.base.clocks import since_j2000
from solar.engine.records import Records
from solar.simulation.simulation import Simulation
from solar.view.bodies.looks import Appearances
from solar.view.camera.layout import CROWD, NONE, Placement

# In radians a real second. A surface faster than FASTEST would only flicker, so it is shown at CALM.
FASTEST, CALM = 9.0, 0.8


class Spinner:
    def __init__(self) -> None:
        self.is_slowed = False  # whether a body large enough to notice is spinning slower than it should
        self._lags: dict[int, float] = {}
        self._time = math.nan
        self._clock = 0.0  # real seconds of play

    @property
    def is_behind(self) -> bool:
        """If so another frame is due: once time stands still, every body is shown as it truly is."""
        return any(self._lags.values())

    def lag_of(self, body: int) -> float:
        """How far, in radians, a body's surface was drawn behind its true turn."""
        return self._lags.get(body, 0.0)

    def spin(
        self,
        spheres: Records,
        rows: Ints,
        layout: Placement,
        looks: Appearances,
        pixels: Floats,
        sim: Simulation,
        dt: float,
    ) -> None:
        """The spheres are those of the bodies in `rows`."""
        bodies, time = layout.bodies, since_j2000(sim.epoch) + sim.time
        elapsed, self._time = time - self._time, time
        self._clock += dt if elapsed and dt < math.inf else 0.0
        spheres["flicker"] = looks.is_star[rows] * (1 + bodies.ids[rows] + self._clock)
        axes, locked = _orientations(layout, rows, time)
        spheres["meridian"], spheres["pole"] = layout.pose.turned(axes[:, 0]), layout.pose.turned(axes[:, 2])
        seen = np.flatnonzero((pixels > 5) & ~locked)[: CROWD if elapsed and dt < math.inf else 0]
        turns = math.tau * elapsed / looks.days[rows[seen]]
        slowed = self._hold_back(bodies.ids[rows[seen]].tolist(), turns.tolist(), dt)
        spheres["spin"][seen] -= list(self._lags.values())
        self.is_slowed = bool((pixels[seen][slowed] > 45).any())

    def _hold_back(self, ids: list[int], turns: list[float], dt: float) -> list[bool]:
        """Let a fast spinner fall behind, and catch up once playback is slow enough. Says which are fast."""
        fast = [abs(turn) > FASTEST * dt for turn in turns]
        before, self._lags = self._lags, {}
        for body, turn, is_fast in zip(ids, turns, fast, strict=True):
            lag = before.get(body, 0.0)
            if is_fast:
                lag = math.remainder(lag + turn - math.copysign(CALM * dt, turn), math.tau)
            self._lags[body] = lag * math.exp(-3 * dt) if turn and not is_fast else lag
        return fast


def _orientations(layout: Placement, rows: Ints, time: float) -> tuple[Floats, Bools]:
    """Each body's true axes, and whether it keeps one face to its primary."""
    bodies, axes, locked = layout.bodies, np.empty((len(rows), 3, 3)), np.zeros(len(rows), bool)
    free: dict[int, Floats] = {}  # a crowd shares one spin
    for k, row in enumerate(rows.tolist()):
        look = bodies.looks[row]
        if look.spin.rule == "locked" and (primary := layout.hierarchy.primaries[row]) != NONE:
            axes[k] = look.spin.axes(time, bodies.positions[primary] - bodies.positions[row])
            locked[k] = True
            continue
        if id(look.spin) not in free:
            free[id(look.spin)] = look.spin.axes(time)
        axes[k] = free[id(look.spin)]
    return axes, locked
