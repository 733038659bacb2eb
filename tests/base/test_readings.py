"""One rule decides what a lesson hides."""

import pytest

from solar.base.constants import AU, DAY
from solar.base.readings import Hidden, Reading

MASS, PERIOD = Hidden(["Jupiter.mass"]), Hidden(["Io.period"])


@pytest.mark.parametrize(
    ("reading", "shown", "hidden_by"),
    [
        (Reading("Mass", 2e27, "mass", bodies=("JUPITER",)), "2.000 × 10²⁷ kg", MASS),
        (Reading("Density", 1326.0, "density", bodies=("Jupiter",)), "1326 kg/m³", MASS),
        (Reading("Mass", 9e22, "mass", bodies=("Io",)), "9.000 × 10²² kg", None),
        (Reading("Force", 5.0, "force", bodies=("Io",)), "5.000 N", MASS),
        (Reading("g", 24.79, "acceleration", unit="N/kg"), "24.79 N/kg", MASS),
        (Reading("Barycentre", AU, "length", depends_on="mass"), "1.000 AU", MASS),
        (Reading("Period", 2 * DAY, "time", depends_on="period", bodies=("Io",)), "2.000 d", PERIOD),
        (Reading("Period", 4 * DAY, "time", depends_on="period", bodies=("Europa",)), "4.000 d", None),
        (Reading("Turns", 2.5, unit="a day"), "2.500 a day", None),
    ],
)
def test_a_reading_is_hidden_only_by_what_it_depends_on(reading, shown, hidden_by):
    for hidden in (Hidden(), MASS, PERIOD):
        assert hidden.text(reading) == ("hidden" if hidden == hidden_by else shown)


def test_a_name_may_hold_a_dot():
    hidden = Hidden(["HD 1.b.mass"])
    assert [hidden.cell(1.0, "mass", name) for name in ("HD 1.b", "HD 1")] == ["hidden", 1.0]
