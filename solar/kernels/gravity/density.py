"""Where a crowd in a periodic box is densest."""

import numpy as np

from solar.base.arrays import Floats
from solar.kernels.compiling import when_ready
from solar.kernels.gravity.direct import columns, load_vectors, vector_at
from solar.kernels.lanes import WIDTH, load, splat, total
from solar.physics.gravity import separation
from solar.physics.vectors import dot


def densest_body(positions: Floats, masses: Floats, stride: int, reach: float, box: float) -> int:
    """Of every `stride`th, the row with most mass within `reach`, each weighted by 1 − (r / reach)²."""
    return _densest(columns(positions), columns(masses), len(masses), stride, float(reach), float(box))


@when_ready
def _densest(x: Floats, masses: Floats, count: int, stride: int, reach: float, box: float) -> int:
    best, most = 0, -1.0
    for i in range(0, count, stride):
        here, weights = splat(vector_at(x, 0, i)), splat(0.0)
        for j in range(0, count, WIDTH):
            offset = separation(here, load_vectors(x, 0, j), box)
            weights += load(masses, j) * np.maximum(reach * reach - dot(offset, offset), 0.0)
        if total(weights) > most:
            best, most = i, total(weights)
    return best
