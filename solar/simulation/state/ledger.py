"""Energy that edits, collisions and processes add is counted, so the drift left is the integrator's alone."""

import math
from bisect import bisect_right
from dataclasses import replace

import numpy as np

from solar.base.arrays import Bools
from solar.simulation.state import forces
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.world import Stretch, World

_FEW = 0.1  # of a crowd: up to this many changed bodies are cheaper to work out one by one
_MOST_STRETCHES = 1000  # the latest are kept


def with_start(world: World) -> World:
    """The world with its starting energy written down, if it is not already."""
    if world.ledger:
        return world
    return replace(world, ledger={"start": forces.system_energy(world.bodies, world.settings).total})


def with_gain(before: World, after: World, account: str) -> World:
    """`after`, with the energy that it gained on `before` added to an account."""
    gain = _gain(before, after)
    accounts = {**before.ledger, account: before.ledger.get(account, 0.0) + gain}
    after = replace(after, ledger=accounts, stretches=before.stretches)
    if _suits(_stretch_at(before, before.time), after):
        return after
    return _with_new_stretch(before, after, *_energies(before, after, gain))


def expected_energy(world: World) -> float:
    return sum(world.ledger.values())


def drift(world: World, present: forces.Energy) -> float:
    return abs(drift_at(world, world.time, present, expected_energy(world)))


def drift_at(world: World, time: float, energy: forces.Energy, expected: float) -> float:
    """The integrator's error at a time in this world's past: positive where it had gained energy.

    Each stretch counts as a share of its own energy, so a spell with a heavy Sun hides no later error.
    """
    stretch = _stretch_at(world, time)
    size = stretch.size if stretch.size > 1e-6 * energy.parts else energy.parts  # a total that is always zero
    return stretch.drift + ((energy.total - expected - stretch.error) / size if size else 0.0)


def _stretch_at(world: World, time: float) -> Stretch:
    if index := bisect_right(world.stretches, time, key=lambda stretch: stretch.start):
        return world.stretches[index - 1]
    start = world.ledger["start"]
    return Stretch(-math.inf, start, max(abs(start), world.largest_energy), 0.0, 0.0)


def _suits(stretch: Stretch, world: World) -> bool:
    return abs(expected_energy(world) - stretch.expected) <= stretch.size / 2


def _energies(before: World, after: World, gain: float) -> tuple[forces.Energy, forces.Energy]:
    """Of both worlds. A crowd's costs as much as a step, so only one is measured and the other follows.

    It is the one with less to it, which would be lost in the other's error.
    """

    def parts(world: World) -> float:
        return forces.energy_from_total(world.bodies, expected_energy(world)).parts

    if parts(before) <= parts(after):
        old = forces.system_energy(before.bodies, before.settings)
        return old, forces.energy_from_total(after.bodies, old.total + gain)
    new = forces.system_energy(after.bodies, after.settings)
    return forces.energy_from_total(before.bodies, new.total - gain), new


def _with_new_stretch(before: World, after: World, old: forces.Energy, new: forces.Energy) -> World:
    now, expected = before.time, expected_energy(after)
    so_far = drift_at(before, now, old, expected_energy(before))
    latest = _stretch_at(before, math.nextafter(now, -math.inf))  # the last in which any time passed
    size = latest.size if _suits(latest, after) else max(abs(new.total), new.parts / 10)
    earlier = [stretch for stretch in before.stretches[-_MOST_STRETCHES:] if stretch.start < now]
    return replace(after, stretches=(*earlier, Stretch(now, expected, size, new.total - expected, so_far)))


def differing(bodies: Bodies, others: Bodies) -> Bools:
    """Which of `bodies` are missing from `others`, or have another mass, position or velocity there."""
    if not len(others):
        return np.ones(len(bodies), dtype=bool)
    same_rows = others.ids is bodies.ids
    rows = slice(None) if same_rows else others.ids.searchsorted(bodies.ids).clip(max=len(others) - 1)
    moved = (others.positions[rows] != bodies.positions) | (others.velocities[rows] != bodies.velocities)
    return (others.ids[rows] != bodies.ids) | (others.masses[rows] != bodies.masses) | moved.any(axis=1)


def _gain(before: World, after: World) -> float:
    settings, old, new = before.settings, before.bodies, after.bodies
    if new is old and settings == after.settings:
        return 0.0
    paired = settings.gravity.is_mutual and not (settings.relativity or settings.oblateness)
    if paired and settings == after.settings and forces.is_crowd(old):
        gone, come = np.flatnonzero(differing(old, new)), np.flatnonzero(differing(new, old))
        if len(gone) + len(come) < _FEW * len(old):
            return forces.energy_involving(new, settings, come) - forces.energy_involving(old, settings, gone)
    return forces.system_energy(new, after.settings).total - forces.system_energy(old, settings).total
