"""A column that could change the answer is read rightly, or asked about. It is never dropped."""

import math
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar import AU, DAY, SolarError
from solar.files.questions import HeadingsNeeded
from tests.scenarios.checks import orbit


@given(st.floats(0.5, 40), st.floats(0.05, 0.9), st.permutations(["a", "e", "q", "Q"]), st.integers(2, 4))
def test_any_two_of_a_e_q_and_capital_q_give_the_same_orbit(load_text, a, e, symbols, count):
    values = {"a": a, "e": e, "q": a * (1 - e), "Q": a * (1 + e)}
    header = ",".join(symbol + " (AU)" * (symbol != "e") for symbol in symbols[:count])
    cells = ",".join(f"{values[symbol]:.9f}" for symbol in symbols[:count])
    conic = orbit(load_text(f"Name,{header}\nX,{cells}").world, "X")
    assert (conic.a / AU, conic.e) == approx((a, e))


@pytest.mark.parametrize(
    ("headings", "cells", "doubted"),
    [
        ("Eccentricty", "0.5", "Eccentricty"),
        ("Weight (kg)", "6e24", "Weight (kg)"),
        ("m (kg),M (kg)", "6e24,4e30", "M (kg)"),
        ("Mass (kg),M", "6e24,90 deg", "M"),
        ("M sin i (Mjup)", "2", "M sin i (Mjup)"),
        ("D (km)", "900", "D (km)"),
        ("E,Q (AU)", "0.5,3", "Q (AU)"),
        ("e (%)", "50", "e (%)"),
        ("Semi-minor axis (AU)", "1", "Semi-minor axis (AU)"),
        ("Tilt of orbit (deg)", "40", "Tilt of orbit (deg)"),
        ("e,Pericenter (deg)", "0.5,40", "Pericenter (deg)"),
        ("e,T", "0.5,2020-01-01", "T"),
        ("M (deg),JD", "40,2460000.5", "JD"),
        ("Mass (kg),Kind", "6e24,upper limit", "Kind"),
        ("Motion", "retrograde", "Motion"),
        (",Mass (kg)", "0.5,6e24", "Column 3"),
        (",Mass (kg),Rotation", "a note,6e24,retrograde", None),
        ("Closest distance (AU)", "1", "Closest distance (AU)"),
        ("Maximum distance (AU)", "3", "Maximum distance (AU)"),
        ("e,Peri (deg)", "0.5,40", "Peri (deg)"),
        ("e,omega", "0.5,40", "omega"),
        ("e,E (deg)", "0.5,40", "E (deg)"),
        ("e,T (JD)", "0.5,2460000.5", "T (JD)"),
        ("Mass (kg),Mass limit", "6e24,upper", "Mass limit"),
        ("Mass (kg),mass_lim", "6e24,0", None),
        ("Axial tilt (deg),Roche limit (km),Temperature (deg C),RA (deg)", "23,9000,15,100", None),
    ],
)
def test_a_doubtful_column_is_asked_about_until_it_is_settled(load_text, headings, cells, doubted):
    table = f"Name,a (AU),{headings}\nX,2,{cells}"
    if doubted:
        with pytest.raises(HeadingsNeeded, match="not sure") as asked:
            load_text(table)
        (column,) = (column for column in asked.value.columns if column.in_doubt)
        assert column.title == doubted
    scenario = asked.value.load_again(headings={column.place: ""}) if doubted else load_text(table)
    assert orbit(scenario.world, "X").a == approx(2 * AU)


def test_a_radius_that_is_the_orbits_stays_so_when_another_column_is_settled(load_text):
    world = load_text("Name,Radius (AU),Weight (kg)\nX,2,6e24", headings={2: "Mass (kg)"}).world
    assert orbit(world, "X").a == approx(2 * AU)


REFUSED = {
    "Name,E,Q (au)\nX,0.5,3": "not understood: Q",
    "NAME,PERIOD (YR),Q (AU)\nX,2,3": 'not sure of "Q',
    "Name,a (AU),Mass (kg)\nX,2,<6e24": "Row 2, column C .*only a limit",
    "Name,a (AU),Radius (km)\nX,2,900 (upper limit)": r'"900 \(upper limit\)" is only a limit',
    "Name,a (AU),Eccentricity (max)\nX,2,0.3": '"0.3" is only a limit',
    "Name;Distance (km);Period (d)\nA;1070400;7.155\nB;1882700;16.689": 'Row 2, column C .*"7.155" could',
    "Name,a (AU),Direction\nX,2,clockwise": "prograde or retrograde",
    "Name,Perigee (km),Apogee (km)\nX,20000,30000": "surface or from its centre",
    "Name,a (AU),Epoch,Tp\nX,2,45000,2023-03-01": '"45000" could be',
    "Name,a (AU),Epoch,Tp\nX,2,58000,58100": "modified Julian day or Excel",
    "Name,Radius (km),a (AU),Source,,\nX,6,371,2,a book,,": "Row 2 has more cells",
    "Name,Radius (km),a (AU),,\nX,6,371,2": "more cells than there are headings",
}


@pytest.mark.parametrize("table", REFUSED, ids=REFUSED.values())
def test_a_limit_or_a_figure_with_two_meanings_is_refused(load_text, table):
    with pytest.raises(SolarError, match=REFUSED[table]):
        load_text(table)


def test_a_perigee_distance_is_from_the_centre(load_text):
    world = load_text("Name,Perigee distance (km),Apogee distance (km)\nX,20000,30000").world
    assert orbit(world, "X", "Earth").a == approx(25e6)


@pytest.mark.parametrize(("word", "degrees"), [("yes", 170), ("no", 10), ("-", 10)])
def test_a_retrograde_column_takes_yes_or_no(load_text, word, degrees):
    conic = orbit(load_text(f"Name,a (AU),i (deg),Retrograde?\nX,2,10,{word}").world, "X")
    assert math.degrees(conic.inclination) == approx(degrees)


def test_the_other_date_shows_that_an_epoch_is_a_modified_julian_day(load_text):
    world = load_text("Name,Epoch (TDB),Tp (TDB),e,q (AU)\nX,51544.5,2451600.5,0.5,1").world
    assert world.date == datetime(2000, 1, 1, 12)


def test_an_epoch_in_civil_time_is_converted(load_text):
    """In 2020, TT was 37 s + 32.184 s ahead of UTC."""
    world = load_text("Name,Epoch (UTC),a (AU),M (deg)\nX,2020-01-01,2,10").world
    assert (world.date - datetime(2020, 1, 1)).total_seconds() == approx(69.184, abs=0.01)


NOTES = [
    "# a period or a mass or an angle is not listed, and the radius and distance are in km",
    "We left out: mass, density, period, eccentricity, inclination",
]


@pytest.mark.parametrize(
    "layout", [f"{{}}\n{NOTES[0]}", f"{{}}\n{NOTES[1]}", f"{NOTES[0]}\n{{}}", "{}\n# Y,100,3"]
)
def test_a_note_is_not_taken_for_the_headings_or_a_body(load_text, layout):
    world = load_text(layout.format("Name,Radius (km),Distance (AU)\nX,2400,4")).world
    assert len(world.bodies) == 2 and orbit(world, "X").period == approx(8 * 365.2569 * DAY)


@pytest.mark.parametrize("ending", [",,from a book", ",from a book,"])
def test_a_note_under_a_blank_heading_is_passed_over(load_text, ending):
    assert orbit(load_text(f"Name,a (AU),,\nChip,1,,\nRock,2{ending}").world, "Rock").a == approx(2 * AU)
