import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from solar.base.errors import SolarError
from solar.files import load_scenario
from solar.files.session import save_session
from solar.scenarios.variation import filled_in, own_values, pupil_key
from tests.lessons.pupils import solved_for_many

HEIGHT = {"usual": "400 km", "from": "300 km", "to": "1290 km", "step": "10 km"}
RADIUS = {"usual": "6771 km", "from": "6671 km", "to": "7661 km", "step": "10 km", "with": "height"}
VARY = {"vary": {"height": HEIGHT, "radius": RADIUS}}


def test_a_name_draws_the_same_number_in_every_version():
    # printf 'height:adalovelace' | sha256sum begins 5a4faf65
    expected = 300 + 10 * int(0x5A4FAF65 / 2**32 * 100)
    assert own_values(VARY, "Ada Lovelace") == {"height": f"{expected} km", "radius": f"{expected + 6371} km"}


@pytest.mark.parametrize(
    "names",
    [
        ("Ada Lovelace", "  ada   LOVELACE ", "AdaLovelace", "Ada\xa0Lovelace\u200b"),
        ("Zoë Strauß", "ZOE\u0308 STRAUSS"),
        ("İpek Yıldız", "ipek yıldız", "İPEK YILDIZ"),
    ],
)
def test_spacing_and_capitals_make_no_difference(names):
    assert len(set(map(pupil_key, names))) == 1


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text("abcdeé İ", min_size=1))
def test_linked_numbers_keep_in_step_and_in_range(name):
    height, radius = (int(value.split()[0]) for value in own_values(VARY, name).values())
    assert 300 <= height <= 1290 and radius == height + 6371


def test_without_a_name_the_usual_value_is_written_in():
    document = VARY | {"lesson": {"steps": [{"text": "Climb to {height}."}]}}
    assert filled_in(document, "") == {"lesson": {"steps": [{"text": "Climb to 400 km."}]}}
    assert filled_in({"name": "{height}"}, "Ada") == {"name": "{height}"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"to": "2 AU"}, "same unit"),
        ({"step": "0 km"}, "above zero"),
        ({"to": "1 290 km"}, "plain number"),
        ({"own": ["1 km"]}, "not both"),
        ({"with": "hieght"}, "height"),
    ],
)
def test_a_faulty_range_is_refused_even_with_no_name(change, message):
    with pytest.raises(SolarError, match=f"vary: height: .*{message}"):
        own_values({"vary": {"height": HEIGHT | change}}, "")


def test_a_session_remembers_whose_it_is(tmp_path):
    scenario = load_scenario("lesson-07-weigh-jupiter", pupil=" Ada  Lovelace")
    save_session(tmp_path / "a.solar", scenario.start(), scenario)
    saved = load_scenario(tmp_path / "a.solar")
    assert (saved.pupil, saved.document) == ("Ada Lovelace", scenario.document)
    with pytest.raises(SolarError, match="name"):
        load_scenario(tmp_path / "a.solar", pupil="Bo")


def test_every_pupil_can_weigh_their_own_jupiter():
    for values, measured in solved_for_many("lesson-07-weigh-jupiter"):
        mass, io = float(values["jupiter"].split()[0]), 1000 * float(values["io"].split()[0])
        assert measured["2.2"] == approx(math.tau * math.sqrt(io**3 / (6.6743e-11 * mass)), rel=2e-3)
        assert measured["3.1"] == approx(mass, rel=5e-3) and measured["8.1"] == approx(mass, rel=5e-3)
