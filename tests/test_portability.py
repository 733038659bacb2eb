"""What Linux would let pass, and Windows or a Mac would not."""

import ast

from bundle.downloads import PACKAGE_PINS, TEST_PINS, read_pins, unpinned
from solar.bootstrap import CHECKOUT, read_requirements

FOLDERS = ("solar", "tests", "benchmarks", "bundle", "docs", "data", "assets")


def leaves_encoding_to_the_system(call):
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    if any(keyword.arg == "encoding" for keyword in call.keywords):
        return False
    if name == "open":
        modes = [each.value for each in call.args if isinstance(each, ast.Constant)]
        return any(mode in ("r", "w", "a", "x") for mode in modes) or (call.args == [] and not call.keywords)
    return (name, len(call.args)) in (("read_text", 0), ("write_text", 1))


def test_text_files_are_read_and_written_in_a_named_encoding():
    found = [
        f"{path.relative_to(CHECKOUT)}:{node.lineno}"
        for folder in FOLDERS
        for path in (CHECKOUT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and leaves_encoding_to_the_system(node)
    ]
    assert found == []


def test_the_windows_bundle_pins_every_requirement():
    assert unpinned(["Tomli_W>=1", "sundial>=2"], ["tomli-w==1.2"]) == ["sundial>=2"]
    assert unpinned(read_requirements(), read_pins(PACKAGE_PINS)) == []
    assert unpinned(read_requirements("test"), read_pins(PACKAGE_PINS) + read_pins(TEST_PINS)) == []
