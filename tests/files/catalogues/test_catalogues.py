import csv
import io
import json
import math
from contextlib import suppress
from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from solar import AU, DAY, SolarError
from solar.base.constants import EARTH_MASS, SUN_MASS, G
from solar.cli import main
from solar.files.dates import calendar_day, julian_day
from solar.files.questions import PickNeeded
from solar.physics.orbits import state_from_elements, true_anomaly
from solar.simulation.state.spin import EQUATOR_TO_ECLIPTIC
from tests.files.catalogues.samples import EXOPLANETS, JPL, JPL_COMETS, MPC, OMM, OMM_FIELDS, TLE, belt
from tests.files.tables.test_tables import workbook
from tests.scenarios.checks import orbit, slips, state

EPOCH = datetime(2023, 2, 25)  # Julian day 2460000.5


def by_elements(q, e, *degrees):
    *angles, mean = map(math.radians, degrees)
    return np.concatenate(state_from_elements(G * SUN_MASS, q * AU, e, *angles, true_anomaly(mean, e)))


def newcomers(scenario):
    return list(scenario.world.bodies.names[11:])


def test_jpls_rows_are_where_their_elements_put_them(load_text):
    scenario = load_text(JPL, date=EPOCH)
    assert newcomers(scenario) == ["Flint", "52 Europa (A858 CA)", "2020 XY12"]
    assert state(scenario.world, "Flint") == approx(by_elements(2, 0.2, 10, 80, 70, 30), rel=1e-8)
    assert scenario.world.bodies.radii[[11, 13]] == approx([6250, 70.7], rel=0.01)  # H = 22 is 140 m across


def test_comets_may_be_parabolic_hyperbolic_or_ancient(load_text):
    scenario = load_text(JPL_COMETS, date=EPOCH)
    assert state(scenario.world, "C/2023 A9 (Tern)") == approx(by_elements(1.5, 2, 40, 0, 0, 0), abs=1e-3)
    far = (4.5 * G * SUN_MASS * (2121.7 * 365.25 * DAY) ** 2) ** (1 / 3)  # a fall from infinity
    assert math.hypot(*state(scenario.world, "C/-99 A1")[:3]) == approx(far, rel=0.003)
    assert "C/-99 A1: the planets' pull was left out before 1900" in " ".join(scenario.notes)


def test_the_minor_planet_centers_lines_are_read(load_text):
    scenario = load_text(MPC, "CometEls.txt", date=EPOCH)
    assert newcomers(scenario) == ["999P/Tern", "C/2023 A9 (Tern-Auk)"]
    assert state(scenario.world, "999P/Tern") == approx(by_elements(2, 0.2, 10, 80, 70, 0), rel=1e-8)


@pytest.mark.parametrize("years", [-3, 3])
def test_a_body_is_brought_to_the_date_as_a_run_would_take_it(load_text, years):
    earlier, later = sorted([EPOCH, EPOCH + timedelta(days=365 * years)])
    run = load_text(JPL, date=earlier, pick="Flint", relativity=True).start(record=False)
    run.advance((later - earlier).total_seconds())
    then = load_text(JPL, date=earlier, pick="Flint").varied(date=later).world
    assert state(run.world, "Flint") == approx(state(then, "Flint"), abs=1e4)


@pytest.mark.parametrize("number", ["9001", "9001.0", '"9,001"'])
def test_with_no_angles_the_shape_is_kept_and_the_place_is_said_to_be_made_up(load_text, number):
    scenario = load_text(f"pdes,name,e,a,i,epoch\n{number},Flint,0.2,2.5,10,2450000.5", pick=9001)
    conic = orbit(scenario.world, "Flint")
    assert (conic.a / AU, conic.e, math.degrees(conic.inclination)) == approx((2.5, 0.2, 10))
    assert "the place is made up" in " ".join(scenario.notes)


@pytest.mark.parametrize(
    ("text", "pick", "names"),
    [
        (JPL, "flint", ["Flint"]),
        (JPL, [9001, "2020xy12"], ["Flint", "2020 XY12"]),
        (MPC, "999P", ["999P/Tern"]),
        (MPC, "Tern", ["999P/Tern"]),
        (MPC, "auk", ["C/2023 A9 (Tern-Auk)"]),
    ],
)
def test_an_object_is_picked_by_any_of_its_names(load_text, text, pick, names):
    assert newcomers(load_text(text, date=EPOCH, pick=pick)) == names


def test_a_big_file_comes_in_as_meteors_beside_those_picked(load_text):
    text, sizes = belt(300)
    with pytest.raises(PickNeeded) as asked:
        load_text(text, ask=True, date="2024-01-01")
    scenario = asked.value.load_again(pick=["Rock7", "all"])
    world, alone = scenario.world, load_text(text, date="2024-01-01", pick="Rock8").world
    assert (world.bodies.names[-1], len(world.meteors)) == ("Rock7", 299)
    offsets = world.meteors.positions - world.bodies.positions[0]
    assert offsets[7] == approx(state(alone, "Rock8")[:3], abs=1e5)
    speeds = np.linalg.norm(world.meteors.velocities - world.bodies.velocities[0], axis=1)
    found = 1 / (2 / np.linalg.norm(offsets, axis=1) - speeds**2 / (G * SUN_MASS))
    assert found / AU == approx(np.delete(sizes, 7), rel=0.005)
    assert "--pick" in " ".join(load_text(text, date=EPOCH).notes)


def test_a_faulty_row_is_left_out_and_named(load_text):
    scenario = load_text(JPL.replace("3.100", "far"), date=EPOCH)
    assert newcomers(scenario) == ["Flint", "2020 XY12"]
    assert 'left out. Row 3: "far", under a, is not a number.' in " ".join(scenario.notes)


def test_exoplanets_keep_their_periods_and_transit_on_time(load_text):
    scenario = load_text(EXOPLANETS, pick="ember", date=EPOCH + timedelta(days=30))
    world, notes = scenario.world, " ".join(scenario.notes)
    assert list(world.bodies.names) == ["Ember", "Ember b", "Ember c"]
    assert [orbit(world, name, "Ember").period / DAY for name in world.bodies.names[1:]] == approx([10, 40])
    assert world.bodies.masses[:2] == approx([0.25 * SUN_MASS, 4 * EARTH_MASS])
    x, y, z, *_ = state(world, "Ember b", "Ember")
    assert x > 0 and (y, z) == approx((0, 0), abs=1e3)
    for said in ("Ember d: left out", "not 0.06000 AU", "Ember c: no mass was given"):
        assert said in notes


def test_picking_all_takes_every_planet_of_the_star(load_text):
    assert list(load_text(EXOPLANETS, pick=["Ember b", "all"]).world.bodies.names[1:]) == [
        "Ember b",
        "Ember c",
    ]
    with pytest.raises(PickNeeded, match="2 stars"):
        load_text(EXOPLANETS, pick="all")


def test_an_orbit_seen_face_on_lies_in_the_plane_of_the_sky(load_text):
    world = load_text("hostname,pl_name,pl_orbper,st_mass,pl_orbincl\nEmber,Ember b,10,1,0").world
    x, _, _, vx, _, _ = state(world, "Ember b", "Ember")
    assert (x, vx) == approx((0, 0), abs=1e-3)


def test_a_star_with_no_mass_is_weighed_by_its_planet(load_text):
    assert load_text(EXOPLANETS, pick="Blaze b").world.bodies.masses[0] == approx(8 * SUN_MASS, rel=1e-3)


def test_a_star_has_the_archives_temperature(load_text):
    world = load_text("hostname,pl_name,pl_orbper,st_mass,st_teff\nEmber,Ember b,10,1,3100").world
    assert world.bodies.looks[0].temperature == 3100


def test_a_dwarf_planet_keeps_its_real_mass(load_text):
    world = load_text(JPL.replace("9001 Flint", "1 Ceres"), date=EPOCH, pick="Ceres").world
    assert world.bodies.masses[-1] == approx(9.38e20, rel=0.01)


def _tagged(form):
    return "\n".join(form.format(*pair) for pair in OMM_FIELDS.items())


SATELLITE_FILES = {
    "TLE": TLE,
    "3LE": "0 " + TLE.replace("\n", "\r\n\r\n"),
    "CSV": OMM,
    "JSON": json.dumps([OMM_FIELDS | {"MEAN_MOTION": 10.82419157, "NORAD_CAT_ID": 5}]),
    "KVN": "CCSDS_OMM_VERS = 2.0\n" + _tagged("{:20} = {}"),
    "XML": "<ndm><meanElements>" + _tagged("<{0}>{1}</{0}>") + "</meanElements></ndm>",
}


@pytest.mark.parametrize("kind", SATELLITE_FILES)
def test_a_satellite_starts_where_the_published_test_case_has_it(load_text, kind):
    """The paper's appendix C: three days after the epoch, in J2000's axes. TDB was 64.184 s ahead of UTC."""
    world = load_text(SATELLITE_FILES[kind], "a.txt", date="2000-06-30T18:51:23.917568").world
    position = state(world, "VANGUARD 1", "Earth")[:3] @ EQUATOR_TO_ECLIPTIC
    assert position == approx([-9059.9413786e3, 4659.6972e3, 813.9588875e3], abs=30)


def test_satellites_start_at_their_epoch_and_old_elements_are_doubted(load_text):
    assert abs(load_text(TLE).world.date - datetime(2000, 6, 27, 18, 51)) < timedelta(minutes=1)
    assert "not to be trusted" in " ".join(load_text(TLE, date="2000-08-01").notes)


def test_a_docked_craft_is_not_made_to_collide_with_its_station(load_text):
    scenario = load_text(OMM + OMM.split("\n")[1].replace("VANGUARD 1", "FERRY").replace(",5,", ",6,"))
    assert "FERRY: left out, as part of VANGUARD 1." in scenario.notes


REFUSED = [
    (EXOPLANETS, {}, "planets of 2 stars: Ember, Blaze.*--pick"),
    (EXOPLANETS, {"pick": ["Ember", "Blaze"]}, "different stars"),
    (JPL, {"pick": "Flont"}, "Did you mean"),
    (JPL, {"pick": "20"}, 'Unknown object "20"'),
    (JPL, {"pick": [None]}, "Give a name"),
    (JPL_COMETS + "C/2024 B1 (Tern),1,1,0,0,0,2024-01-01", {"pick": "Tern"}, "could be C/2023 A9 .*B1"),
    (JPL.replace("2.500,2.000", "3.7e8,3e8"), {"pick": "Flint"}, "Row 2: .*in AU and degrees"),
    (JPL.replace("12.5", "12,5"), {"pick": "Flint"}, "Row 2: It has more cells"),
    (JPL.split("\n")[0], {}, "no rows"),
    (JPL, {"date": "1800-01-01"}, "from 1900 to 2100"),
    ("full_name,e,a\n" + "X,0,2\n" * 200_001, {}, "at most 200,000 rows"),
    ("[" + "{}," * 300_000, {}, "catalogue can have at most"),
    (TLE + "\n" * 2_000_000, {}, "rows. Download fewer"),
    (TLE.replace("34.2682", "34.2683"), {}, "Line 2: .*check digit"),
    (TLE.replace("  34.2682", " 34.2682"), {}, "Line 2: .*out of place"),
    (TLE[:90], {}, "Line 2: .*damaged"),
    (TLE, {"date": "2020-01-01"}, "elements are for 2000-06-27"),
    (OMM.replace(":19.733568", ""), {}, "not given to the second"),
    ('[{"a": 1}]', {}, "not a catalogue that Solar knows"),
    ('format = 1\nbase = "empty"', {"pick": "X"}, "Only a catalogue"),
]


@pytest.mark.parametrize(("text", "options", "message"), REFUSED, ids=[case[2] for case in REFUSED])
def test_what_cannot_be_opened_is_refused_with_its_cause(load_text, text, options, message):
    with pytest.raises(SolarError, match=message):
        load_text(text, **options)


def test_the_command_line_picks(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(EXOPLANETS, encoding="utf-8")
    assert main(["run", str(tmp_path / "a.csv"), "--pick", "Ember c", "--for", "1d", "--no-export"]) == 0
    printed = capsys.readouterr().out
    assert "Ember c" in printed and "Ember b" not in printed


@given(st.dates())
def test_calendar_days_agree_with_pythons(date):
    if date.year > 1582:
        assert calendar_day(date.year, date.month, date.day) == julian_day(datetime(*date.timetuple()[:3]))


def test_the_julian_calendar_is_used_before_its_reform():
    """Meeus, Astronomical Algorithms, chapter 7."""
    days = [calendar_day(*date) for date in ((333, 1, 27.5), (-1000, 7, 12.5), (-4712, 1, 1.5))]
    assert days == [1842713.0, 1356001.0, 0.0]


TABLES = {JPL: {}, JPL_COMETS: {"pick": "Tern"}, EXOPLANETS: {"pick": "Ember"}, OMM: {"date": None}}


@given(
    st.sampled_from(list(TABLES)),
    st.sampled_from([",.", ";,", ";.", "\t,", "\t.", "|.", ",,", "xlsx"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([str.lower, str.upper, str]),
    st.booleans(),
)
def test_a_catalogue_saved_again_gives_the_same_world(load_text, text, marks, end, encoding, case, titled):
    def saved(cell):
        with suppress(ValueError):
            return float(cell) if marks == "xlsx" else (float(cell), cell.replace(".", marks[1]))[1]
        return cell

    rows = [list(map(saved, cells)) for cells in csv.reader(io.StringIO(text))]
    header = next(cells for cells in rows if len(cells) > 3)
    header[:] = map(case, header)
    rows = [["My download"], []] * titled + rows + [[""] * len(header)]
    csv.writer(file := io.StringIO(), delimiter=marks[0], lineterminator=end).writerows(rows)
    content = workbook(Data=rows) if marks == "xlsx" else file.getvalue().encode(encoding)
    clean, again = (load_text(one, **{"date": EPOCH} | TABLES[text]).world for one in (text, content))
    assert list(again.bodies.names) == list(clean.bodies.names)
    assert np.array_equal(again.bodies.positions, clean.bodies.positions)


@given(st.floats(0.1, 30), st.floats(0, 0.99), st.tuples(*[st.floats(0, 179)] * 3), st.booleans())
def test_any_comet_line_gives_back_its_orbit(load_text, q, e, angles, squeezed):
    figures = f"{q:9.6f}  {e:8.6f}  " + "  ".join(f"{angle:8.4f}" for angle in angles)
    line = f"0999P         2023 02 25.0000 {figures}  20230225  11.5  6.0  999P/Tern    MPC 1"
    world = load_text(" ".join(line.split()) if squeezed else line, date=EPOCH).world
    right = by_elements(q, e, *angles[::-1], 0)
    assert math.dist(state(world, "999P/Tern")[:3], right[:3]) < 1e-5 * q * AU


@settings(max_examples=200)
@given(
    st.sampled_from([JPL, MPC.split("\n")[0], EXOPLANETS[-400:-40], *SATELLITE_FILES.values()]).flatmap(slips)
)
def test_a_damaged_catalogue_gives_a_finite_world_or_a_message(load_text, text):
    with suppress(SolarError):
        scenario = load_text(text, date=None if "VANG" in text else EPOCH)
        assert np.isfinite(scenario.world.bodies.velocities).all() and 0 < scenario.speed < math.inf
