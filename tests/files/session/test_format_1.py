"""Sessions as format 1 wrote them. Students keep such files, so these must always open: never remake them."""

from pathlib import Path

import pytest
from pytest import approx

from solar import AU, DAY
from solar.files import Session, load_scenario
from solar.files.session.codec import Reader, Writer
from solar.files.session.file import read_archive
from tests.scenarios.checks import orbit

HERE = Path(__file__).parent


def key_paths(data, path=""):
    if isinstance(data, dict):
        return {path}.union(*(key_paths(value, f"{path}.{key}") for key, value in data.items()))
    return {path}.union(*(key_paths(item, path) for item in data)) if isinstance(data, list) else {path}


def test_a_session_resumes_with_its_history():
    """Circular Earth, with one edit of each kind after 10 s, and the Sun's mass doubled after 20 s."""
    scenario = load_scenario(HERE / "format-1.solar")
    assert (scenario.title, scenario.sections, scenario.notes) == (
        "Homework",
        {"notebook": [{"Body": "Earth"}]},
        (),
    )
    simulation = scenario.start()
    assert (simulation.time, simulation.meteor_count, simulation.bodies.masses[2]) == (30, 3, 1e26)
    simulation.advance(150 * DAY)
    assert simulation.timers.period(1) == approx(140.59 * DAY, abs=0.01 * DAY)
    simulation.seek(15)
    assert orbit(simulation.world, "Earth").a == approx(AU) and simulation.settings.collisions == "bounce"


@pytest.mark.parametrize("name", ["format-1.solar", "format-1-cloud.solar", "format-1-photons.solar"])
def test_no_stored_field_has_been_renamed_or_dropped(name):
    assert load_scenario(HERE / name).notes == ()
    document, arrays = read_archive(HERE / name)
    writer = Writer()
    again = writer.write(Reader(arrays, document["labels"]).read(document, Session))
    assert key_paths(document) - key_paths(again | {"format": 1, "labels": writer.labels()}) == set()
