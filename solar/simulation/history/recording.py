"""The whole run as evenly timed rows. When a table is full it drops every other row, so it never grows."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.constants import DAY
from solar.base.vectors import wrapped
from solar.kernels.textbook import states
from solar.physics.gravity import CROWD
from solar.physics.track import Track
from solar.simulation.history.step_samples import MOST_SAMPLES, StepSample, sample_at, span_at
from solar.simulation.state import forces, ledger
from solar.simulation.state.bodies import MASS, Bodies
from solar.simulation.state.world import World
from solar.simulation.stepping.motion import Motion

MOST_ROWS = 1500  # a year then has a row every six hours
MOST_RECORDED = 24  # the most massive, besides any that are asked for
MOST_DEPARTED = 8  # to report on, of the bodies that have merged or been removed
_FIRST_FEW = 11  # a scenario's real bodies come first: at most the Sun, eight planets, the Moon and Pluto
_SHORTEST_INTERVAL = DAY / 2**16  # so every interval is a day, halved or doubled
_CROWD_STEPS_PER_ENERGY = 16  # a crowd's energy costs as much as a step
_CROWD_ENERGY_ROWS = 200
_SYSTEM = np.zeros(1, dtype=np.int64)  # the one "body" of the energy table

_StatesAt = Callable[[Ints, Floats], Floats]  # from rows and times, as `textbook.states` gives them


@dataclass(frozen=True, eq=False)
class Chunk:
    times: Floats
    ids: Ints
    values: Floats  # [time, body, column]


@dataclass(frozen=True, eq=False)
class Series:
    """Rows at whole multiples of `interval`. A row is taken as time moves on from it, so after any edit."""

    origin: float
    interval: float = _SHORTEST_INTERVAL
    chunks: tuple[Chunk, ...] = ()

    def extended(
        self, after: float, until: float, most_rows: int, sample: Callable[[Floats], Chunk]
    ) -> "Series":
        series = self.coarsened((until - self.origin) / most_rows)
        first, stop = math.ceil(after / series.interval), math.ceil(until / series.interval)
        if first == stop:
            return series
        chunks = [*series.chunks, sample(np.arange(first, stop, dtype=float) * series.interval)]
        # Joining only chunks of like size keeps both their number and the copying logarithmic.
        while len(chunks) > 1 and _joinable(*chunks[-2:]):
            earlier, later = chunks[-2:]
            times, values = np.append(earlier.times, later.times), np.vstack([earlier.values, later.values])
            chunks[-2:] = [Chunk(times, later.ids, values)]
        return replace(series, chunks=tuple(chunks))

    def coarsened(self, least_interval: float) -> "Series":
        if self.interval >= least_interval:
            return self
        interval = self.interval * 2.0 ** math.ceil(math.log2(least_interval / self.interval))
        kept = [(chunk, chunk.times % interval == 0) for chunk in self.chunks]
        chunks = tuple(
            Chunk(chunk.times[rows], chunk.ids, chunk.values[rows]) for chunk, rows in kept if rows.any()
        )
        return Series(self.origin, interval, chunks)

    def table(self, ids: Ints, width: int) -> tuple[Floats, Floats]:
        """The times, and the values [time, body, column], which are NaN where a body was not recorded."""
        times = np.concatenate([np.empty(0), *(chunk.times for chunk in self.chunks)])
        values, row = np.full((len(times), len(ids), width), np.nan), 0
        for chunk in self.chunks:
            wanted, found = np.nonzero(ids[:, None] == chunk.ids)
            values[row : row + len(chunk.times), wanted] = chunk.values[:, found]
            row += len(chunk.times)
        return times, values


def _joinable(earlier: Chunk, later: Chunk) -> bool:
    return len(earlier.times) <= 2 * len(later.times) and np.array_equal(earlier.ids, later.ids)


@dataclass(frozen=True, eq=False)
class Recording:
    paths: Series
    energies: Series
    names: dict[int, str]  # of every body that has been recorded, by id
    steps: tuple[StepSample, ...] = ()  # none where a crowd all pull on each other: each would be too large

    @classmethod
    def begun(cls, time: float) -> "Recording":
        return cls(Series(time), Series(time), {})

    @property
    def interval(self) -> float:
        return self.paths.interval

    def departed(self, bodies: Bodies) -> list[int]:
        """The ids that were recorded, and are no longer among `bodies`."""
        return [body for body in self.names if not bodies.has(body)]

    def path_table(self, ids: Iterable[int]) -> tuple[Floats, Floats]:
        """Times, and [time, body, column] with the columns x, y, z, vx, vy, vz, mass; NaN when absent."""
        return self.paths.table(np.array(list(ids), dtype=np.int64), 7)

    def energy_table(self) -> tuple[Floats, Floats]:
        """Times, and [time, column] with the columns kinetic, potential, and the ledger's total."""
        times, values = self.energies.table(_SYSTEM, 3)
        return times, values[:, 0]

    def extended(
        self, motion: Motion, track: Track, after: float, until: float, watched: Iterable[int]
    ) -> "Recording":
        world, states_at = motion.world, partial(states, track)
        energies, most_energies = self.energies, MOST_ROWS
        if forces.is_crowd(world.bodies):
            most_energies = _CROWD_ENERGY_ROWS
            if not energies.chunks:
                energies = energies.coarsened(_CROWD_STEPS_PER_ENERGY * track.lengths[0])
        paths = self.paths.extended(after, until, MOST_ROWS, partial(_path_chunk, world, watched, states_at))
        energies = energies.extended(after, until, most_energies, partial(_energy_chunk, world, states_at))
        steps = self._steps_extended(motion, track, after, until, watched)
        return Recording(paths, energies, self._names_with(paths, world), steps)

    def _steps_extended(
        self, motion: Motion, track: Track, after: float, until: float, watched: Iterable[int]
    ) -> tuple[StepSample, ...]:
        """A step is kept only once the run has reached its end, so none was cut short by an edit."""
        spacing = Series(0.0).coarsened((until - self.paths.origin) / MOST_SAMPLES).interval
        steps = [sample for sample in self.steps if sample.due % spacing == 0]
        if motion.law.sources <= CROWD:
            for number in range(math.ceil(track.starts[0] / spacing), math.ceil(until / spacing)):
                _, start, interval = span_at(motion, track, number * spacing)
                if after < start + interval <= until:
                    rows = np.union1d(featured(motion.world.bodies, *watched), np.arange(motion.law.sources))
                    steps.append(sample_at(motion, track, number * spacing, rows))
        return tuple(steps)

    def ending_with(self, world: World, watched: Iterable[int]) -> "Recording":
        """With a last row for the present, if that falls on the interval."""

        def present(rows: Ints, _: Floats) -> Floats:
            return world.bodies.states(rows)[None, :, :MASS]

        instant = world.time, max(1e-300, math.nextafter(world.time, math.inf))
        paths = self.paths.extended(*instant, 2 * MOST_ROWS, partial(_path_chunk, world, watched, present))
        energies = self.energies.extended(*instant, 2 * MOST_ROWS, partial(_energy_chunk, world, present))
        return Recording(paths, energies, self._names_with(paths, world), self.steps)

    def _names_with(self, paths: Series, world: World) -> dict[int, str]:
        latest = paths.chunks[-1].ids.tolist() if paths.chunks else []
        return self.names | {body: world.bodies.name_of(body) for body in latest if body not in self.names}


def featured(bodies: Bodies, *chosen: int | None, most: int = MOST_RECORDED) -> Ints:
    """The rows to keep of a crowd: the most massive, the `chosen` ids, and the real planets and moons."""
    asked_for = [bodies.row_of(body) for body in chosen if body is not None and bodies.has(body)]
    real = [row for row, look in enumerate(bodies.looks[:_FIRST_FEW]) if look.surface]
    return np.array(sorted({*bodies.heaviest(most).tolist(), *asked_for, *real}), dtype=np.int64)


def _path_chunk(world: World, watched: Iterable[int], states_at: _StatesAt, times: Floats) -> Chunk:
    rows = featured(world.bodies, *watched)
    state, values = states_at(rows, times), np.empty((len(times), len(rows), 7))
    values[..., :3], values[..., 3:MASS] = wrapped(state[..., :3], world.settings.box), state[..., 3:]
    values[..., MASS] = world.bodies.masses[rows]
    return Chunk(times, world.bodies.ids[rows], values)


def _energy_chunk(world: World, states_at: _StatesAt, times: Floats) -> Chunk:
    state = states_at(np.arange(len(world.bodies)), times)
    energies = forces.energies(forces.law(world.bodies, world.settings), state[..., :3], state[..., 3:])
    expected = np.full(len(times), ledger.expected_energy(world))
    return Chunk(times, _SYSTEM, np.column_stack([energies, expected])[:, None])
