from solar.base.readings import Hidden
from solar.measure.consequences import consequences
from solar.simulation.edits.basic import Configure, SetBody
from tests.worlds import EARTH_MASS, SUN_MASS, inner, launch

SUN, EARTH = 0, 1


def said(edit, hidden=(), **settings):
    before = inner(launch(**settings)).world
    return consequences(before, edit.apply(before), getattr(edit, "body", None), Hidden(hidden))


def test_a_planet_that_is_stopped_falls_in_65_days():
    assert said(SetBody(EARTH, speed=0.0)) == ["Earth's orbit: 365 d → hits Sun in 64.6 d"]


def test_a_setting_is_mentioned_only_if_it_changes_an_orbit():
    assert said(Configure({"gravity": "off"})) == ["Earth's orbit: 365 d → no orbit"]
    assert said(Configure({"integrator": "rk4"})) == []


def test_a_small_difference_gets_the_figures_that_show_it():
    assert (
        said(SetBody(EARTH, mass=100 * EARTH_MASS), gravity="mutual")[0] == "Earth's orbit: 365.3 d → 365.0 d"
    )


def test_nothing_is_said_that_gives_a_hidden_mass_away():
    assert said(SetBody(SUN, mass=2 * SUN_MASS), ["Sun.mass"]) == ["Earth's orbit: 365 d → 141 d"]
    assert not any("Force" in line for line in said(SetBody(EARTH, mass=1e25), ["Sun.mass"]))
