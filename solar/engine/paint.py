"""The painter's loop: the marks behind a sphere, then its halo, far ring, surface and near ring."""

import math
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.base.compiled import inlined, shared
from solar.engine.camera import Lens
from solar.engine.canvas import Canvas, mixed, strength
from solar.engine.fill import BATCH_LENGTH, HALO, NEAR_RING, SURFACE, fill_spans
from solar.engine.lean import ZERO, lean_kernel
from solar.engine.meshes import Library
from solar.engine.records import RING_INNER, RING_OUTER, Record, Records
from solar.engine.shading import Paints
from solar.engine.strokes import paint_marks
from solar.engine.triangles import (
    COLUMNS,
    LEFT,
    RIGHT,
    ROW,
    Corner,
    Window,
    add_fringe,
    add_triangle,
    faces_eye,
)
from solar.engine.vectors import Axes, Vector, cross, dot, moved, onto, row, times, unit, vector

FULL = 512  # spans that are gathered before they are shaded
Pose = tuple[Vector, Axes, float]  # a sphere's centre, axes and radius, in camera space


class Bench(NamedTuple):
    """One thread's working space."""

    seen: Floats  # a mesh's vertices in camera space
    front: Bools  # whether each face looks towards the eye
    spans: Floats
    batch: Floats


def new_bench(meshes: Library, size: tuple[int, int]) -> Bench:
    spans = np.empty((FULL + 4 * sum(size) + 8, COLUMNS))  # room for one more triangle and its fringes
    seen, front = np.empty_like(meshes.vertices), np.empty(len(meshes.faces), np.bool_)
    return Bench(seen, front, spans, np.ones(BATCH_LENGTH))


@inlined
def _pose(sphere: Record) -> Pose:
    return vector(sphere.seen), (row(sphere.axes, 0), row(sphere.axes, 1), row(sphere.axes, 2)), sphere.radius


@inlined
def _to_camera(pose: Pose, own: Vector) -> Vector:
    return moved(pose[0], onto(pose[1], own), pose[2])


@shared
def _transform_and_cull(bench: Bench, sphere: Record, meshes: Library) -> int:
    """Returns the number of faces. Those left of a convex mesh never overlap, so they need no sorting."""
    vertices, faces, _, starts = meshes
    first_vertex, first_face, pose = starts[sphere.mesh, 0], starts[sphere.mesh, 1], _pose(sphere)
    seen, face_count = bench.seen, starts[sphere.mesh + 1, 1] - first_face
    for k in range(starts[sphere.mesh + 1, 0] - first_vertex):
        seen[k, 0], seen[k, 1], seen[k, 2] = _to_camera(pose, row(vertices, first_vertex + k))
    for k in range(face_count):
        a, b, c = row(faces, first_face + k)
        bench.front[k] = faces_eye(row(seen, a), row(seen, b), row(seen, c))
    return face_count


@inlined
def _face(bench: Bench, sphere: Record, meshes: Library, k: int) -> tuple[Corner, Corner, Corner]:
    first_vertex, (a, b, c) = (
        meshes.starts[sphere.mesh, 0],
        row(meshes.faces, meshes.starts[sphere.mesh, 1] + k),
    )
    return (
        (row(bench.seen, a), row(meshes.vertices, first_vertex + a)),
        (row(bench.seen, b), row(meshes.vertices, first_vertex + b)),
        (row(bench.seen, c), row(meshes.vertices, first_vertex + c)),
    )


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
    sunk = min(0.6, 0.1 / height) * (sphere.opacity >= 1)  # starting beneath the surface leaves no gap
    inner, outer = _to_camera(pose, times(up, 1 - sunk * height)), _to_camera(pose, times(up, 1 + height))
    return (inner, times(up, 1 - sunk)), (outer, times(up, 2.0))


@inlined
def ring_is_in_front(angle: float, eye: Vector) -> bool:
    """A spoke that rises from the side of the planet we see is never hidden; any other never hides it."""
    return math.cos(angle) * eye[0] + math.sin(angle) * eye[1] > 1


@shared
def _sector(sphere: Record, part: int, k: int, sectors: int) -> tuple[Corner, Corner, Corner, Corner]:
    """The halo and the ring are circles of sectors, of two triangles each."""
    pose, start, end = _pose(sphere), k * math.tau / sectors, (k + 1) % sectors * math.tau / sectors
    if part == HALO:
        return _halo_spoke(pose, sphere, start) + _halo_spoke(pose, sphere, end)
    return _ring_spoke(pose, start) + _ring_spoke(pose, end)


@inlined
def _pieces(bench: Bench, sphere: Record, meshes: Library, part: int) -> int:
    """How many faces or sectors a part of a sphere has."""
    if part == SURFACE:
        return _transform_and_cull(bench, sphere, meshes)
    if sphere.halo_height * sphere.pixels > 1 if part == HALO else sphere.rings:
        return 20 if sphere.pixels < 12 else 60 if sphere.pixels < 60 else 192
    return 0


@shared
def _add_pieces(
    bench: Bench,
    window: Window,
    lens: Lens,
    sphere: Record,
    meshes: Library,
    part: int,
    done: int,
    pieces: int,
) -> tuple[int, int]:
    """Turn more of a part into spans, until there are enough to shade. Returns `done`, and the spans made."""
    count, spans = ZERO, bench.spans
    for k in range(done, pieces):
        if count > FULL:
            return k, count
        if part != SURFACE:
            if part == HALO or ring_is_in_front((k + 0.5) * math.tau / pieces, vector(sphere.eye)) == (
                part == NEAR_RING
            ):
                a, b, c, d = _sector(sphere, part, k, pieces)
                count = add_triangle(
                    spans, add_triangle(spans, count, window, lens, a, b, d), window, lens, a, d, c
                )
        elif bench.front[k]:
            a, b, c = _face(bench, sphere, meshes, k)
            count = add_triangle(spans, count, window, lens, a, b, c)
            for edge in range(3):
                if not bench.front[meshes.neighbours[meshes.starts[sphere.mesh, 1] + k, edge]]:
                    count = add_fringe(spans, count, window, lens, a, b)
                a, b, c = b, c, a
    return pieces, count


@lean_kernel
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
    window = canvas.width, canvas.top, canvas.bottom
    for index in range(len(spheres) + 1):
        paint_marks(canvas, marks, layers[index], layers[index + 1])
        if (
            index == len(spheres)
            or spheres[index].box[3] < canvas.top
            or spheres[index].box[1] > canvas.bottom
        ):
            continue
        sphere = spheres[index]
        for part in range(HALO, NEAR_RING + 1):
            done, pieces = ZERO, _pieces(bench, sphere, meshes, part)
            while done < pieces:
                done, count = _add_pieces(bench, window, lens, sphere, meshes, part, done, pieces)
                fill_spans(canvas, bench.spans[:count], bench.batch, sphere, paints, part)


@lean_kernel
def paint_fan(canvas: Canvas, spans: Floats, lens: Lens, points: Floats, colour: int) -> None:
    """Fill the triangles from the first of `points`, in camera space, to each next pair."""
    window, share, own = (canvas.width, canvas.top, canvas.bottom), int(strength(colour)), (0.0, 0.0, 0.0)
    for k in range(1, len(points) - 1):
        a, b, c = (row(points, 0), own), (row(points, k), own), (row(points, k + 1), own)
        if math.isnan(a[0][2] + b[0][2] + c[0][2]):
            continue
        for span in range(add_triangle(spans, ZERO, window, lens, a, b, c)):
            start = int(spans[span, ROW]) * canvas.stride
            line = canvas.pixels[start + int(spans[span, LEFT]) : start + int(spans[span, RIGHT])]
            for i in range(len(line)):
                line[i] = mixed(line[i], colour, share)
