import json
import math

import pytest

from solar.cli import main
from solar.measure import validation
from solar.physics.gravity import Law


def test_every_check_passes(capsys):
    status = main(["validate", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert [check for check in report["checks"] if not check["passed"]] == []
    assert (status, report["passed"], len(report["checks"])) == (0, True, 47)
    assert report["checks"][0].keys() >= {"name", "measured", "expected", "tolerance", "passed"}
    assert {check["unit"] for check in report["checks"] if "semi-major" in check["name"]} == {"Gm"}


def test_a_wrong_force_law_fails_the_command(wrong_force_law, capsys):
    assert main(["validate"]) == 1
    failed = "\n".join(line for line in capsys.readouterr().out.splitlines() if line.endswith("FAILED"))
    for check in (
        "Mercury: period",
        "Earth: exact",
        "Slope",
        "sidereal",
        "worst planet",
        "Comet",
        "Verlet",
        "to touch",
        "Slingshot",
    ):
        assert check in failed


def test_a_tree_that_groups_too_freely_fails(monkeypatch):
    true_law = Law.of
    monkeypatch.setattr(Law, "of", lambda *args, **named: true_law(*args, **named | {"theta": 50.0}))
    assert not all(check.passed for check in validation.tree())


@pytest.mark.parametrize("measured", [math.nan, 1.2, 0.8])
def test_a_check_fails_when_its_experiment_misses_or_comes_to_nothing(measured):
    assert not validation.Check("x", measured, 1.0, 0.1).passed
