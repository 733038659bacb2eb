"""A recording as plain arrays, and what can be worked out along it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.base.constants import G
from solar.physics.hierarchy import NO_PRIMARY
from solar.simulation.edits.basic import Change
from solar.simulation.history.recording import Recording
from solar.simulation.state import diagnostics, forces, ledger
from solar.simulation.state.world import World


@dataclass(frozen=True, eq=False)
class _Rows:
    times: Floats
    values: Floats  # the first index is the row

    @property
    def interval(self) -> float:
        return float(self.times[1] - self.times[0]) if len(self.times) > 1 else 0.0

    def thinned(self, most: int) -> Self:
        """Every second, fourth or eighth row, so that the interval stays a round one."""
        stride = 2 ** max(0, math.ceil(math.log2(len(self.times) / most)))
        return replace(self, times=self.times[::stride], values=self.values[::stride])

    def at(self, times: Floats) -> Self:
        """The rows for those times; NaN where there is none."""
        rows = self.times.searchsorted(times).clip(max=len(self.times) - 1)
        values = self.values[rows]
        values[self.times[rows] != times] = np.nan
        return replace(self, times=times, values=values)


@dataclass(frozen=True, eq=False)
class Paths(_Rows):
    """Indexed [row, body]. A body that was not there, or not being recorded, is NaN."""

    ids: Ints
    names: Sequence[str]

    @classmethod
    def of(cls, world: World, recording: Recording | None, ids: Sequence[int]) -> "Paths":
        """With nothing recorded, the one row is the present."""
        bodies, known = world.bodies, recording.names if recording else {}
        names = [
            bodies.names[bodies.row_of(body)] if bodies.has(body) else known.get(body, "") for body in ids
        ]
        times, values = recording.path_table(ids) if recording else (np.empty(0), np.empty((0, len(ids), 7)))
        paths = cls(times, values, np.array(ids, dtype=np.int64), names)
        return paths if len(times) else paths.up_to(world)

    def up_to(self, world: World) -> "Paths":
        """With one more row for the present, which may fall between two intervals."""
        bodies, last = world.bodies, np.full((1, len(self.ids), 7), np.nan)
        _, ours, rows = np.intersect1d(self.ids, bodies.ids, assume_unique=True, return_indices=True)
        last[0, ours] = np.column_stack(
            [bodies.positions[rows], bodies.velocities[rows], bodies.masses[rows]]
        )
        return replace(self, times=np.append(self.times, world.time), values=np.vstack([self.values, last]))

    @property
    def positions(self) -> Floats:
        return self.values[..., :3]

    @property
    def velocities(self) -> Floats:
        return self.values[..., 3:6]

    @property
    def masses(self) -> Floats:
        return self.values[..., 6]

    def present(self, body: int) -> Bools:
        return np.isfinite(self.masses[:, body])

    def primary_of(self, body: int, world: World) -> int | None:
        """What the body orbited when it was last seen. Both count along `ids`."""
        if not self.present(body).any():
            return None
        row = np.flatnonzero(self.present(body))[-1]
        there = np.flatnonzero(np.isfinite(self.masses[row]))
        if world.settings.gravity == "sun" and world.bodies.ids[0] in self.ids[there]:
            first = int(self.ids.searchsorted(world.bodies.ids[0]))
            return None if body == first else first
        masses = self.masses[row, there]
        primaries = forces.hill_primaries(
            masses, self.positions[row, there], np.argsort(-masses, kind="stable")
        )
        primary = primaries[there.searchsorted(body)]
        return None if primary == NO_PRIMARY else int(there[primary])

    def distances(self, body: int, primary: int) -> Floats:
        return np.linalg.norm(self.positions[:, body] - self.positions[:, primary], axis=1)

    def speeds(self, body: int, primary: int) -> Floats:
        return np.linalg.norm(self.velocities[:, body] - self.velocities[:, primary], axis=1)

    def elements(
        self, body: int, primary: int, world: World, changes: Sequence[Change]
    ) -> tuple[Floats, Floats]:
        """a and e on each row, as in `Conic`. Both are NaN with no pull, and a is while escaping."""
        modes, bodies = gravity_modes(self.times, world, changes), world.bodies
        pinned = bodies.has(self.ids[primary]) and bodies.pinned[bodies.row_of(self.ids[primary])]
        members = self._orbited(body, primary, world)
        masses = np.nan_to_num(self.masses[:, members])
        gm = G * (masses.sum(axis=1) + np.where((modes == "sun") | pinned, 0.0, self.masses[:, body]))
        gm[(modes == "off") | (gm == 0)] = np.nan
        with np.errstate(all="ignore"):
            shares = (masses / masses.sum(axis=1, keepdims=True))[..., None]
            r, v = (
                column[:, body] - (shares * np.nan_to_num(column[:, members])).sum(axis=1)
                for column in (self.positions, self.velocities)
            )
            depth, speed_squared = gm / np.linalg.norm(r, axis=1), np.square(v).sum(axis=1)
            energy = speed_squared / 2 - depth
            to_periapsis = (speed_squared - depth)[:, None] * r - (r * v).sum(axis=1)[:, None] * v
            return np.where(energy < 0, -gm / (2 * energy), np.nan), np.linalg.norm(to_periapsis, axis=1) / gm

    def _orbited(self, body: int, primary: int, world: World) -> list[int]:
        """The primary, or both stars if the body ends up outside a binary."""
        bodies, ids = world.bodies, self.ids[[body, primary]]
        rows = [bodies.row_of(one) for one in ids if bodies.has(one)]
        if len(rows) == 2 and diagnostics.outside_binary(bodies, world.settings, *rows):
            return np.flatnonzero(np.isin(self.ids, bodies.ids[bodies.heaviest(2)])).tolist()
        return [primary]


def gravity_modes(times: Floats, world: World, changes: Sequence[Change]) -> np.ndarray:
    """The gravity setting at each time, found by undoing the changes from the last to the first."""
    modes = np.full(len(times), world.settings.gravity, dtype=object)
    for change in reversed(changes):
        if "gravity" in change.values:
            modes[times < change.time] = change.values["gravity"][0]
    return modes


@dataclass(frozen=True, eq=False)
class Energies(_Rows):
    """Each row holds the kinetic and potential energy, and the total that the ledger expects."""

    start: float
    largest: float  # total by the last row, which may have come and gone between two rows

    @classmethod
    def of(cls, world: World, recording: Recording | None) -> "Energies":
        times, values = recording.energy_table() if recording else (np.empty(0), np.empty((0, 3)))
        energies = cls(times, values, world.ledger["start"], world.largest_energy)
        return energies if len(times) else energies.up_to(world)

    def up_to(self, world: World) -> "Energies":
        """With a row for the present, if there is none."""
        if world.time in self.times[-1:]:
            return self
        present = diagnostics.system_energy(world.bodies, world.settings)
        last = [present.kinetic, present.potential, ledger.expected_energy(world)]
        return replace(self, times=np.append(self.times, world.time), values=np.vstack([self.values, last]))

    @property
    def kinetic(self) -> Floats:
        return self.values[:, 0]

    @property
    def potential(self) -> Floats:
        return self.values[:, 1]

    @property
    def total(self) -> Floats:
        return self.kinetic + self.potential

    @property
    def added(self) -> Floats:
        return self.values[:, 2] - self.start

    @property
    def drift(self) -> Floats:
        """Relative, and positive where the integrator has gained energy."""
        largest = np.maximum.accumulate(np.abs(self.values[:, 2]))
        largest[-1:] = np.maximum(largest[-1:], self.largest)
        rows = np.column_stack([self.values, largest]).tolist()
        sizes = [diagnostics.Energy(*row[:2]).drift_from(*row[2:]) for row in rows]
        return np.copysign(sizes, self.total - self.values[:, 2])
