"""Triangles to spans of pixels: cull, clip to the near plane, project, and scan row by row.

A corner is six numbers: its place in camera space, then its place in the model's own space. A span is
a run of pixels in one row. It carries (own place, 1) / depth, which changes evenly across the screen,
so that dividing by the last part gives each pixel's own place with the right perspective.
"""

import math

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import inlined, shared
from solar.engine.camera import Lens
from solar.engine.lean import ZERO
from solar.engine.vectors import Vector, clamp, cross, dot, minus, moved

Corner = tuple[Vector, Vector]
Four = tuple[float, float, float, float]
Projected = tuple[float, float, Four]
Window = tuple[int, int, int]  # the width, first row and stop row that may be drawn on

# The columns of a table of spans. START and STEP are four wide.
ROW, LEFT, RIGHT, COVER, START, STEP, COLUMNS = 0, 1, 2, 3, 4, 8, 12


@inlined
def faces_eye(a: Vector, b: Vector, c: Vector) -> bool:
    """Back-face culling: whether the outward normal points to the eye, which is at the origin."""
    return dot(a, cross(minus(b, a), minus(c, a))) < 0


@inlined
def _on_near_plane(inside: Corner, outside: Corner, near: float) -> Corner:
    share = (near - inside[0][2]) / (outside[0][2] - inside[0][2])
    x, y, _ = moved(inside[0], minus(outside[0], inside[0]), share)
    return (x, y, near), moved(inside[1], minus(outside[1], inside[1]), share)


@inlined
def clip_to_near(a: Corner, b: Corner, c: Corner, near: float) -> tuple[int, Corner, Corner, Corner, Corner]:
    """How many corners are left (0, 3 or 4) when what is nearer than the plane is cut off, and which."""
    ahead = int(a[0][2] >= near) + int(b[0][2] >= near) + int(c[0][2] >= near)
    if ahead in (0, 3):
        return ahead, a, b, c, c
    while (a[0][2] >= near) != (ahead == 1):  # bring the odd one out to the front
        a, b, c = b, c, a
    if ahead == 1:
        return 3, a, _on_near_plane(a, b, near), _on_near_plane(a, c, near), c
    return 4, _on_near_plane(b, a, near), b, c, _on_near_plane(c, a, near)


@inlined
def _project(corner: Corner, lens: Lens) -> Projected:
    (x, y, z), own = corner
    w = 1 / z
    across, down = lens.width / 2 + lens.focal * x * w, lens.height / 2 + lens.focal * y * w
    return across, down, (own[0] * w, own[1] * w, own[2] * w, w)


@inlined
def _blend(a: Four, share_a: float, b: Four, share_b: float) -> Four:
    return (
        a[0] * share_a + b[0] * share_b,
        a[1] * share_a + b[1] * share_b,
        a[2] * share_a + b[2] * share_b,
        a[3] * share_a + b[3] * share_b,
    )


@inlined
def _put(spans: Floats, count: int, place: Four, start: Four, step: Four) -> None:
    at = np.uint64(count)
    spans[at, 0], spans[at, 1], spans[at, 2], spans[at, 3] = place
    spans[at, 4], spans[at, 5], spans[at, 6], spans[at, 7] = start
    spans[at, 8], spans[at, 9], spans[at, 10], spans[at, 11] = step


@inlined
def _first_centre(edge: float, low: int, high: int) -> int:
    """The first pixel whose centre is at or past an edge. Triangles that share the edge share no pixel."""
    return math.ceil(clamp(edge - 0.5, low, high))


@inlined
def _scan(spans: Floats, count: int, window: Window, a: Projected, b: Projected, c: Projected) -> int:
    if a[1] > b[1]:
        a, b = b, a
    if b[1] > c[1]:
        b, c = c, b
    if a[1] > b[1]:
        a, b = b, a
    (ax, ay, at_a), (bx, by, at_b), (cx, cy, at_c) = a, b, c
    top, bottom = _first_centre(ay, window[1], window[2]), _first_centre(cy, window[1], window[2])
    if top == bottom:
        return count
    to_b, to_c = _blend(at_b, 1.0, at_a, -1.0), _blend(at_c, 1.0, at_a, -1.0)
    scale = 1 / ((bx - ax) * (cy - ay) - (cx - ax) * (by - ay))
    per_column = _blend(to_b, (cy - ay) * scale, to_c, (ay - by) * scale)
    per_row = _blend(to_b, (ax - cx) * scale, to_c, (bx - ax) * scale)
    long, upper, lower = (cx - ax) / (cy - ay), (bx - ax) / (by - ay), (cx - bx) / (cy - by)
    for row in range(top, bottom):
        y = row + 0.5
        one, other = ax + (y - ay) * long, ax + (y - ay) * upper if y < by else bx + (y - by) * lower
        left, right = (
            _first_centre(min(one, other), 0, window[0]),
            _first_centre(max(one, other), 0, window[0]),
        )
        start = _blend(_blend(at_a, 1.0, per_row, y - ay), 1.0, per_column, left + 0.5 - ax)
        _put(spans, count, (float(row), float(left), float(right), 1.0), start, per_column)
        count += right > left
    return count


@shared
def add_triangle(
    spans: Floats, count: int, window: Window, lens: Lens, a: Corner, b: Corner, c: Corner
) -> int:
    """Write a triangle's spans from `spans[count]` on, at most two a row, and return the new count."""
    corners, a, b, c, d = clip_to_near(a, b, c, lens.near)
    for _ in range(corners - 2):
        count = _scan(spans, count, window, _project(a, lens), _project(b, lens), _project(c, lens))
        b, c = c, d
    return count


@shared
def add_fringe(spans: Floats, count: int, window: Window, lens: Lens, a: Corner, b: Corner) -> int:
    """Smooth an edge of the outline, with part-covered pixels just outside it: one a row or column."""
    if min(a[0][2], b[0][2]) < lens.near:
        return count
    (u, v, at_a), (u2, v2, at_b) = _project(a, lens), _project(b, lens)
    along, across = (ZERO, window[0]), (window[1], window[2])
    steep = abs(v2 - v) > abs(u2 - u)
    if steep:
        u, v, u2, v2, along, across = v, u, v2, u2, across, along
    outside_is_past = (u2 > u) != steep  # anticlockwise winding puts the outside on the edge's right
    for i in range(_first_centre(min(u, u2), *along), _first_centre(max(u, u2), *along)):
        share = (i + 0.5 - u) / (u2 - u)
        edge = v + share * (v2 - v)
        j = _first_centre(edge, across[0] - 2, across[1] + 2) - (0 if outside_is_past else 1)
        if across[0] <= j < across[1]:
            row, left = (float(i), float(j)) if steep else (float(j), float(i))
            start = _blend(at_a, 1 - share, at_b, share)
            _put(spans, count, (row, left, left + 1, 1 - abs(j + 0.5 - edge)), start, start)
            count += 1
    return count
