"""The painter's loop: the marks behind a sphere, its halo, far ring, surface and near ring, and on to the next."""

import math
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.base.compiled import inlined, kernel, shared
from solar.engine.camera import Lens
from solar.engine.canvas import Canvas, Colours, mixed, strength
from solar.engine.meshes import Library
from solar.engine.records import RING_INNER, RING_OUTER, Record, Records
from solar.engine.shading import FLOATS, HALO, RING, SURFACE, WHOLES, Paints, shade_spans
from solar.engine.strokes import paint_marks
from solar.engine.triangles import COLUMNS, LEFT, RIGHT, ROW, Corner, add_fringe, add_triangle, faces_eye
from solar.engine.vectors import Axes, Vector, cross, dot, moved, onto, row, times, unit, vector

FULL = 512  # spans that are gathered before they are shaded
Pose = tuple[Vector, Axes, float]  # a sphere's centre, axes and radius, in camera space


class Bench(NamedTuple):
    """One thread's working space."""

    seen: Floats  # a mesh's vertices in camera space
    front: Bools  # whether each face looks towards the eye
    spans: Floats
    batch: Floats
    wholes: Colours


def new_bench(meshes: Library, size: tuple[int, int]) -> Bench:
    spans = np.empty((FULL + 4 * sum(size) + 8, COLUMNS))  # room for one more triangle and its fringes
    seen, front = np.empty_like(meshes.vertices), np.empty(len(meshes.faces), np.bool_)
    return Bench(seen, front, spans, np.zeros(FLOATS), np.zeros(WHOLES, np.uint32))


@inlined
def _pose(sphere: Record) -> Pose:
    return vector(sphere.seen), (row(sphere.axes, 0), row(sphere.axes, 1), row(sphere.axes, 2)), sphere.radius


@inlined
def _to_camera(pose: Pose, own: Vector) -> Vector:
    return moved(pose[0], onto(pose[1], own), pose[2])


@shared
def _shade(
    canvas: Canvas, bench: Bench, count: int, sphere: Record, paints: Paints, part: int, alpha: float
) -> int:
    shade_spans(canvas, bench.spans[:count], bench.batch, bench.wholes, sphere, paints, part, alpha)
    return 0


@shared
def _paint_surface(
    canvas: Canvas, bench: Bench, lens: Lens, sphere: Record, paints: Paints, meshes: Library
) -> None:
    """Transform, cull, fill, and smooth the outline. What is left of a convex mesh needs no sorting."""
    vertices, faces, neighbours, starts = meshes
    seen, front, spans = bench.seen, bench.front, bench.spans
    first_vertex, first_face = starts[sphere.mesh, 0], starts[sphere.mesh, 1]
    face_count, pose = starts[sphere.mesh + 1, 1] - first_face, _pose(sphere)
    for k in range(starts[sphere.mesh + 1, 0] - first_vertex):
        seen[k, 0], seen[k, 1], seen[k, 2] = _to_camera(pose, row(vertices, first_vertex + k))
    for k in range(face_count):
        a, b, c = faces[first_face + k, 0], faces[first_face + k, 1], faces[first_face + k, 2]
        front[k] = faces_eye(row(seen, a), row(seen, b), row(seen, c))
    count, window, part = np.int64(0), (canvas.width, canvas.top, canvas.bottom), np.int64(SURFACE)
    for k in range(face_count):
        if not front[k]:
            continue
        a, b, c = faces[first_face + k, 0], faces[first_face + k, 1], faces[first_face + k, 2]
        one = row(seen, a), row(vertices, first_vertex + a)
        two = row(seen, b), row(vertices, first_vertex + b)
        three = row(seen, c), row(vertices, first_vertex + c)
        count = add_triangle(spans, count, window, lens, one, two, three)
        for edge in range(3):
            if not front[neighbours[first_face + k, edge]]:
                count = add_fringe(spans, count, window, lens, one, two)
            one, two, three = two, three, one
        if count > FULL:
            count = _shade(canvas, bench, count, sphere, paints, part, sphere.opacity)
    _shade(canvas, bench, count, sphere, paints, part, sphere.opacity)


@inlined
def _ring_spoke(pose: Pose, angle: float) -> tuple[Corner, Corner]:
    outward = math.cos(angle), math.sin(angle), 0.0
    inner, outer = times(outward, RING_INNER), times(outward, RING_OUTER)
    return (_to_camera(pose, inner), inner), (_to_camera(pose, outer), outer)


@inlined
def _halo_spoke(pose: Pose, sphere: Record, angle: float) -> tuple[Corner, Corner]:
    """A line straight up from a point of the horizon, as the eye sees it."""
    eye = vector(sphere.eye)
    across = unit(cross(eye, pose[1][1]))
    sideways = moved(times(across, math.cos(angle)), cross(unit(eye), across), math.sin(angle))
    up = moved(times(eye, 1 / dot(eye, eye)), sideways, math.sqrt(1 - 1 / dot(eye, eye)))
    height, phase = sphere.halo_height, sphere.flicker
    if phase:
        waves = math.sin(3 * angle + phase) + math.sin(7 * angle - 1.3 * phase)
        height *= 1 + 0.11 * waves + 0.06 * math.sin(13 * angle + 0.7 * phase) + 0.12 * math.sin(2 * phase)
    sunk = min(0.6, 0.1 / height)  # it starts beneath the surface, so that no gap shows
    inner, outer = _to_camera(pose, times(up, 1 - sunk * height)), _to_camera(pose, times(up, 1 + height))
    return (inner, times(up, 1 - sunk)), (outer, times(up, 2.0))


@inlined
def ring_is_in_front(angle: float, eye: Vector) -> bool:
    """A spoke that rises from the side of the planet we see is never hidden; any other never hides it."""
    return math.cos(angle) * eye[0] + math.sin(angle) * eye[1] > 1


@shared
def _paint_annulus(
    canvas: Canvas, bench: Bench, lens: Lens, sphere: Record, paints: Paints, part: int, in_front: bool
) -> None:
    """The halo, or the near or far part of the ring, as a circle of two-triangle sectors."""
    pose, window = _pose(sphere), (canvas.width, canvas.top, canvas.bottom)
    sectors = 24 if sphere.pixels < 12 else 72 if sphere.pixels < 60 else 192
    count, turn = np.int64(0), math.tau / sectors
    c, d = _ring_spoke(pose, 0.0) if part == RING else _halo_spoke(pose, sphere, 0.0)
    for sector in range(1, sectors + 1):
        a, b, angle = c, d, sector % sectors * turn
        c, d = _ring_spoke(pose, angle) if part == RING else _halo_spoke(pose, sphere, angle)
        if part == HALO or ring_is_in_front(angle - turn / 2, vector(sphere.eye)) == in_front:
            count = add_triangle(bench.spans, count, window, lens, a, b, d)
            count = add_triangle(bench.spans, count, window, lens, a, d, c)
        if count > FULL or sector == sectors:
            count = _shade(canvas, bench, count, sphere, paints, part, 1.0)


@kernel
def paint(
    canvas: Canvas,
    bench: Bench,
    lens: Lens,
    marks: Records,
    layers: Ints,
    spheres: Records,
    paints: Paints,
    meshes: Library,
) -> None:
    """Paint one band of the picture. Spheres run from far to near, and marks are sorted into layers."""
    for index in range(len(spheres) + 1):
        if layers[index] < layers[index + 1]:
            paint_marks(canvas, marks, layers[index], layers[index + 1])
        if index == len(spheres):
            break
        sphere = spheres[index]
        if sphere.box[3] < canvas.top or sphere.box[1] > canvas.bottom:
            continue
        if sphere.halo_height * sphere.pixels > 1:
            _paint_annulus(canvas, bench, lens, sphere, paints, np.int64(HALO), np.bool_(False))
        if sphere.rings:
            _paint_annulus(canvas, bench, lens, sphere, paints, np.int64(RING), np.bool_(False))
        _paint_surface(canvas, bench, lens, sphere, paints, meshes)
        if sphere.rings:
            _paint_annulus(canvas, bench, lens, sphere, paints, np.int64(RING), np.bool_(True))


@kernel
def paint_fan(canvas: Canvas, spans: Floats, lens: Lens, points: Floats, colour: int) -> None:
    """Fill the triangles from the first of `points`, in camera space, to each next pair."""
    window, share, own = (canvas.width, canvas.top, canvas.bottom), int(strength(colour)), (0.0, 0.0, 0.0)
    for k in range(1, len(points) - 1):
        a, b, c = (row(points, 0), own), (row(points, k), own), (row(points, k + 1), own)
        if math.isnan(a[0][2] + b[0][2] + c[0][2]):
            continue
        for span in range(add_triangle(spans, np.int64(0), window, lens, a, b, c)):
            start = int(spans[span, ROW]) * canvas.stride
            line = canvas.pixels[start + int(spans[span, LEFT]) : start + int(spans[span, RIGHT])]
            for i in range(len(line)):
                line[i] = mixed(line[i], colour, share)
