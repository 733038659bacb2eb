from pytest import approx

from solar.base.constants import AU, DAY, SUN_MASS, G
from solar.base.units import parse_quantity
from solar.simulation.state.settings import Settings


def test_every_setting_can_be_changed_live(window):
    for label in (
        "Physics",
        "Mutual",
        "Bounce",
        "Einstein's correction",
        "Planets' bulges",
        "Method",
        "Integrator",
        "Forward Euler",
    ):
        window.click(label)
    window.enter("Step", "0.5 d")
    window.enter("Softening", "1000")
    expected = Settings(
        "mutual", "euler", DAY / 2, 1e6, collisions="bounce", relativity=True, oblateness=True
    )
    assert window.sim.settings == expected
    assert "Einstein's correction is on." in window.reads


def test_an_edits_energy_is_booked_apart_from_the_drift(open_window, tmp_path):
    (tmp_path / "one.toml").write_text(
        """format = 1
gravity = "sun"
bodies = [{name = "Sun", position = [0, 0, 0], velocity = [0, 0, 0]},
          {name = "Rock", mass = 1e20, radius = 1e5, orbit = {primary = "Sun", a = "1 AU", e = 0}}]""",
        encoding="utf-8",
    )
    window = open_window(tmp_path / "one.toml")
    window.enter("Mass", "x2")
    window.click("Physics")
    well = G * SUN_MASS * 1e20 / AU
    read = [
        parse_quantity(window.reading(label), "energy") for label in ("Kinetic", "Potential", "From edits")
    ]
    assert read == approx([well / 2, -2 * well, -well], rel=1e-3)
    assert parse_quantity(window.reading("Drift"), "number") < 1e-12


def test_a_crowds_energy_is_summed_in_the_background(open_window):
    window = open_window(planets=700)
    window.click("Physics")
    window.settle()
    assert parse_quantity(window.reading("Total energy"), "energy") == approx(
        window.sim.energy().total, rel=1e-3
    )
