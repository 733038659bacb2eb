"""These fail when a stored class changes and solar/files/session/schema.py does not."""

import inspect
from dataclasses import dataclass, fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import solar
from solar.files.session.codec import Reader, Writer
from solar.files.session.schema import FILLED_IN, KEYS, KINDS
from solar.simulation.edits.basic import Edit
from solar.simulation.state.world import Process


def within(hint):
    return {hint}.union(*(within(argument) for argument in get_args(hint)))


def descendants(family):
    return {family}.union(*(descendants(kind) for kind in family.__subclasses__()))


@pytest.mark.parametrize("record", KEYS, ids=lambda record: record.__name__)
def test_every_field_has_a_key_and_every_key_a_field(record):
    names = {field.name for field in fields(record) if field.init}
    assert names == {*KEYS[record].values(), *FILLED_IN.get(record, {})}
    held = set().union(*(within(get_type_hints(record)[name]) for name in names))
    assert {kind for kind in held if is_dataclass(kind) and not inspect.isabstract(kind)} <= set(KEYS)


def test_every_edit_and_process_has_a_kind():
    package = Path(solar.__file__).parent
    for path in package.rglob("[!_]*.py"):
        if any(word in path.read_text(encoding="utf-8") for word in ("Edit)", "Process)", "Switchable)")):
            import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
    ours = {kind for kind in descendants(Edit) | descendants(Process) if kind.__module__.startswith("solar.")}
    assert {kind for kind in ours if not inspect.isabstract(kind)} == {kind for kind, _ in KINDS.values()}
    assert not [keys for _, keys in KINDS.values() if "kind" in keys]


def test_a_key_outlives_its_attribute_and_an_older_file_has_a_new_one_filled_in(monkeypatch):
    @dataclass
    class Spin:
        day_length: float
        tilt: float

    monkeypatch.setitem(KEYS, Spin, {"day": "day_length", "tilt": "tilt"})
    monkeypatch.setitem(FILLED_IN, Spin, {"tilt": lambda read: read["day_length"] / 2})
    assert Writer().write(Spin(8.0, 1.0)) == {"day": 8.0, "tilt": 1.0}
    assert Reader([]).read({"day": 8.0, "tilt": 1.0}, Spin) == Spin(8.0, 1.0)
    assert Reader([]).read({"day": 8.0}, Spin) == Spin(8.0, 4.0)
