"""Earlier names for what is in `forces`, `relative` and `Bodies`, until their callers have moved."""

from typing import Any

from solar.base.arrays import Floats
from solar.physics.orbits import Conic
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.forces import Energy, accelerations, field, held, law, system_energy
from solar.simulation.state.relative import LEAST_COMPANION, OUTSIDE_A_PAIR, primaries, relative_orbits
from solar.simulation.state.settings import Settings

__all__ = ["Energy", "accelerations", "field", "held", "law", "system_energy"]
__all__ += ["LEAST_COMPANION", "OUTSIDE_A_PAIR", "primaries"]
momentum, angular_momentum, centre_of_mass = Bodies.momentum, Bodies.angular_momentum, Bodies.centre_of_mass


def centres(bodies: Bodies, settings: Settings, rows: Any, _: Any) -> tuple[Floats, Floats, Floats]:
    found = relative_orbits(bodies, settings, rows)
    return found.origin, bodies.velocities[rows] - found.motion, found.central_mass


def orbit(bodies: Bodies, settings: Settings, row: int, _: int) -> Conic | None:
    return BodyState(bodies, settings, row).orbit
