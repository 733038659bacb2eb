import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from solar.base.constants import AU
from solar.base.errors import SolarError
from solar.files import load_scenario
from solar.lessons.formulas import Formula

SIM = load_scenario("lesson-02-whose-mass").start()  # Earth on a circle of 1 AU
SPEED = math.sqrt(1.32712440e20 / AU)


def value(text, **earlier):
    return Formula.read(text, SIM.bodies, earlier).value(SIM, earlier)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("speed(Earth)^2 / distance(Earth, Sun)", SPEED**2 / AU),
        ('2 × speed("earth") − vy(Earth) + vx(Earth)', SPEED),
        ("-potential(Earth) / kinetic(Earth)", 2),
        ("field_at(Sun, 2 * AU) / field_at(Sun, '4 AU')", approx(4, rel=1e-4)),
        ("radius(Earth) * 2 * pi", 40_030_174),
        ("swept_area(Earth, day)", AU * SPEED * 86_400 / 2),
    ],
)
def test_a_formula_is_arithmetic_on_measurements(text, expected):
    assert value(text) == (expected if hasattr(expected, "rel") else approx(expected))


def test_a_formula_can_use_an_earlier_answer():
    assert value("speed(Earth) - before", before=1000.0) == approx(SPEED - 1000)


def test_measuring_ahead_leaves_the_run_alone():
    value('acceleration(Earth, "1 d")')
    assert (SIM.time, SIM.latest) == (0, 0)


@pytest.mark.parametrize(
    "text",
    ["print(1)", "speed(Earth).real", "[speed(Earth)]", "speed(body=Earth)", "time() + 9^9^9", "(" * 250],
)
def test_only_arithmetic_is_allowed(text):
    with pytest.raises(SolarError):
        value(text)


PIECES = [
    "speed(Earth)",
    "period(Sun)",
    "field_at(Sun,",
    "Earth",
    "(",
    ")",
    "^",
    "/",
    "-",
    "0",
    "1e308",
    "'",
    " ",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_formula_gives_a_finite_number_or_a_message(text):
    try:
        assert math.isfinite(value(text))
    except SolarError as error:
        assert str(error).endswith((".", "?"))
