from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar import SolarError
from solar.base.clocks import to_tdb, to_utc
from solar.scenarios.document import parse_date
from solar.sky.places import find_place, place_at, towns, towns_starting


@pytest.mark.parametrize(
    ("text", "north", "east", "zone"),
    [
        ("london", 51.5, -0.1, "Europe/London"),
        ("London, UK", 51.5, -0.1, "Europe/London"),
        ("London, canada", 43.0, -81.2, "America/Toronto"),
        (" new  york ", 40.7, -74.0, "America/New_York"),
        ("Luxor", 25.7, 32.6, "Africa/Cairo"),
        ("Dallas", 32.8, -96.8, "America/Chicago"),
        ("sao paulo", -23.5, -46.6, "America/Sao_Paulo"),
        ("51.5,0", 51.5, 0, "Europe/London"),
        ("33.9° S, 18.4° E", -33.9, 18.4, "Africa/Johannesburg"),
        ("−40 230", -40, -130, "Etc/GMT+9"),
        ("Mars:18.4,77.5", 18.4, 77.5, "UTC"),
    ],
)
def test_places_as_people_type_them(text, north, east, zone):
    place = find_place(text)
    assert (place.latitude, place.longitude) == approx((north, east), abs=0.1)
    assert place.zone.key == zone and find_place(place.text) == place


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Lundon", 'Did you mean "London"'),
        ("Xyzzy", "degrees north and east"),
        ("London, Peru", '"London, United Kingdom" or "London, Canada"'),
        ("91,0", "no latitude 91"),
        ("0,400", "no longitude 400"),
        ("51,5,0,1", "not a place"),
        ("", "not a place"),
        ("Mars:London", "Only Earth has towns"),
    ],
)
def test_a_place_that_cannot_be_found_says_why(text, message):
    with pytest.raises(SolarError, match=message):
        find_place(text)


@given(st.text(max_size=12) | st.text("0123456789.,-:NSEW° ", max_size=12))
def test_any_text_is_a_place_or_is_refused(text):
    with suppress(SolarError):
        assert abs(find_place(text).latitude) <= 90


def test_every_town_and_every_longitude_has_a_time_zone():
    at_sea = {place_at(-60, east).zone_name for east in range(-180, 181, 5)}
    assert {town.zone_name for town in towns()} | at_sea <= available_timezones()
    assert towns_starting("lond")[0].country == "United Kingdom"


@pytest.mark.parametrize(
    ("civil", "tdb"),
    [
        ("2027-08-02T10:05Z", "2027-08-02T10:06:09.184"),
        ("2027-08-02T11:05+01:00", "2027-08-02T10:06:09.184"),
        ("1973-06-01T00:00Z", "1973-06-01T00:00:44.184"),
        ("2027-08-02T10:05", "2027-08-02T10:05"),
    ],
)
def test_civil_time_is_behind_by_32_seconds_and_the_leap_seconds(civil, tdb):
    assert parse_date(civil) == datetime.fromisoformat(tdb)


@given(st.datetimes(datetime(1850, 1, 1), datetime(2200, 1, 1), timezones=st.just(UTC)))
def test_civil_time_comes_back(moment):
    assert abs((to_utc(to_tdb(moment)) - moment).total_seconds()) < 1e-3
