"""The kernels' plain NumPy twins."""

import numpy as np

from solar import G


def separations(targets, sources, box=0.0):
    offsets = sources[None] - targets[:, None]
    return offsets - box * np.round(offsets / box) if box else offsets


def field(targets, sources, masses, softening=0.0, box=0.0):
    """g and V at each target, leaving out any source at that very point."""
    offsets = separations(targets, sources, box)
    squared = (offsets**2).sum(axis=2)
    per_r = np.divide(1, np.sqrt(squared + softening**2), out=np.zeros_like(squared), where=squared > 0)
    return G * np.einsum("j,ij,ijk->ik", masses, per_r**3, offsets), -G * per_r @ masses


def rk4(masses, x, v, duration, steps):
    """A slow, independent reference, with steps so small that its own error is negligible."""
    h = duration / steps
    for _ in range(steps):
        a1 = field(x, x, masses)[0]
        x2 = x + v * h / 2
        a2 = field(x2, x2, masses)[0]
        x3 = x + (v + a1 * h / 2) * h / 2
        a3 = field(x3, x3, masses)[0]
        x4 = x + (v + a2 * h / 2) * h
        a4 = field(x4, x4, masses)[0]
        x, v = x + v * h + (a1 + a2 + a3) * h * h / 6, v + (a1 + 2 * a2 + 2 * a3 + a4) * h / 6
    return x
