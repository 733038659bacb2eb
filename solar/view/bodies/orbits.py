"""Predicted orbits: the conic that each body would follow from now on, if only its primary pulled on it."""

import math

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.compiled import kernel
from solar.base.constants import G
from solar.engine.canvas import Colours
from solar.simulation.state import diagnostics
from solar.view.camera.layout import NONE, Placement, lengths

SPACING = math.radians(2.4)  # the most that the curve turns between two points
_MOST_POINTS = 900


@kernel
def _trace(states: Floats, gms: Floats, foci: Floats, shares: Floats, farthest: float) -> tuple[Floats, Ints]:
    """Conics r = p / (1 + e cos ν) through relative states, each from the body onwards, and ending in NaN.

    Each is drawn `shares` of its size about its focus. Also returns which state each point belongs to.
    """
    points, owners = (
        np.empty((len(gms) * (_MOST_POINTS + 1), 3)),
        np.empty(len(gms) * (_MOST_POINTS + 1), np.int64),
    )
    count = 0
    for k in range(len(gms)):
        x, y, z, vx, vy, vz = (
            states[k, 0],
            states[k, 1],
            states[k, 2],
            states[k, 3],
            states[k, 4],
            states[k, 5],
        )
        r = math.sqrt(x * x + y * y + z * z)
        outward = (x * vx + y * vy + z * vz) / r
        sideways = vx - outward * x / r, vy - outward * y / r, vz - outward * z / r
        across = math.sqrt(sideways[0] ** 2 + sideways[1] ** 2 + sideways[2] ** 2)
        p = (r * across) ** 2 / gms[k]
        e_cos, e_sin = p / r - 1, outward * r * across / gms[k]  # of the anomaly now
        angle, limit = 0.0, max(farthest, 3 * r)
        for _ in range(_MOST_POINTS if 1e-9 * r < p < 1e9 * r else 0):
            cos, sin = math.cos(angle), math.sin(angle)
            along, aside = e_cos * cos - e_sin * sin, e_sin * cos + e_cos * sin
            if (1 + along) * limit < p:
                break
            distance = shares[k] * p / (1 + along)
            for axis in range(3):
                points[count, axis] = foci[k, axis] + distance * (
                    cos * states[k, axis] / r + sin * sideways[axis] / across
                )
            owners[count], count = k, count + 1
            if angle == math.tau:
                break
            turning, climbing = (1 + along) / ((1 + along) ** 2 + aside**2), abs(aside) / (1 + along)
            angle = min(math.tau, angle + SPACING / max(1.0, max(turning, 0.5 * climbing)))
        for axis in range(3):
            points[count, axis] = math.nan
        owners[count], count = k, count + 1
    return points[:count], owners[:count]


def predictable(layout: Placement, rows: Ints, selected: int) -> Ints:
    """Those of `rows` for which a conic means something. Among several stars, only the selected."""
    bodies, family = layout.bodies, layout.family
    if layout.settings.gravity == "off" or layout.frame.kind == "rotating" or not len(rows):
        return rows[:0]
    orderly = len(bodies) == 2 or bodies.masses.max() > 0.75 * bodies.masses.sum()
    primaries, is_moon = family.primaries[rows], family.hosts[rows] != NONE
    keep = (
        (primaries != NONE)
        & ~diagnostics.held(bodies, layout.settings)[rows]
        & (orderly | is_moon | (rows == selected))
    )
    if layout.frame.kind == "centred":
        keep &= is_moon | (bodies.ids[primaries] == layout.frame.ids[0])
    return rows[keep]


def stand_still(layout: Placement, rows: Ints) -> bool:
    """Whether these orbits hold until the next edit: closed, exact and about a pinned, dominant Sun."""
    bodies, settings = layout.bodies, layout.settings
    plain = (settings.gravity, settings.integrator, layout.frame.kind) == ("sun", "auto", "fixed")
    if not (plain and len(rows)) or settings.relativity or settings.softening:
        return False
    distances, speeds = (
        lengths(bodies.positions[rows] - bodies.positions[0]),
        lengths(bodies.velocities[rows]),
    )
    closed = (speeds**2 * distances < 1.9 * G * bodies.masses[0]).all()
    return bool(closed and bodies.masses[1:].max() < 0.01 * bodies.masses[0])


def predicted_path(layout: Placement, rows: Ints, inks: Colours) -> tuple[Floats, Colours]:
    """The orbits of the bodies in `rows` as one path in drawn space, with a colour for each point."""
    bodies, primaries, hosts = layout.bodies, layout.family.primaries[rows], layout.family.hosts[rows]
    centres, drifts, pulling = diagnostics.centres(bodies, layout.settings, rows, primaries)
    offsets = bodies.positions[rows] - centres
    states = np.concatenate([offsets, bodies.velocities[rows] - drifts], axis=1)
    total = pulling + bodies.masses[rows] * ~diagnostics.held(bodies, layout.settings)[primaries]
    # Two free bodies both go round their centre of mass.
    shares = np.where((hosts != NONE) | (layout.frame.kind == "centred"), 1.0, pulling / (total + 1e-300))
    foci = bodies.positions[rows] - shares[:, None] * offsets
    points, owners = _trace(states, G * total, foci, shares, 300 * layout.sizing.survey.reach)
    drawn = layout.place(points)
    for host in set(hosts.tolist()) - {NONE}:
        about = hosts[owners] == host
        drawn[about] = layout.place(points[about], host)
    return drawn, inks[owners]


def warm_up() -> None:
    _trace(np.zeros((0, 6)), np.zeros(0), np.zeros((0, 3)), np.zeros(0), 1.0)
