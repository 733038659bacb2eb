"""Where a command reads and writes."""

import sys
from pathlib import Path

import pytest

from solar.base.saving import SaveError, check_writable
from solar.cli import main, rendering, source
from solar.cli import open as open_command

WINDOWS = sys.platform == "win32"
IMPOSSIBLE = ["x" * 300, f"new/{'x' * 300}/inner", *(["a?b", "new/a|b", "Q:\\results"] if WINDOWS else [])]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", IMPOSSIBLE, ids=lambda name: name[:12])
@pytest.mark.parametrize(("command", "suffix"), [("run", ""), ("open", ""), ("render", ".png")])
def test_an_impossible_place_is_refused_before_any_work(command, suffix, name, monkeypatch, capsys):
    for module, work in ((source, "load"), (rendering, "viewed_run"), (open_command, "launch")):
        monkeypatch.setattr(module, work, lambda *_, **__: pytest.fail("The work began."))
    assert main([command, "--out", name + suffix]) == 2
    assert "Choose another folder" in capsys.readouterr().err
    assert [path for path in Path().rglob("*") if path.name != "new"] == []


def test_an_unplugged_drive_is_named(monkeypatch):
    monkeypatch.setattr(Path, "exists", lambda _: False)
    with pytest.raises(SaveError, match="is not connected"):
        check_writable(Path("results"))


def test_trying_a_folder_makes_nothing():
    check_writable(Path("new/../other/inner"))
    assert list(Path().iterdir()) == []


def test_a_file_named_with_no_command_is_opened(monkeypatch):
    Path("my run.solar").touch()
    opened = []
    monkeypatch.setattr(open_command, "main", lambda args: opened.append(args.source) or 0)
    assert (main(["my run.solar"]), opened) == (0, ["my run.solar"])
