"""Turning each body about its pole, and making each star's corona pulse."""

import math
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.base.clocks import since_j2000
from solar.engine.records import Records
from solar.simulation.simulation import Simulation
from solar.simulation.state.spin import Spin, equator_axes, steady_axes
from solar.view.camera.layout import CROWD, NONE, Placement

# In radians a real second. A surface faster than FASTEST would only flicker, so it is shown at CALM.
FASTEST, CALM = 9.0, 0.8


class Spins(NamedTuple):
    """The bodies' spins as arrays. A crowd shares a few, so `which` gives each body's place in the others."""

    levels: Floats
    meridians: Floats
    days: Floats
    is_steady: Bools
    which: Ints

    @classmethod
    def of(cls, spins: list[Spin], which: Ints) -> "Spins":
        levels = np.reshape([equator_axes(spin.pole) for spin in spins], (-1, 3, 3))
        meridians, days = np.reshape([(spin.meridian, spin.day) for spin in spins], (-1, 2)).T
        return cls(levels, meridians, days, np.array([spin.rule == "steady" for spin in spins], bool), which)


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
        spins: Spins,
        is_star: Bools,
        pixels: Floats,
        sim: Simulation,
        dt: float,
    ) -> None:
        """The spheres are those of the bodies in `rows`."""
        bodies, time = layout.bodies, since_j2000(sim.epoch) + sim.time
        elapsed, self._time = time - self._time, time
        self._clock += dt if elapsed and dt < math.inf else 0.0
        spheres["flicker"] = is_star[rows] * (1 + bodies.ids[rows] + self._clock)
        axes, locked = _orientations(layout, rows, spins, time)
        spheres["meridian"], spheres["pole"] = layout.pose.turned(axes[:, 0]), layout.pose.turned(axes[:, 2])
        seen = np.flatnonzero((pixels > 5) & ~locked)[: CROWD if elapsed and dt < math.inf else 0]
        turns = math.tau * elapsed / spins.days[spins.which[rows[seen]]]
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


def _orientations(layout: Placement, rows: Ints, spins: Spins, time: float) -> tuple[Floats, Bools]:
    """Each body's true axes, and whether it keeps one face to its primary."""
    bodies, which, locked = layout.bodies, spins.which[rows], np.zeros(len(rows), bool)
    axes = steady_axes(spins.levels[which], spins.meridians[which], spins.days[which], time)
    for k in (~spins.is_steady[which]).nonzero()[0].tolist():
        row = rows[k]
        spin, primary = bodies.looks[row].spin, layout.hierarchy.primaries[row]
        locked[k] = spin.rule == "locked" and primary != NONE
        axes[k] = spin.axes(time, bodies.positions[primary] - bodies.positions[row] if locked[k] else None)
    return axes, locked
