"""Choosing the step for the fixed-step integrators, when the user has not."""

import math

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import HOUR, G
from solar.kernels.textbook import own_copy, shortest_timescale
from solar.physics import timescale
from solar.physics.gravity import CROWD, Law, separation
from solar.simulation.state import forces
from solar.simulation.state.bodies import Bodies, Meteors
from solar.simulation.state.world import World

_STEPS_PER_TIMESCALE = 400  # keeps Verlet's period within 0.01% up to e = 0.5 or so
_CROWD_STEPS_PER_TIMESCALE = 8


def step_for(world: World) -> float | None:
    """The fixed step that a world runs by; None if the step adapts."""
    settings, bodies = world.settings, world.bodies
    if settings.integrator == "auto":
        return None
    if settings.step is not None:
        return settings.step
    law, x, v = forces.law(bodies, settings), bodies.positions, bodies.velocities
    if _is_crowd(world):
        return _rounded(crowd_step(law, x, forces.accelerations_under(law, x, v)))
    shortest = shortest_timescale(law, own_copy(x), own_copy(v))
    if law.sources and len(world.meteors):
        # Among several bodies a typical meteor counts, or one close pass would slow the whole run.
        rates = _meteor_rates(law, bodies, world.meteors.take(slice(100)))
        if len(bodies) == 1:
            shortest = timescale.from_rate_squared(rates.max())
        elif (typical := float(np.median(rates))) > 0:
            shortest = min(shortest, timescale.from_rate_squared(typical))
    return _rounded(shortest / _STEPS_PER_TIMESCALE)


def _meteor_rates(law: Law, bodies: Bodies, meteors: Meteors) -> Floats:
    """1 / τ² for each, by the body whose pull on it changes fastest."""
    offsets = separation(meteors.positions.T[..., None], bodies.positions.T[:, None], law.box)
    motions = bodies.velocities.T[:, None] - meteors.velocities.T[..., None]
    rates = timescale.rate_squared(G * law.masses, offsets, motions, law.softening)
    return (rates * offsets.any(axis=0)).max(axis=1)


def _rounded(longest: float) -> float:
    """An hour, doubled or halved as often as it takes."""
    return HOUR * 2.0 ** math.floor(math.log2(longest / HOUR))


def crowd_step(law: Law, x: Floats, a: Floats) -> float:
    """A Verlet step for a crowd, with no search for close pairs: a fraction of the least √(length / |a|).

    The length is the softening or, with none, a tenth of the distance from the heaviest body.
    """
    distance = np.linalg.norm(x - x[np.argmax(law.masses)], axis=1)
    length = np.full(law.size, law.softening) if law.softening > 1e-9 else distance / 10
    rates = np.linalg.norm(a, axis=1)[length > 0] / length[length > 0]
    return timescale.from_rate_squared(rates.max(initial=0.0)) / _CROWD_STEPS_PER_TIMESCALE


def step_after_edit(before: World, after: World, step: float | None) -> float | None:
    """Kept unless the edit itself calls for another, or Neptune's mass would seem to move Mercury."""
    suited = step_for(after)
    if after.settings.step is None and not _is_crowd(before) and suited == step_for(before):
        return step
    return suited


def step_after_collision(before: World, after: World, step: float | None) -> float | None:
    """A pair that needed a tiny step may have just merged."""
    if step is None or len(after.bodies) == len(before.bodies) or _is_crowd(after):
        return step
    return max(step, step_for(after) or step)


def _is_crowd(world: World) -> bool:
    """For these, choosing a step costs as much as taking one."""
    return world.settings.gravity.sources(len(world.bodies)) > CROWD
