"""What the view from the ground shows. Times and directions are from Skyfield with DE440."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from solar.base.constants import DAY, HOUR
from solar.base.vectors import angle_between
from solar.engine.gradients import CELL
from solar.engine.stars import catalogue
from solar.files import load_scenario
from solar.simulation.edits.basic import RemoveBody, SetBody
from solar.sky.forecast import Forecast
from solar.sky.picture.constellations import star_chart
from solar.sky.picture.gaze import Gaze, Panorama
from solar.sky.picture.ground import GroundView
from solar.sky.picture.paths import day_path
from tests.view.screen import Screen

LONDON, LUXOR = "51.5,0", "25.69,32.64"
PAINTERS = pytest.mark.parametrize("shading", ["smooth", "flat"])


def sky(date, place=LONDON, words=False, size=(400, 400), **options):
    sim = load_scenario("sky", date=date).start()
    screen = Screen(sim, size, show="ground", place=place, **options)
    screen.view.captions = words
    screen.draw()
    return screen


def names(screen):
    return {label.text: (label.x, label.y) for _, label in screen.view.pane(GroundView).labeller.placed}


@settings(max_examples=40, derandomize=True)
@given(st.floats(0, 6.28), st.floats(-1.57, 1.57), st.floats(2e-4, 3.49))
def test_the_air_is_coloured_where_things_are_drawn_and_bodies_are_not_mirrored(facing, up, field):
    gaze = Gaze(facing, up, field, (320, 240))
    direction = gaze.corners[0][:, 6, 11]
    assert gaze.pixels(direction[None])[0] == approx([11 * CELL, 6 * CELL], abs=1e-3)
    turn = gaze.turn_at(direction)
    assert turn @ direction == approx([0, 0, 1], abs=1e-9)
    assert np.linalg.det(turn) == approx(1)


def test_mars_is_reddish_as_a_point_of_light():
    screen = sky("2027-02-19T00:00Z", look_at="Mars", horizon=False, inset=False, field=20)
    red, green, blue = screen.pixels[198:202, 198:202].mean(axis=(0, 1))
    assert red > green > blue


def test_a_sun_that_is_made_a_red_dwarf_has_a_redder_glare():
    screen = sky("2025-06-21T00:00Z", look_at="Sun", horizon=False, inset=False, field=5)
    before = screen.pixels[240:260, 200].mean(axis=0)  # clear of the disc and its halo
    screen.sim.apply(SetBody(screen.id("Sun"), mass=2e29, radius=6.96e8))
    screen.draw()
    red, _, blue = screen.pixels[240:260, 200].mean(axis=0) / before
    assert blue < 0.97 * red


def test_jupiter_is_where_the_almanac_says_and_mars_is_to_its_left():
    close = sky("2025-01-10T21:00Z", words=True, facing=170.224, looking_up=59.924, field=0.5)
    assert names(close)["Jupiter"] == approx((200, 200), abs=4)  # 18″
    wide = names(sky("2025-01-10T21:00Z", words=True, facing="SE", field=120, inset=False))
    assert wide["Mars"][0] < wide["Jupiter"][0]
    assert wide["Mars"][1] > wide["Jupiter"][1] > wide["Moon"][1]


@PAINTERS
def test_the_sun_appears_at_sunrise(shading):
    before, after = (
        sky(f"2025-06-21T{time}Z", look_at="Sun", field=1, shading=shading).pixels[200, 185:230, 2]
        for time in ("03:42:20", "03:43:20")  # it rises at 03:42:40
    )
    assert before.max() < 130 < after.max()


@PAINTERS
def test_the_moon_has_its_true_size_and_phase(shading):
    screen = sky("2025-01-10T21:00Z", look_at="Moon", field=1, shading=shading)
    radius = 400 * math.degrees(1737.4e3 / screen.view.pane(GroundView).observer.distances[4])
    lit = screen.pixels[..., 1] > 36
    assert lit.sum() / (math.pi * radius**2) == approx(0.887, abs=0.02)


def test_a_young_moon_is_lit_on_the_right_in_london_and_on_the_left_in_sydney():
    for date, place, side in (("2025-11-25T16:45Z", LONDON, 1), ("2025-03-04T09:30Z", "Sydney", -1)):
        across = np.argwhere(sky(date, place, look_at="Moon", field=1).pixels[..., 0] > 120)[:, 0]
        assert side * (across.mean() - 200) > 30


@PAINTERS
def test_totality_darkens_the_sky_and_shows_the_corona(shading):
    day, total = (
        sky(f"2027-08-02T{time}Z", LUXOR, look_at="Sun", field=2, shading=shading).pixels.sum(axis=2)
        for time in ("08:00", "10:05")
    )
    assert total[5, 5] < day[5, 5] / 3
    assert total[200, 200] < 80 < 350 < total[200, 259]  # the Moon is 56 pixels in radius


def test_stars_show_by_night_and_by_day_only_without_daylight():
    looking = {"words": True, "stars": True, "facing": "N", "looking_up": 51.5, "field": 10}
    assert math.dist(names(sky("2025-01-10T21:00Z", **looking))["Pole Star"], (200, 200)) == approx(25, abs=3)
    assert "Pole Star" not in names(sky("2025-01-10T12:00Z", **looking))
    assert "Pole Star" in names(sky("2025-01-10T12:00Z", **looking, daylight=False))


def test_the_catalogue_has_the_stars_their_colours_and_sensible_figures():
    stars, chart = catalogue(), star_chart()
    x, y, z = stars.directions[chart.stars["Sirius"]]
    assert np.degrees([math.atan2(y, x), math.asin(z)]) == approx([101.287, -16.716], abs=0.002)  # SIMBAD
    betelgeuse, rigel = (int(stars.colours[chart.stars[name]]) for name in ("Betelgeuse", "Rigel"))
    assert betelgeuse >> 16 & 255 > betelgeuse & 255
    assert rigel >> 16 & 255 < rigel & 255
    lengths = angle_between(stars.directions[chart.ends[::2]], stars.directions[chart.ends[1::2]])
    assert np.degrees(lengths).max() < 20


@pytest.mark.parametrize(("body", "degrees"), [("Sun", 0.01), ("Moon", 0.1)])
def test_todays_path_is_the_one_that_the_body_then_takes(body, degrees):
    screen = sky("2025-01-10T21:00Z")
    observer, delays = screen.view.pane(GroundView).observer, np.arange(1, 13) * HOUR
    forecast = Forecast(screen.sim.world)
    forecast.run.advance(DAY)
    real = forecast.sight(observer, [screen.id(body)], delays)[:, 0]
    drawn = day_path(observer, screen.sim.bodies.row_of(screen.id(body)), delays)
    assert np.degrees(angle_between(real, drawn)).max() < degrees


def test_the_hours_on_todays_path_are_the_clocks_even_on_the_night_that_they_change():
    """British Summer Time began at 01:00 UTC, and the Sun was due south at 13:05 by it."""
    screen = sky("2025-03-30T00:30Z", "London", True, (900, 600), path="day", facing=180, stars=False)
    hours = {text: x for text, (x, _) in names(screen).items() if text.endswith(":00")}
    assert min(hours, key=lambda text: abs(hours[text] - 450)) == "13:00"


def test_mars_goes_backwards_among_the_stars_from_january_to_april_2027():
    screen = sky(
        "2026-10-15", words=True, look_at="Mars", horizon=False, path="stars", field=40, size=(1200, 600)
    )
    screen.sim.advance(200 * DAY)
    screen.draw()
    x = [names(screen)[f"1 {month}"][0] for month in ("Dec", "Jan", "Apr")]
    assert x[0] > x[1] < x[2]  # eastwards is to the left


def test_a_removed_planet_leaves_a_message_and_no_sky():
    screen = sky("2025-06-21T12:00Z", words=True)
    screen.sim.apply(RemoveBody(screen.id("Earth")))
    screen.draw()
    assert screen.view.pane(GroundView).observer is None
    assert screen.pixels[:, :100].max() < 50 < 200 < screen.pixels[:, 150:250].max()


def test_marss_sky_is_butterscotch_by_day_and_dark_by_night():
    sides = (sky("2027-06-21T12:00Z", f"Mars:0,{east}", size=(80, 80)) for east in (0, 180))
    night, day = sorted(np.median(side.pixels[:, :20], axis=(0, 1)).tolist() for side in sides)
    assert max(night) < 60 and day[0] > day[1] > day[2] > 60


@pytest.mark.parametrize(("date", "place"), [("2027-06-21T12:00Z", "90,0"), ("2027-12-21T12:00Z", "-90,0")])
def test_the_poles_are_icy(date, place):
    red, green, blue = sky(date, place, size=(80, 80)).pixels[40, -1]
    assert blue >= green >= red > 120


@settings(max_examples=30, derandomize=True)
@given(st.floats(0, 6.28), st.floats(3.5, 6.28))
def test_a_panoramas_air_is_coloured_where_things_are_drawn(facing, field):
    gaze = Panorama(facing, 0.0, field, (320, 240))
    assert gaze.pixels(gaze.corners[0][:, 6, 11][None])[0] == approx([11 * CELL, 6 * CELL], abs=1e-3)
