from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solar.base.dates import AmbiguousDate, read_date
from solar.base.errors import SolarError


@pytest.mark.parametrize(
    "text",
    ["2027-06-21", "21/06/2027", "6/21/2027", "21.6.2027", "21 June 2027", "June 21st, 2027", "2027/6/21"],
)
def test_midsummer_however_it_is_typed(text):
    assert read_date(text) == datetime(2027, 6, 21)


def test_a_time_and_an_offset_may_follow():
    assert read_date("21 jun 2027 at 6:30pm") == datetime(2027, 6, 21, 18, 30)
    for text in ("21/06/2027 18:30 UTC", "21 June 2027 19:30 GMT+1", "21 June 2027 13:30 -05:00"):
        assert read_date(text) == datetime(2027, 6, 21, 18, 30, tzinfo=UTC)


def test_a_date_that_reads_two_ways_asks_which():
    with pytest.raises(AmbiguousDate, match="3 April 2027 or 4 March 2027"):
        read_date("03/04/2027")
    assert read_date("04/04/2027") == datetime(2027, 4, 4)
    assert read_date("2027/03/04") == datetime(2027, 3, 4)


@pytest.mark.parametrize(
    "text",
    ["", "June 2027", "21 June", "21/06/27", "31/06/2027", "2027-13-01", "soon", "21 June 2027 9:00 IST"],
)
def test_nothing_is_guessed(text):
    with pytest.raises(SolarError, match="is not a date"):
        read_date(text)


@given(st.dates(date(1900, 1, 1), date(2100, 12, 31)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"]))
def test_a_date_is_read_rightly_or_is_one_of_the_choices(day, form):
    try:
        readings = [read_date(day.strftime(form))]
    except AmbiguousDate as question:
        readings = question.choices
    assert day in [reading.date() for reading in readings]


@given(st.text("0123456789/-.:+ TZJunepm", max_size=30))
def test_any_text_gives_a_date_or_a_message(text):
    with suppress(SolarError):
        assert isinstance(read_date(text), datetime)
