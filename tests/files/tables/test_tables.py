import io
import math
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import solar
from solar import AU, DAY, SolarError
from tests.scenarios.checks import orbit, slips, state

HEADER = "Name,Mass (kg),Radius (km),Distance (AU)\n"
CLEAN = HEADER + "Zoë,5.97e24,6371,1\nBig one,1.9e27,69911,5.2\n"


def figures(scenario):
    """Mass, radius and distance of each body but the Sun."""
    world, bodies = scenario.world, scenario.world.bodies
    rows = zip(bodies.names[1:], bodies.masses[1:], bodies.radii[1:], strict=True)
    return [value for name, mass, radius in rows for value in (mass, radius, orbit(world, name).a)]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for cells in rows:
            sheet.append(cells)
    book.save(file)
    return file.getvalue()


RIGHT = approx([5.97e24, 6371e3, AU, 1.9e27, 69911e3, 5.2 * AU], rel=1e-5)
WAYS_OF_TYPING_IT = {
    "clean": CLEAN,
    "Excel's CSV on Windows": CLEAN.replace("e24", " × 10^24").replace("\n", "\r\n").encode("cp1252"),
    "Excel's CSV UTF-8": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ",").replace("69911", "69.911"),
    "quoted decimal commas": HEADER + 'Zoë,"5,97E+24",6371,1\nBig one,"1,9E+27",69911,"5,2"',
    "thousands": HEADER + 'Zoë,"5,970,000,000,000,000,000,000,000","6,371",1\nBig one,1.9e27,69 911,5.2',
    "standard form": HEADER + "Zoë,5.97 x 10^24,6.371*10^3,10^0\nBig one,1.9×10²⁷,6.9911E4,5.2",
    "title and gaps": "My planets, by Sam\n\n"
    + CLEAN.replace("\n", "\n,,,\n")
    + "Total,2e27,,\nSource: a book, 2020",
    "units in cells": (
        "BODY,MASS,RADIUS,DISTANCE\nZoë,5.97e24 kg,6371km,1 au\nBig one,1.9e27kg,69911000 m,5.2AU"
    ),
    "a row of units": "name,mass,radius,distance\n,10^24 kg,km,AU\nZoë,5.97,6371,1\nBig one,1900,69911,5.2",
    "units twice": CLEAN.replace("(AU)\n", "(AU)\n,kg,km,AU\n"),
    "slashes": (
        "Planet,Mass / 10²⁴ kg,Diameter/km,Orbital radius / AU\nZoë,5.97,12742,1\nBig one,1900,139822,5.2"
    ),
    "symbols": "Object,M [kg],R [km],r [AU]\n" + CLEAN.removeprefix(HEADER),
    "snake case": (
        "name,mass_1e24kg,mean_radius_km,semi_major_axis_au\nZoë,5.97,6371,1\nBig one,1900,69911,5.2"
    ),
    "words": "Name,Mass in Earth masses,Radius (Earth = 1),Distance from the Sun (million km)\n"
    "Zoë,0.999637,1,149.598\nBig one,318.1424,10.97332,777.909",
    "lost superscripts": "Name,Mass (1024kg),Radius (1000 km),Distance (106 km)\nZoë,5.97,6.371,149.598\n"
    "Big one,1900,69.911,777.909",
    "density": "Name,Density (g/cm3),Radius (km),a (AU)\nZoë,5.51141,6371,1\nBig one,1.32748,69911,5.2",
    "period": (
        "Name,Mass (kg),Radius (km),Period (days)\nZoë,5.97e24,6371,365.2564\nBig one,1.9e27,69911,4329.09"
    ),
    "bodies in columns": (
        ";Zoë;Big one\nMass (kg);5.97e24;1.9e27\nRings;no;yes\nRadius (km);6371;69,911\na (AU);1;5.2"
    ),
    "lined up": (
        "Name     Mass (kg)  Radius (km)  Distance (AU)\nZoë      5.97e24    6371  1\n"
        "Big one  1.9e27  69911  5.2"
    ),
    "single spaces": CLEAN.replace("Big one", '"Big one"').replace(",", " "),
    "Markdown": "|"
    + CLEAN.replace("(AU)\n", "(AU)\n---,---,---,---\n").replace(",", " | ").replace("\n", "|\n|"),
    "other columns": (
        "No.,a (AU),Notes,Radius (km),Mass (kg),Name\n1,1,wet,6371,5.97e24,Zoë\n2,5.2,,69911,1.9e27,Big one"
    ),
    "powers after units": "Planet,Name,Mass (kg x 10^24),Radius (km),Distance (km)\n"
    "3,Zoë,5.97,6371,149.598 million\n5,Big one,1900,69911,777.909 million",
    "repeated headings": CLEAN.replace("Big one", HEADER + "Big one"),
    "distance from us": "Name,Mass (kg),Radius (km),a (AU),Distance from Earth (ly)\n"
    "Zoë,5.97e24,6371,1,40\nBig one,1.9e27,69911,5.2,40",
    "full-width": CLEAN.replace("(", "（").replace(")", "）").replace("5.2", "５．２"),
    "with the Sun": CLEAN + "Sun,1.98841e30,696000,-\n",
    "a workbook": workbook(
        Notes=[["Mass is in kg"]],
        Planets=[
            ["Homework"],
            [],
            [None, *HEADER.strip().split(",")],
            [None, "Zoë", "5.97 x 10^24", 6371, 1],
            [None, "Big one", 1.9e27, 69911, 5.2],
        ],
    ),
}


@pytest.mark.parametrize("way", WAYS_OF_TYPING_IT)
def test_a_table_however_it_is_typed_gives_the_clean_ones_bodies(load_text, way):
    scenario = load_text(WAYS_OF_TYPING_IT[way])
    assert list(scenario.world.bodies.names) == ["Sun", "Zoë", "Big one"]
    assert figures(scenario) == RIGHT


def test_a_first_row_of_round_numbers_is_not_taken_for_units(load_text):
    scenario = load_text("Name,Mass,Radius,Distance\nA,1024 kg,100 km,10 AU\nB,1 kg,1 km,1 AU")
    assert figures(scenario) == approx([1024, 1e5, 10 * AU, 1, 1e3, AU])


def test_what_was_assumed_is_said(load_text):
    notes = " ".join(load_text("Name,Mass (1024 kg),Distance (AU),Moons\nMars,,1.5,2\nX,1,3,0").notes)
    for said in (
        "orbit the real Sun",
        "Mars: no mass was given",
        "X: no radius",
        "circle",
        "10^24",
        "Not used: Moons",
    ):
        assert said in notes


def test_a_table_with_its_own_star_gets_no_sun(load_text):
    world = load_text(HEADER + "b,6e24,6000,1\nStar,7.95364e30,1e6,0").world
    assert list(world.bodies.names) == ["Star", "b"]
    assert orbit(world, "b", "Star").period == approx(365.2569 / 2 * DAY, rel=1e-5)


def test_orbital_elements_place_a_body(load_text):
    header = "Name,Mass (kg),a (AU),e,i (deg),"
    header += "Ascending node (°),Longitude of perihelion (deg),Mean longitude (deg)"
    world = load_text(header + "\nX,1,2,0.5,90,90,180,360").world
    assert state(world, "X")[:3] / AU == approx([0, 0, -3], abs=1e-9)


def test_a_distance_and_a_speed_launch_a_body_sideways(load_text):
    conic = orbit(load_text("Name,Mass (kg),Distance (AU),Speed (km/s)\nX,1,1,14.892").world, "X")
    assert (conic.period / DAY, conic.periapsis / AU) == approx((157.8, 0.1429), rel=1e-3)


def test_positions_and_velocities_are_taken_as_they_are(load_text):
    world = load_text("Name,Mass (kg),x (AU),y (AU),vx (km/s),vy (km/s)\nX,1,-1,2,3,−4").world
    assert state(world, "X") == approx([-AU, 2 * AU, 0, 3e3, -4e3, 0])


@pytest.mark.parametrize(
    "table",
    [
        "Name,Distance from Sun (10^6 km)\nEarth,149.6\nMoon,0.384*",
        "Name,Orbits,Distance (km)\nMoon,earth,384000\nEarth,Sun,149.6e6",
        "Name,Distance (km)\nMoon,384000\nEarth,0",
        "Name,Distance from Earth (km)\nMoon,384000",
    ],
)
def test_the_moon_orbits_earth(load_text, table):
    assert orbit(load_text(table).world, "Moon", "Earth").a == approx(384e6)


@pytest.mark.parametrize("named", ["The Earth", "Earth"])
@pytest.mark.parametrize("orbits", ["the Earth", "Earth", ""])
def test_a_primary_is_found_with_or_without_its_article(load_text, named, orbits):
    world = load_text(f"Name,Orbits,Distance (km)\nMoon,{orbits},384000\n{named},,0").world
    assert orbit(world, "Moon", named).a == approx(384e6)


def test_a_moon_whose_planet_is_missing_is_left_out_and_said(load_text):
    scenario = load_text("Name,Distance (km)\nMars,2.28e8\nMoon,384000")
    assert list(scenario.world.bodies.names) == ["Sun", "Mars"]
    assert "Moon: left out, since Earth is not in the table." in scenario.notes


@pytest.mark.parametrize("name", ["solar-system", "jupiter-moons"])
def test_our_own_bodies_sheet_reads_back(tmp_path, name):
    run = solar.load(name, date="2000-01-01")
    run.advance(DAY)
    run.export(tmp_path)
    again = solar.load(tmp_path / "run.xlsx")
    for simulation in (run, again):
        simulation.advance(10 * DAY)
    assert again.names == run.names
    assert again.positions == approx(run.positions, abs=1.0) and again.radii == approx(run.radii)


def test_names_stay_as_they_were_typed(load_text):
    names = ["=1+1", "1P/Halley", "$x$", "Energy", "x" * 60, "地球", "007", "#1", "None"]
    table = HEADER + "".join(f"{name},1e20,100,{k + 1}\n" for k, name in enumerate(names))
    assert list(load_text(table).world.bodies.names[1:]) == names


REFUSED = {
    "planet,mass,diameter,distance_from_sun\nMercury,0.330,4879,57.9": (
        r'No unit is given for "mass" \(row 1, column B\), "diameter" .*, "distance_from_sun"'
    ),
    "Name,Mass,Distance (AU)\nA,1e24 kg,1\nB,2e24,2": '"Mass" .row 1, column B',
    "Name,Mass (10^24),Distance (AU)\nA,1,1": r"Row 2, column B \(A, mass\): No unit",
    HEADER + 'A,1e24,"6,371",1': r'Row 2, column C \(A, radius\): "6,371" could mean 6.3710 or 6371',
    "Name;Mass (kg);Distance (AU)\nA;1e24;1.524": 'Row 2, column C .*"1.524" could mean',
    ";A;B\nMass (kg);1e24;heavy\nDistance (AU);1;2": r'Row 2, column C \(B, mass\): "heavy" is not a number',
    "Name;Mass (kg);Distance (AU)\nA;6.42E+23;1,524": 'Row 2, column C .*"1,524" could mean',
    "Masses are x 10^24\n" + HEADER + "Mercury,0.33,2440,0.4": "Row 3, column B .*power of ten once",
    HEADER.replace("kg", "10^24 kg") + "A,6e24,6371,1": "Row 2, column B .*power of ten once",
    "Name,Mass (kg),x (m),y (m),vx (m/s),vy (m/s),Orbits\nA,6e24,1e11,0,0,3e4,Sun\nB,7e22,4e8,0,0,1e3,A": (
        'Row 2, column G .*Unknown body "Sun"'
    ),
    HEADER + "A,1e24,6,371,1": "Row 2 has more cells than there are headings",
    HEADER + "A,5.97 x 1024,6371,1": r"Row 2, column B .*with a \^",
    HEADER + "A,-1e24,6371,1": "Row 2, column B .*cannot be negative",
    HEADER + "A,NaN,6371,1": "Row 2, column B .*not a number",
    HEADER + "A,1e999,6371,1": "Row 2, column B .*too large",
    HEADER + "Star,,7e5,\nA,6e24,6371,1": "Row 2, column B .*A mass is needed",
    HEADER + "A,6e24,6000-7000,1": "Row 2, column C .*is a range",
    HEADER + "A,6e24,6371,\nB,1e23,3000,1.5": r"Row 2, column D \(A, distance\): A value is needed",
    HEADER + "A,1e24,6371,1\na,1e24,6371,2": "Row 3, column A .*Another body has this name",
    HEADER + "Earth,6e24,6371,1\nLuna,7e22,1737,0.0026*": "Row 3, column D .*footnote",
    HEADER.replace("AU", "km") + "A,1e24,6371,149.6": "body A: orbit: It would start inside Sun",
    HEADER.replace("kg", "stone") + "A,1e24,6371,1": '"stone" is not a unit of mass',
    "Name,Mass (kg),Mass (kg),a (AU)\nA,1,2,1": "is there twice",
    "Name,Mass (kg),x (AU),y (AU)\nA,1,1,0": r"\(A, vx\): A value is needed",
    "Name,Mass (kg),Distnace (AU)\nA,1,1": "does not say where the bodies are.*Distnace",
    "Name  Mass (kg)  Radius (km)  a (AU)\nA  1e24  1": "Row 2 has fewer cells",
    HEADER: "no bodies",
    CLEAN + HEADER.replace("(km)", "(m)") + "C,1,1,9": "second table starts at row 4",
    "1,2,3\n4,5,6": "no headings",
    "": "empty",
}


@pytest.mark.parametrize("table", REFUSED, ids=REFUSED.values())
def test_what_could_be_misread_is_refused_with_its_row_and_column(load_text, table):
    with pytest.raises(SolarError, match=REFUSED[table]):
        load_text(table)


def test_a_formula_that_was_never_calculated_is_not_taken_for_an_empty_cell(load_text):
    with pytest.raises(SolarError, match=r'Row 2, column B of "Mine".*no saved result'):
        load_text(workbook(Mine=[["Name", "Mass (kg)", "a (AU)"], ["Earth", "=2*6e24", 1]]), "a.xlsx")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", workbook(A=[["Name"]])[:900], "cannot be read as a workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx or .csv"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a kind of file"),
        ("a.csv", HEADER + "A,1,1,1\n" * 20_000, "at most 20,000 rows"),
        ("a.csv", "Name,Mass,a (AU)\nA," + "1" * 100_000 + "z1,1", "No unit"),
        ("a.csv", "\n" * 100_000 + "x", "no headings"),
        ("a.csv", HEADER + "1," * 2000, "1,000 columns"),
        ("a.csv", b"x" * 20_000_001, "more than 20 MB"),
    ],
    # Not the content: a zip holds the time, and parallel workers must agree on every test's name.
    ids=["cut off", "old Excel", "picture", "rows", "long cell", "blank", "columns", "size"],
)
def test_a_file_that_is_damaged_foreign_or_too_big_is_refused(load_text, name, content, message):
    with pytest.raises(SolarError, match=message):
        load_text(content, name)


def test_a_small_workbook_that_unpacks_huge_is_refused(load_text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(21_000_000))
    with pytest.raises(SolarError, match="unpacks to more than 20 MB"):
        load_text(file.getvalue(), "a.xlsx")


@given(
    st.lists(st.tuples(st.floats(1, 1e27), st.floats(1, 1e5), st.floats(0.3, 900)), min_size=1, max_size=4),
    st.sampled_from([",.", ";,", ";.", "\t,", "\t.", "|."]),
    st.sampled_from(["{:.5e}", "{:.5E}", "{:.4f}", "{:,.4f}"]),
    st.booleans(),
)
def test_numbers_survive_any_separator_decimal_mark_and_layout(load_text, bodies, marks, style, turned):
    separator, decimal = marks
    swap = str.maketrans(".,", ",.") if decimal == "," else {}
    rows = [HEADER.strip().split(",")]
    rows += [
        [f"P{k}", *(f'"{style.format(x).translate(swap)}"' for x in body)] for k, body in enumerate(bodies)
    ]
    text = "\n".join(separator.join(cells) for cells in (zip(*rows, strict=True) if turned else rows))
    expected = [value for mass, radius, a in bodies for value in (mass, radius * 1e3, a * AU)]
    assert figures(load_text(text)) == approx(expected, rel=2e-4)


@settings(max_examples=200)
@given(st.sampled_from([text for text in WAYS_OF_TYPING_IT.values() if isinstance(text, str)]).flatmap(slips))
def test_a_mistyped_table_gives_a_finite_world_or_a_message(load_text, text):
    with suppress(SolarError):
        scenario = load_text(text)
        assert np.isfinite(scenario.world.bodies.velocities).all() and 0 < scenario.speed < math.inf


@pytest.mark.parametrize(
    ("table", "note"),
    [
        (
            "Name,Mass (kg),Distance (AU),Period (d)\nA,1e24,1,100",
            '"Period (d)" says 100 d, but the others give 365 d',
        ),
        (HEADER + "A,0.33,2440,0.4", "A: far too light"),
        (HEADER + "Saturn,5.7e26,58000,9.5\nOrb,1.3e23,2575,0.008", "Orb: put very near the Sun"),
    ],
)
def test_a_figure_that_is_dropped_or_doubtful_is_named(load_text, table, note):
    assert any(note in said for said in load_text(table).notes)


def test_a_planet_outside_a_binary_circles_both_stars(load_text):
    run = load_text(HEADER + "A,2e30,7e5,0\nB,1e30,5e5,0.2\nP,6e24,6400,3").start()
    for _ in range(10):
        run.advance(solar.YEAR)
        assert np.linalg.norm(run.bodies.positions[2]) == approx(3 * AU, rel=0.01)


def test_our_own_sheet_keeps_a_body_named_like_a_total(tmp_path):
    run = solar.load("empty")
    for k, name in enumerate(["Sun", "Total", "Mean"]):
        run.add(name, mass=1e30 / 1e3**k, radius=1e6, position=[k * AU, 0, 0], velocity=[0, k * 1e4, 0])
    assert solar.load(run.export(tmp_path)).names == run.names
