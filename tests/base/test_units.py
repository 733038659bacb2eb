import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar.base.errors import SolarError
from solar.base.units import format_quantity, parse_quantity, split_quantity


@pytest.mark.parametrize(
    ("text", "dimension", "si"),
    [
        ("5.97e24", "mass", 5.97e24),
        ("5.97 x 10^24 kg", "mass", 5.97e24),
        ("5,97 × 10²⁴ KG", "mass", 5.97e24),
        ("10^24 kg", "mass", 1e24),
        ("5,970,000,000,000,000,000,000,000", "mass", 5.97e24),
        ("12 104 km", "length", 12_104e3),
        ("1.234,5 m", "length", 1234.5),
        ("1.524", "length", 1.524),
        ("1 au", "length", 149_597_870_700),
        ("2 Mm", "length", 2e6),
        ("2 mm", "length", 2e-3),
        ("0.5yr", "time", 15_778_800),
        ("−29.8 km s⁻¹", "speed", -29_800),
        ("5.5 g/cm^3", "density", 5500),
        ("1 Mearth", "mass", 5.97217e24),
    ],
)
def test_quantities_are_read_as_people_write_them(text, dimension, si):
    assert parse_quantity(text, dimension) == approx(si, rel=1e-6)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("12,104 km", "12.104 or 12104"),
        ("3 kg", "not a unit of length"),
        ("nan", "not a number"),
        (float("nan"), "finite"),
        ("1e999", "finite"),
        (10**400, "finite"),
        ("1.2.3", "not a number"),
        ("5.97 x 1024 km", "not a unit"),
        (None, "Give a number"),
    ],
)
def test_what_cannot_be_read_is_refused_by_cause(value, cause):
    with pytest.raises(SolarError, match=cause):
        parse_quantity(value, "length")


def test_a_known_decimal_mark_settles_an_ambiguous_number():
    assert split_quantity("12,104", ".") == (12104, "")
    assert split_quantity("12,104", ",") == (12.104, "")


def test_values_are_shown_in_sensible_units():
    assert format_quantity(5.9722e24, "mass") == "5.972 × 10²⁴ kg"
    assert format_quantity(2.28e11, "length") == "1.524 AU"
    assert format_quantity(-29_785, "speed", 3) == "−29.8 km/s"


@given(st.floats(1e-30, 1e40), st.sampled_from(["length", "mass", "time", "speed", "density", "angle"]))
def test_what_is_shown_reads_back(value, dimension):
    rounding = math.radians(0.0005) if dimension == "angle" else 0  # a small one has three decimals
    shown = format_quantity(value, dimension, 6)
    assert parse_quantity(shown, dimension) == approx(value, rel=1e-5, abs=rounding)


@given(st.text("0123456789.,eEx^×⁻² -+km", max_size=14))
def test_any_text_gives_a_number_or_a_message(text):
    try:
        assert isinstance(parse_quantity(text, "length"), float)
    except SolarError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("1 h 32 min", 5520),
        ("1h32m", 5520),
        ("1 hour and 32 minutes", 5520),
        ("23 h, 56 min, 4.1 s", 86_164.1),
        ("-1 d 12 h", -129_600),
        ("1.5e1 min", 900),
    ],
)
def test_a_time_in_parts_is_their_sum(text, seconds):
    assert parse_quantity(text, "time") == approx(seconds)


def test_an_angle_in_parts_and_a_length_in_words():
    assert parse_quantity("-0° 30′", "angle") == approx(-math.pi / 360)
    assert parse_quantity("46 million km", "length") == 46e9


@pytest.mark.parametrize("text", ["1 h 32", "32 min 1 h", "1 h 2 h"])
def test_parts_that_could_be_a_slip_are_refused(text):
    with pytest.raises(SolarError, match="like 1 h 32 min"):
        parse_quantity(text, "time")


@pytest.mark.parametrize(
    ("e", "shown"), [(0.00716, "0.007"), (2.65e-16, "0.000"), (0.99991, "0.999910"), (1.0, "1.000")]
)
def test_an_eccentricity_is_in_decimals(e, shown):
    assert format_quantity(e, "eccentricity", 5) == shown


@pytest.mark.parametrize(("degrees", "shown"), [(0.00263, "0.003°"), (-1e-14, "0.000°"), (23.44, "23.4°")])
def test_a_small_angle_is_in_decimals(degrees, shown):
    assert format_quantity(math.radians(degrees), "angle", 3) == shown
