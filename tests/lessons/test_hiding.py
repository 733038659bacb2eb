"""Jupiter's mass stays out of everything that a run writes, until the lesson reveals it."""

import csv
import json
import re

import openpyxl
import pytest

import solar
from solar.cli import main

LESSON = "lesson-07-weigh-jupiter"
MASS, IO_MASS, IO_ORBIT = 1.8981e27, 8.932e22, 421_800e3
MOONS = {IO_MASS: IO_ORBIT, 4.800e22: 671_100e3, 1.4819e23: 1_070_400e3, 1.0759e23: 1_882_700e3}
POTENTIAL = -solar.G * MASS * sum(mass / orbit for mass, orbit in MOONS.items())
GIVEAWAYS = {
    "mass": MASS,
    "GM": solar.G * MASS,
    "force on Io": solar.G * MASS * IO_MASS / IO_ORBIT**2,
    "Io's potential energy": -solar.G * MASS * IO_MASS / IO_ORBIT,
    "potential energy": POTENTIAL,
    "total energy": POTENTIAL / 2,
}


def numbers_in(folder):
    book = openpyxl.load_workbook(folder / "run.xlsx", data_only=True)
    cells = [cell for sheet in book for row in sheet.iter_rows(values_only=True) for cell in row]
    with (folder / "run.csv").open(encoding="utf-8-sig", newline="") as file:
        cells += [cell for row in csv.reader(file) for cell in row]
    return {float(n) for cell in cells for n in re.findall(r"-?\d+\.?\d*(?:e[-+]?\d+)?", str(cell))}


def given_away(numbers):
    return {name for name, value in GIVEAWAYS.items() if any(abs(n / value - 1) < 1e-3 for n in numbers)}


def test_a_scripts_export_gives_nothing_away_that_the_same_run_without_a_lesson_shows(tmp_path):
    for source in ("jupiter-moons", LESSON):
        sim = solar.load(source)
        sim.advance("2 d")
        sim.export(tmp_path / source)
    assert {"mass", "force on Io", "potential energy", "total energy"} <= given_away(
        numbers_in(tmp_path / "jupiter-moons")
    )
    assert not given_away(numbers_in(tmp_path / LESSON))
    header, jupiter, *_ = openpyxl.load_workbook(tmp_path / LESSON / "run.xlsx")["Bodies"].values
    assert jupiter[header.index("Density (kg/m³)")] == jupiter[header.index("Mass (kg)")] == "hidden"


def test_the_printed_table_says_hidden(capsys):
    assert main(["run", LESSON, "--for", "2d", "--no-export"]) == 0
    assert re.search(r"^Jupiter +hidden", capsys.readouterr().out, re.MULTILINE)


def test_the_json_has_no_mass_for_jupiter(capsys):
    main(["run", LESSON, "--for", "2d", "--no-export", "--json"])
    jupiter, io, *_ = json.loads(capsys.readouterr().out)["bodies"]
    assert jupiter["mass"] is None
    assert io["mass"] == pytest.approx(IO_MASS, rel=1e-3)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("tolerance", "tolerence", 'Unknown key "tolerence"'), ('"300 d"', '"3 d"', "question 1: measure")],
)
def test_solar_run_refuses_a_faulty_lesson(lesson_file, capsys, old, new, words):
    assert main(["run", str(lesson_file(old, new)), "--no-export"]) == 2
    assert words in capsys.readouterr().err


def test_flags_that_spoil_a_lessons_experiment_do_not_stop_it_running(lesson_file):
    assert main(["run", str(lesson_file()), "--gravity", "off", "--no-export"]) == 0


def test_lesson_6s_export_has_the_timings_but_neither_the_gradient_nor_the_slope(tmp_path):
    sim = solar.load("lesson-06-weigh-the-sun")
    sim.advance("2 yr")
    sim.export(tmp_path)
    rows = list(openpyxl.load_workbook(tmp_path / "run.xlsx", data_only=True)["Kepler"].values)
    numbers = [cell for row in rows for cell in row if isinstance(cell, float)]
    assert pytest.approx(224.70, rel=1e-3) in numbers  # Venus's period in days
    assert pytest.approx(686.98, rel=1e-3) not in numbers  # Mars's is asked for
    assert pytest.approx(1.5, abs=1e-3) not in numbers
    assert pytest.approx(2.975e-19, rel=0.01, abs=0) not in list(numbers_in(tmp_path))
