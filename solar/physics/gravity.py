"""Newton's law of gravitation, a = GM r / r³, summed directly.

Kernels hold vectors as columns: `x[axis, body]`, with spare massless columns at the end so that
eight bodies can be loaded at once from any place.
"""

from typing import Any, NamedTuple

import numpy as np

from solar.base import lanes
from solar.base.arrays import Bools, Floats
from solar.base.compiled import inlined, kernel
from solar.base.constants import LIGHT_SPEED, G
from solar.base.lanes import WIDTH, Lanes, load, store

DIRECT = -1.0  # the opening angle of a law that uses no tree
CROWD = 200  # with more bodies, a step is long enough to be worth Python's help: threads and trees
_LEAST_SOFTENING = 1e-15  # m: too small to change a sum, but two bodies at one point then feel 0, not NaN


class Law(NamedTuple):
    """Who pulls on whom, and how."""

    size: int  # the number of bodies
    gm: Floats
    mobile: Floats  # 1, or 0 for a body that is held still
    sources: int  # a pair attracts if either is among this many first bodies: all, one or none
    softening_squared: float
    box: float  # the side of the periodic box, or 0
    relativistic: bool
    central: int  # the body whose post-Newtonian term counts
    theta: float

    @classmethod
    def of(
        cls,
        masses: Floats,
        held: Bools,
        sources: int,
        softening: float = 0.0,
        box: float = 0.0,
        relativity: bool = False,
        theta: float | None = None,
    ) -> "Law":
        size = len(masses)
        sources = min(sources, size)
        gm, mobile = columns(np.column_stack([G * masses, ~held]))
        return cls(
            size,
            gm,
            mobile,
            sources,
            max(softening, _LEAST_SOFTENING) ** 2,
            float(box),
            relativity and sources > 0,
            int(np.argmax(masses[:sources])) if sources else 0,
            DIRECT if theta is None or size <= CROWD else float(theta),
        )


def columns(rows: Floats) -> Floats:
    """An n × 3 array in the kernels' layout."""
    padded = np.zeros((rows.shape[1], (len(rows) + 2 * WIDTH - 2) // WIDTH * WIDTH))
    padded[:, : len(rows)] = rows.T
    return padded


@inlined
def load_vector(x: Floats, first: int) -> tuple[Lanes, Lanes, Lanes]:
    return load(x, (0, first)), load(x, (1, first)), load(x, (2, first))


@inlined
def add_vector(x: Floats, first: int, dx: Lanes, dy: Lanes, dz: Lanes) -> None:
    store(x, (0, first), load(x, (0, first)) + dx)
    store(x, (1, first), load(x, (1, first)) + dy)
    store(x, (2, first), load(x, (2, first)) + dz)


@inlined
def dot(p: Any, q: Any) -> Lanes:
    return p[0] * q[0] + p[1] * q[1] + p[2] * q[2]


@inlined
def nearest_image(dx: Lanes, dy: Lanes, dz: Lanes, box: float) -> tuple[Lanes, Lanes, Lanes]:
    """In a periodic box, the separation from the nearest copy."""
    if box == 0:
        return dx, dy, dz
    per_box = 1 / box
    return (
        dx - box * lanes.rounded(dx * per_box),
        dy - box * lanes.rounded(dy * per_box),
        dz - box * lanes.rounded(dz * per_box),
    )


@inlined
def inverse_cube(dx: Lanes, dy: Lanes, dz: Lanes, softening_squared: float) -> Lanes:
    """1 / r³, or 1 / (r² + ε²)^(3/2) with Plummer softening: one square root and one division."""
    r_squared = softening_squared + dx * dx + dy * dy + dz * dz
    return 1.0 / (r_squared * lanes.sqrt(r_squared))


@inlined
def inverse_distance(dx: Lanes, dy: Lanes, dz: Lanes, softening_squared: float) -> Lanes:
    """1 / r, softened likewise; zero for a body's distance from itself."""
    r_squared = dx * dx + dy * dy + dz * dz
    return lanes.where_positive(r_squared, 1.0 / lanes.sqrt(r_squared + softening_squared))


@kernel
def attract(law: Law, x: Floats, first: int, stop: int, a: Floats) -> None:
    """Add to `a` the pull between each of the bodies first..stop and every later body, eight at a time.

    Each pair is worked out once: by Newton's third law, the same 1 / r³ serves both bodies.
    """
    gm, box, softening_squared = law.gm, law.box, law.softening_squared
    for i in range(first, stop):
        xi, yi, zi, gm_i = x[0, i], x[1, i], x[2, i], gm[i]
        ax = ay = az = lanes.splat(0.0)
        for j in range(i + 1, law.size, WIDTH):
            xj, yj, zj = load_vector(x, j)
            dx, dy, dz = nearest_image(xj - xi, yj - yi, zj - zi, box)
            strength = inverse_cube(dx, dy, dz, softening_squared)
            on_i, on_j = load(gm, j) * strength, -gm_i * strength
            ax, ay, az = ax + on_i * dx, ay + on_i * dy, az + on_i * dz
            add_vector(a, j, on_j * dx, on_j * dy, on_j * dz)
        a[0, i] += lanes.total(ax)
        a[1, i] += lanes.total(ay)
        a[2, i] += lanes.total(az)


@kernel
def attract_at_stages(law: Law, x: Floats, first: int, stop: int, a: Floats) -> None:
    """The same sum at eight moments at once: columns 8i to 8i + 7 are body i at each of them."""
    gm, box, softening_squared = law.gm, law.box, law.softening_squared
    for i in range(first, stop):
        xi, yi, zi = load_vector(x, i * WIDTH)
        ax = ay = az = lanes.splat(0.0)
        gm_i = gm[i]
        for j in range(i + 1, law.size):
            xj, yj, zj = load_vector(x, j * WIDTH)
            dx, dy, dz = nearest_image(xj - xi, yj - yi, zj - zi, box)
            strength = inverse_cube(dx, dy, dz, softening_squared)
            on_i, on_j = gm[j] * strength, -gm_i * strength
            ax, ay, az = ax + on_i * dx, ay + on_i * dy, az + on_i * dz
            add_vector(a, j * WIDTH, on_j * dx, on_j * dy, on_j * dz)
        add_vector(a, i * WIDTH, ax, ay, az)


@kernel
def pull_on_meteors(law: Law, bodies: Floats, x: Floats) -> Floats:
    """The acceleration of massless points `x` towards every body; `bodies` is n × 3."""
    gm, box, softening_squared = law.gm, law.box, law.softening_squared
    a = np.zeros_like(x)
    for first in range(0, x.shape[1], WIDTH):
        px, py, pz = load_vector(x, first)
        ax = ay = az = lanes.splat(0.0)
        for j in range(law.size if law.sources else 0):
            dx, dy, dz = nearest_image(bodies[j, 0] - px, bodies[j, 1] - py, bodies[j, 2] - pz, box)
            pull = gm[j] * inverse_cube(dx, dy, dz, softening_squared)
            ax, ay, az = ax + pull * dx, ay + pull * dy, az + pull * dz
        add_vector(a, first, ax, ay, az)
    return a


@inlined
def post_newtonian(gm: float, r: Any, v: Any) -> tuple[Lanes, Lanes, Lanes]:
    """Einstein's first correction near a mass M: a = GM / c²r³ [(4GM/r − v²) r + 4 (r·v) v]."""
    per_r = inverse_distance(r[0], r[1], r[2], 0.0)
    v_squared = dot(v, v)
    # The series fails near a black hole, so there the term is held to a fraction of Newton's.
    c_squared = lanes.larger(LIGHT_SPEED**2, 20 * (v_squared + gm * per_r))
    size = gm * per_r * per_r * per_r / c_squared
    along_r = size * (4 * gm * per_r - v_squared)
    along_v = size * 4 * dot(r, v)
    return along_r * r[0] + along_v * v[0], along_r * r[1] + along_v * v[1], along_r * r[2] + along_v * v[2]


@inlined
def _minus(p: Any, q: Any) -> tuple[Lanes, Lanes, Lanes]:
    return p[0] - q[0], p[1] - q[1], p[2] - q[2]


@kernel
def add_relativity(law: Law, x: Floats, v: Floats, a: Floats) -> None:
    """Add the central body's post-Newtonian term, with the recoil that keeps momentum."""
    c, gm = law.central, law.gm[law.central]
    centre, centre_velocity = (x[0, c], x[1, c], x[2, c]), (v[0, c], v[1, c], v[2, c])
    for j in range(0, law.size if gm > 0 else 0, WIDTH):
        extra = post_newtonian(
            gm, _minus(load_vector(x, j), centre), _minus(load_vector(v, j), centre_velocity)
        )
        add_vector(a, j, extra[0], extra[1], extra[2])
        for axis in range(3):
            a[axis, c] -= lanes.total(load(law.gm, j) * extra[axis]) / gm


@kernel
def add_relativity_at_stages(law: Law, x: Floats, v: Floats, a: Floats) -> None:
    c, gm = law.central * WIDTH, law.gm[law.central]
    centre, centre_velocity = load_vector(x, c), load_vector(v, c)
    for body in range(law.size if gm > 0 else 0):
        j, recoil = body * WIDTH, -law.gm[body] / gm
        ax, ay, az = post_newtonian(
            gm, _minus(load_vector(x, j), centre), _minus(load_vector(v, j), centre_velocity)
        )
        add_vector(a, j, ax, ay, az)
        add_vector(a, c, recoil * ax, recoil * ay, recoil * az)
