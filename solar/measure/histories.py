"""A body's distance, speed, force and energies through the run, for graphs."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solar.base.arrays import Bools, Floats
from solar.base.constants import G
from solar.measure.paths import gravity_modes
from solar.simulation.history.recording import MOST_RECORDED
from solar.simulation.simulation import Simulation

_FINE_ROWS = 500


def _length(vectors: Floats) -> Floats:
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))


def _rows(sim: Simulation, ids: list[int], since: float) -> tuple[Floats, Floats]:
    """The recording up to the present, with finer rows since the latest disturbance if there are any."""
    recording, bodies = sim.recording, sim.bodies
    times, table = recording.path_table(ids)
    present = np.full((1, len(ids), 7), np.nan)
    for k, body in enumerate(ids):
        if bodies.has(body):
            row = bodies.row_of(body)
            present[0, k] = (*bodies.positions[row], *bodies.velocities[row], bodies.masses[row])
    disturbed = [entries[-1].time for entries in (sim.changes, sim.events) if entries]
    calm = max(since, sim.past.start, *disturbed)
    unrecorded = np.isnan(table[times >= calm, 0]).any()
    if sim.time > calm and (unrecorded or sim.time - calm < _FINE_ROWS * recording.interval):
        fine_times = np.linspace(calm, sim.time, _FINE_ROWS, endpoint=False)
        masses = np.repeat(present[..., 6:], _FINE_ROWS, axis=0)
        fine = np.concatenate([sim.past.states(ids, fine_times), masses], axis=2)
        times, table = np.append(times[times < calm], fine_times), np.vstack([table[times < calm], fine])
    kept = (times >= since) & (times < sim.time)
    return np.append(times[kept], sim.time), np.vstack([table[kept], present])


@dataclass(frozen=True, eq=False)
class History:
    """Every array has a value for each of `times`, which is NaN where the body was not recorded."""

    times: Floats
    ids: list[int]  # the body, then its primary if it has one, then others that pull on it
    table: Floats  # [time, body, column]: x, y, z, vx, vy, vz, mass
    pulling: Floats  # [time, body]: the GM that the body feels of each
    recoils: Bools  # whether its primary was free to move
    orbiting: bool
    softening: float

    @classmethod
    def of(
        cls,
        sim: Simulation,
        body: int,
        primary: int | None,
        since: float = -math.inf,
        also: int | None = None,
    ) -> "History":
        """`also` is one more body to include."""
        bodies = sim.bodies
        listed = [body, primary, also, *bodies.ids[:1].tolist()]
        if sim.settings.gravity != "sun" or sim.changes:
            listed += bodies.ids[bodies.heaviest(MOST_RECORDED)].tolist()
        ids = [one for one in dict.fromkeys(listed) if one is not None]
        times, table = _rows(sim, ids, since)
        modes = gravity_modes(times, sim.world_without_meteors, sim.changes)[:, np.newaxis]
        felt = (modes != "off") & ((modes != "sun") | np.isin(ids, bodies.ids[:1]))
        felt[:, 0] = False
        pinned = primary is not None and bodies.has(primary) and bodies.pinned[bodies.row_of(primary)]
        recoils = (modes[:, 0] != "sun") & (not pinned)
        pulling = G * np.nan_to_num(table[..., 6]) * felt
        return cls(times, ids, table, pulling, recoils, primary is not None, sim.settings.softening)

    @cached_property
    def _relative(self) -> Floats:
        return self.table[:, 0, :6] - (self.table[:, 1, :6] if self.orbiting else 0.0)

    @property
    def _mass(self) -> Floats:
        return self.table[:, 0, 6]

    @cached_property
    def _others(self) -> tuple[Floats, Floats]:
        """The offset of every body from this one, and one over its distance."""
        offsets = np.nan_to_num(self.table[..., :3] - self.table[:, :1, :3])
        distances = np.hypot(_length(offsets), self.softening)
        return offsets, np.divide(1.0, distances, out=np.zeros_like(distances), where=distances > 0)

    @cached_property
    def _pair_share(self) -> Floats:
        """(M + m) / M when the primary recoils, which makes the pair a one-body problem; otherwise 1."""
        if not self.orbiting:
            return np.ones(len(self.times))
        primary = self.table[:, 1, 6]
        return 1 + np.divide(
            self._mass, primary, out=np.zeros(len(primary)), where=self.recoils & (primary > 0)
        )

    def distance(self) -> Floats:
        return _length(self._relative[:, :3])

    def speed(self) -> Floats:
        return _length(self._relative[:, 3:])

    def acceleration(self) -> Floats:
        offsets, nearness = self._others
        total = np.einsum("tb,tbi->ti", self.pulling * nearness**3, offsets)
        return np.where(np.isnan(self._mass), np.nan, _length(total))

    def force(self) -> Floats:
        return self._mass * self.acceleration()

    def energies_per_kg(self) -> tuple[Floats, Floats]:
        """v²/2 and −GM/r, of its motion about the primary. With no primary, every other body counts."""
        depths = self.pulling * self._others[1]
        depth = depths[:, 1] if self.orbiting else depths.sum(axis=1)
        return self.speed() ** 2 / 2, np.where(np.isnan(self._mass), np.nan, -depth * self._pair_share)

    def energies(self) -> tuple[Floats, Floats]:
        """Kinetic and potential. They are the pair's, so the potential energy is −GMm/r."""
        kinetic, potential = self.energies_per_kg()
        reduced_mass = self._mass / self._pair_share
        return kinetic * reduced_mass, potential * reduced_mass

    def angle(self, leader: int | None = None) -> Floats:
        """Radians anticlockwise about the primary, from the x axis or from the body `leader`."""
        x, y = self._relative[:, :2].T
        angle = np.arctan2(y, x)
        if leader is not None:
            x, y = (
                self.table[:, self.ids.index(leader), :2] - self.table[:, 0, :2] + self._relative[:, :2]
            ).T
            angle -= np.arctan2(y, x)
        return angle % math.tau

    def periapsis_turn(self) -> Floats:
        """Radians that the periapsis has turned since the first row, in the sense of the orbit."""
        offset, motion = self._relative[:, :3], self._relative[:, 3:]
        gm = self.pulling[:, 1] * self._pair_share if self.orbiting else np.zeros(len(self.times))
        normal = np.cross(offset, motion)
        known = (gm > 0) & (_length(normal) > 0)
        turn = np.full(len(self.times), np.nan)
        if known.any():
            outwards = offset[known] / self.distance()[known, np.newaxis]
            pointer = np.cross(motion[known], normal[known]) / gm[known, np.newaxis] - outwards
            ahead = np.cross(normal[known][0] / _length(normal[known][0]), pointer[0])
            turn[known] = np.unwrap(np.arctan2(pointer @ ahead, pointer @ pointer[0]))
        return turn
