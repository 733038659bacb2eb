import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar import AU, DAY
from solar.physics.orbits import Conic, orbital_period, state_from_elements, true_anomaly
from tests.worlds import GM_SUN

angles = st.floats(0.01, 3.1)


def test_one_astronomical_unit_gives_the_gaussian_year():
    assert orbital_period(AU, GM_SUN) == approx(365.2568983 * DAY, rel=1e-9)


@given(st.floats(0, 0.99) | st.floats(1.01, 3), angles, angles, angles, st.floats(-1.5, 1.5))
def test_elements_survive_the_trip_to_a_state_and_back(e, inclination, node, argument, anomaly):
    conic = Conic.through(*state_from_elements(GM_SUN, AU, e, inclination, node, argument, anomaly), GM_SUN)
    assert (conic.periapsis / AU, conic.e, conic.inclination) == approx((1, e, inclination), abs=1e-9)
    assert conic.bound == (e < 1)
    assert conic.a == approx(AU / (1 - e))


def test_keplers_equation_gives_the_closed_form_at_a_right_angle():
    # At E = 90°, M = π/2 − e and cos θ = −e. At cosh H = e, the hyperbola is at θ = 90°.
    assert true_anomaly(math.pi / 2 - 0.6, 0.6) == approx(math.acos(-0.6))
    assert true_anomaly(2 * math.sqrt(3) - math.acosh(2), 2.0) == approx(math.pi / 2)
