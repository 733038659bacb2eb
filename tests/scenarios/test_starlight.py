import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solar import AU, SolarError
from solar.base.constants import SUN_MASS
from solar.files import load_scenario
from solar.scenarios.starlight import Starlight, colour_at, present_look, starlight
from solar.simulation.edits.scaling import ScaleBody
from tests.scenarios.checks import orbit, row


def scaled(name, factor):
    world = load_scenario(date="2000-01-01").world
    return ScaleBody(world.bodies.id_of(name), "mass", factor).apply(world).bodies, row(world, name)


def test_the_suns_habitable_zone_is_kopparapus():
    light = starlight(*scaled("Sun", 1))
    assert (light.temperature, light.luminosity) == approx((5772, 1))
    assert light.habitable_zone == approx((0.95 * AU, 1.676 * AU), rel=2e-3)


def test_trappist_1_is_as_dim_as_was_measured_with_three_planets_in_its_zone():
    world = load_scenario("trappist-1").world
    light = starlight(world.bodies, 0)
    inner, outer = light.habitable_zone
    assert light.luminosity == approx(5.53e-4, rel=0.01)
    assert [n for n in "bcdefgh" if inner < orbit(world, f"TRAPPIST-1 {n}", "TRAPPIST-1").a < outer] == [
        *"efg"
    ]
    red, _, blue = world.bodies.looks[0].colour
    assert red > 3 * blue


@given(st.floats(0.02, 50), st.floats(1.01, 2))
def test_a_heavier_star_is_hotter_brighter_and_no_redder(mass, factor):
    light, heavier = Starlight.typical(mass * SUN_MASS), Starlight.typical(mass * factor * SUN_MASS)
    assert heavier.temperature > light.temperature and heavier.luminosity > light.luminosity
    assert colour_at(heavier.temperature)[2] >= colour_at(light.temperature)[2]


def test_the_sun_turns_blue_when_made_heavy_and_red_when_made_light():
    heavy, usual, light = (present_look(*scaled("Sun", factor)).colour for factor in (5, 1, 0.2))
    assert heavy[2] > heavy[0] and light[1] < usual[1] == 216


def test_jupiter_shines_from_thirteen_times_its_mass():
    assert [present_look(*scaled("Jupiter", factor)).kind for factor in (12, 14)] == ["gas-giant", "star"]
    assert starlight(*scaled("Jupiter", 12)) is None


def test_a_star_in_a_file_is_coloured_by_its_mass_and_only_a_star_has_a_temperature(load_text):
    red, _, blue = load_text('[[bodies]]\nname = "A"\nmass = "9 Msun"', "a.toml").world.bodies.looks[0].colour
    assert blue > red
    with pytest.raises(SolarError, match="Only a star"):
        load_text('[[bodies]]\nname = "Earth"\ntemperature = 288', "a.toml")
