"""A recording as plain arrays, and what can be worked out along it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from solar.base.arrays import Bools, Floats, Ints
from solar.simulation.edits.basic import Change
from solar.simulation.history.recording import Recording
from solar.simulation.state import forces, ledger
from solar.simulation.state.bodies import MASS, Bodies
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.relative import Centre, RelativeOrbit
from solar.simulation.state.settings import Gravity
from solar.simulation.state.world import World


@dataclass(frozen=True, eq=False)
class _Rows:
    times: Floats
    values: Floats  # the first index is the row
    world: World  # at the end

    @property
    def interval(self) -> float:
        return float(self.times[1] - self.times[0]) if len(self.times) > 1 else 0.0

    def thinned(self, most: int) -> Self:
        """Every second, fourth or eighth row, so that the interval stays a round one."""
        stride = 2 ** max(0, math.ceil(math.log2(len(self.times) / most)))
        return replace(self, times=self.times[::stride], values=self.values[::stride])

    def _with_row(self, values: ArrayLike) -> Self:
        rows = np.concatenate([self.values, np.array([values])])
        return replace(self, times=np.append(self.times, self.world.time), values=rows)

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
    changes: Sequence[Change]
    names: Sequence[str] = ()

    @classmethod
    def of(cls, world: World, recording: Recording, changes: Sequence[Change], ids: Sequence[int]) -> "Paths":
        """With nothing recorded, the one row is the present."""
        bodies = world.bodies
        names = [bodies.name_of(body) if bodies.has(body) else recording.names.get(body, "") for body in ids]
        paths = cls(*recording.path_table(ids), world, np.array(ids, dtype=np.int64), changes, names)
        return paths if len(paths.times) else paths.to_the_end()

    def to_the_end(self) -> "Paths":
        """With one more row for the present, which may fall between two intervals."""
        return self._with_row(self.world.bodies.states_of(self.ids))

    @property
    def positions(self) -> Floats:
        return self.values[..., :3]

    @property
    def velocities(self) -> Floats:
        return self.values[..., 3:MASS]

    @property
    def masses(self) -> Floats:
        return self.values[..., MASS]

    def present(self, body: int) -> Bools:
        return np.isfinite(self.masses[:, body])

    def index(self, body_id: int) -> int:
        return self.ids.tolist().index(body_id)

    def last_seen(self, body: int) -> BodyState | None:
        """The body now or, if it has gone, among the recorded bodies on its last row."""
        bodies, rows = self.world.bodies, self.values[self.present(body)]
        if not bodies.has(self.ids[body]):
            if not len(rows):
                return None
            there = np.isfinite(rows[-1, :, MASS])
            states, ids, at_rest = rows[-1, there], self.ids[there], np.zeros((there.sum(), 3))
            names, pinned = list(compress(self.names, there)), np.isin(ids, bodies.ids[bodies.pinned])
            bodies = Bodies.of(names, states[:, MASS], 0.0, at_rest, at_rest, pinned=pinned)
            bodies = replace(bodies, ids=ids, positions=states[:, :3])  # a poor step can pass `of`'s limits
        return BodyState.of(bodies, self.world.settings, self.ids[body])

    @cached_property
    def _first(self) -> Bools:
        """[row, body]: which was the world's first body. That changes if it is removed."""
        could_be = np.isfinite(self.masses) & (self.ids <= min(self.world.bodies.ids[:1], default=math.inf))
        ids = np.where(could_be, self.ids, math.inf)
        return could_be & (ids == ids.min(axis=1, keepdims=True, initial=math.inf))

    def _values_of(self, setting: str) -> Iterator[tuple[Bools, Any]]:
        """Each value that a setting has had, with the rows before its end, the latest first."""
        yield self.times < math.inf, getattr(self.world.settings, setting)
        for change in reversed(self.changes):
            if setting in change.values:
                yield self.times < change.time, change.values[setting][0]

    def _gravities(self) -> list[tuple[Bools, Gravity]]:
        return [(rows, Gravity(value)) for rows, value in self._values_of("gravity")]

    def setting(self, name: str) -> Floats:
        """What a setting that is a number was on each row."""
        values = np.empty(len(self.times))
        for rows, value in self._values_of(name):
            values[rows] = value
        return values

    @property
    def ever_mutual(self) -> bool:
        return any(gravity.is_mutual and rows.any() for rows, gravity in self._gravities())

    @cached_property
    def pulled(self) -> Bools:
        """[row, body]: whether each body pulled on the others."""
        pulled = np.empty(self.masses.shape, dtype=bool)
        for rows, gravity in self._gravities():
            pulled[rows] = gravity.is_mutual | (self._first[rows] & gravity.pulls)
        return pulled

    @cached_property
    def free(self) -> Bools:
        """[row, body]: whether each body was free to move."""
        bodies, (pinned, held_first) = self.world.bodies, np.empty((2, *self.masses.shape), dtype=bool)
        pinned[:] = np.isin(self.ids, bodies.ids[bodies.pinned])
        for change in reversed(self.changes):
            if "pinned" in change.values and bodies.is_named(change.bodies[0]):
                before = np.outer(self.times < change.time, self.ids == bodies.id_of(change.bodies[0]))
                pinned[before] = change.values["pinned"][0]
        for rows, gravity in self._gravities():
            held_first[rows] = self._first[rows] & gravity.pins_first_body
        return ~(pinned | held_first)

    def orbit(self, body: int, centre: Centre | None) -> RelativeOrbit:
        """The body's motion on each row, relative to a centre or else to the origin."""
        states, nothing = self.values[:, body], np.zeros(MASS + 1)
        if centre is None:
            return RelativeOrbit.of(states, np.zeros_like(states), nothing, False, False)
        row = self.index(centre.primary)
        companion = self.values[:, self.index(centre.companion)] if len(centre.ids) > 1 else nothing
        return RelativeOrbit.of(
            states, self.values[:, row], companion, self.free[:, row], self.pulled[:, row]
        )


@dataclass(frozen=True, eq=False)
class Energies(_Rows):
    """Each row holds the kinetic and potential energy, and the total that the ledger expects."""

    def to_the_end(self) -> "Energies":
        """With a row for the present, if there is none."""
        if self.world.time in self.times[-1:]:
            return self
        present = forces.system_energy(self.world.bodies, self.world.settings)
        return self._with_row([present.kinetic, present.potential, ledger.expected_energy(self.world)])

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
        return self.values[:, 2] - self.world.ledger["start"]

    @property
    def drift(self) -> Floats:
        """Relative, and positive where the integrator has gained energy."""
        rows = zip(self.times.tolist(), self.values.tolist(), strict=True)
        return np.array([ledger.drift_at(self.world, t, forces.Energy(*row[:2]), row[2]) for t, row in rows])
