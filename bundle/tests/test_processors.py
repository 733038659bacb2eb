"""Older processors, emulated by QEMU. It follows no child process, so each half of a start is tried alone."""

import json
import shutil

import pytest

from bundle.program import PROCESSORS
from bundle.tests.user import compiled_kernels, succeed

KERNELS_FOR = {"Haswell": "x86-64-v3", "SandyBridge": "x86-64-v2", "Nehalem": "x86-64-v2", "core2duo": None}
RUN = ("run", "--date", "2000-01-01", "--for", "1yr", "--json", "--no-export")


def emulated(processor, *command, env=None, **options):
    loader = ("qemu-x86_64", "-cpu", processor, "/usr/lib/wine/wine64")
    return succeed(*command, loader=loader, env={"WINELOADERNOEXEC": "1", **(env or {})}, **options)


@pytest.mark.parametrize("processor", KERNELS_FOR)
def test_the_launcher_chooses_kernels_that_the_processor_can_run(spare, processor):
    shutil.rmtree(spare / "program" / "solar")
    code = "import json, os; print(json.dumps({k: v for k, v in os.environ.items() if 'NUMBA' in k}))"
    (spare / "program" / "solar.py").write_text(code, encoding="utf-8")
    assert json.loads(emulated(processor, spare / "Solar.com")) == PROCESSORS.get(KERNELS_FOR[processor], {})


# Compiling is slow on an emulated processor, so the one that must is given little to compile.
# Its run is long, since a short one ends before Solar finds it worth compiling.
@pytest.mark.parametrize(("processor", "more"), [("Nehalem", ["--meteors=20"]), ("core2duo", ["--for=50yr"])])
def test_an_older_processor_gets_the_same_orbits(unzipped, work, processor, more):
    settings = PROCESSORS.get(KERNELS_FOR[processor])
    python = unzipped / "runtime" / "python.exe"
    old = json.loads(emulated(processor, python, "-m", "solar", *RUN, *more, env=settings, cwd=work))
    assert bool(compiled_kernels()) == (settings is None)
    new = json.loads(succeed(unzipped / "Solar.com", *RUN, *more, cwd=work))
    for ours, theirs in zip(old["bodies"], new["bodies"], strict=True):
        assert ours["position"] == pytest.approx(theirs["position"], rel=1e-12, abs=1.0)
