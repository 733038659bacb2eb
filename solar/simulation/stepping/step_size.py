"""Choosing the step for the fixed-step integrators, when the user has not."""

from solar.physics import timescale
from solar.physics.forces import accelerate
from solar.physics.gravity import CROWD, columns
from solar.simulation.state import diagnostics
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.world import World
from solar.simulation.stepping.motion import Cursor


def step_for(world: World) -> float | None:
    """The fixed step that a world runs by; None if the step adapts."""
    settings, bodies = world.settings, world.bodies
    if settings.integrator == "auto":
        return None
    if settings.step is not None:
        return settings.step
    law, start = diagnostics.law(bodies, settings), Cursor.at_start_of(world)
    if law.sources > CROWD:
        a = accelerate(law, start.x, start.v, 0.0)
        return timescale.round_step(timescale.crowd_step_for(law, start.x, a))
    if len(bodies) == 1 and len(world.meteors):  # with no pair of bodies to go by, let meteors stand in
        few = world.meteors.take(slice(100))
        names = ["meteor"] * len(few)
        bodies = bodies.joined(Bodies.of(names, 0.0, 0.0, few.positions, few.velocities))
    law = diagnostics.law(bodies, settings)
    return timescale.fixed_step_for(law, columns(bodies.positions), columns(bodies.velocities))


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
    return world.settings.gravity in ("mutual", "tree") and len(world.bodies) > CROWD
