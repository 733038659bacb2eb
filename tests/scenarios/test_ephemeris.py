import math
from datetime import date, datetime

import numpy as np
import pytest
from pytest import approx

from solar import AU, SolarError
from solar.files import load_scenario
from solar.scenarios import ephemeris
from solar.scenarios.known import PLANETS, known_body
from tests.scenarios.checks import orbit, row, state


@pytest.mark.parametrize("checkpoint", ephemeris.checkpoints(), ids=str)
def test_bridging_forwards_or_backwards_from_a_yearly_row_lands_on_de440(checkpoint):
    bridged, true = ephemeris.states_on(checkpoint), ephemeris.checkpoints()[checkpoint]
    for name in ephemeris.NAMES:
        metres = 30e3 if name == "Moon" else 500  # we leave out the pull of Earth's bulge on the Moon
        assert np.linalg.norm(bridged[name][:3] - true[name][:3]) < metres, name
        assert np.linalg.norm(bridged[name][3:] - true[name][3:]) < metres * 1e-5, name


def test_the_moon_covers_the_sun_at_the_eclipse_of_august_2017():
    world = load_scenario("sun-earth-moon", date="2017-08-21T18:26:40").world
    moon, sun = (state(world, name, "Earth")[:3] for name in ("Moon", "Sun"))
    miss = np.linalg.norm(np.cross(moon, sun / np.linalg.norm(sun)))
    assert miss == approx(0.4367 * 6378e3, rel=0.01)  # NASA's gamma: the shadow's axis, from Earth's centre


def test_without_the_moon_earth_has_its_own_mass_and_rides_the_barycentre_of_the_two():
    plain, full = (
        load_scenario(name, date="2000-01-01").world for name in ("solar-system", "solar-system-full")
    )
    moon_share = 1 / (1 + 81.30056822)  # DE440's Earth-Moon mass ratio
    barycentre = state(full, "Earth") + moon_share * state(full, "Moon", "Earth")
    assert state(plain, "Earth") == approx(barycentre, abs=1)
    assert plain.bodies.masses[row(plain, "Earth")] == approx(5.9722e24, rel=1e-4)


def test_the_origin_is_the_sun_under_sun_gravity_and_the_barycentre_otherwise():
    pinned, free = (load_scenario(date="2000-01-01", gravity=gravity).world for gravity in ("sun", "mutual"))
    assert not pinned.bodies.positions[0].any() and not pinned.bodies.velocities[0].any()
    assert np.concatenate(free.bodies.centre_of_mass()) == approx(0, abs=1e-3)
    assert state(free, "Mars") == approx(state(pinned, "Mars"), rel=1e-12)


def test_the_default_date_is_the_start_of_today():
    before = date.today()
    epoch = load_scenario().world.epoch
    assert before <= epoch.date() <= date.today() and epoch.time() == datetime.min.time()


@pytest.mark.parametrize("day", ["1900-01-01", "2100-12-31T23:59"])
def test_both_ends_of_the_range_of_dates_work(day):
    assert np.linalg.norm(state(load_scenario(date=day).world, "Earth")[:3]) == approx(0.9833 * AU, rel=1e-3)


@pytest.mark.parametrize(
    ("day", "message"),
    [
        ("1899-12-31", "1900 to 2100"),
        ("2101-01-01", "1900 to 2100"),
        ("2023-02-29", "not a date"),
        ("03/04/2020", "3 April 2020 or 4 March 2020"),
    ],
)
def test_a_date_that_cannot_be_used_is_refused(day, message):
    with pytest.raises(SolarError, match=message):
        load_scenario(date=day)


@pytest.mark.parametrize("name", [*PLANETS, "Pluto"])
def test_each_pole_and_orbit_give_the_fact_sheets_tilt(name):
    known, conic = known_body(name), orbit(load_scenario("solar-system-full", date="2000-01-01").world, name)
    normal = conic.angular_momentum / np.linalg.norm(conic.angular_momentum)
    assert math.acos(normal @ known.look.spin.pole) == approx(known.published.tilt, abs=math.radians(0.2))
    assert conic.a == approx(known.published.a, rel=0.005)
    assert known.look.spin.day > 0
