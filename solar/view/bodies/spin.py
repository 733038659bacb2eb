"""Turning each body about its pole, and making each star's corona pulse."""

import math
from datetime import datetime

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.engine.records import Records
from solar.simulation.simulation import Simulation
from solar.view.bodies.looks import Appearances
from solar.view.camera.layout import CROWD, NONE, Placement

J2000 = datetime(2000, 1, 1, 12)
# In radians a real second. A surface faster than FASTEST would only flicker, so it is shown at CALM.
FASTEST, CALM = 9.0, 0.8


class Spinner:
    def __init__(self) -> None:
        self.is_slowed = False  # whether a body large enough to notice is spinning slower than it should
        self._lags: dict[int, float] = {}
        self._time = math.nan
        self._clock = 0.0  # real seconds of play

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
        """The spheres are those of the bodies in `rows`. A moon keeps one face to its planet."""
        bodies, primaries = layout.bodies, layout.hierarchy.primaries[rows]
        rates = math.tau / looks.days[rows]
        time = sim.time + ((sim.epoch or J2000) - J2000).total_seconds()
        elapsed, self._time = time - self._time, time
        self._clock += dt if elapsed and dt < math.inf else 0.0
        spheres["flicker"] = looks.is_star[rows] * (1 + bodies.ids[rows] + self._clock)
        spheres["spin"] += rates * time % math.tau
        locked = looks.is_moon[rows] & (primaries != NONE)
        if locked.any():
            facing = bodies.positions[primaries[locked]] - bodies.positions[rows[locked]]
            spheres["meridian"][locked], spheres["spin"][locked] = layout.pose.turned(facing), 0.0
        seen = np.flatnonzero((pixels > 5) & ~locked)[: CROWD if dt < math.inf else 0]
        slowed = self._hold_back(bodies.ids[rows[seen]].tolist(), (rates[seen] * elapsed).tolist(), dt)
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
