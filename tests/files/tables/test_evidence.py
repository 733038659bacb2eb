"""Tables that could be misread. Each expected value is from Kepler's third law, or from an almanac."""

import math
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import solar
from solar import AU, DAY, SolarError
from solar.files.questions import HeadingsNeeded, PickNeeded
from solar.files.tables.headers import read_heading, size_of
from solar.files.tables.preview import NAMES, heading_for, units_of
from solar.simulation.state.body_state import BodyState
from tests.scenarios.checks import orbit, row, state

HOUR = 1 / 24
# A table; then a body, what it goes round, and its period in days.
PERIODS = {
    "a binary, by periods": (
        "Name,Mass (Msun),Period (days)\nA,1.1,\nB,0.4,20\nP,0.0001,250",
        ("P", "the pair", 250),
    ),
    "heights, as the periods show": (
        "Name,Orbits,Perigee (km),Apogee (km),Period (min)\n"
        "High,Earth,35780,35792,1436\nMid,Earth,20150,20214,718",
        ("Mid", "Earth", 718 / 1440),
    ),
    "heights, since one is underground": (
        "Name,Perigee (km),Apogee (km)\nLow,410,420\nHigh,35786,35800",
        ("High", "Earth", 23.934 * HOUR),
    ),
    "distances, as the periods show": (
        "Name,Orbits,Distance (km),Period (h)\nHigh,Earth,42164,23.93",
        ("High", "Earth", 23.934 * HOUR),
    ),
    "heights by their heading": ("Satellite,Altitude (km)\nHigh,35793", ("High", "Earth", 23.934 * HOUR)),
    "heights above another planet": (
        "Name,Orbits,Height above the surface (km)\nRelay,Mars,17038",
        ("Relay", "Mars", 24.623 * HOUR),
    ),
    "a planet that the periods give away": (
        "Name,Distance (km),Period (d)\nInner,421800,1.769\nOuter,1070400,7.155",
        ("Outer", "Jupiter", 7.155),
    ),
    "a star that the periods give away": (
        "Name,a (AU),Period (d)\nb,0.1,23.10\nc,0.4,184.8",
        ("c", "Star", 184.8),
    ),
    "a listed star with no mass": (
        "Name,a (AU),Period (d)\nEmber,0,\nb,0.1,23.10\nc,0.4,184.8",
        ("c", "Ember", 184.8),
    ),
    "real moons, by periods": ("Moon,Period (days)\nCallisto,16.69", ("Callisto", "Jupiter", 16.69)),
    "real moons of two planets": (
        "Name,Distance (km)\nTitan,1221900\nPhobos,9376",
        ("Phobos", "Mars", 0.3189),
    ),
    "the star's mass in a column": ("Name,a (AU),Star mass (Msun)\nb,1,0.25", ("b", "Star", 730.5)),
    "the star's name and mass": (
        "Star,Planet,a (AU),Stellar mass (solar masses)\nEmber,b,1,4\nEmber,c,4,4",
        ("c", "Ember", 1461.0),
    ),
    "a moon that is counted once": (
        "Name,Parent,Mass (kg),a (km)\nCharon,Pluto,1.586e21,19596",
        ("Charon", "Pluto", 6.387),
    ),
    "a Planet column": ("Planet,Moon,Distance (km)\nMars,Fear,9376\n,Dread,23460", ("Dread", "Mars", 1.2624)),
    "a column of planets, however headed": (
        "Name,Belongs to,Distance (km)\nDread,Mars,23460",
        ("Dread", "Mars", 1.2624),
    ),
    "a title": ("The moons of Mars\nName,Distance (km)\nDread,23460", ("Dread", "Mars", 1.2624)),
    "subheadings": (
        "Name,Distance (km)\nSaturn\nBig,1221900\nMars\nDread,23460",
        ("Dread", "Mars", 1.2624),
    ),
    "planets, with their moons named": (
        "Planet,Moon,Distance (AU)\nEarth,Luna,1\nVenus,-,0.7233",
        ("Venus", "Sun", 224.7),
    ),
    "Radius, in AU": ("Planet,Radius (AU),Period (yr)\nX,4,8\nY,9,", ("Y", "Sun", 27 * 365.257)),
    "Radius, as the period shows": ("Name,Radius (m),Period (s)\nX,1.496e11,3.156e7", ("X", "Sun", 365.26)),
    "Radius, of the body": ("Name,Radius (km),Period (d)\nX,6371,100", ("X", "Sun", 100)),
    "small moons beside a real one": (
        "Name,a (km)\nTiny,421800\nEuropa (JII),671100",
        ("Tiny", "Jupiter", 1.7699),
    ),
    "a real moon's tag, in lower case": ("name,a (km)\neuropa (jii),671100", ("europa", "Jupiter", 3.5520)),
    "the Moon among heights": (
        "Name,Distance from Earth (km),Period (h)\nLow,408,1.55\nMid,20200,12\nMoon,384400,655.7",
        ("Moon", "Earth", 27.285),
    ),
    "a distance from us": ("Name,Period (d),Distance (ly)\nb,4.23,50", ("b", "Sun", 4.23)),
    "the planet's mass beside a moon's": (
        "Moon,Planet,Planet mass (kg),Mass (kg.),a (km)\nZed,Zog,5.972e24,1,42164",
        ("Zed", "Zog", 23.934 * HOUR),
    ),
    "a rounded distance": ("Name,a (AU),Period (d)\nMercury,0.4,87.97", ("Mercury", "Sun", 87.97)),
    "GM for a mass": ("Name,GM (km^3/s^2),a (km)\nP,398600,0\nS,0.001,42164", ("S", "P", 23.934 * HOUR)),
    "GM in capitals": ("NAME,GM (KM^3/S^2),A (KM)\nP,398600,0\nS,0.001,42164", ("S", "P", 23.934 * HOUR)),
}


@pytest.mark.parametrize("case", PERIODS)
def test_a_body_goes_round_the_right_centre_in_the_right_time(load_text, case):
    table, (name, centre, days) = PERIODS[case]
    scenario = load_text(table)
    body = BodyState(scenario.world.bodies, scenario.world.settings, row(scenario.world, name))
    assert (body.centre_name, body.orbit.period / DAY) == (centre, approx(days, rel=5e-4))
    assert body.orbit.e < 0.002 and "conflict" not in " ".join(scenario.notes)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("Name,a (AU),Period (yr)\nEarth,1,1\nMars,1.52,2.88", 'Mars: figures conflict. "Period (yr)" says'),
        ("Name,a (AU),e,Perihelion (AU)\nX,2.00,0.50,1.50", '"Perihelion (AU)" says 1.50 AU'),
        ("Name,a (AU),Mass (kg),Radius (km),Density (kg/m3)\nX,1,6e24,6400,1000", '"Density (kg/m3)" says'),
        ("Name,a (AU),Radius (km),Diameter (km)\nX,1,6400,6400", '"Diameter (km)" says'),
        ("Name,a (AU),Mass (kg),Mass (Earth = 1)\nX,1,6e24,2.0", '"Mass (Earth = 1)" says'),
        ("Name,Mass (Msun),a (AU),Star mass (Msun)\nS,1,0,\nb,1e-6,1,0.5", '"Star mass (Msun)" says'),
        ("Name,Orbits,a (AU)\nEarth,Sun,1\nX,Earth,0.1", "X should go round Earth, but"),
    ],
)
def test_a_conflict_is_named(load_text, table, said):
    assert said in " ".join(load_text(table).notes)


@pytest.mark.parametrize(
    "cell",
    [
        "1500±20",
        "1500 ± 20 km",
        "1500 km ± 20 km",
        "1500 +/- 5%",
        "1500+20−10",
        "1500 +20/-10",
        "(1.5 ± 0.1) × 10^3",
        "1500(20)",
        "~1500",
        "≈ 1500[a]",
        "c. 1500†",
        "1500[12][note 3]",
        "1500 (estimated)",
        "1500 km (0.24 Earths)",
        "1500000 (m)",
        "3000 × 1500 × 750",
    ],
)
def test_a_figure_is_read_as_books_print_it(load_text, cell):
    bodies = load_text(f"Name,Mass (kg)[1],Radius* (km),Distance (AU)\nX,1e22,{cell},1.5").world.bodies
    assert (bodies.masses[1], bodies.radii[1]) == approx((1e22, 1.5e6))


@given(st.floats(1, 9e4), st.sampled_from(["", "~", "≈"]), st.sampled_from(["", "±0.5", " ± 12"]), st.data())
def test_no_decoration_changes_a_figure(load_text, radius, before, uncertainty, data):
    after = data.draw(st.sampled_from(["", " km", " (mean)"])) + data.draw(st.sampled_from(["", "*", "[b]"]))
    table = f"Name,Radius (km),a (AU)\nX,{before}{radius:.2f}{uncertainty}{after},2"
    assert load_text(table).world.bodies.radii[1] == approx(1e3 * float(f"{radius:.2f}"))


@pytest.mark.parametrize(
    ("headings", "cells", "degrees"),
    [
        ("Period (d)", "−400", 180),
        ("Period (d),i (deg)", "400 R,23", 157),
        ("Period (d),i (deg)", "-400,157", 157),
        ("Period (d),i (deg)", "400 (retrograde),23", 157),
        ("Period (d),i (deg),Direction", "400,23,Retrograde", 157),
        ("Period (d),i (deg),Direction", "400,23,prograde", 23),
    ],
)
def test_a_sign_or_a_word_makes_an_orbit_retrograde(load_text, headings, cells, degrees):
    conic = orbit(load_text(f"Name,{headings}\nX,{cells}").world, "X")
    assert (conic.period / DAY, math.degrees(conic.inclination)) == approx((400, degrees))


@pytest.mark.parametrize(
    ("heading", "moon", "planet", "degrees"),
    [
        ("Inclination", "Oberon", "Uranus", 97.7),
        ("Inclination to the ecliptic", "Oberon", "Uranus", 0),
        ("Inclination", "Relay", "Earth", 23.44),
        ("Inclination", "Moon", "Earth", 0),
    ],
)
def test_a_moons_tilt_is_from_its_planets_equator(load_text, heading, moon, planet, degrees):
    world = load_text(f"Name,Orbits,a (km),{heading} (deg)\n{moon},{planet},380000,0").world
    assert math.degrees(orbit(world, moon, planet).inclination) == approx(degrees, abs=0.1)


@pytest.mark.parametrize("epoch", ["2000-01-01 12:00", "J2000", "2451545.0", "MJD 51544.5", "2000-01-01.5"])
def test_a_body_moves_on_from_its_epoch(load_text, epoch):
    table = f"Name,Epoch,a (AU),Mean anomaly (deg)\nX,{epoch},4,10"
    assert load_text(table).world.date == datetime(2000, 1, 1, 12)
    x, y, *_ = state(load_text(table, date="2001-12-31T12:00").world, "X")
    assert math.degrees(math.atan2(y, x)) == approx(10 + 360 * 730 / (8 * 365.2569))


def test_a_moon_that_is_placed_by_vectors_follows_its_planet_from_its_epoch(load_text):
    table = "Name,Date,x (km),y (km),vx (km/s),vy (km/s)\nSun,2030-01-01,0,0,0,0\n"
    table += "Earth,2030-01-01,149600000,0,0,29.78\nMoon,2030-01-01,149984400,0,0,30.805"
    world = load_text(table, date="2030-04-01").world
    assert math.hypot(*state(world, "Moon", "Earth")[:3]) == approx(384.4e6, rel=0.01)
    assert state(world, "Earth")[1] == approx(AU, rel=0.01)


def test_a_comet_is_placed_by_its_last_perihelion(load_text):
    table = "Name,Perihelion (AU),Period (yr),Last perihelion\nX,1,8,2030-01-01"
    assert state(load_text(table, date="2034-01-01").world, "X")[0] == approx(-7 * AU, rel=1e-4)


def test_a_body_with_no_mass_has_an_assumed_density(load_text):
    scenario = load_text("Name,Diameter (km),a (AU)\nX,2,4")
    assert scenario.world.bodies.masses[1] == approx(3000 * 4 / 3 * math.pi * 1e9)
    assert "X: no mass was given, so a density of 3000 kg/m³ was assumed." in scenario.notes


def test_planets_of_different_stars_are_never_put_round_one(load_text):
    table = "Planet,Host star,a (AU),Star mass (Msun)\nb,Ember,1,0.25\nq,Blaze,1,4"
    with pytest.raises(PickNeeded, match="Ember, Blaze"):
        load_text(table)
    assert orbit(load_text(table, pick="blaze").world, "q", "Blaze").period == approx(182.63 * DAY, rel=1e-4)
    with pytest.raises(SolarError, match=r"Row 3.*not the mass beside b"):
        load_text("Planet,a (AU),Star mass (Msun)\nb,1,0.25\nq,1,4")


def test_picking_all_takes_every_row_and_not_the_name_that_has_those_letters(load_text):
    world = load_text("Name,a (AU)\nPallas,2.8\nVesta,2.4", pick="all").world
    assert list(world.bodies.names) == ["Sun", "Pallas", "Vesta"]


def test_scripts_get_the_notes(tmp_path):
    (tmp_path / "a.csv").write_text("Name,a (AU)\nMars,1.5\nVenus,0.7", encoding="utf-8")
    run = solar.load(tmp_path / "a.csv", pick="mars")
    assert run.names == ["Sun", "Mars"] and "Mars: the orbit was taken to be a circle." in run.notes
    assert solar.load("empty").notes == []


@pytest.mark.parametrize("field", NAMES)
def test_every_answer_that_the_preview_offers_is_understood(field):
    for unit in units_of(field) or [""]:
        heading = read_heading(heading_for(field, unit))
        assert heading.field == field and (not unit or size_of(heading.unit, field) > 0)


@pytest.mark.parametrize("header", ["Nom;Poids;Éloignement\n", "Mes planètes\n\nNom;Poids;Éloignement\n", ""])
def test_a_table_with_no_known_headings_opens_once_they_are_explained(load_text, header):
    table = header + "Zoë;2,5;1,5\nLéa;1;4"
    with pytest.raises(HeadingsNeeded) as asked:
        load_text(table)
    assert [column.samples[0] for column in asked.value.columns] == ["Zoë", "2,5", "1,5"]
    world = asked.value.load_again(headings={0: "Name", 1: "Mass (10²⁴ kg)", 2: "Distance (AU)"}).world
    assert (world.bodies.masses[1], orbit(world, "Zoë").a) == approx((2.5e24, 1.5 * AU))
