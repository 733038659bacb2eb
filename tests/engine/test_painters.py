"""What the plain painter draws, and that the smooth one puts the same things in the same places."""

import math
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from solar.engine.colours import packed
from solar.engine.records import ARROWHEAD, GLOW
from tests.engine.scenes import (
    BLUE,
    FOCAL,
    GREEN,
    MIDDLE,
    RED,
    WHITE,
    ball,
    colour_at,
    distances_from_middle,
    plain,
    scene,
    smooth,
)


@pytest.fixture(params=[plain, smooth], scope="module")
def picture(request):
    return request.param


def test_the_plain_painter_needs_no_numba():
    code = "import sys, solar.engine.pipeline; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("pixels", [3, 15, 60, 125])
def test_a_plain_sphere_is_round_with_no_cracks(pixels):
    view = scene(math.hypot(1, FOCAL / pixels))
    ball(view)
    red, out = plain(view)[..., 0], distances_from_middle()
    assert (red[out < pixels - 1.5] == 255).all()
    assert (red[out > pixels + 1.5] == 0).all()


@pytest.mark.parametrize("degrees", [0, 40, 70])
def test_a_plain_face_gives_out_light_by_lamberts_law(degrees):
    view, angle = scene(1.5), math.radians(degrees)
    ball(view, ambient=0.0, lamp=(1e6 * math.cos(angle), 1e6 * math.sin(angle), 0))
    assert (plain(view)[MIDDLE][0] / 255) ** 2.2 == approx(math.cos(angle), abs=0.04)


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_sphere_covers_the_farther_whichever_is_given_first(picture, order):
    view = scene()
    for x, tint in [(2, RED), (-2, GREEN)][::order]:
        ball(view, (x, 0, 0), colour=tint)
    assert tuple(picture(view)[MIDDLE]) == (255, 0, 0)


def test_one_long_line_passes_behind_a_sphere_through_it_and_out_in_front(picture):
    view = scene()
    ball(view, colour=BLUE)
    way = np.array([0.8, 0.6, 0.0])
    view.path(np.array([-3 * way, 3 * way]), WHITE, 3.0)
    pixels = picture(view)
    seen = [colour_at(pixels, view, share * way)[0] == 255 for share in (-2.5, -1.3, -0.5, 0.7, 1.2, 2.5)]
    assert seen == [True, False, False, False, True, True]


def test_from_inside_a_sphere_it_is_not_there(picture):
    view = scene(0.5)
    ball(view, halo=WHITE, halo_height=0.5, rings=True)
    assert not picture(view).any()


def test_skimming_the_ground_it_fills_the_lower_half_with_no_holes(picture):
    view = scene(0.01)
    ball(view, (0, 0, -1.0003))
    red = picture(view)[..., 0]
    assert (red[:, 175:] == 255).all()
    assert not red[:, :130].any()


def test_points_far_away_behind_or_undefined_leave_no_stray_line(picture):
    view = scene()
    wild = np.array(
        [[1e30, 1e30, 1e30], [1e30, -1e30, 1e30], [np.nan, 0, 0], [20, 1, 0], [20, -1, 0], [np.inf, 0, 0]]
    )
    view.path(wild, WHITE, 2.0)
    view.dots(wild, WHITE, 3.0)
    view.pins(wild, wild, WHITE, WHITE[0], (1, 9, 1))
    view.pins(wild, wild, WHITE, WHITE[0], (0.6, 5, 1))
    ball(view, (1e30, 0, 0))
    assert not picture(view).any()


@pytest.mark.parametrize("elevation", [20, -20], ids=["above", "below"])
def test_the_near_side_of_a_ring_covers_its_planet_and_the_far_side_is_hidden(picture, elevation):
    view = scene(14, elevation)
    ball(view, colour=BLUE, rings=True, lamp=(99, 0, elevation))
    pixels = picture(view)
    assert colour_at(pixels, view, (-1.8, 0, 0)) == (0, 0, 255)
    assert colour_at(pixels, view, (1.8, 0, 0))[0] > 150
    assert colour_at(pixels, view, (0, 1.8, 0))[0] > 150
    assert colour_at(pixels, view, (0, 2.5, 0)) == (0, 0, 0)


def test_what_is_see_through_lets_the_rest_show(picture):
    view = scene()
    ball(view, colour=BLUE)
    ball(view, radius=2.0, colour=GREEN, opacity=0.2)
    view.path(np.array([[2.5, -1, 0], [2.5, 1, 0]]), packed((255, 0, 0), 0.6), 5.0)
    pixels = picture(view)
    assert pixels[MIDDLE] == approx((153, 0, 102), abs=2)
    assert colour_at(pixels, view, (0, 0, 1.5)) == approx((0, 51, 0), abs=1)


def test_plain_dots_arrowheads_fans_and_dashes_cover_their_areas():
    dot, head, fan, dashes = scene(), scene(), scene(FOCAL), scene(FOCAL)
    dot.dots(np.zeros((1, 3)), WHITE, 30.0)
    head.flat((100, 50), (190, 170), WHITE, 80.0, ARROWHEAD)
    fan.fan(np.array([[0.0, 0, 0], [0, 120, 0], [0, 120, 80], [0, 0, 80]]), WHITE[0])
    dashes.path(np.outer(np.linspace(-140, 140, 12), (0, 1, 0)), WHITE, 5.0, dashed=True)
    areas = [plain(view)[..., 0].sum() / 255 for view in (dot, head, fan)]
    assert areas == approx([math.pi * 900, 80 * 150 / 2, 120 * 80], rel=0.05)
    assert (plain(dashes)[20:300, 130, 0] > 128).mean() == approx(0.6, abs=0.07)


def test_a_pins_line_points_its_way_for_its_length(picture):
    view = scene()
    view.pins(np.array([[-500.0, 0, 0]]), np.array([[0, 1e9, 0]]), GREEN, RED[0], (2, 20, 2))
    pixels = picture(view)
    assert np.flatnonzero(pixels[:, 130, 0] > 128)[[0, -1]] == approx((162, 179), abs=1)
    assert tuple(pixels[MIDDLE]) == (0, 255, 0)


@pytest.mark.parametrize("count", [7, 8, 11])
def test_every_pin_is_drawn_once(picture, count):
    view, points = scene(), np.outer(np.linspace(-3, 3, count), (0, 1, 0))
    view.pins(points, 0 * points + (0, 0, 1), packed((0, 255, 0), 0.4), 0, (4, 9, 1))
    pixels = picture(view)
    assert [colour_at(pixels, view, np.add(point, (0, 0, -0.04)))[1] for point in points] == approx(
        [102] * count, abs=1
    )


def test_a_halo_and_a_glow_fade_outwards_and_lie_beneath_their_sphere(picture):
    halo, glow = scene(), scene()
    ball(halo, colour=BLUE, halo=RED, halo_height=1.0)
    ball(glow, radius=0.2, colour=BLUE)
    glow.dots(np.array([[3.0, 0, 0]]), RED, 100.0, GLOW)
    for view, columns in ((halo, [210, 220, 232, 270]), (glow, [175, 190, 220, 270])):
        pixels = picture(view)
        assert tuple(pixels[MIDDLE])[2] > 200
        assert (np.diff(pixels[columns, 130, 0]) < 0).all()


def test_both_painters_put_the_bright_stars_in_the_same_places():
    view = scene(size=(700, 700))
    view.star_axes, view.milky_way = view.camera.axes, False
    bright, soft = np.argwhere(plain(view).max(axis=2) > 120), smooth(view).max(axis=2)
    assert len(bright) > 10
    assert all(soft[x, y] > 40 for x, y in bright)


@settings(max_examples=15)
@given(st.integers(0, 999), st.floats(3, 14), st.floats(-80, 80))
def test_both_painters_show_the_same_sphere_at_each_pixel_away_from_an_edge(seed, distance, elevation):
    view, random = scene(distance, elevation), np.random.default_rng(seed)
    for colour in list(product((0, 255), repeat=3))[1:]:
        ball(view, random.normal(0, 1.2, 3), random.uniform(0.2, 1), colour=packed(colour))
    flat, soft = plain(view) @ (1, 256, 65536), smooth(view) @ (1, 256, 65536)
    around = np.lib.stride_tricks.sliding_window_view(soft, (5, 5))
    inland = around.min(axis=(2, 3)) == around.max(axis=(2, 3))
    assert inland.mean() > 0.7
    assert (flat == soft)[2:-2, 2:-2][inland].all()


@pytest.mark.parametrize("radius", [8, 40, 150])
def test_a_circle_is_an_outline_over_everything(picture, radius):
    view = scene()
    ball(view, colour=BLUE)
    view.circle(*MIDDLE, radius, RED[0], 3.0)
    red, off = picture(view)[..., 0], np.abs(distances_from_middle() - radius)
    assert (red[off < 0.3] > 200).all()
    assert (red[off > 3.5] == 0).all()
