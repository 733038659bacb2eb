"""The plain source really runs, and compiling it changes nothing."""

import json
import os
import subprocess
import sys

from solar.kernels import readiness
from tests.kernels.fingerprints import CASES, fingerprint


def uncompiled(*arguments, **options):
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-W", "error", *arguments]
    return subprocess.run(
        command, env=environment, check=True, capture_output=True, encoding="utf-8", **options
    ).stdout


def test_every_kind_of_run_gives_the_same_bits_compiled_or_not():
    with readiness.warming(compile=True):
        compiled = {case: fingerprint(case) for case in CASES}
    assert compiled["merging"][1] > 0 < compiled["bouncing"][1]
    assert json.loads(uncompiled("-m", "tests.kernels.fingerprints")) == compiled


def test_a_breakpoint_in_the_force_law_is_hit():
    script = "import pdb, solar; from solar.physics import gravity; pdb.run('solar.load().advance(86400)')"
    said = uncompiled("-c", script, input="break gravity.force\ncontinue\nquit\n")
    assert "-> return G * M * m / (r * r)" in said
