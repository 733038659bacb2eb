import numpy as np
import pytest
from pytest import approx

from solar import AU, DAY, SolarError
from solar.files import load_scenario
from solar.scenarios import built_in_listings
from solar.scenarios.builders import BUILDERS
from solar.scenarios.known import PLANETS
from solar.scenarios.parameters import Builder, Parameter
from solar.simulation.state.bodies import Bodies
from tests.scenarios.checks import contents, orbit, row, state


@pytest.mark.parametrize("listing", built_in_listings(), ids=lambda listing: listing.name)
def test_every_built_in_scenario_loads_and_says_what_to_look_for(listing):
    scenario = load_scenario(listing.name)
    assert (scenario.title, scenario.summary) == (listing.title, listing.summary)
    assert scenario.summary and scenario.group and not scenario.notes
    assert (scenario.world is None) != (scenario.model is None)


def test_the_gallery_starts_with_the_default_which_is_the_sun_and_eight_planets():
    scenario = load_scenario()
    assert built_in_listings()[0].name == scenario.name == "solar-system"
    assert list(scenario.world.bodies.names) == ["Sun", *PLANETS]
    assert scenario.world.settings.gravity == "sun"


def test_empty_has_no_bodies_and_mutual_gravity():
    world = load_scenario("empty").world
    assert (len(world.bodies), world.settings.gravity) == (0, "mutual")


def test_jupiters_moons_keep_their_published_periods():
    simulation = load_scenario("jupiter-moons").start(record=False)
    simulation.advance(100 * DAY)
    for name, days in {"Io": 1.769, "Europa": 3.551, "Ganymede": 7.155, "Callisto": 16.689}.items():
        assert simulation.timers.period(simulation.bodies.id_of(name)) == approx(days * DAY, rel=1e-3), name


def test_the_geostationary_satellite_circles_over_the_equator():
    world = load_scenario("earth-satellites").world
    conic, pole = orbit(world, "Geostationary", "Earth"), world.bodies.looks[0].spin.pole
    assert conic.a == approx(42_164e3, abs=1e3)
    assert conic.angular_momentum / np.linalg.norm(conic.angular_momentum) == approx(pole)
    assert orbit(world, "Space station", "Earth").period == approx(92.4 * 60, abs=3)


def test_varying_a_scenario_keeps_the_options_that_it_was_loaded_with():
    varied = load_scenario(date="2000-01-01", gravity="mutual", meteors=5).varied(date="2010-01-01")
    assert contents(varied.world) == contents(
        load_scenario(date="2010-01-01", gravity="mutual", meteors=5).world
    )
    assert varied.dated and not load_scenario("jupiter-moons").dated


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("solar-sytem", {}, 'Did you mean "solar-system"'),
        ("missing.toml", {}, "no file missing.toml"),
        ("x" * 5000 + ".csv", {}, "no file"),
        (".", {}, "is a folder"),
        (3, {}, "built-in name or a file"),
        ("empty", {"gravty": "sun"}, 'Did you mean "gravity"'),
        ("empty", {"gravity": "strong"}, "sun, mutual, tree, off"),
        ("empty", {"seed": -1}, "seed: Expected a whole number"),
        ("empty", {"meteors": 10**12}, "limit is 1,000,000"),
        ("empty", {"planets": 10**12}, "limit is 100,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_source_or_option_is_named(source, options, message):
    with pytest.raises(SolarError, match=message):
        load_scenario(source, **options)


def test_a_builder_gets_the_files_world_and_checked_parameters(load_text, monkeypatch):
    def build(world, values, random):
        place = random.normal(0, values["size"], 3)
        return world.with_bodies(Bodies.of([values["called"]], 1.0, 1.0, place, [0, 0, 0]))

    size = Parameter("size", "Size", AU, 1.0, 2 * AU, "length")
    called = Parameter("called", "Called", "Dust", choices=("Dust", "Grit"))
    monkeypatch.setitem(BUILDERS, "speck", Builder(build, (size, called)))
    scenario = load_text('builder = "speck"\n[parameters]\nsize = "2 km"\n[[bodies]]\nname = "Sun"', "a.toml")
    varied = scenario.varied(parameters={"called": "grit"})
    assert [parameter.value for parameter in varied.parameters] == [2000.0, "Grit"]
    assert state(varied.world, "Grit").tolist() == state(scenario.world, "Dust").tolist()
    assert row(varied.world, "Sun") == 0
    with pytest.raises(SolarError, match=r"size: 3 AU is out of range\. Give a value from"):
        scenario.varied(parameters={"size": "3 AU"})
