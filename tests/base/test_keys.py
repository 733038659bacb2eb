from dataclasses import dataclass

import pytest

from solar import AU, SolarError
from solar.base.keys import Options, choose, degrees, option, within


@dataclass
class Telescope(Options):
    heading = "[telescope]"

    tracking: bool = False
    mount: str = option("fork", choose, ("fork", "equatorial"))
    reach: float = option(1.0, within, "length", 0, 2 * AU, key="range")
    height: float = option(0.0, degrees, 90)


def test_values_are_read_as_typed_and_written_under_the_same_keys():
    read = Telescope.from_table({"mount": " Equatorial", "range": "1 AU", "height": "45 deg"})
    assert read == Telescope(False, "equatorial", AU, 45)
    assert read.to_table() == {"tracking": False, "mount": "equatorial", "range": AU, "height": 45}


def test_an_update_keeps_what_it_does_not_set():
    assert Telescope(tracking=True).updated({"height": -30}) == Telescope(tracking=True, height=-30)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"range": "3 AU"}, r"range: 3 AU is out of range\. Give a value from 0 m to 2\.000 AU"),
        ({"reach": 1}, 'Unknown key "reach"'),
        ({"height": 91}, "height: 91 is out of range.* -90 to 90"),
        ({"tracking": 1}, "tracking: Expected true or false"),
        ({"mount": "fokr"}, 'mount: .*Did you mean "fork"'),
        ("fork", "Expected a table"),
    ],
)
def test_a_fault_is_named_with_its_table_key_and_cure(table, message):
    with pytest.raises(SolarError, match=rf"^\[telescope\]: {message}"):
        Telescope.from_table(table)
