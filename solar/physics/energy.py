"""Kinetic and potential energy, and the potential at a point."""

import numpy as np

from solar.base import lanes
from solar.base.arrays import Floats, Ints
from solar.base.compiled import kernel, on_all_cores
from solar.base.constants import LIGHT_SPEED, G
from solar.base.lanes import WIDTH, load
from solar.physics import forces, tree
from solar.physics.gravity import (
    CROWD,
    DIRECT,
    Law,
    columns,
    inverse_distance,
    load_vector,
    nearest_image,
    pull_on_meteors,
)


@kernel
def _depth(law: Law, x: Floats, px: float, py: float, pz: float, first: int) -> float:
    """Σ GM / r at a point, over the bodies from `first` on."""
    total = lanes.splat(0.0)
    for j in range(first, law.size, WIDTH):
        xj, yj, zj = load_vector(x, j)
        dx, dy, dz = nearest_image(xj - px, yj - py, zj - pz, law.box)
        total += load(law.gm, j) * inverse_distance(dx, dy, dz, law.softening_squared)
    return lanes.total(total)


@kernel
def _pair_energies(law: Law, moments: Floats, first: int, stop: int) -> Floats:
    """−Σ G m₁m₂ / r at each moment, over the pairs whose earlier body is in first..stop."""
    x, found = np.zeros((3, len(law.gm))), np.zeros(len(moments))
    for moment in range(len(moments)):
        for body in range(law.size):
            for axis in range(3):
                x[axis, body] = moments[moment, body, axis]
        for i in range(first, stop):
            found[moment] -= law.gm[i] / G * _depth(law, x, x[0, i], x[1, i], x[2, i], i + 1)
    return found


@kernel
def _potentials(law: Law, x: Floats, points: Floats) -> Floats:
    found = np.zeros(len(points))
    for k in range(len(points) if law.sources else 0):
        found[k] = -_depth(law, x, points[k, 0], points[k, 1], points[k, 2], 0)
    return found


def _relativity_energy(law: Law, positions: Floats, velocities: Floats) -> Floats:
    """The first post-Newtonian energy: Σ m (3v⁴/8 + 3GMv²/2r + (GM/r)²/2) / c²."""
    r = np.linalg.norm(positions - positions[:, [law.central]], axis=2)
    v_squared = np.square(velocities - velocities[:, [law.central]]).sum(axis=2)
    depth = np.divide(law.gm[law.central], r, out=np.zeros_like(r), where=r > 0)
    per_kg = (3 / 8 * v_squared**2 + 3 / 2 * depth * v_squared + depth**2 / 2) / LIGHT_SPEED**2
    return (per_kg * law.gm[: law.size]).sum(axis=1) / G


def totals(law: Law, positions: Floats, velocities: Floats) -> Floats:
    """Kinetic and potential energy, indexed [moment, 0:2], from arrays indexed [moment, body, axis]."""
    masses, positions = law.gm[: law.size] / G, np.array(positions, order="C")
    kinetic = (np.square(velocities).sum(axis=2) * masses).sum(axis=1) / 2
    if law.theta != DIRECT:
        potential = np.array([(tree.field(law, columns(x))[3] * law.gm).sum() / (2 * G) for x in positions])
    elif law.sources > CROWD:
        shares = on_all_cores(
            lambda rows: _pair_energies(law, positions, *rows), forces.row_shares(law, WIDTH)
        )
        potential = np.sum(shares, axis=0)
    else:
        potential = _pair_energies(law, positions, 0, law.sources)
    if law.relativistic:
        potential += _relativity_energy(law, positions, velocities)
    return np.column_stack([kinetic, potential])


def involving(law: Law, positions: Floats, velocities: Floats, rows: Ints) -> float:
    """The energy that depends on a few bodies, under mutual gravity: cheaper than a crowd's total."""
    masses, x = law.gm[rows] / G, columns(positions)
    others = law.gm.copy()
    others[rows] /= 2  # a pair within `rows` is met twice
    potentials = _potentials(law._replace(gm=others), x, positions[rows])
    return float(masses @ (np.square(velocities[rows]).sum(axis=1) / 2 + potentials))


def field_at(law: Law, positions: Floats, points: Floats) -> tuple[Floats, Floats]:
    """The field g and the potential V = −Σ GM / r at each point."""
    points = np.array(points, dtype=float, order="C")
    g = pull_on_meteors(law, np.array(positions), columns(points))[:, : len(points)].T
    return g, _potentials(law, columns(positions), points)
