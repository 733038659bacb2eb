import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar.engine import meshes
from solar.engine.camera import Camera, Lens
from solar.engine.clip import MARGIN, clip_line
from solar.engine.order import layer_at
from solar.engine.paint import ring_is_in_front
from solar.engine.triangles import clip_to_near, faces_eye
from tests.engine.studio import FOCAL, MIDDLE, SIZE, ball, scene

LENS = Lens(FOCAL, 320.0, 260.0, 1.0)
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
    kept = np.array([faces_eye(*face) for face in corners])
    assert kept.sum() == triangles
    # Independently: a face is seen if the eye is beyond its plane.
    normals = np.trunc(CUBE.vertices[CUBE.faces].mean(axis=1))
    assert (kept == (normals @ camera.eye > 1)).all()


def test_reversing_a_triangles_winding_turns_it_away():
    top, left, right = (0, -1, 5), (-1, 1, 5), (1, 1, 5)
    assert faces_eye(top, left, right)  # anticlockwise on the screen, where y is down
    assert not faces_eye(top, right, left)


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


def _clipped(*points):
    count, *corners = clip_to_near(*[(point, point) for point in points], 1.0)
    return [corner[0] for corner in corners[:count]], [corner[1] for corner in corners[:count]]


def test_the_near_plane_cuts_a_triangle_to_nothing_a_triangle_or_a_quadrilateral():
    assert _clipped((0, 0, 0), (1, 0, -1), (0, 1, 0.5))[0] == []
    assert _clipped((0, 0, 2), (1, 0, 3), (0, 1, 2))[0] == [(0, 0, 2), (1, 0, 3), (0, 1, 2)]
    assert _clipped((2, 0, -1), (0, 2, -1), (0, 0, 3))[0] == [(0, 0, 3), (1, 0, 1), (0, 1, 1)]
    places, _ = _clipped((2, 0, 3), (0, 0, -1), (0, 2, 3))
    assert set(places) == {(1, 0, 1), (0, 1, 1), (0, 2, 3), (2, 0, 3)}


_points = st.tuples(*[st.integers(-9, 9).map(lambda n: n + 0.25)] * 3)


@given(_points, _points, _points)
def test_clipping_keeps_the_winding_and_the_texture_coordinates(a, b, c):
    places, own = _clipped(a, b, c)
    assert np.array(own) == approx(np.array(places))
    normal = np.cross(np.subtract(b, a), np.subtract(c, a))
    for k in range(1, len(places) - 1):
        assert (
            np.cross(np.subtract(places[k], places[0]), np.subtract(places[k + 1], places[0])) @ normal
            >= -1e-9
        )
    assert all(z >= 1 for *_, z in places)


def test_a_line_is_cut_at_the_near_plane_and_the_edge_of_the_view():
    assert np.array(clip_line((0, 0, -5), (0, 0, 9), LENS)) == approx(np.array([[0, 0, 1], [0, 0, 9]]))
    start, end = clip_line((1e30, 0, 10), (0, 0, 10), LENS)
    assert start == approx(((160 + MARGIN) * 10 / FOCAL, 0, 10))
    assert end == (0, 0, 10)
    assert np.isnan(clip_line((0, 0, -5), (1, 1, 0.5), LENS)).all()


@given(st.lists(st.integers(0, 30), max_size=20), st.integers(0, 30))
def test_a_points_layer_is_the_number_of_spheres_beyond_it(depths, distance):
    assert layer_at(np.array(sorted(depths, reverse=True), float), distance) == sum(
        d > distance for d in depths
    )


def test_a_moon_on_a_giants_limb_is_sorted_behind_it_though_its_centre_is_nearer():
    view = scene(2)
    ball(view)
    ball(
        view, (0.4, 0.98, 0), 0.01
    )  # 1.88 from the eye: nearer than the giant's centre, but over its horizon
    view.camera = Camera(np.zeros(3), 2.0, 0.0, 0.0, (2000, 260))
    assert view.sorted_spheres()["radius"].tolist() == [0.01, 1.0]


@pytest.mark.parametrize("height", [6.0, -6.0, 0.0], ids=["above", "below", "edge-on"])
def test_the_side_of_a_ring_towards_the_eye_is_painted_after_the_planet(height):
    in_front = [ring_is_in_front(math.radians(angle), (9.0, 0.0, height)) for angle in (0, 70, 110, 180, 290)]
    assert in_front == [True, True, False, False, True]
