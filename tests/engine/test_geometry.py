import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar.engine import meshes
from solar.engine.camera import Camera
from solar.engine.clipping import MARGIN, clipped_faces, clipped_lines
from solar.engine.pipeline import cull_back_faces, sort_far_to_near
from solar.engine.placing import spheres_in_sight
from tests.engine.scenes import FOCAL, LENS, MIDDLE, SIZE, ball, scene

_SQUARES = [(0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5)]
CUBE = meshes.closed_mesh(
    np.array(list(product((-1.0, 1.0), repeat=3))),
    np.array([face for a, b, c, d in _SQUARES for face in ((a, b, c), (a, c, d))]),
)


def test_the_spheres_have_36_triangles_and_then_four_times_as_many_each():
    assert [len(mesh.faces) for mesh in meshes.spheres()] == [36, 80, 320, 1280, 5120, 20480]


def test_the_simple_sphere_is_two_poles_and_three_rings_of_six():
    heights, counts = np.unique(meshes.simple_sphere().vertices[:, 2].round(9), return_counts=True)
    assert heights == approx([-1, -(0.5**0.5), 0, 0.5**0.5, 1])
    assert counts.tolist() == [1, 6, 6, 6, 1]


@pytest.mark.parametrize("mesh", meshes.spheres(), ids=lambda mesh: len(mesh.faces))
def test_each_sphere_is_closed_and_wound_outwards(mesh):
    a, b, c = mesh.vertices[mesh.faces.T]
    assert np.linalg.norm(mesh.vertices, axis=1) == approx(1)
    assert (np.einsum("ij,ij->i", np.cross(b - a, c - a), a) > 0).all()
    assert len(mesh.vertices) - 3 * len(mesh.faces) / 2 + len(mesh.faces) == 2  # Euler's formula
    for edge in range(3):
        across = mesh.faces[mesh.neighbours[:, edge]]
        starts, ends = mesh.faces[:, [edge]], mesh.faces[:, [(edge + 1) % 3]]
        assert ((across == ends) & (np.roll(across, -1, axis=1) == starts)).any(axis=1).all()


@pytest.mark.parametrize(
    ("distance", "azimuth", "elevation", "triangles"),
    [(9, 0, 0, 2), (9, 45, 0, 4), (9, 45, 35, 6), (9, 200, -50, 6), (9, 0, 90, 2), (0.5, 30, 20, 0)],
)
def test_culling_leaves_a_cube_one_two_or_three_faces_and_none_from_inside(
    distance, azimuth, elevation, triangles
):
    camera = Camera(np.zeros(3), distance, math.radians(azimuth), math.radians(elevation), SIZE)
    corners = camera.to_camera(CUBE.vertices)[CUBE.faces]
    kept = cull_back_faces(corners)
    assert len(kept) == triangles
    # Independently: a face is seen if the eye is beyond its plane.
    normals = np.trunc(CUBE.vertices[CUBE.faces].mean(axis=1))
    assert np.array_equal(kept, corners[normals @ camera.eye > 1])


def test_reversing_a_triangles_winding_turns_it_away():
    top, left, right = (0, -1, 5), (-1, 1, 5), (1, 1, 5)
    faces = np.array([(top, left, right), (top, right, left)], float)
    assert np.array_equal(cull_back_faces(faces), faces[:1])  # anticlockwise on the screen, where y is down


def test_perspective_divides_by_distance_with_z_up_the_screen():
    seen = scene(10).camera.project(np.array([[0.0, 0, 0], [0, 1, 0], [-10, 1, 2], [11, 0, 0]]))
    assert seen[0] == approx([*MIDDLE, 10])
    assert seen[1] == approx([160 + FOCAL / 10, 130, 10])
    assert seen[2] == approx([160 + FOCAL / 20, 130 - FOCAL / 10, 20])
    assert np.isnan(seen[3]).all()


@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(0, 6), st.floats(0.1, math.pi / 2))
def test_a_pixel_leads_back_to_its_point_in_the_plane(x, y, azimuth, elevation):
    camera = Camera(np.zeros(3), 20.0, azimuth, elevation, SIZE)
    assert camera.on_level(camera.project(np.array([x, y, 0.5]))[:2], 0.5) == approx([x, y, 0.5], abs=1e-9)


def test_a_ray_above_the_horizon_meets_no_plane():
    assert scene(elevation=5).camera.on_level((160, 0), 0.0) is None


def test_a_moon_on_a_giants_limb_is_sorted_behind_it_though_its_centre_is_nearer():
    view = scene(2)
    ball(view)
    ball(
        view, (0.4, 0.98, 0), 0.01
    )  # 1.88 from the eye: nearer than the giant's centre, but over its horizon
    view.camera = Camera(np.zeros(3), 2.0, 0.0, 0.0, (2000, 260))
    assert sort_far_to_near(spheres_in_sight(view))["radius"].tolist() == [0.01, 1.0]


def _cut(*corners):
    groups = [faces[0] for faces, _ in clipped_faces(np.array([corners], float), LENS) if len(faces)]
    return groups[0] if groups else np.zeros((0, 3))


def test_the_near_plane_cuts_a_face_to_nothing_a_triangle_or_a_quadrilateral():
    assert not len(_cut((0, 0, 0), (0.2, 0, -1), (0, 0.2, 0.5)))
    assert _cut((0, 0, 2), (0.2, 0, 3), (0, 0.2, 2)).tolist() == [[0, 0, 2], [0.2, 0, 3], [0, 0.2, 2]]
    assert set(map(tuple, _cut((0.2, 0, -1), (0, 0.2, -1), (0, 0, 3)))) == {
        (0, 0, 3),
        (0.1, 0, 1),
        (0, 0.1, 1),
    }
    assert len(_cut((0.2, 0, 3), (0, 0, -1), (0, 0.2, 3))) == 4


_points = st.tuples(*[st.integers(-9, 9).map(lambda n: n + 0.25)] * 3)


@given(_points, _points, _points)
def test_what_is_left_of_a_face_is_in_view_and_in_its_own_plane(a, b, c):
    corners = _cut(a, b, c)
    assert (corners[:, 2] >= 1 - 1e-9).all()
    assert (np.abs(corners[:, :2] / corners[:, 2:]) * FOCAL <= np.add(MIDDLE, MARGIN + 1e-6)).all()
    assert (corners - a) @ np.cross(np.subtract(b, a), np.subtract(c, a)) == approx(0, abs=1e-8)


def test_a_line_is_cut_at_the_near_plane_and_the_edge_of_the_view():
    lines = np.array([[(0, 0, -5), (0, 0, 9)], [(1e30, 0, 10), (0, 0, 10)], [(0, 0, -5), (1, 1, 0.5)]])
    with np.errstate(all="ignore"):
        starts, ends, kept = clipped_lines(lines[:, 0], lines[:, 1], LENS)
    assert kept.tolist() == [True, True, False]
    assert starts == approx(np.array([(0, 0, 1), ((160 + MARGIN) * 10 / FOCAL, 0, 10)]))
    assert ends == approx(np.array([(0, 0, 9), (0, 0, 10)]))
