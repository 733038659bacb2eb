"""Testing F = ma: velocities from the simulation on one side, and Newton's law of gravitation on the other.

The forces are summed here in plain NumPy, so that the test shares no arithmetic with what it tests.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import G
from solar.measure.run import CapturedRun
from solar.physics.hierarchy import NO_PRIMARY
from solar.simulation.history.recording import featured
from solar.simulation.simulation import Simulation
from solar.simulation.state import forces, relative
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.settings import Settings
from solar.simulation.state.world import World
from solar.simulation.stepping.motion import wrapped

_BRIEF = 1e-4  # of the time in which any pull changes: Δv/Δt is then the acceleration at the middle
_LONGEST = 1e18  # s, well within the longest run
_LEAST_CHANGE = 1e-10  # of a velocity: a smaller Δv would be lost in a spreadsheet's 15 figures


@dataclass(frozen=True, eq=False)
class Trial:
    """One body around one moment."""

    name: str
    time: float
    interval: float  # Δt
    mass: float  # 1 kg stands in for a body of no mass
    before: Floats  # its velocity, Δt/2 earlier
    after: Floats
    settings: Settings
    attractor: str | None = None  # None when nothing pulls
    attractor_mass: float = 0.0
    distance: float = 0.0
    main_pull: float = 0.0  # GMm/r²
    others_along: float = 0.0  # every other pull: its part towards the attractor
    others_across: float = 0.0  # and its part at right angles

    @property
    def acceleration(self) -> float:
        return math.dist(self.after, self.before) / self.interval

    @property
    def force(self) -> float:
        return math.hypot(self.main_pull + self.others_along, self.others_across)

    @property
    def difference(self) -> float:
        """Between ma and the force, in per cent. With no force, it is how much the velocity changed."""
        if self.force == 0:
            return 100 * math.dist(self.after, self.before) / max(1.0, math.hypot(*self.before))
        return 100 * abs(self.mass * self.acceleration - self.force) / self.force


def trials(run: CapturedRun) -> list[Trial]:
    """From the start, after the latest edits, and at the end. A crowd is tested only at the end."""
    earlier = [world for world in run.log.keyframes if not forces.is_crowd(world.bodies)]
    moments = {world.time: world for world in (*earlier, run.world)}
    return [trial for world in moments.values() for trial in trials_at(world, run.selected)]


def trials_at(world: World, selected: int | None = None) -> list[Trial]:
    """Run a copy of `world` for a moment, with nothing but gravity acting."""
    held = forces.held(world.bodies, world.settings)
    rows = [row for row in featured(world.bodies, selected).tolist() if not held[row]]
    places = world.bodies.positions
    rows = [row for row in rows if (places == places[row]).all(axis=1).sum() == 1]  # at r = 0 there is no law
    if not rows:
        return []
    half = _half_interval(world.bodies, world.settings, rows)
    copy = Simulation(_gravity_alone(world, half), record=False)
    before = copy.bodies
    copy.advance(half)
    middle = copy.bodies
    copy.advance(half)
    after = copy.bodies
    primaries = relative.primaries(middle, world.settings)
    correction = _corrections(middle, world.settings)
    found = []
    for row in rows:
        velocities = before.velocities[row], after.velocities[row]
        trial = Trial(
            middle.names[row],
            world.time + half,
            2 * half,
            middle.masses[row] or 1.0,
            *velocities,
            world.settings,
        )
        trial = _with_forces(trial, middle, row, primaries[row], correction[row])
        expected_change = trial.force / trial.mass * trial.interval
        if trial.attractor is None or expected_change > _LEAST_CHANGE * math.hypot(*trial.before):
            found.append(trial)
    return found


def _gravity_alone(world: World, step: float) -> World:
    """A fixed-step method takes one step for each half of the interval."""
    integrator = world.settings.integrator
    # Verlet's steps are far cheaper for a crowd, and with no force they leave a velocity alone to the bit.
    if integrator == "auto" and (forces.is_crowd(world.bodies) or not world.settings.gravity.pulls):
        integrator = "verlet"
    settings = replace(world.settings, integrator=integrator, step=step, collisions="pass")
    return World(settings, world.bodies, ledger=world.ledger)


def _attractors(bodies: Bodies, settings: Settings, row: int) -> tuple[Floats, Floats, Floats]:
    """For every body: the way to it from `row`, the softened distance, and its GM if it pulls."""
    offsets = wrapped(bodies.positions - bodies.positions[row], settings.box)
    distances = np.linalg.norm(offsets, axis=1)
    gm = np.where(distances > 0, G * bodies.masses, 0.0)
    gm[settings.gravity.sources(len(gm)) :] = 0.0
    return offsets, np.where(gm > 0, np.hypot(distances, settings.softening), 1.0), gm


def _half_interval(bodies: Bodies, settings: Settings, rows: list[int]) -> float:
    """A power of ten, in seconds."""
    fastest = 0.0  # 1/s²
    for row in rows:
        _, distances, gm = _attractors(bodies, settings, row)
        speeds_squared = np.square(bodies.velocities - bodies.velocities[row]).sum(axis=1)
        fastest = max(fastest, ((gm / distances + speeds_squared) / distances**2)[gm > 0].max(initial=0.0))
    brief = min(_BRIEF / math.sqrt(fastest), _LONGEST) if fastest else 1.0
    return 10.0 ** math.floor(math.log10(brief))


def _corrections(bodies: Bodies, settings: Settings) -> Floats:
    """What relativity and the planets' bulges add to each acceleration."""
    if not (settings.relativity or settings.oblateness):
        return np.zeros_like(bodies.positions)
    newtonian = forces.accelerations(bodies, replace(settings, relativity=False, oblateness=False))
    return forces.accelerations(bodies, settings) - newtonian


def _with_forces(trial: Trial, bodies: Bodies, row: int, primary: int, correction: Floats) -> Trial:
    offsets, distances, gm = _attractors(bodies, trial.settings, row)
    if not gm.any():
        return trial
    pulls = trial.mass * (gm / distances**3)[:, None] * offsets
    strengths = np.linalg.norm(pulls, axis=1)
    main = (
        primary if primary != NO_PRIMARY and gm[primary] else int(np.argmax(np.where(gm > 0, strengths, -1)))
    )
    distance = math.hypot(*offsets[main])
    towards = offsets[main] / distance
    others = np.delete(pulls, main, axis=0).sum(axis=0) + trial.mass * correction
    return replace(
        trial,
        attractor=bodies.names[main],
        attractor_mass=float(bodies.masses[main]),
        distance=distance,
        main_pull=float(strengths[main]),
        others_along=float(others @ towards),
        others_across=math.hypot(*np.cross(others, towards)),
    )
