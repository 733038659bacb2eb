import math
import tomllib

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solar.base.chart import Chart, Series
from solar.base.paths import ASSETS
from solar.engine.text import _folder as font_folder
from solar.ui import paint as painting
from solar.ui.chart import Axis, draw_chart
from solar.ui.paint import Painter
from solar.ui.theme import themes


def painter():
    pygame.display.init()
    return Painter(pygame.Surface((300, 200)), (0, 0), themes()["dark"], 1.0)


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in np.array(colour) / 255]
    return np.dot(parts, (0.2126, 0.7152, 0.0722))


@pytest.mark.parametrize("theme", themes().values(), ids=themes())
def test_every_theme_has_the_same_colours_and_meets_wcag_contrast(theme):
    assert theme.colours.keys() == themes()["dark"].colours.keys()
    inks = ("text", "muted", "accent", "good", "warning", "error")
    pairs = [(ink, ground) for ink in inks for ground in ("panel", "raised", "sunken")]
    for ink, ground in [*pairs, ("on_accent", "accent"), ("text", "chosen"), ("text", "hover")]:
        dark, light = sorted((luminance(theme[ink]), luminance(theme[ground])))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, ground)


def test_every_icon_draws_something():
    for name in tomllib.loads((ASSETS / "icons.toml").read_text(encoding="utf-8")):
        paint = painter()
        paint.icon(name, (20, 20))
        assert pygame.surfarray.array3d(paint.surface).any(), name


@given(st.text(st.characters(), max_size=80), st.integers(40, 280))
def test_any_text_wraps_within_its_width_and_keeps_its_letters(text, width):
    paint = painter()
    lines = paint.wrap(text, width)
    paint.lines(lines, pygame.Rect(0, 0, width, 200), "text")
    assert all(paint.width(line) <= width or len(line) == 1 for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_an_axis_has_round_ticks_that_share_a_power_of_ten():
    axis = Axis.covering(0, 3.3e24, 4)
    assert list(axis.ticks.values()) == ["0", "1", "2", "3"]
    assert axis.titled("Mass (kg)") == "Mass (10²⁴ kg)"


@given(
    st.lists(st.tuples(st.floats(), st.floats()), max_size=6), st.sampled_from(["line", "dashed", "points"])
)
def test_a_chart_of_any_numbers_stays_in_its_frame(points, style):
    paint, frame = painter(), pygame.Rect(20, 20, 260, 160)
    draw_chart(
        paint,
        frame,
        Chart("x", "y", [Series("s", [p[0] for p in points], [p[1] for p in points], style)]),
    )
    paint.surface.fill("black", frame)
    assert not pygame.surfarray.array3d(paint.surface).any()


def test_a_single_spike_among_100_000_points_is_drawn():
    heights = np.zeros(100_000)
    heights[54_321], heights[7] = 1, math.nan
    paint = painter()
    series = Series("", np.arange(len(heights)), heights, colour=(255, 0, 0))
    draw_chart(paint, paint.surface.get_rect(), Chart("x", "y", [series]))
    pixels = pygame.surfarray.array3d(paint.surface).astype(int)
    red_rows = (pixels[..., 0] - pixels[..., 1] > 100).any(axis=0)
    assert red_rows.sum() > 100


@given(st.integers(-500, 500), st.integers(0, 500), st.integers(0, 8))
def test_an_axis_has_two_ticks_to_give_its_scale_however_short_it_is(low, length, most):
    ticks = Axis.covering(low, low + length, most).ticks
    assert 2 <= len(set(ticks.values())) == len(ticks) <= max(2, most) + 1


def test_letters_that_our_typeface_lacks_are_drawn_in_one_that_has_them(monkeypatch):
    other = font_folder() / "STIXGeneral.ttf"  # it has one kana, and DejaVu has none
    monkeypatch.setattr(painting, "other_fonts", lambda size: [pygame.Font(other, size)])
    paint = painter()
    there, lacking, also_lacking = (pygame.image.tobytes(paint.lettering(f"A{c}"), "RGBA") for c in "のあい")
    assert there != lacking == also_lacking


@pytest.mark.parametrize("style", painting.STYLES)
def test_an_exponent_does_not_cut_off_the_tails_of_letters(style):
    plain, raised = (painter().lettering(text, style=style).get_bounding_rect() for text in ("kg", "kg²"))
    assert raised.bottom == plain.bottom


@pytest.mark.parametrize("height", range(170, 201, 10))
def test_the_name_of_the_highest_point_is_clear_of_the_line_through_it(height, monkeypatch):
    paint, written = painter(), {}
    monkeypatch.setattr(paint, "text", lambda text, rect, *_: written.update({text: rect}))
    points = Series("", [1, 9], [1, 9], "points", names=["Uranus", "Neptune"])
    line = Series("Fit", [0, 9], [0, 9], colour=(255, 0, 0))
    draw_chart(paint, pygame.Rect(0, 0, 300, height), Chart("x", "y", [points, line]))
    under = pygame.surfarray.array3d(paint.surface.subsurface(written["Neptune"])).astype(int)
    assert (under[..., 0] - under[..., 1] < 100).all()
