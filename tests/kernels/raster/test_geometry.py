import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar.engine.clipping import MARGIN
from solar.kernels.raster.marks import clip_line, layer_at
from solar.kernels.raster.paint import ring_is_in_front
from solar.kernels.raster.triangles import clip_to_near
from tests.engine.scenes import FOCAL, LENS


def _clipped(*points):
    count, *corners = clip_to_near(*[(np.array(point, float),) * 2 for point in points], 1.0)
    return [tuple(corner[0]) for corner in corners[:count]], [corner[1] for corner in corners[:count]]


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


def _clip_line(a, b, lens):
    return clip_line(np.array(a, float), np.array(b, float), lens)


def test_a_line_is_cut_at_the_near_plane_and_the_edge_of_the_view():
    assert np.array(_clip_line((0, 0, -5), (0, 0, 9), LENS)) == approx(np.array([[0, 0, 1], [0, 0, 9]]))
    start, end = _clip_line((1e30, 0, 10), (0, 0, 10), LENS)
    assert start == approx(((160 + MARGIN) * 10 / FOCAL, 0, 10))
    assert tuple(end) == (0, 0, 10)
    assert np.isnan(_clip_line((0, 0, -5), (1, 1, 0.5), LENS)).all()


@given(st.lists(st.integers(0, 30), max_size=20), st.integers(0, 30))
def test_a_points_layer_is_the_number_of_spheres_beyond_it(depths, distance):
    assert layer_at(np.array(sorted(depths, reverse=True), float), distance) == sum(
        d > distance for d in depths
    )


@pytest.mark.parametrize("height", [6.0, -6.0, 0.0], ids=["above", "below", "edge-on"])
def test_the_side_of_a_ring_towards_the_eye_is_painted_after_the_planet(height):
    in_front = [ring_is_in_front(math.radians(angle), (9.0, 0.0, height)) for angle in (0, 70, 110, 180, 290)]
    assert in_front == [True, True, False, False, True]
