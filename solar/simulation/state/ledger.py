"""Energy that edits, collisions and processes add is counted, so the drift left is the integrator's alone."""

from dataclasses import replace

import numpy as np

from solar.base.arrays import Bools
from solar.simulation.state import forces
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.world import World

_FEW = 0.1  # of a crowd: up to this many changed bodies are cheaper to work out one by one


def with_start(world: World) -> World:
    """The world with its starting energy written down, if it is not already."""
    if world.ledger:
        return world
    return replace(world, ledger={"start": forces.system_energy(world.bodies, world.settings).total})


def with_gain(before: World, after: World, account: str) -> World:
    """`after`, with the energy that it gained on `before` added to an account."""
    accounts = {**before.ledger, account: before.ledger.get(account, 0.0) + _gain(before, after)}
    largest = max(before.largest_energy, abs(expected_energy(before)))
    return replace(after, ledger=accounts, largest_energy=largest)


def expected_energy(world: World) -> float:
    return sum(world.ledger.values())


def drift(world: World, present: forces.Energy) -> float:
    return present.drift_from(expected_energy(world), world.largest_energy)


def differing(bodies: Bodies, others: Bodies) -> Bools:
    """Which of `bodies` are missing from `others`, or have another mass, position or velocity there."""
    if not len(others):
        return np.ones(len(bodies), dtype=bool)
    rows = others.ids.searchsorted(bodies.ids).clip(max=len(others) - 1)
    moved = (others.positions[rows] != bodies.positions) | (others.velocities[rows] != bodies.velocities)
    return (others.ids[rows] != bodies.ids) | (others.masses[rows] != bodies.masses) | moved.any(axis=1)


def _gain(before: World, after: World) -> float:
    settings, old, new = before.settings, before.bodies, after.bodies
    paired = settings.gravity.is_mutual and not (settings.relativity or settings.oblateness)
    if paired and settings == after.settings and forces.is_crowd(old):
        gone, come = np.flatnonzero(differing(old, new)), np.flatnonzero(differing(new, old))
        if len(gone) + len(come) < _FEW * len(old):
            return forces.energy_involving(new, settings, come) - forces.energy_involving(old, settings, gone)
    return forces.system_energy(new, after.settings).total - forces.system_energy(old, settings).total
