"""The forces on a world's bodies, and their energy: where the state meets `solar.physics`."""

from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.physics import energy, forces
from solar.physics.gravity import CROWD, Law, columns
from solar.physics.hierarchy import find_primaries
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.settings import Settings


def held(bodies: Bodies, settings: Settings) -> Bools:
    """Which bodies cannot move: the pinned ones, and the first under Sun-only gravity."""
    pinned = bodies.pinned.copy()
    pinned[:1] |= settings.gravity == "sun"
    return pinned


def law(bodies: Bodies, settings: Settings) -> Law:
    """The force law, in the form that the kernels take."""
    return Law.of(
        bodies.masses,
        held(bodies, settings),
        sources={"off": 0, "sun": 1}.get(settings.gravity, len(bodies)),
        softening=settings.softening,
        box=settings.box,
        relativity=settings.relativity,
        theta=settings.theta if settings.gravity == "tree" else None,
    )


def accelerations(bodies: Bodies, settings: Settings) -> Floats:
    """Force over mass for every body, n × 3. A pinned body feels its force too, though it cannot respond."""
    rule = law(bodies, settings)
    unpinned = rule._replace(mobile=np.ones_like(rule.mobile))
    found = forces.accelerate(unpinned, columns(bodies.positions), columns(bodies.velocities), 0.0)
    return found[:, : len(bodies)].T


def field(bodies: Bodies, settings: Settings, points: Floats) -> tuple[Floats, Floats]:
    """The field g (n × 3) and potential V that a meteor would feel at each point."""
    return energy.field_at(law(bodies, settings), bodies.positions, points)


@dataclass(frozen=True)
class Energy:
    kinetic: float
    potential: float  # with relativity on, this includes its correction

    @property
    def total(self) -> float:
        return self.kinetic + self.potential

    def drift_from(self, expected: float, largest: float) -> float:
        """The error as a share of the `largest` total so far, since merges may have left nothing moving.

        A total that should always be zero is compared with its two parts.
        """
        whole, parts = max(abs(expected), largest), self.kinetic + abs(self.potential)
        scale = whole if whole > 1e-6 * parts else parts
        return abs(self.total - expected) / scale if scale else 0.0


def system_energy(bodies: Bodies, settings: Settings) -> Energy:
    return Energy(
        *energy.totals(law(bodies, settings), bodies.positions[None], bodies.velocities[None])[0].tolist()
    )


def energy_involving(bodies: Bodies, settings: Settings, rows: Ints) -> float:
    """The kinetic energy of some bodies, and the potential energy of every pair that one of them is in."""
    return energy.involving(law(bodies, settings), bodies.positions, bodies.velocities, rows)


def is_crowd(bodies: Bodies) -> bool:
    """Whether there are too many bodies to take every pair in turn."""
    return len(bodies) > CROWD


def hill_primaries(masses: Floats, positions: Floats, candidates: Ints) -> Ints:
    return find_primaries(masses, positions, candidates)
