"""What two touching bodies do. Each function changes the arrays that it is given."""

import numpy as np

from solar.base.arrays import Bools, Floats


def merge(masses: Floats, radii: Floats, x: Floats, v: Floats, held: Bools, keep: int, lose: int) -> None:
    """Masses and volumes add, at the centre of mass, with momentum kept (unless the survivor is held)."""
    total = masses[keep] + masses[lose]
    share = 0.0 if held[keep] else masses[lose] / total if total else 0.5
    x[keep] += share * (x[lose] - x[keep])
    v[keep] += share * (v[lose] - v[keep])
    masses[keep], radii[keep] = total, np.cbrt(radii[keep] ** 3 + radii[lose] ** 3)


def _shares(masses: Floats, held: Bools, i: int, j: int) -> tuple[float, float]:
    """How a change in j's motion relative to i is split between them, so that momentum is kept."""
    if held[i] or held[j]:
        return -float(not held[i]), float(not held[j])
    total = masses[i] + masses[j]
    return (-masses[j] / total, masses[i] / total) if total else (-0.5, 0.5)


def bounce(
    masses: Floats, x: Floats, v: Floats, held: Bools, i: int, j: int, offset: Floats, late: float
) -> None:
    """An elastic bounce: the closing speed along the line of centres is reversed.

    `offset` is from i to j as they touched, which was `late` seconds ago.
    """
    closing = (v[j] - v[i]) @ offset
    if closing < 0:
        change = -2 * closing / (offset @ offset) * offset
        for row, share in zip((i, j), _shares(masses, held, i, j), strict=True):
            v[row] += share * change
            x[row] += share * change * late


def cross_centres(masses: Floats, x: Floats, v: Floats, held: Bools, i: int, j: int) -> None:
    """Carry two centres that are about to meet, where 1/r² is infinite, straight past each other.

    They end as far apart as they began, so energy and angular momentum are kept exactly.
    """
    offset, motion = x[j] - x[i], v[j] - v[i]
    if offset @ motion < 0:
        jump = -2 * (offset @ motion) / (motion @ motion) * motion
        for row, share in zip((i, j), _shares(masses, held, i, j), strict=True):
            x[row] += share * jump
