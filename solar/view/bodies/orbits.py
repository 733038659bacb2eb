"""Predicted orbits: the conic that each body would follow from now on, if only its primary pulled on it."""

import math

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.constants import G
from solar.base.vectors import dot, unit
from solar.engine.colours import Colours
from solar.kernels.compiling import when_ready
from solar.kernels.raster.vectors import larger, smaller
from solar.simulation.state import forces
from solar.simulation.state.relative import relative_orbits
from solar.view.camera.layout import NONE, Placement, lengths

SPACING = math.radians(2.4)  # the most that the curve turns between two points
_MOST_POINTS = 900


@when_ready(_nrt=False)
def _trace(conics: Floats, path: Floats) -> int:
    """Conics r = p / (1 + e cos ν), each from its body onwards and ending in NaN. Returns the path's length.

    A conic is p, e cos ν and e sin ν at the body, and the greatest r to draw. A point of the path is its
    conic's number, and its place towards the body and at right angles to that.
    """
    count = 0
    for k in range(len(conics)):
        p, e_cos, e_sin, farthest, angle = conics[k, 0], conics[k, 1], conics[k, 2], conics[k, 3], 0.0
        for _ in range(_MOST_POINTS):
            cos, sin = math.cos(angle), math.sin(angle)
            along, aside = 1 + e_cos * cos - e_sin * sin, e_sin * cos + e_cos * sin
            if not along * farthest >= p:
                break
            path[count, 0], path[count, 1], path[count, 2] = k, p / along * cos, p / along * sin
            count += 1
            if angle == math.tau:
                break
            turning, climbing = along / (along * along + aside * aside), abs(aside) / along
            angle = smaller(math.tau, angle + SPACING / larger(1.0, larger(turning, 0.5 * climbing)))
        path[count, 0], path[count, 1], path[count, 2] = k, math.nan, math.nan
        count += 1
    return count


def predictable(layout: Placement, rows: Ints, selected: int) -> Ints:
    """Those of `rows` for which a conic means something. Among several stars, only the selected."""
    bodies, hierarchy = layout.bodies, layout.hierarchy
    if not layout.settings.gravity.pulls or layout.frame.kind == "rotating" or not len(rows):
        return rows[:0]
    masses = forces.pulling_masses(bodies, layout.settings)
    orderly = len(bodies) == 2 or masses.max() > 0.75 * masses.sum()
    primaries, is_moon = hierarchy.primaries[rows], hierarchy.hosts[rows] != NONE
    free = ~forces.held(bodies, layout.settings)[rows]
    keep = free & (primaries != NONE) & (orderly | is_moon | (rows == selected))
    if layout.frame.kind == "centred":
        keep &= is_moon | (bodies.ids[primaries] == layout.frame.ids[0])
    return rows[keep]


def stand_still(layout: Placement, rows: Ints) -> bool:
    """Whether these orbits hold until the next edit: closed, exact and about a pinned Sun."""
    bodies, settings = layout.bodies, layout.settings
    exact = settings.gravity.pins_first_body and settings.integrator == "auto"
    if (
        not (exact and layout.frame.kind == "fixed" and len(rows))
        or settings.relativity
        or settings.oblateness
        or settings.softening
    ):
        return False
    distances = lengths(bodies.positions[rows] - bodies.positions[0])
    speeds = lengths(bodies.velocities[rows])
    closed = (speeds**2 * distances < 1.9 * G * bodies.masses[0]).all()
    return bool(closed)


def predicted_path(layout: Placement, rows: Ints, inks: Colours) -> tuple[Floats, Colours]:
    """The orbits of the bodies in `rows` as one path in drawn space, with a colour for each point."""
    hosts, orbits = layout.hierarchy.hosts[rows], relative_orbits(layout.bodies, layout.settings, rows)
    with np.errstate(all="ignore"):  # a body at its centre, or falling straight in, has no conic
        r, outward = lengths(orbits.offset), unit(orbits.offset)
        climb = dot(orbits.motion, outward)
        sideways = orbits.motion - climb[:, None] * outward
        h = r * lengths(sideways)
        p, farthest = h * h / orbits.gm, np.maximum(300 * layout.sizing.proportions.reach, 3 * r)
        p[~((1e-9 * r < p) & (p < 1e9 * r))] = np.nan
        conics = np.column_stack([p, p / r - 1, climb * h / orbits.gm, farthest])
        # Two free bodies both go round their centre of mass.
        about_primary = (hosts != NONE) | (layout.frame.kind == "centred")
        shares = np.where(about_primary, 1.0, orbits.central_mass / orbits.total_mass)[:, None]
    path = np.empty((len(rows) * (_MOST_POINTS + 1), 3))
    path = path[: _trace(conics, path)]
    owners, foci = path[:, 0].astype(int), layout.bodies.positions[rows] - shares * orbits.offset
    focus, x_axis, y_axis = np.array([foci, shares * outward, shares * unit(sideways)]).take(owners, axis=1)
    points = focus + path[:, 1:2] * x_axis + path[:, 2:] * y_axis
    drawn = layout.place(points)
    for host in set(hosts.tolist()) - {NONE}:
        about = hosts[owners] == host
        drawn[about] = layout.place(points[about], host)
    return drawn, inks[owners]


def warm_up() -> None:
    _trace(np.zeros((0, 4)), np.zeros((0, 3)))
